// The constant tables of kernels, in the current context. Plans share them, and the last to use
// one frees it.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "plan/kernel/tables.hpp"
#include "platform/device_memory.hpp"
#include "problem/problem.hpp"

namespace stockade {

using Table = std::shared_ptr<const DeviceMemory>;

// The stream on which a plan's tables are made. A plan that finds them all never creates it.
class TableStream {
 public:
  const PrivateStream* operator->() { return stream_ ? &*stream_ : &stream_.emplace(); }

  // `bytes` must last until the stream has been waited for.
  void upload(std::span<const std::byte> bytes, std::byte* target);

  Table table_of(std::span<const std::byte> bytes);

 private:
  std::optional<PrivateStream> stream_;
};

// A copy of these bytes.
Table index_table(std::span<const std::byte> bytes, TableStream& stream);

// The rows end to end.
Table powers_table(const std::vector<Powers>& rows, Precision precision, TableStream& stream);

// The rows of a kernels::RootTable, for these powers and for all of an order.
std::vector<Powers> factor_rows(const Powers& powers);
std::vector<Powers> root_rows(int64_t order);

}  // namespace stockade
