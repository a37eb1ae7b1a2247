#include "distribute/plan/split.hpp"

#include <map>
#include <set>

#include "plan/factors.hpp"

namespace stockade::distribute {
namespace {

// All ways to write `cells` as a product of slice counts. Those that cut slow axes come first.
std::vector<Index> grids(AxisSet uncut, int64_t cells) {
  std::vector<Index> found{{1, 1, 1, 1}};
  const auto size = [](const Index& grid) { return Box{{}, grid}.volume(); };
  for (size_t axis = 0; axis < field_rank; ++axis) {
    if (uncut[axis]) continue;
    std::vector<Index> longer;
    for (Index grid : found) {
      const int64_t left = cells / size(grid);
      for (grid[axis] = 1; grid[axis] <= left; ++grid[axis]) {
        if (left % grid[axis] == 0) longer.push_back(grid);
      }
    }
    found = longer;
  }
  std::erase_if(found, [&](const Index& grid) { return size(grid) != cells; });
  return found;
}

using AxisOrder = std::array<size_t, field_rank>;
constexpr AxisOrder slowest_first{3, 2, 1, 0};

// Cells are numbered along order[0] first, and none is larger than cell 0.
Box cell(Box whole, const Index& grid, int64_t number, const AxisOrder& order = all_axes) {
  for (const size_t axis : order) {
    whole = whole.slice(axis, number % grid[axis], grid[axis]);
    number /= grid[axis];
  }
  return whole;
}

double load(const Box& whole, const Index& grid) {
  return static_cast<double>(cell(whole, grid, 0).volume()) / static_cast<double>(whole.volume());
}

// Sorts by this put a site near the cells that its box overlaps.
Index position(const Box& box, AxisSet uncut) {
  Index key{};
  size_t next = 0;
  for (const bool whole : {false, true}) {
    for (size_t axis = field_rank; axis-- > 0;) {
      if (uncut[axis] == whole) key[next++] = box.lower[axis];
    }
  }
  return key;
}

}  // namespace

std::vector<Part> parts_of(const Field& field) {
  std::vector<Part> parts;
  parts.reserve(field.size());
  for (const Brick& brick : field) parts.push_back({brick.site, brick.box, brick.box});
  return parts;
}

std::vector<Site> sites_of(const FieldProblem& problem) {
  std::set<Site> sites;
  for (const Brick& brick : problem.input_field) sites.insert(brick.site);
  for (const Brick& brick : problem.output_field) sites.insert(brick.site);
  return {sites.begin(), sites.end()};
}

double least_load(const Box& whole, AxisSet uncut, int64_t sites) {
  double least = 1;
  for (const Index& grid : grids(uncut, sites)) least = std::min(least, load(whole, grid));
  return least;
}

std::vector<Part> split(const Box& whole, AxisSet uncut, std::vector<Site> sites,
                        const std::vector<Part>& neighbours) {
  std::map<Site, std::vector<Box>> held;
  for (const Part& part : neighbours) held[part.site].push_back(part.leaving);
  std::ranges::stable_sort(sites, {}, [&](Site site) {
    return held[site].empty() ? whole.upper : position(held[site].front(), uncut);
  });

  const double tolerated = 1.125 * least_load(whole, uncut, std::ssize(sites));
  std::vector<Part> best;
  int64_t most_kept = -1;
  for (const Index& grid : grids(uncut, std::ssize(sites))) {
    if (load(whole, grid) > tolerated) continue;
    for (const AxisOrder& order : {all_axes, slowest_first}) {
      std::vector<Part> parts;
      int64_t kept = 0;
      for (int64_t number = 0; const Site site : sites) {
        const Box box = cell(whole, grid, number++, order);
        if (!box.empty()) parts.push_back({site, box, box});
        for (const Box& other : held[site]) kept += intersection(other, box).volume();
      }
      if (kept > most_kept) {
        most_kept = kept;
        best = std::move(parts);
      }
    }
  }
  return best;
}

}  // namespace stockade::distribute
