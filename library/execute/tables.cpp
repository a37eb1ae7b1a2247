#include "execute/tables.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "common/shared_values.hpp"
#include "platform/platform.hpp"

namespace stockade {
namespace {

template <class Real>
void upload_as(std::byte* table, int64_t count, const std::function<Exact(int64_t)>& value) {
  constexpr int64_t piece_length = 1 << 18;
  std::vector<std::complex<Real>> piece(std::min(count, piece_length));
  const PrivateStream stream;
  for (int64_t first = 0; first < count; first += piece_length) {
    const int64_t length = std::min(piece_length, count - first);
    for (int64_t i = 0; i < length; ++i) piece[i] = std::complex<Real>(value(first + i));
    platform::check(hipMemcpyAsync(table + first * sizeof(piece[0]), piece.data(),
                                   length * sizeof(piece[0]), hipMemcpyHostToDevice, stream.get()),
                    "copying a table");
    stream.wait();
  }
}

}  // namespace

void upload(std::byte* table, int64_t count, Precision precision,
            const std::function<Exact(int64_t)>& value) {
  (precision == Precision::f64 ? upload_as<double> : upload_as<float>)(table, count, value);
}

Table powers_table(const std::vector<Powers>& rows, Precision precision) {
  using Key = std::tuple<int, Precision, std::vector<Powers>>;
  static auto& tables = *new SharedValues<Key, DeviceMemory>(0);
  return tables.get({current_device(), precision, rows}, [&] {
    std::vector<Exact> values;
    std::optional<Roots> roots;
    for (const Powers& row : rows) {
      if (!roots || roots->order() != row.order) roots.emplace(row.order);
      for (int64_t j = 0; j < row.count; ++j) values.push_back(roots->power(j, row.step));
    }
    auto table = std::make_shared<DeviceMemory>(std::ssize(values) * complex_bytes(precision));
    upload(table->data(), std::ssize(values), precision, [&](int64_t i) { return values[i]; });
    return table;
  });
}

Table roots_table(int64_t order, Precision precision) {
  const int64_t low = int64_t{1} << low_bits(order);
  return powers_table({{order, 1, low}, {order, low, order / low + 1}}, precision);
}

Table chirp_table(int64_t length, Precision precision) {
  using Key = std::tuple<int, Precision, int64_t>;
  static auto& tables = *new SharedValues<Key, DeviceMemory>(0);
  return tables.get({current_device(), precision, length}, [&] {
    auto table = std::make_shared<DeviceMemory>(length * complex_bytes(precision));
    const Roots roots(2 * length);
    upload(table->data(), length, precision, [&](int64_t j) { return roots.power(j, j); });
    return table;
  });
}

}  // namespace stockade
