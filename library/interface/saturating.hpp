#pragma once

#include <cstddef>
#include <limits>

namespace stockade::api {

// A product that overflows stays too large, for planning to refuse.
constexpr size_t saturating_product(size_t a, size_t b) {
  constexpr size_t largest = std::numeric_limits<size_t>::max();
  return a != 0 && b > largest / a ? largest : a * b;
}

}  // namespace stockade::api
