// A method is the algorithm by which a block transforms one line. Each has a file here, which says
// all that planning needs of it, and a header of the same name in kernels/methods.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "plan/device_limits.hpp"
#include "plan/kernel/pass.hpp"

namespace stockade {

struct Tile;
struct Sweep;
struct LoweredPass;

struct MethodCost {
  double table_values = 0;  // that one tile reads, besides twiddles
  std::optional<int64_t>
      padding_slots{};   // of shared memory, where the usual estimate does not hold
  double conflicts = 0;  // see CostModel::odd_conflicts
  double latency_weight = 1;
};

// The radices multiply to the length of each axis.
struct Stockham {
  // Adds those of this method that are worth trying; `tile` says only whether reals are paired.
  static void add_tiles(const Pass& pass, Tile tile, const DeviceLimits& limits,
                        std::vector<Tile>& tiles);
  // Whether the radices compute the pass, and a thread has room for each butterfly.
  static bool can_run(const Pass& pass, const Tile& tile, const DeviceLimits& limits);
  // Adds its operations, and its sweeps after those that `sweeps` has.
  static void lower(const Pass& pass, const Tile& tile, LoweredPass& lowered,
                    std::vector<Sweep>& sweeps);
  static MethodCost cost(const Pass& pass, const Tile& tile, const CostModel& model);
  static void add_tables(const Pass& pass, const Tile& tile, Tables& tables);
  static std::string name(const Pass& pass, const Tile& tile);
  auto operator<=>(const Stockham&) const = default;
};

// The radices are {a, p, b} for a prime p, whose digit takes a cyclic correlation of length p - 1.
struct Rader {
  // The radices of p - 1, in coprime sets. Each set is an axis, with no twiddles to join them.
  std::vector<std::vector<int>> cycle;

  static void add_tiles(const Pass& pass, Tile tile, const DeviceLimits& limits,
                        std::vector<Tile>& tiles);
  [[nodiscard]] bool can_run(const Pass& pass, const Tile& tile, const DeviceLimits& limits) const;
  void lower(const Pass& pass, const Tile& tile, LoweredPass& lowered,
             std::vector<Sweep>& sweeps) const;
  static MethodCost cost(const Pass& pass, const Tile& tile, const CostModel& model);
  void add_tables(const Pass& pass, const Tile& tile, Tables& tables) const;
  static std::string name(const Pass& pass, const Tile& tile);
  auto operator<=>(const Rader&) const = default;
};

inline constexpr int prime_digit = 1;

// The radices are those of a padded convolution.
struct Bluestein {
  static void add_tiles(const Pass& pass, Tile tile, const DeviceLimits& limits,
                        std::vector<Tile>& tiles);
  static bool can_run(const Pass& pass, const Tile& tile, const DeviceLimits& limits);
  static void lower(const Pass& pass, const Tile& tile, LoweredPass& lowered,
                    std::vector<Sweep>& sweeps);
  static MethodCost cost(const Pass& pass, const Tile& tile, const CostModel& model);
  static void add_tables(const Pass& pass, const Tile& tile, Tables& tables);
  static std::string name(const Pass& pass, const Tile& tile);
  auto operator<=>(const Bluestein&) const = default;
};

// Each axis is one digit, which a product with its matrix transforms. It also serves a Transpose.
struct Direct {
  static void add_tiles(const Pass& pass, Tile tile, const DeviceLimits& limits,
                        std::vector<Tile>& tiles);
  static bool can_run(const Pass& pass, const Tile& tile, const DeviceLimits& limits);
  static void lower(const Pass& pass, const Tile& tile, LoweredPass& lowered,
                    std::vector<Sweep>& sweeps);
  static MethodCost cost(const Pass& pass, const Tile& tile, const CostModel& model);
  static void add_tables(const Pass& /*pass*/, const Tile& /*tile*/, Tables& /*tables*/) {}
  static std::string name(const Pass& pass, const Tile& tile);
  auto operator<=>(const Direct&) const = default;
};

using Method = std::variant<Stockham, Rader, Bluestein, Direct>;

// The tiles of all methods. Their lines and staging are still to be chosen.
std::vector<Tile> tiles_for(const Pass& pass, const DeviceLimits& limits);

// Whether the method, the radices and the treatment of reals suit the pass and the device.
bool can_run(const Pass& pass, const Tile& tile, const DeviceLimits& limits);

// Whether the pass may take a convolution of its own, which needs one axis and a whole block.
bool may_convolve(const Pass& pass);

// The largest composite and the largest prime that a butterfly in registers serves.
int largest_radix(Precision arithmetic, const DeviceLimits& limits);
int largest_prime_radix(Precision arithmetic, const DeviceLimits& limits);
// Whether butterflies of these radices make a transform of that length.
bool are_radices_of(int64_t length, const std::vector<int>& radices, Precision arithmetic,
                    const DeviceLimits& limits);

// How many orders of its radices an axis gets, which planning pays for in time.
enum class Orders { descending, both_ways, all };

std::vector<std::vector<int>> orderings(int64_t length, Orders orders, Precision arithmetic,
                                        const DeviceLimits& limits);

// Whether a multiprocessor holds more values in registers than in shared memory, beside what else
// its threads keep there.
bool has_registers_to_spare(const DeviceLimits& limits);

// The most values that a block holds, in shared memory or in registers.
int64_t block_capacity(Precision arithmetic, const DeviceLimits& limits);

}  // namespace stockade
