#include "plan/tile/steps.hpp"

#include <algorithm>

#include "plan/factors.hpp"

namespace stockade {
namespace {

Step stage(const Tile& tile, StepKind kind, int axis, int digit) {
  const int radix = tile.radices[axis][digit];
  const int64_t values = digit == tile.pruned_digit ? line_points(tile) : line_slots(tile);
  return {kind, axis, digit, radix, values / radix};
}

// The slowest axis goes first and last, so that loads and stores see the faster ones whole.
void add_transform(const Tile& tile, std::vector<Step>& steps) {
  const auto add = [&](int axis, int first, int end) {
    const auto digits = static_cast<int>(tile.radices[axis].size());
    for (int digit = first; digit < std::min(end, digits); ++digit) {
      if (tile.radices[axis][digit] == 1) continue;
      const StepKind kind = digit + 1 < digits ? StepKind::dif : StepKind::butterfly;
      steps.push_back(stage(tile, kind, axis, digit));
    }
  };
  constexpr int all = 64;
  const int slowest = static_cast<int>(tile.radices.size()) - 1;
  add(slowest, 0, 1);
  for (int axis = 0; axis < slowest; ++axis) add(axis, 0, all);
  add(slowest, 1, all);
}

void add_convolution(const Tile& tile, std::vector<Step>& steps) {
  const int last = static_cast<int>(tile.radices[0].size()) - 1;
  for (int digit = 0; digit < last; ++digit) steps.push_back(stage(tile, StepKind::dif, 0, digit));
  steps.push_back(stage(tile, StepKind::convolve, 0, last));
  for (int digit = last; digit-- > 0;) steps.push_back(stage(tile, StepKind::dit, 0, digit));
}

void add_cycle(const Tile& tile, std::vector<Step>& steps) {
  const int prime = tile.radices[0][prime_digit];
  const int64_t points = line_points(tile) / prime * (prime - 1);
  std::vector<Step> forward;
  for (int set = 0; set < std::ssize(tile.cycle); ++set) {
    const std::vector<int>& radices = tile.cycle[set];
    for (int digit = 0; digit < std::ssize(radices); ++digit) {
      const StepKind kind = digit + 1 < std::ssize(radices) ? StepKind::dif : StepKind::butterfly;
      forward.push_back(
          {kind, first_cycle_axis + set, digit, radices[digit], points / radices[digit]});
    }
  }
  steps.insert(steps.end(), forward.begin(), forward.end());
  steps.back().kind = StepKind::correlate;
  for (auto step = forward.rbegin() + 1; step != forward.rend(); ++step) {
    steps.push_back(*step);
    if (step->kind == StepKind::dif) steps.back().kind = StepKind::dit;
  }
}

// The steps that permute the prime's digit take the other two on their way.
void add_rader(const Tile& tile, bool post_process, std::vector<Step>& steps) {
  const Step before = stage(tile, StepKind::dif, 0, prime_digit - 1);
  const Step after = stage(tile, StepKind::dit, 0, prime_digit + 1);
  const Step copy{StepKind::copy, 0, 0, 1, line_points(tile)};
  if (before.has_leg() || steps.empty()) steps.push_back(before.has_leg() ? before : copy);
  add_cycle(tile, steps);
  if (after.has_leg() || !post_process) steps.push_back(after.has_leg() ? after : copy);
}

// An item takes the pairs of bins along the top digit of their position, or else a single pair.
Step mirror(const Pass& pass, const Tile& tile, StepKind kind) {
  const bool before = kind == StepKind::real_pre;
  const int64_t length = complex_length(pass, tile, 0);
  const int64_t rows = volume(pass.axes) / pass.axes[0].length;
  const int digit = before ? 0 : static_cast<int>(tile.radices[0].size()) - 1;
  const int radix = tile.radices[0][digit];
  if (tile.bluestein || radix == 1 || (before ? tile.staged_load : tile.staged_store)) {
    return {kind, 0, 0, 2, rows * (length / 2 + 1)};
  }
  return {kind, 0, digit, 2 * (radix / 2 + 1), rows * length / radix};
}

// The bins up to the middle are those in the lower half of the top digit.
Step copy_of_half(const Tile& tile) {
  const int digit = static_cast<int>(tile.radices[0].size()) - 1;
  const int radix = tile.radices[0][digit];
  const int kept = radix / 2 + 1;
  return {StepKind::copy, 0, digit, 1, line_points(tile) / radix * kept, kept};
}

// The values that a butterfly holds besides its own, fitted to where NVRTC begins to spill.
int temporaries(int radix) {
  if (largest_prime_factor(radix) > 19) return 14;
  if (radix < 20) return 5;
  return radix < 25 ? 8 : 9;
}

}  // namespace

std::vector<Step> steps_of(const Pass& pass, const Tile& tile) {
  const Step copy{StepKind::copy, 0, 0, 1, line_points(tile)};
  const bool pre_process = tile.half_length && pass.kind == PassKind::real_inverse;
  const bool post_process = tile.half_length && pass.kind == PassKind::real_forward;
  std::vector<Step> steps;
  steps.reserve(8);
  if (pre_process) {
    steps.push_back(mirror(pass, tile, StepKind::real_pre));
  } else if (tile.staged_load) {
    steps.push_back(copy);
  }
  if (tile.bluestein || pass.kind == PassKind::convolution) {
    add_convolution(tile, steps);
  } else if (tile.is_rader()) {
    add_rader(tile, post_process, steps);
  } else {
    add_transform(tile, steps);
  }
  if (post_process) {
    steps.push_back(mirror(pass, tile, StepKind::real_post));
  } else if (tile.staged_store && pass.kind == PassKind::real_forward) {
    steps.push_back(copy_of_half(tile));
  } else if (tile.staged_store || steps.empty()) {
    steps.push_back(copy);
  }
  return steps;
}

Deal deal(const Step& step, int lines, int threads, int held, bool exchange) {
  const int64_t turns = ceil_div(step.items * lines, threads);
  // Besides its values, each item of a narrow step keeps indices of its own.
  const int64_t most = exchange ? turns : std::max(1, held / std::max(step.size, 2));
  const int64_t rounds = ceil_div(turns, most);
  return {static_cast<int>(ceil_div(turns, rounds)), static_cast<int>(rounds)};
}

int values_held(const std::vector<Step>& steps, Precision arithmetic) {
  const int spare = arithmetic == Precision::f64 ? 8 : 16;
  return std::max(spare, std::ranges::max(steps, {}, &Step::size).size);
}

int twiddle_split(int radix) {
  int split = 2;
  while (split * split < radix) ++split;
  return radix <= 4 ? radix : split;
}

int twiddle_rows(int radix) {
  const int split = twiddle_split(radix);
  return split - 1 + (radix - 1) / split;
}

bool is_eager(const Step& step, bool loads, int width, int64_t value_bytes, int registers) {
  // Away from global memory, only several items of double precision wait long for their twiddles.
  const bool waits = loads || (width > 1 && value_bytes == 16 && !in_cycle(step.axis));
  if (step.kind != StepKind::dif || !waits) return false;
  const int values = width * (step.size + twiddle_rows(step.size));
  return (values + temporaries(step.size)) * value_bytes / 4 + 4 <= registers;
}

TwiddleFactors twiddle_factors(const Pass& pass, const Tile& tile) {
  if (pass.twiddle_order == 0) return {};
  const int64_t positions = length_at(pass, End::store, 0);
  // The outputs of one butterfly share a factor if the split divides the distance between them.
  const std::vector<int>& radices = tile.radices[0];
  int split = pass.kind == PassKind::convolution ? radices.back() : radices.front();
  if (radices.size() == 1 || tile.half_length || tile.is_rader()) {
    for (split = 2; int64_t{split} * split < positions;) split *= 2;
  }
  split = static_cast<int>(std::min<int64_t>(split, positions));
  return {split, split + static_cast<int>(ceil_div(positions, split)), tile.lines / pass.group};
}

int64_t slots_beside_tile(std::span<const Pass> passes, std::span<const Tile> tiles) {
  int64_t slots = std::ssize(passes) - (is_pipelined(passes[0]) ? 0 : 1);
  for (size_t i = 0; i < passes.size(); ++i) slots += twiddle_factors(passes[i], tiles[i]).slots();
  return slots;
}

}  // namespace stockade
