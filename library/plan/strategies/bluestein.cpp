// With the chirp c[j] = exp(-pi i j^2 / n), a DFT of length n is X = c * (conj(c) convolved with
// c * x), and the convolution may be cyclic of any length from 2n - 2 on. Its forward transform
// leaves the digits reversed and its inverse starts from there, so they share the middle pass.
#include <algorithm>

#include "plan/factors.hpp"
#include "plan/kernel/r2r.hpp"
#include "plan/strategies/digit_passes.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade {
namespace {

Chain convolution(const Problem& problem, const std::vector<int64_t>& factors) {
  const Between between = in_work_memory(problem, product(factors));
  std::vector<LongDigit> digits = long_digits(factors);
  for (LongDigit& digit : digits) digit.stride = digit.in_weight;
  std::vector<Pass> passes = there_and_back(problem, digits, between);
  Pass& middle = passes[digits.size() - 1];
  middle.middle = Convolve{underlying_dft(problem).axes[0].length, product(factors)};
  // Each line has a row of the spectrum.
  middle.axes[0].in.weight = 1;
  for (PassAxis& axis : middle.batch) axis.in.weight = axis.out.weight * factors.back();
  attach(passes.front(), End::load, problem, digits, 0, &LongDigit::in_weight, 1, Chirped::yes);
  attach(passes.back(), End::store, problem, digits, 0, &LongDigit::in_weight, 1, Chirped::yes);
  return {std::move(passes), between.role, between.bytes};
}

// A slower length is worth trying if it alone keeps a convolution within the budget.
std::vector<int64_t> padded_lengths(const Contest& contest) {
  const int64_t least = 2 * underlying_dft(contest.problem()).axes[0].length - 2;
  const int64_t room = contest.work_budget() / complex_bytes(arithmetic(contest.problem()));
  std::vector<int64_t> lengths = fast_lengths(least, 3);
  if (std::ranges::min(lengths) > room) {
    if (const auto tight = shortest_smooth_length(least, room, 23)) lengths.push_back(*tight);
  }
  return lengths;
}

}  // namespace

void try_bluestein(Contest& contest) {
  const Problem& problem = contest.problem();
  const int64_t length = underlying_dft(problem).axes[0].length;
  const Precision precision = arithmetic(problem);
  const int64_t capacity = block_capacity(precision, contest.limits());
  if (!is_long(problem, capacity) || !contest.could_win(3.2)) return;
  if (largest_prime_factor(length) <= largest_prime_radix(precision, contest.limits())) return;

  std::vector<std::vector<int64_t>> splits = contest.wanted_splits(2 * length - 2, 4 * length);
  for (const int64_t padded : padded_lengths(contest)) {
    std::ranges::move(long_splits(padded, capacity, 3), std::back_inserter(splits));
  }
  for (const std::vector<int64_t>& factors : splits) {
    // There are 2 f - 1 passes for f factors, and all but the first and last move twice the data.
    enter_passes(
        contest, "bluestein " + std::to_string(length) + " in " + std::to_string(product(factors)),
        [&](const Problem& part) { return convolution(part, factors); }, factors.size(),
        product(factors), 4.0 * static_cast<double>(factors.size()) - 3);
  }
}

}  // namespace stockade
