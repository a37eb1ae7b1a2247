#include "plan/pass.hpp"

#include <algorithm>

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
    return pitch_of(outer, end).stride == inner.length * pitch_of(inner, end).stride &&
           pitch_of(outer, end).weight == inner.length * pitch_of(inner, end).weight;
  });
}

// Whether some batch axis is denser in memory than the transform's own.
bool has_denser_batch_axis(const Pass& pass, End end) {
  return std::ranges::any_of(pass.batch, [&](const PassAxis& axis) {
    return pitch_of(axis, end).stride < pitch_of(pass.axes[0], end).stride;
  });
}

}  // namespace

int64_t length_at(const Pass& pass, End end, size_t axis) {
  const PassKind halving = end == End::load ? PassKind::real_inverse : PassKind::real_forward;
  const int64_t length = pass.axes[axis].length;
  return axis == 0 && pass.kind == halving ? length / 2 + 1 : length;
}

Pass whole_pass(const Problem& problem) {
  Pass pass;
  pass.load.real = problem.transform == Transform::real_forward;
  pass.store.real = problem.transform == Transform::real_inverse;
  if (pass.load.real) pass.kind = PassKind::real_forward;
  if (pass.store.real) pass.kind = PassKind::real_inverse;
  pass.arithmetic = arithmetic(problem);
  pass.axes = unweighted(problem.axes);
  pass.batch = unweighted(problem.batch);
  pass.load.storage = problem.input;
  pass.store.storage = problem.output;
  // The inverse is conj(FFT(conj(x))), and a real result needs no conjugate.
  pass.load.conjugate = is_inverse(problem.transform);
  pass.store.conjugate = problem.transform == Transform::complex_inverse;
  pass.scale = problem.scale;
  pass.out_of_place = problem.placement == Placement::separate;
  return pass;
}

void tidy_batch(Pass& pass) {
  std::erase_if(pass.batch, [](const PassAxis& axis) { return axis.length == 1; });
  const bool by_store =
      has_denser_batch_axis(pass, End::store) && !has_denser_batch_axis(pass, End::load);
  std::ranges::stable_sort(pass.batch, {}, [&](const PassAxis& axis) {
    return pitch_of(axis, by_store ? End::store : End::load).stride;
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

}  // namespace stockade
