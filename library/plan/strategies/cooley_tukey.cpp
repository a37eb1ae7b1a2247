// The first pass moves every digit to where the output wants it, so no transposition is left to
// do and later passes work in place. A real transform treats one digit as real, the first on the
// way forward and the last on the way back. Half of that digit's bins determine the spectrum, and
// the pass at the complex end folds the other digits' bins about n / 2.
#include <algorithm>
#include <iterator>
#include <utility>

#include "plan/factors.hpp"
#include "plan/kernel/r2r.hpp"
#include "plan/strategies/digit_passes.hpp"
#include "plan/strategies/intermediate.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade {
namespace {

// Out of place, a complex output can hold the intermediate unless that would round it.
bool borrows_output(const Problem& problem) {
  return !problem.is_real() && !problem.is_r2r() && !problem.is_fused() &&
         problem.placement == Placement::separate && !problem.output.callback &&
         problem.output.precision == arithmetic(problem);
}

Between in_output(const Problem& problem) {
  return {Role::output, problem.output, strides_of(output_extents(problem)), 0};
}

Chain factored(const Problem& problem, const std::vector<int64_t>& factors) {
  std::vector<LongDigit> digits = long_digits(factors);
  const Problem dft = underlying_dft(problem);
  LongDigit& real_digit = dft.to_reals() ? digits.back() : digits.front();
  if (dft.is_real()) real_digit.kept = real_digit.length / 2 + 1;
  int64_t kept = 1;
  for (LongDigit& digit : digits) digit.stride = std::exchange(kept, kept * digit.kept);

  const Between between =
      borrows_output(problem) ? in_output(problem) : in_work_memory(problem, kept);
  std::vector<Pass> passes;
  const size_t last = digits.size() - 1;
  for (size_t i = 0; i <= last; ++i) {
    passes.push_back(digit_pass(problem, digits, i, between));
    if (i < last) add_twiddles(passes.back(), digits, i, &LongDigit::in_weight);
  }
  attach(passes.front(), End::load, problem, digits, 0, &LongDigit::in_weight, real_digit.length,
         Chirped::no);
  attach(passes.back(), End::store, problem, digits, last, &LongDigit::out_weight,
         real_digit.length, Chirped::no);
  if (dft.from_reals()) passes.front().middle = Dft{End::store};
  if (dft.to_reals()) passes.back().middle = Dft{End::load};
  return {std::move(passes), between.role, between.bytes};
}

// The real digit keeps up to one bin more than half of its own, for every value of the others.
bool spare_bins_fit(const Problem& problem, int64_t real_digit) {
  const int64_t kept = (real_digit / 2 + 1) * (problem.axes[0].length / real_digit);
  return (kept - problem.axes[0].length / 2) * complex_bytes(arithmetic(problem)) < work_allowance;
}

// In rows of many gibibytes, only a longer real digit than even splits have keeps those bins few.
std::vector<std::vector<int64_t>> frugal_splits(const Problem& problem, int64_t capacity) {
  const int64_t length = problem.axes[0].length;
  for (int64_t digit = 2; digit <= 2 * capacity; ++digit) {
    if (length % digit != 0 || !spare_bins_fit(problem, digit)) continue;
    std::vector<std::vector<int64_t>> splits = long_splits(length / digit, capacity, 3);
    for (std::vector<int64_t>& split : splits) {
      split.insert(problem.to_reals() ? split.end() : split.begin(), digit);
    }
    return splits;
  }
  return {};
}

// A tile of such columns, a cache line wide, would leave little room for the first-level cache.
bool is_too_long_for_columns(int64_t length, const DeviceLimits& limits) {
  return limits.cache_units.line_bytes * length > limits.shared_bytes_per_block * 2 / 3;
}

// The last pass of a complex transform is a plain transform of columns. Where those are long, a
// cluster can take them in wider groups than a block.
std::optional<Node> ending_in_cluster(const Contest& contest, const std::string& algorithm,
                                      const std::vector<int64_t>& factors) {
  const Problem& problem = contest.problem();
  if (factors.size() != 2 || problem.is_real() || problem.is_r2r() || problem.is_fused() ||
      !is_too_long_for_columns(factors[1], contest.limits()) || factors[1] < factors[0] ||
      !suits_cluster(contest, 4 * factors[1]) || !contest.could_win(2.2))
    return std::nullopt;
  const auto [passes, between, bytes] = factored(problem, factors);
  const Problem columns =
      problem_of(passes[1], between == Role::output ? Placement::in_place : Placement::separate);
  auto first = contest.kernel({passes[0]});
  auto second = first ? contest.solve(columns, bytes) : std::nullopt;
  if (!second) return std::nullopt;
  Kernel* cluster = std::get_if<Kernel>(&second->value);
  if (cluster == nullptr || cluster->design.blocks == 1) return std::nullopt;
  cluster->passes.back().store.conjugate = passes[1].store.conjugate;
  return sequence_of_two(algorithm, between, bytes, std::move(*first), std::move(*second));
}

}  // namespace

void try_long_columns(Contest& contest) {
  const Problem& problem = contest.problem();
  const Axis& axis = problem.axes[0];
  if (problem.axes.size() > 1 || axis.kind != AxisKind::complex || axis.out_spacing() < 16 ||
      !is_too_long_for_columns(axis.length, contest.limits()))
    return;
  if (largest_prime_factor(axis.length) > 13) return;
  // The first pass is a single butterfly.
  int64_t first = axis.length % 16 == 0 ? 16 : 25;
  while (axis.length % first != 0) --first;
  try_cluster(contest, factored(problem, {first, axis.length / first}).passes, axis.length);
}

void try_cooley_tukey(Contest& contest) {
  const int64_t capacity = block_capacity(arithmetic(contest.problem()), contest.limits());
  if (!is_long(contest.problem(), capacity)) return;
  const Problem problem = underlying_dft(contest.problem());
  const int64_t length = problem.axes[0].length;
  if (!contest.could_win(1.15) || largest_prime_factor(length) > capacity) return;

  const int64_t values = problem.is_real() ? length / 2 : length;
  std::vector<std::vector<int64_t>> splits = long_splits(length, capacity, 5);
  const auto wasteful = [&](const std::vector<int64_t>& split) {
    return !spare_bins_fit(problem, problem.to_reals() ? split.back() : split.front());
  };
  if (problem.is_real() && !splits.empty() && std::ranges::all_of(splits, wasteful)) {
    std::ranges::copy(frugal_splits(problem, capacity), std::back_inserter(splits));
  }
  std::ranges::move(contest.wanted_splits(length, length), std::back_inserter(splits));
  const std::string algorithm = "cooley-tukey " + std::to_string(length);
  for (const std::vector<int64_t>& factors : splits) {
    enter_passes(
        contest, algorithm, [&](const Problem& part) { return factored(part, factors); },
        factors.size(), values, static_cast<double>(factors.size()));
    contest.enter(ending_in_cluster(contest, algorithm, factors));
  }
}

}  // namespace stockade
