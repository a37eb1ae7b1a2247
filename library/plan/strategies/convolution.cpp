// The pass that ends the forward transform also multiplies by the filter's spectrum and starts the
// inverse. Between the two the bins stay wherever the forward transform has put them.
#include <algorithm>
#include <functional>

#include "plan/factors.hpp"
#include "plan/strategies/digit_passes.hpp"
#include "plan/strategies/intermediate.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade {
namespace {

R2r inverse_of(R2r kind) {
  if (kind == R2r::dct2 || kind == R2r::dst2) return R2r(static_cast<int>(kind) + 1);
  return kind == R2r::dct3 || kind == R2r::dst3 ? R2r(static_cast<int>(kind) - 1) : kind;
}

// Only stages can be undone from where they leave their bins.
bool can_turn_on(const Contest& contest, const Axis& axis) {
  return !axis.is_r2r() && axis.length > 1 &&
         largest_prime_factor(axis.length) <=
             largest_prime_radix(arithmetic(contest.problem()), contest.limits());
}

int64_t bins_of(const Axis& axis) {
  return axis.kind == AxisKind::real ? axis.length / 2 + 1 : axis.length;
}

bool is_one_tile(const Problem& problem) {
  const auto continued = [](const Axis& inner, const Axis& outer) {
    return outer.filter_stride == bins_of(inner) * inner.filter_stride;
  };
  return problem.axes.size() == 1 ||
         (std::ranges::none_of(problem.axes, &Axis::is_cut) &&
          std::ranges::adjacent_find(problem.axes, std::not_fn(continued)) == problem.axes.end());
}

// Each pass then works in place there, after the first.
bool output_holds_spectrum(const Problem& problem) {
  return !problem.is_real() && std::ranges::none_of(problem.axes, &Axis::is_cut) &&
         !problem.output.callback && problem.output.precision == arithmetic(problem);
}

// A real axis keeps half the bins of its first digit.
Chain digit_by_digit(const Problem& problem, const std::vector<int64_t>& factors) {
  std::vector<LongDigit> digits = long_digits(factors);
  if (problem.is_real()) digits[0].kept = digits[0].length / 2 + 1;
  for (LongDigit& digit : digits) digit.stride = digit.in_weight;
  const Between between =
      output_holds_spectrum(problem)
          ? Between{Role::output, problem.output, strides_of(output_extents(problem)), 0}
          : in_work_memory(problem, digits[0].kept * digits[0].stride);
  std::vector<Pass> passes = there_and_back(problem, digits, between);
  const size_t last = digits.size() - 1;
  Pass& middle = passes[last];
  middle.middle = Convolve{};
  const int64_t rows = problem.convolution.value().spectrum_rows;
  const auto place_of = [&](int64_t bin) {
    return (bin % rows * (problem.axes[0].length / rows) + bin / rows) *
           problem.axes[0].filter_stride;
  };
  middle.axes[0].in.weight = place_of(digits[last].out_weight);
  for (size_t i = 0; i < middle.batch.size(); ++i) {
    middle.batch[i].in.weight =
        i < last ? place_of(digits[i].out_weight) : problem.batch[i - last].filter_stride;
  }
  attach(passes.front(), End::load, problem, digits, 0, &LongDigit::in_weight, 1, Chirped::no);
  attach(passes.back(), End::store, problem, digits, 0, &LongDigit::in_weight, 1, Chirped::no);
  if (problem.is_real()) {
    passes.front().middle = Dft{End::store};
    passes.back().middle = Dft{End::load};
  }
  return {std::move(passes), between.role, between.bytes};
}

// The first `outer` axes forward, a convolution along the others, and the first back again.
struct Sandwich {
  Problem forward;
  Problem middle;
  Problem inverse;
  Role between = Role::output;
  int64_t bytes = 0;

  Sandwich(const Problem& problem, size_t outer)
      : forward(problem), middle(problem), inverse(problem) {
    std::vector<Extent> extents = output_extents(problem);
    for (size_t i = 0; i < problem.axes.size(); ++i) {
      extents[i].length = i >= outer ? std::max(input_length(problem, i), output_length(problem, i))
                                     : bins_of(problem.axes[i]);
    }
    const Packing packing = pack(extents);
    const bool borrows = output_holds_spectrum(problem);
    const std::vector<int64_t> strides = borrows ? strides_of(extents) : packing.strides;
    set_strides(forward, &Axis::out_stride, strides);
    set_strides(middle, &Axis::in_stride, strides);
    set_strides(middle, &Axis::out_stride, strides);
    set_strides(inverse, &Axis::in_stride, strides);
    forward.output = middle.input = middle.output = inverse.input =
        borrows ? problem.output : Storage{arithmetic(problem)};
    forward.convolution = inverse.convolution = std::nullopt;
    forward.scale = middle.scale = 1;
    inverse.direction = Direction::inverse;
    middle.placement = inverse.placement = Placement::in_place;
    for (size_t i = problem.axes.size(); i-- > 0;) {
      if (i < outer) {
        move_to_batch(middle, i, extents[i].length);
        forward.axes[i].output = inverse.axes[i].input = {};
        inverse.axes[i].r2r = inverse_of(problem.axes[i].r2r);
      } else {
        move_to_batch(forward, i, input_length(problem, i));
        move_to_batch(inverse, i, output_length(problem, i));
      }
    }
    for (Problem* side : {&forward, &inverse}) {
      for (Axis& axis : side->batch) axis.filter_stride = 0;
    }
    if (borrows) return;
    forward.placement = inverse.placement = Placement::separate;
    between = Role::temporary;
    bytes = packing.bytes(output_element_bytes(forward));
  }
};

// With no axis left to turn on, the product is a pass of its own.
std::optional<Node> product_kernel(const Contest& contest, const Sandwich& parts) {
  std::vector<Extent> extents;
  extents.reserve(parts.middle.batch.size());
  for (const Axis& axis : parts.middle.batch) extents.push_back({axis.length, axis.out_stride});
  const ArrayLayout array{parts.middle.output, strides_of(extents),
                          parts.forward.has_real_output()};
  Pass pass = copy_pass(contest, extents, array, array);
  int64_t factors = 1;
  for (size_t i = 0; i < extents.size(); ++i)
    factors +=
        (extents[i].length - 1) * (pass.batch[i].in.weight = parts.middle.batch[i].filter_stride);
  pass.load.operations.emplace_back(Cut{{}, {0, factors}, factors, 0, 0, Factors::filter, 0, true});
  return contest.kernel({pass});
}

void try_sandwich(Contest& contest, size_t outer) {
  const Sandwich parts(contest.problem(), outer);
  const bool has_middle = !parts.middle.axes.empty();
  if (has_middle && is_one_tile(parts.middle) &&
      (outer == 1 || std::ranges::none_of(contest.problem().axes, &Axis::is_cut))) {
    const ChainOf chain_of = [&](const Problem& part) {
      const Sandwich each(part, outer);
      return Chain{{whole_pass(each.forward), whole_pass(each.middle), whole_pass(each.inverse)},
                   each.between,
                   each.bytes};
    };
    try_pipeline(contest, chain_of);
    try_pipeline_of_two(contest, "convolution", chain_of);
  }
  auto forward = contest.solve(parts.forward, parts.bytes);
  auto middle =
      has_middle ? contest.solve(parts.middle, parts.bytes) : product_kernel(contest, parts);
  auto inverse = contest.solve(parts.inverse, parts.bytes);
  if (!forward || !middle || !inverse) return;
  Sequence sequence{"convolution", parts.bytes, {}};
  sequence.children.push_back({Role::input, parts.between, std::move(*forward)});
  sequence.children.push_back({parts.between, parts.between, std::move(*middle)});
  sequence.children.push_back({parts.between, Role::output, std::move(*inverse)});
  contest.enter(Node{std::move(sequence)});
}

}  // namespace

void try_convolution(Contest& contest) {
  const Problem& problem = contest.problem();
  if (problem.convolution.value().in_blocks) return try_overlap_save(contest);
  if (problem.placement == Placement::overlapping) return try_detour(contest);
  const size_t rank = problem.axes.size();
  size_t fewest_outer = rank;
  while (fewest_outer > 0 && can_turn_on(contest, problem.axes[fewest_outer - 1])) --fewest_outer;
  if (fewest_outer == rank) return try_sandwich(contest, rank);

  const int64_t capacity = block_capacity(arithmetic(problem), contest.limits());
  const int64_t rows = problem.convolution->spectrum_rows;
  if (fewest_outer == 0 && rows == 1 && is_one_tile(problem) &&
      volume(problem.axes) <= 2 * capacity)
    contest.enter(contest.kernel({whole_pass(problem)}));
  for (size_t outer = std::max<size_t>(1, fewest_outer); outer < rank; ++outer)
    try_sandwich(contest, outer);
  if (rows == 1 && (!is_long(problem, capacity) || !contest.could_win(1.3))) return;
  const int64_t length = problem.axes[0].length;
  for (const std::vector<int64_t>& factors : long_splits(length, capacity, 5)) {
    if (rows > 1 && factors.back() * rows != length) continue;
    const std::string algorithm = "convolution " + std::to_string(length);
    const ChainOf chain_of = [&](const Problem& part) { return digit_by_digit(part, factors); };
    enter_passes(contest, algorithm, chain_of, factors.size(),
                 problem.is_real() ? length / 2 : length,
                 2.0 * static_cast<double>(factors.size()) - 1);
    if (factors.size() == 2) try_pipeline_of_two(contest, algorithm, chain_of);
  }
}

}  // namespace stockade
