#include "distribute/plan/chunks.hpp"

#include <tuple>

#include "plan/factors.hpp"

namespace stockade::distribute {
namespace {

// Each round costs launches. These are enough to hide the computing behind the transfers,
constexpr int64_t enough_rounds = 16;
// and with these the data on its way between sites is a sixteenth of a part.
constexpr int64_t most_rounds = 64;

}  // namespace

int64_t round_count(const Phase& from, const Phase& to, int64_t chunk_bytes) {
  const auto is_elsewhere = [&](const Part& part) { return part.site != from.parts.front().site; };
  const bool travels =
      std::ranges::any_of(from.parts, is_elsewhere) || std::ranges::any_of(to.parts, is_elsewhere);
  int64_t largest = 0;
  for (const Part& part : from.parts) largest = std::max(largest, part.leaving.volume());
  return std::min(travels ? most_rounds : enough_rounds,
                  ceil_div(largest * from.output.bytes(), chunk_bytes));
}

// Cutting an axis that the targets leave whole gives each of them the same load in every round.
// Of those that give a piece to every round, the slowest keeps rows long.
ChunkGrid chunks_of(const Part& part, const Phase& from, const Phase& to, int64_t rounds) {
  const Box& source = part.leaving;
  const auto is_partner = [&](const Part& next) {
    return !intersection(source, next.arriving).empty();
  };
  const int64_t partners = std::ranges::count_if(to.parts, is_partner);
  if (partners == 0) return {};
  const Box piece = intersection(source, std::ranges::find_if(to.parts, is_partner)->arriving);
  const auto merit = [&](size_t axis) {
    const int64_t extent = source.extent(axis);
    return std::tuple(!from.axes[axis], std::min({rounds, enough_rounds, 2 * extent}),
                      piece.extent(axis) == extent, std::min(rounds, extent * partners), axis);
  };
  const size_t axis = std::ranges::max(all_axes, {}, merit);
  return {axis, std::min(rounds, source.extent(axis))};
}

}  // namespace stockade::distribute
