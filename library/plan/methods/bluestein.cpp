// A DFT of any length n as a cyclic convolution. The chirp is symmetric, so its two tails may share
// one point: a length of 2n - 2 is enough.
#include "plan/factors.hpp"
#include "plan/kernel/access.hpp"
#include "plan/kernel/steps.hpp"

namespace stockade {

void Bluestein::add_tiles(const Pass& pass, Tile tile, const DeviceLimits& limits,
                          std::vector<Tile>& tiles) {
  constexpr int64_t smallest_prime = 29;  // below it, a butterfly in registers always wins
  const int64_t length = complex_length(pass, tile, 0);
  if (!may_convolve(pass) || 2 * length - 2 > block_capacity(pass.arithmetic, limits)) return;
  if (largest_prime_factor(length) < smallest_prime) return;
  tile.method = Bluestein{};
  for (const int64_t padded : fast_lengths(2 * length - 2, 4)) {
    for (auto& radices : orderings(padded, Orders::descending, pass.arithmetic, limits)) {
      tile.radices = {std::move(radices)};
      tiles.push_back(tile);
    }
  }
}

bool Bluestein::can_run(const Pass& pass, const Tile& tile, const DeviceLimits& limits) {
  const int64_t length = complex_length(pass, tile, 0);
  return may_convolve(pass) && length > 2 && line_points(tile) >= 2 * length - 2 &&
         are_radices_of(line_points(tile), tile.radices[0], pass.arithmetic, limits);
}

void Bluestein::lower(const Pass& pass, const Tile& tile, LoweredPass& lowered,
                      std::vector<Sweep>& sweeps) {
  const Chirp chirp{{}, {complex_length(pass, tile, 0)}};
  lowered.load.emplace_back(chirp);
  lowered.store.emplace_back(chirp);
  add_convolution(tile, sweeps);
}

MethodCost Bluestein::cost(const Pass& pass, const Tile& tile, const CostModel& model) {
  // It ends in natural order, so a tile that transposes has to pad after every set of columns.
  const bool transposes = lines_come_first(pass, End::load) != lines_come_first(pass, End::store);
  return {static_cast<double>(line_points(tile)),
          transposes && tile.lines % 4 == 0 ? std::optional(line_points(tile)) : std::nullopt,
          model.odd_conflicts, model.bluestein_latency};
}

void Bluestein::add_tables(const Pass& pass, const Tile& tile, Tables& tables) {
  tables.spectrum = {complex_length(pass, tile, 0), line_points(tile), line_points(tile)};
}

std::string Bluestein::name(const Pass& pass, const Tile& tile) {
  const std::string padded = Stockham::name(pass, tile);
  return "bluestein " + std::to_string(complex_length(pass, tile, 0)) + " (chirp, " + padded +
         ", multiply, " + padded + ", chirp)";
}

}  // namespace stockade
