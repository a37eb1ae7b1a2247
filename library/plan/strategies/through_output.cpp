// Where work memory holds all of the data, none is left for a long axis. So the data waits in the
// output instead, each row within the elements of its own result. Complex axes are transformed in
// place there. Real rows are gathered into work memory, a chunk at a time, and transformed back.
//
// A real output holds a complex value in each pair of reals, so a row of n has room for n / 2
// columns of its spectrum. The other columns, usually one, wait in work memory.
#include <algorithm>
#include <utility>

#include "plan/strategies/halves.hpp"
#include "plan/strategies/intermediate.hpp"
#include "plan/strategies/strategies.hpp"

namespace stockade {
namespace {

// Packed work memory for the complex side of a problem.
struct Holding {
  ArrayLayout values;
  ArrayLayout input;  // the same memory as the input fills it, which may be with padded real rows
  int64_t bytes;
};

Holding holding_for(const Problem& problem) {
  const bool real = problem.from_reals();
  std::vector<Extent> extents = complex_extents(problem);
  if (real) extents[0].stride = 0;  // the densest, so that two reals make a complex value
  const Packing packing = pack(extents);
  const Storage storage{problem.output.precision};
  ArrayLayout input{storage, packing.strides, real};
  for (size_t i = 1; real && i < extents.size(); ++i) input.strides[i] *= 2;
  return {{storage, packing.strides}, input, packing.bytes(complex_bytes(storage.precision))};
}

// A real output as complex values, each made of two neighbours along one axis.
struct Pairs {
  ArrayLayout values;
  BufferPart where;
};

Pairs pairs_of(const Problem& problem, size_t axis) {
  Pairs pairs{{problem.output, output_array(problem).strides}, {}};
  std::vector<int64_t>& strides = pairs.values.strides;
  const int64_t gap = strides[axis];
  strides[axis] *= 2;
  if (gap == 1 && std::ranges::all_of(strides, [](int64_t stride) { return stride % 2 == 0; })) {
    for (int64_t& stride : strides) stride /= 2;
  } else {
    pairs.values.storage.planar = true;
    pairs.where.plane_gap_bytes = gap * output_element_bytes(problem);
  }
  return pairs;
}

// The problem has a tree, and so has every part of it.
class ThroughOutput {
 public:
  explicit ThroughOutput(const Contest& contest) : contest_(contest), problem_(contest.problem()) {}

  std::optional<Node> plan() && {
    if (problem_.to_reals()) {
      if (problem_.axes[0].length == 1 && !widen_rows()) return std::nullopt;
      add_real_inverse();
    } else if (problem_.from_reals()) {
      add_real_forward();
    } else {
      add_complex(problem_, {});
    }
    return Node{std::move(sequence_)};
  }

 private:
  // Rows of one real have no pairs, so they take in the shortest other axis, or the batch.
  bool widen_rows() {
    std::vector<Axis>& axes = problem_.axes;
    if (axes.size() > 2) {
      std::ranges::stable_sort(axes, {}, &Axis::length);
    } else if (!problem_.batch.empty()) {
      axes.insert(axes.begin() + 1, problem_.batch.back());
      problem_.batch.pop_back();
      pairs_along_batch_ = true;
    } else {
      return false;
    }
    pair_axis_ = 1;
    return true;
  }

  void add_complex(const Problem& part, BufferPart where) {
    if (part.placement == Placement::separate) {
      sequence_.children.push_back({Role::input, Role::output, solve(part), {}, where});
    } else {
      add_move(normalized(part), where);
      add_in_place(part, where);
    }
  }

  void add_real_forward() {
    const auto [rows, outer] = halves(problem_, 1, output_array(problem_).strides, problem_.output);
    add_move(problem_, {});
    sequence_.children.push_back({Role::output, Role::output, by_rows(rows)});
    add_in_place(outer, {});
  }

  void add_real_inverse() {
    const int64_t paired = problem_.axes[pair_axis_].length / 2;
    std::vector<Extent> rest = input_extents(problem_);
    rest[pair_axis_].length -= paired;
    const Packing packing = pack(rest);
    const Storage storage{problem_.output.precision};
    sequence_.temporary_bytes = packing.bytes(complex_bytes(storage.precision));

    // These columns go first, while an overlapping input is still whole.
    auto [columns, rows] = halves(problem_, pair_axis_ + 1, packing.strides, storage);
    columns.batch[pair_axis_].length = rest[pair_axis_].length;
    columns.placement = Placement::separate;
    const BufferPart past_pairs{paired * rest[pair_axis_].stride * input_element_bytes(problem_)};
    sequence_.children.push_back({Role::input, Role::temporary, solve(columns), past_pairs});

    const Pairs pairs = pairs_of(problem_, pair_axis_);
    columns = halves(problem_, pair_axis_ + 1, pairs.values.strides, pairs.values.storage).first;
    columns.batch[pair_axis_].length = paired;
    add_complex(columns, pairs.where);
    sequence_.children.push_back({Role::temporary, Role::output, by_rows(rows)});
  }

  // Takes the input to a complex output that it overlaps.
  void add_move(const Problem& part, BufferPart where) {
    const Holding holding = holding_for(part);
    Sequence move{"move", holding.bytes, {}};
    move.children = {
        {Role::input, Role::temporary, copy(input_extents(part), input_array(part), holding.input)},
        {Role::temporary, Role::output,
         copy(output_extents(part), holding.values, output_array(part))}};
    sequence_.children.push_back({Role::input, Role::output, Node{std::move(move)}, {}, where});
  }

  void add_in_place(Problem part, BufferPart where) {
    if (part.axes.empty()) return;
    part.placement = Placement::in_place;
    part.input = part.output;
    set_strides(part, &Axis::in_stride, output_array(part).strides);
    sequence_.children.push_back({Role::output, Role::output, solve(part), where, where});
  }

  [[nodiscard]] Node by_rows(Problem rows) const {
    rows.placement = Placement::separate;
    rows = normalized(rows);
    Node tree = gathered(rows);
    const int64_t budget = std::max<int64_t>(0, contest_.work_budget() - sequence_.temporary_bytes);
    if (rows.batch.empty() || work_bytes(tree) <= budget) return tree;
    const auto chunk = [&](const Problem& part) { return by_rows(part); };
    return in_chunks(rows, work_bytes(tree), budget, chunk).value();
  }

  // The input of an inverse's rows is the columns that the output had no room for.
  [[nodiscard]] Node gathered(Problem rows) const {
    const Holding holding = holding_for(rows);
    Sequence gather{"gather", holding.bytes, {}};
    std::vector<Extent> extents = complex_extents(rows);
    if (rows.from_reals()) {
      gather.children.push_back(
          {Role::output, Role::temporary, copy(extents, output_array(rows), holding.values)});
    } else {
      const Pairs pairs = pairs_of(rows, pair_axis_);
      const int64_t paired = rows.axes[pair_axis_].length / 2;
      extents[pair_axis_].length = paired;
      gather.children.push_back({Role::output, Role::temporary,
                                 copy(extents, pairs.values, holding.values), pairs.where});
      extents[pair_axis_].length = input_length(rows, pair_axis_) - paired;
      const BufferPart past_pairs{paired * holding.values.strides[pair_axis_] *
                                  input_element_bytes(rows)};
      Node rest = copy(extents, input_array(rows), holding.values);
      gather.children.push_back({Role::input, Role::temporary, std::move(rest), {}, past_pairs});
    }

    rows.input = holding.input.storage;
    set_strides(rows, &Axis::in_stride, holding.input.strides);
    if (pairs_along_batch_) {
      rows.batch.push_back(rows.axes.back());
      rows.axes.pop_back();
    }
    gather.children.push_back({Role::temporary, Role::output, solve(rows, holding.bytes)});
    return Node{std::move(gather)};
  }

  [[nodiscard]] Node solve(const Problem& part, int64_t held_bytes = 0) const {
    return contest_.solve(part, sequence_.temporary_bytes + held_bytes).value();
  }

  [[nodiscard]] Node copy(const std::vector<Extent>& extents, const ArrayLayout& from,
                          const ArrayLayout& to) const {
    return copy_kernel(contest_, extents, from, to).value();
  }

  const Contest& contest_;
  Problem problem_;
  size_t pair_axis_ = 0;  // the last axis of a row
  bool pairs_along_batch_ = false;
  Sequence sequence_{"through the output", 0, {}};
};

}  // namespace

std::optional<Node> through_output(const Contest& contest) {
  const Problem& problem = contest.problem();
  // Other problems keep their intermediates in the user's buffers already.
  const bool needs_room = problem.placement == Placement::overlapping ||
                          (problem.placement == Placement::separate && problem.to_reals());
  const bool plain = !problem.has_r2r() && !problem.is_fused() &&
                     problem.input.precision == problem.output.precision;
  if (!needs_room || !plain || problem.output.callback) return std::nullopt;
  return ThroughOutput(contest).plan();
}

}  // namespace stockade
