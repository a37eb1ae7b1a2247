#include "plan/kernel/pass.hpp"

#include <algorithm>

#include "plan/kernel/r2r.hpp"

namespace stockade {
namespace {

std::vector<PassAxis> unweighted(const std::vector<Axis>& axes) {
  std::vector<PassAxis> result;
  result.reserve(axes.size());
  for (const Axis& axis : axes) {
    result.push_back({axis.length, {axis.in_stride, 0}, {axis.out_stride, 0}});
  }
  return result;
}

bool continues(const PassAxis& inner, const PassAxis& outer) {
  return std::ranges::all_of(std::initializer_list<End>{End::load, End::store}, [&](End end) {
    return outer.at(end).stride == inner.length * inner.at(end).stride &&
           outer.at(end).weight == inner.length * inner.at(end).weight;
  });
}

// Whether some batch axis is denser in memory than the transform's own.
bool has_denser_batch_axis(const Pass& pass, End end) {
  return std::ranges::any_of(pass.batch, [&](const PassAxis& axis) {
    return axis.spacing(end) < pass.axes[0].spacing(end);
  });
}

void set_convolution(const Problem& problem, Pass& pass) {
  pass.middle = Convolve{};
  pass.store.conjugate = !problem.is_real();
  for (size_t i = 0; i < pass.axes.size(); ++i)
    pass.axes[i].in.weight = problem.axes[i].filter_stride;
  for (size_t i = 0; i < pass.batch.size(); ++i)
    pass.batch[i].in.weight = problem.batch[i].filter_stride;
}

// Only the first axis of a pass can be cut.
void add_cut(const Problem& problem, End end, Pass& pass) {
  const Axis& axis = problem.axes[0];
  const bool loads = end == End::load;
  PassEnd& memory = loads ? pass.load : pass.store;
  Cut cut{{},
          loads ? axis.input : axis.output,
          (loads ? whole_input_length : whole_output_length)(problem, 0),
          pass.axes[0].at(end).stride * memory.scalars_per_element(),
          pass.halved() == end ? axis.length : 0};
  if (loads && axis.window >= 0) {
    cut.factors = Factors::window;
    cut.first_factor = axis.window;
  }
  if (cut.range.count != 0) memory.operations.insert(memory.operations.begin(), cut);
}

}  // namespace

bool is_part_of_convolution(const Pass& pass) {
  const auto is_chirp = [](const Operation& operation) {
    return std::holds_alternative<Chirp>(operation);
  };
  return pass.convolution() != nullptr || std::ranges::any_of(pass.load.operations, is_chirp) ||
         std::ranges::any_of(pass.store.operations, is_chirp);
}

int64_t length_at(const Pass& pass, End end, size_t axis) {
  const int64_t length = pass.axes[axis].length;
  if (axis == 0 && pass.halved() == end) return length / 2 + 1;
  return pass.twins() != 0 ? length / 2 : length;
}

Pass whole_pass(const Problem& problem) {
  Pass pass;
  pass.load.real = problem.has_real_input();
  pass.store.real = problem.has_real_result();
  if (problem.is_real()) pass.middle = Dft{problem.from_reals() ? End::store : End::load};
  pass.arithmetic = arithmetic(problem);
  pass.axes = unweighted(problem.axes);
  pass.batch = unweighted(problem.batch);
  pass.load.storage = problem.input;
  pass.store.storage = problem.output;
  // The inverse is conj(FFT(conj(x))), and a real result needs no conjugate.
  pass.load.conjugate = problem.direction == Direction::inverse && !problem.is_r2r();
  pass.store.conjugate = pass.load.conjugate && !problem.is_real();
  pass.scale = problem.scale;
  pass.out_of_place = problem.placement == Placement::separate;
  if (problem.is_r2r()) set_r2r(problem, pass);
  if (problem.conjugates) pass.store.conjugate = !pass.store.conjugate;
  if (problem.convolution) set_convolution(problem, pass);
  if (problem.measure != Measure::none)
    pass.store.operations.emplace_back(Measured{{}, problem.measure});
  for (const End end : {End::load, End::store}) add_cut(problem, end, pass);
  return pass;
}

void spread_over_passes(PassEnd& end) {
  for (Operation& operation : end.operations) {
    if (auto* pick = std::get_if<Pick>(&operation)) {
      pick->whole = true;
      if (pick->picking == Picking::zipped) end.real = false;
    }
    if (auto* cut = std::get_if<Cut>(&operation)) cut->whole = true;
    auto* rotation = std::get_if<Rotation>(&operation);
    if (rotation != nullptr && rotation->turn == Turn::by_table) rotation->turn = Turn::by_factors;
  }
}

void tidy_batch(Pass& pass) {
  std::erase_if(pass.batch, [](const PassAxis& axis) { return axis.length == 1; });
  const bool by_store =
      has_denser_batch_axis(pass, End::store) && !has_denser_batch_axis(pass, End::load);
  std::ranges::stable_sort(pass.batch, {}, [&](const PassAxis& axis) {
    return axis.spacing(by_store ? End::store : End::load);
  });
  std::vector<PassAxis> merged;
  for (const PassAxis& axis : pass.batch) {
    if (!merged.empty() && continues(merged.back(), axis)) {
      merged.back().length *= axis.length;
    } else {
      merged.push_back(axis);
    }
  }
  pass.batch = merged;
}

void join_in_cluster(std::span<Pass> passes, int64_t transforms, int group) {
  for (Pass& pass : passes) {
    pass.joint = InCluster{volume(pass.batch) / transforms * group, group};
    if (&pass != &passes.front()) pass.load.residence = Residence::cluster;
    if (&pass != &passes.back()) pass.store.residence = Residence::cluster;
  }
}

}  // namespace stockade
