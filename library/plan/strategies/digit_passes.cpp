#include "plan/strategies/digit_passes.hpp"

#include <algorithm>
#include <cmath>

#include "plan/factors.hpp"
#include "plan/strategies/intermediate.hpp"

namespace stockade {
namespace {

PassAxis& axis_of(Pass& pass, size_t transformed, size_t digit) {
  return digit == transformed ? pass.axes[0] : pass.batch[digit - (digit > transformed ? 1 : 0)];
}

}  // namespace

std::vector<LongDigit> long_digits(const std::vector<int64_t>& factors) {
  int64_t in_weight = 1;
  for (const int64_t factor : factors) in_weight *= factor;
  int64_t out_weight = 1;
  std::vector<LongDigit> digits;
  for (const int64_t factor : factors) {
    in_weight /= factor;
    digits.push_back({factor, factor, in_weight, out_weight});
    out_weight *= factor;
  }
  return digits;
}

Between in_work_memory(const Problem& problem, int64_t length) {
  std::vector<Extent> extents = output_extents(problem);
  extents[0].length = length;
  const Packing packing = pack(extents);
  const Precision precision = arithmetic(problem);
  return {Role::temporary, {precision}, packing.strides, packing.bytes(complex_bytes(precision))};
}

Pass digit_pass(const Problem& problem, const std::vector<LongDigit>& digits, size_t digit,
                const Between& between) {
  Pass pass;
  pass.arithmetic = arithmetic(problem);
  pass.load.storage = pass.store.storage = between.storage;
  for (size_t i = 0; i < digits.size(); ++i) {
    const Pitch pitch{digits[i].stride * between.strides[0], 0};
    if (i == digit) {
      pass.axes.push_back({digits[i].length, pitch, pitch});
    } else {
      pass.batch.push_back({digits[i].kept, pitch, pitch});
    }
  }
  for (size_t i = 0; i < problem.batch.size(); ++i) {
    const Pitch pitch{between.strides[i + 1], 0};
    pass.batch.push_back({problem.batch[i].length, pitch, pitch});
  }
  return pass;
}

void add_twiddles(Pass& pass, const std::vector<LongDigit>& digits, size_t digit,
                  int64_t LongDigit::*weight) {
  pass.twiddle_order = digits[digit].*weight * digits[digit].length;
  for (size_t i = 0; i < digits.size(); ++i) {
    const bool remains = digits[i].*weight < digits[digit].*weight;
    if (remains) axis_of(pass, digit, i).out.weight = digits[i].*weight;
  }
}

void attach(Pass& pass, End end, const Problem& problem, const std::vector<LongDigit>& digits,
            size_t digit, int64_t LongDigit::*weight, WholeTransform whole) {
  const Pass all = whole_pass(problem);
  const auto side = end == End::load ? &PassAxis::in : &PassAxis::out;
  const bool indexed = whole.chirped || whole.real_factor != 0;
  whole.length = problem.axes[0].length;
  whole.stride = (all.axes[0].*side).stride;
  for (size_t i = 0; i < digits.size(); ++i) {
    axis_of(pass, digit, i).*
        side = {digits[i].*weight * whole.stride, indexed ? digits[i].*weight : 0};
  }
  for (size_t i = 0; i < all.batch.size(); ++i) {
    pass.batch[digits.size() - 1 + i].*side = all.batch[i].*side;
  }
  PassEnd& attached = end == End::load ? pass.load : pass.store;
  attached = end_of(all, end);
  attached.whole = whole;
  if (end == End::store) pass.scale = problem.scale;
}

std::optional<Node> chain(const Contest& contest, std::string algorithm,
                          const std::vector<Pass>& passes, const Between& between) {
  Sequence sequence{std::move(algorithm), between.bytes, {}};
  for (const Pass& pass : passes) {
    auto kernel = contest.kernel({pass});
    if (!kernel) return std::nullopt;
    sequence.stages.push_back({&pass == &passes.front() ? Role::input : between.role,
                               &pass == &passes.back() ? Role::output : between.role,
                               std::move(*kernel)});
  }
  return Node{std::move(sequence)};
}

void try_fused(Contest& contest, std::vector<Pass> passes, int64_t values) {
  const auto try_group = [&](int group) {
    if (!suits_cluster(contest, values * group)) return;
    for (Pass& pass : passes) {
      pass.group = group;
      pass.cluster_lines = pass.batch[0].length * group;
    }
    contest.enter(contest.kernel(passes));
  };
  const Problem& problem = contest.problem();
  passes.back().out_of_place = problem.placement == Placement::separate;
  if (!has_columns_in_output(problem)) return try_group(1);
  for (const int64_t bytes : {64, 128, 256}) {
    const int64_t group = bytes / complex_bytes(arithmetic(problem));
    try_group(static_cast<int>(std::min(group, problem.batch[0].length)));
  }
}

bool is_long(const Problem& problem, int64_t capacity) {
  return problem.axes.size() == 1 &&
         problem.axes[0].length > capacity / (has_columns_in_output(problem) ? 64 : 16);
}

std::vector<std::vector<int64_t>> long_splits(int64_t length, int64_t largest, int choices) {
  // While even factors leave room for this many lines in a tile, one more pass cannot pay.
  constexpr double ample_lines = 24;
  constexpr int most_parts = 5;
  std::vector<std::vector<int64_t>> splits;
  for (int parts = 2; parts <= most_parts; ++parts) {
    for (std::vector<int64_t>& split : even_splits(length, parts, choices)) {
      if (std::ranges::max(split) <= largest) splits.push_back(std::move(split));
    }
    // A short digit takes a single butterfly, which saves a trip through shared memory.
    for (const int64_t radix : {16, 20, 24, 32}) {
      const bool useful = parts == 2 && length % radix == 0 && length > 2 * radix * radix &&
                          length / radix <= 32 * 32;
      if (useful && choices > 2) splits.push_back({radix, length / radix});
    }
    const double even_factor = std::pow(length, 1.0 / parts);
    if (even_factor * ample_lines < static_cast<double>(largest)) break;
    choices = std::min(choices, 3);
  }
  return splits;
}

}  // namespace stockade
