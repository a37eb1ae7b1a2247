// Two elements meet where a sum of strides times indices equals a constant: a linear Diophantine
// equation with bounded unknowns. Divisibility and the bounds leave few values to try for each.
#include "problem/overlap.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace stockade {
namespace {

// coefficient * x, for any x from 0 to `most`.
struct Term {
  int64_t coefficient;
  int64_t most;
};

// Sums of a x and (k a) y fill all multiples of a, up to their largest, if x reaches k - 1.
std::vector<Term> merged(std::vector<Term> terms) {
  std::ranges::sort(terms, {}, &Term::coefficient);
  std::vector<Term> kept;
  for (const Term& term : terms) {
    if (term.coefficient == 0 || term.most == 0) continue;
    const auto finer = std::ranges::find_if(kept, [&](const Term& other) {
      return term.coefficient % other.coefficient == 0 &&
             term.coefficient / other.coefficient <= other.most + 1;
    });
    if (finer == kept.end()) {
      kept.push_back(term);
    } else {
      finer->most += term.coefficient / finer->coefficient * term.most;
    }
  }
  return kept;
}

// The x below `modulus` with value * x = 1, by Euclid's algorithm. The two are coprime.
int64_t inverse(int64_t value, int64_t modulus) {
  int64_t x = 0;
  for (int64_t next_x = 1, remainder = modulus; value != 0;) {
    const int64_t quotient = remainder / value;
    remainder = std::exchange(value, remainder - quotient * value);
    x = std::exchange(next_x, x - quotient * next_x);
  }
  return (x + modulus) % modulus;
}

// One unknown, with what the terms after it can still make up: multiples of their common divisor,
// up to `reach`. That leaves it one value in every `period`.
struct Unknown : Term {
  int64_t reach = 0;
  int64_t divisor = 0;  // of this term and the later ones
  int64_t period = 1;
  int64_t first_per_divisor = 0;  // its lowest such value, if the target is `divisor`

  Unknown(const std::vector<Term>& terms, size_t index) : Term(terms[index]) {
    int64_t later = 0;
    for (size_t i = 0; i < terms.size(); ++i) {
      if (i == index) continue;
      reach += terms[i].coefficient * terms[i].most;
      later = std::gcd(later, terms[i].coefficient);
    }
    divisor = std::gcd(later, coefficient);
    if (later != 0) period = later / divisor;
    first_per_divisor = inverse(coefficient / divisor % period, period);
  }

  [[nodiscard]] int64_t choices() const { return std::min(most, reach / coefficient) / period; }
};

// Also true once `budget` values have been tried.
bool reaches(std::span<const Unknown> unknowns, int64_t target, int64_t& budget) {
  if (unknowns.empty()) return target == 0;
  const Unknown& x = unknowns[0];
  if (target < 0 || target % x.divisor != 0) return false;
  const int64_t least =
      (std::max<int64_t>(target - x.reach, 0) + x.coefficient - 1) / x.coefficient;
  const int64_t most = std::min(x.most, target / x.coefficient);
  const auto residue = static_cast<int64_t>(static_cast<__int128>(target / x.divisor) *
                                            x.first_per_divisor % x.period);
  for (int64_t value = least + ((residue - least) % x.period + x.period) % x.period; value <= most;
       value += x.period) {
    if (--budget < 0) return true;
    if (reaches(unknowns.subspan(1), target - value * x.coefficient, budget)) return true;
  }
  return false;
}

// Whether the terms can add up to `target`. The unknown with the fewest choices goes first.
bool is_solvable(std::vector<Term> terms, int64_t target, int64_t budget) {
  terms = merged(std::move(terms));
  std::vector<Unknown> unknowns;
  while (!terms.empty()) {
    std::vector<Unknown> candidates;
    candidates.reserve(terms.size());
    for (size_t i = 0; i < terms.size(); ++i) candidates.emplace_back(terms, i);
    const auto best = std::ranges::min_element(candidates, {}, &Unknown::choices);
    unknowns.push_back(*best);
    terms.erase(terms.begin() + (best - candidates.begin()));
  }
  return reaches(unknowns, target, budget);
}

Footprint footprint(const Problem& problem, int64_t element_bytes, int64_t Axis::*stride,
                    int64_t (*length)(const Problem&, size_t)) {
  Footprint array(element_bytes);
  for (size_t axis = 0; axis < problem.axes.size(); ++axis) {
    array.add_axis(length(problem, axis), problem.axes[axis].*stride);
  }
  for (const Axis& axis : problem.batch) array.add_axis(axis.length, axis.*stride);
  return array;
}

}  // namespace

void Footprint::add_axis(int64_t length, int64_t stride) {
  if (length == 1) return;
  repeats_.push_back({length, std::abs(stride) * element_bytes_});
  span_ += (length - 1) * repeats_.back().bytes;
  if (stride < 0) lead_ += (length - 1) * repeats_.back().bytes;
}

Footprint input_footprint(const Problem& problem) {
  return footprint(problem, input_element_bytes(problem), &Axis::in_stride, input_length);
}

Footprint output_footprint(const Problem& problem) {
  return footprint(problem, output_element_bytes(problem), &Axis::out_stride, output_length);
}

// Two indices differ by d. On the last axis where they do, d is from 1 to n - 1, and on each
// earlier one from 1 - n to n - 1. The unknowns are those less their lowest values.
bool overlaps_itself(const Footprint& array) {
  constexpr int64_t budget = 1 << 24;
  std::vector<Term> terms;
  int64_t earlier_span = 0;
  for (const auto& [count, bytes] : array.repeats()) {
    terms.push_back({bytes, count - 2});
    if (is_solvable(terms, earlier_span - bytes, budget)) return true;
    terms.back().most = 2 * (count - 1);
    earlier_span += (count - 1) * bytes;
  }
  return false;
}

// A byte counted from the start of the first array, and again from the end of the second.
bool interleaved_arrays_overlap(const Footprint& first, const Footprint& second, int64_t distance) {
  constexpr int64_t budget = 1 << 16;  // executions ask this
  std::vector<Term> terms;
  for (const Footprint* array : {&first, &second}) {
    terms.push_back({1, array->element_bytes() - 1});
    for (const auto& [count, bytes] : array->repeats()) terms.push_back({bytes, count - 1});
  }
  return is_solvable(std::move(terms), distance + second.span_bytes() - 1, budget);
}

}  // namespace stockade
