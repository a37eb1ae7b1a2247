// All that the planner knows about a device. plan/profiles has the values.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <limits>

#include "plan/factors.hpp"
#include "plan/tile/cost_model.hpp"

namespace stockade {

inline constexpr int64_t kib = 1024;
inline constexpr int64_t mib = 1024 * kib;

// The units in which the last-level cache reads and writes memory, and in which it is asked to.
struct CacheUnits {
  int sector_bytes = 0;
  int line_bytes = 0;

  auto operator<=>(const CacheUnits&) const = default;
};

// A multiprocessor is what the blocks of a kernel share: an SM, a CU, or a pair of RDNA's CUs.
struct DeviceLimits {
  int vector_bytes = 0;  // not 0: a CPU, which runs a block on one thread; see tile/cpu_design.hpp
  int warp_size = 0;
  int threads_per_block = 0;
  int blocks_per_cluster = 1;  // more than 1: blocks can write each other's shared memory
  int64_t threads_per_launch = std::numeric_limits<uint32_t>::max();

  int multiprocessors = 0;
  int threads_per_multiprocessor = 0;
  int blocks_per_multiprocessor = 0;
  int schedulers = 0;    // of a multiprocessor; each has its own registers, and takes whole warps
  int wanted_warps = 0;  // with fewer, a scheduler idles more than the cost model knows

  int registers_per_thread = 0;
  int registers_per_multiprocessor = 0;
  int register_piece = 0;   // they are dealt out this many at a time
  int spare_registers = 0;  // that the compiler uses beyond the planner's count

  int64_t shared_bytes_per_block = 0;
  int64_t shared_bytes_per_multiprocessor = 0;
  int64_t shared_piece_bytes = 0;     // it is dealt out this many at a time
  int64_t reserved_shared_bytes = 0;  // for each block
  int bank_bytes = 0;                 // of all banks together

  // Not 0: shared memory and the first-level cache divide this much between them, and these are
  // the smaller sizes that shared memory can have.
  int64_t unified_bytes = 0;
  std::array<int64_t, 5> partitions{};
  int64_t first_cache_bytes = 0;   // where it has an array of its own
  int64_t second_cache_bytes = 0;  // of one core of a CPU
  int64_t cache_bytes = 0;         // of the last level
  int64_t listed_cache_bytes = 0;  // not 0: what a tuning file has in place of that
  CacheUnits cache_units{};
  bool streams = false;  // accesses can ask to leave the last level first

  double memory_bytes_per_cycle = 0;  // of one multiprocessor, when all are busy
  double operations_per_cycle = 0;    // of one multiprocessor, in single precision
  double double_slowdown = 0;         // of arithmetic, against single precision
  CostModel model{};

  [[nodiscard]] bool is_cpu() const { return vector_bytes != 0; }

  // What a block takes of a multiprocessor's shared memory.
  [[nodiscard]] int64_t shared_footprint(int64_t bytes) const {
    return std::max<int64_t>(1, round_up(bytes, shared_piece_bytes) + reserved_shared_bytes);
  }

  auto operator<=>(const DeviceLimits&) const = default;
};

}  // namespace stockade
