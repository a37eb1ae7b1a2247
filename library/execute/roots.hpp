// Roots of unity in long double, from which every table is rounded.
#pragma once

#include <bit>
#include <complex>
#include <cstdint>
#include <numbers>
#include <vector>

namespace stockade {

using Exact = std::complex<long double>;

// An exponent below `order` is split into this many low bits and the rest.
inline int low_bits(int64_t order) {
  return static_cast<int>((std::bit_width(static_cast<uint64_t>(order)) + 1) / 2);
}

// Every power of exp(-2 pi i / order), as the product of two from short lists.
class Roots {
 public:
  explicit Roots(int64_t order) : order_(order), bits_(low_bits(order)) {
    const auto root = [&](int64_t exponent) {
      return std::polar(1.0L, -2 * std::numbers::pi_v<long double> * exponent / order);
    };
    for (int64_t i = 0; i < int64_t{1} << bits_; ++i) low_.push_back(root(i));
    for (int64_t i = 0; i <= order >> bits_; ++i) high_.push_back(root(i << bits_));
  }

  [[nodiscard]] Exact power(int64_t exponent) const {
    if (exponent >= order_) exponent %= order_;
    return low_[exponent & (std::ssize(low_) - 1)] * high_[exponent >> bits_];
  }

  [[nodiscard]] int64_t order() const { return order_; }

 private:
  int64_t order_;
  int bits_;
  std::vector<Exact> low_;
  std::vector<Exact> high_;
};

}  // namespace stockade
