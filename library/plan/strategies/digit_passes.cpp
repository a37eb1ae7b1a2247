#include "plan/strategies/digit_passes.hpp"

#include <algorithm>
#include <cmath>

#include "plan/factors.hpp"
#include "plan/kernel/r2r.hpp"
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
  pass.store.operations.emplace_back(Twiddle{{}, digits[digit].*weight * digits[digit].length});
  for (size_t i = 0; i < digits.size(); ++i) {
    const bool remains = digits[i].*weight < digits[digit].*weight;
    if (remains) axis_of(pass, digit, i).out.weight = digits[i].*weight;
  }
}

std::vector<Pass> there_and_back(const Problem& problem, const std::vector<LongDigit>& digits,
                                 const Between& between) {
  const size_t middle = digits.size() - 1;
  std::vector<Pass> passes;
  for (size_t i = 0; i < middle; ++i) {
    passes.push_back(digit_pass(problem, digits, i, between));
    add_twiddles(passes.back(), digits, i, &LongDigit::in_weight);
  }
  for (size_t i = middle + 1; i-- > 0;) {
    passes.push_back(digit_pass(problem, digits, i, between));
    if (i > 0) add_twiddles(passes.back(), digits, i, &LongDigit::out_weight);
  }
  return passes;
}

void attach(Pass& pass, End end, const Problem& problem, const std::vector<LongDigit>& digits,
            size_t digit, int64_t LongDigit::*weight, int64_t real_factor, Chirped chirped) {
  const Pass all = whole_pass(problem);
  PassEnd& attached = (end == End::load ? pass.load : pass.store) = all.at(end);
  spread_over_passes(attached);
  const Scope scope{underlying_dft(problem).axes[0].length, true};
  const int64_t stride = all.axes[0].at(end).stride;
  if (all.halved() == end) {
    attached.operations.emplace_back(Hermitian{{},
                                               scope,
                                               real_factor,
                                               stride * attached.scalars_per_element(),
                                               chirped == Chirped::yes ? 0 : pass.axes[0].length});
  }
  if (chirped == Chirped::yes) attached.operations.emplace_back(Chirp{{}, scope});
  const auto side = end == End::load ? &PassAxis::in : &PassAxis::out;
  for (size_t i = 0; i < digits.size(); ++i) {
    axis_of(pass, digit, i).*
        side = {digits[i].*weight * stride, attached.operations.empty() ? 0 : digits[i].*weight};
  }
  for (size_t i = 0; i < all.batch.size(); ++i)
    pass.batch[digits.size() - 1 + i].*side = {(all.batch[i].*side).stride};
  if (end == End::store) pass.scale = all.scale;
}

void try_cluster(Contest& contest, std::vector<Pass> passes, int64_t values) {
  const Problem& problem = contest.problem();
  const auto try_group = [&](int group) {
    if (!suits_cluster(contest, values * group)) return;
    join_in_cluster(passes, volume(problem.batch), group);
    contest.enter(contest.kernel(passes));
  };
  passes.back().out_of_place = problem.placement == Placement::separate;
  if (!has_columns_in_output(problem)) return try_group(1);
  for (const int64_t bytes : {64, 128, 256}) {
    const int64_t group = bytes / complex_bytes(arithmetic(problem));
    try_group(
        static_cast<int>(contest.is_short() ? group : std::min(group, problem.batch[0].length)));
  }
}

void enter_passes(Contest& contest, const std::string& algorithm, const ChainOf& chain_of,
                  size_t digits, int64_t values, double copies) {
  if (contest.has_its_arithmetic()) return;
  const auto [passes, between, bytes] = chain_of(contest.problem());
  if (digits == 2) {
    try_cluster(contest, passes, values);
    try_pipeline(contest, chain_of);
  }
  if (!contest.could_win(copies)) return;
  Sequence sequence{algorithm, bytes, {}};
  for (const Pass& pass : passes) {
    auto kernel = contest.kernel({pass});
    if (!kernel) return;
    sequence.children.push_back({&pass == &passes.front() ? Role::input : between,
                                 &pass == &passes.back() ? Role::output : between,
                                 std::move(*kernel)});
  }
  contest.enter(Node{std::move(sequence)});
}

bool is_long(const Problem& problem, int64_t capacity) {
  return problem.axes.size() == 1 && !takes_matrices(problem) &&
         problem.axes[0].length > capacity / (has_columns_in_output(problem) ? 64 : 16);
}

std::vector<std::vector<int64_t>> long_splits(int64_t length, int64_t largest, int choices) {
  // While even factors leave room for this many lines in a tile, one more pass cannot pay.
  constexpr double ample_lines = 24;
  std::vector<std::vector<int64_t>> splits;
  for (int parts = 2; parts <= most_digits; ++parts) {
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
