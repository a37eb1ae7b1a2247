#include "execute/tables.hpp"

#include <cstring>
#include <string>
#include <tuple>

#include "common/shared_values.hpp"
#include "execute/roots.hpp"
#include "platform/platform.hpp"

namespace stockade {
namespace {

using Image = std::vector<std::byte>;

// Device memory is not kept past its last plan, since the program may then reset the device.
// The host's copies of this many tables are.
constexpr size_t retained_images = 256;

template <class Real>
Image rounded(const std::vector<Powers>& rows) {
  Image image(entry_count(rows) * sizeof(std::complex<Real>));
  std::byte* next = image.data();
  std::optional<Roots> roots;
  for (const Powers& row : rows) {
    if (!roots || roots->order() != row.order) roots.emplace(row.order);
    for (int64_t j = 0; j < row.count; ++j, next += sizeof(std::complex<Real>)) {
      const std::complex<Real> value(roots->power(row.first + j * row.step));
      std::memcpy(next, &value, sizeof value);
    }
  }
  return image;
}

std::shared_ptr<const Image> image_of(const std::vector<Powers>& rows, Precision precision) {
  using Key = std::tuple<Precision, std::vector<Powers>>;
  static auto& images = *new SharedValues<Key, Image>(retained_images);
  return images.get({precision, rows}, [&] {
    return std::make_shared<const Image>(precision == Precision::f64 ? rounded<double>(rows)
                                                                     : rounded<float>(rows));
  });
}

}  // namespace

void TableStream::upload(std::span<const std::byte> bytes, std::byte* target) {
  platform::check(
      hipMemcpyAsync(target, bytes.data(), bytes.size(), hipMemcpyHostToDevice, (*this)->get()),
      "copying a table");
}

Table TableStream::table_of(std::span<const std::byte> bytes) {
  Table table = std::make_shared<DeviceMemory>(std::ssize(bytes));
  upload(bytes, table->data());
  (*this)->wait();
  return table;
}

Table index_table(std::span<const std::byte> bytes, TableStream& stream) {
  using Key = std::tuple<uint64_t, std::string>;
  static auto& tables = *new SharedValues<Key, DeviceMemory>(0);
  return tables.get(
      {current_context().id, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}},
      [&] { return stream.table_of(bytes); });
}

Table powers_table(const std::vector<Powers>& rows, Precision precision, TableStream& stream) {
  using Key = std::tuple<uint64_t, Precision, std::vector<Powers>>;
  static auto& tables = *new SharedValues<Key, DeviceMemory>(0);
  return tables.get({current_context().id, precision, rows},
                    [&] { return stream.table_of(*image_of(rows, precision)); });
}

std::vector<Powers> factor_rows(const Powers& powers) {
  const int64_t low = int64_t{1} << low_bits(powers.count);
  return {{powers.order, powers.step, low, powers.first},
          {powers.order, powers.step * low, powers.count / low + 1}};
}

std::vector<Powers> root_rows(int64_t order) { return factor_rows({order, 1, order}); }

}  // namespace stockade
