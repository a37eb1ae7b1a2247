// All that the planner knows about a device.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

#include "plan/factors.hpp"
#include "plan/tile/cost_model.hpp"

namespace stockade {

inline constexpr int64_t kib = 1024;

struct DeviceLimits {
  int warp_size = 32;
  int threads_per_block = 1024;
  int registers_per_thread = 255;
  int64_t shared_bytes_per_block = 0;
  int blocks_per_cluster = 1;  // more than 1: blocks can write each other's shared memory
  int64_t threads_per_launch = (int64_t{1} << 32) - 1;

  int multiprocessors = 1;
  int threads_per_multiprocessor = 2048;
  int blocks_per_multiprocessor = 32;
  int registers_per_multiprocessor = 65536;
  int64_t shared_bytes_per_multiprocessor = 0;

  // Not 0: shared memory and the first-level cache divide this much between them.
  int64_t unified_bytes = 0;
  int64_t cache_bytes = 0;
  double memory_bytes_per_cycle = 11.5;  // of one multiprocessor, when all are busy
  double double_slowdown = 2;            // of arithmetic, against single precision
  CostModel model;

  auto operator<=>(const DeviceLimits&) const = default;
};

// What a block takes of a multiprocessor's shared memory, which is dealt out in pieces.
inline constexpr int64_t reserved_bytes_per_block = 1024;
inline constexpr int64_t shared_piece_bytes = 128;
constexpr int64_t shared_footprint(int64_t bytes) {
  return round_up(bytes, shared_piece_bytes) + reserved_bytes_per_block;
}

// "h100", "amd-wave64" (an MI200), "amd-wave32" (an RDNA card) or "host".
std::optional<DeviceLimits> named_limits(std::string_view name);

}  // namespace stockade
