#include "plan/kernel/r2r.hpp"

#include <algorithm>
#include <numbers>

#include "kernels/r2r_matrix.hpp"

namespace stockade {
namespace {

// A product takes as many operations for each point, which a GPU does while it waits for memory.
constexpr int64_t longest_matrix = 32;

bool is_sine(R2r kind) { return kind >= R2r::dst1; }
bool is_type_four(R2r kind) { return kind == R2r::dct4 || kind == R2r::dst4; }

// The operations at both ends of the DFT, and the factor that it leaves out.
struct Ends {
  std::vector<Operation> load;
  std::vector<Operation> store;
  double scale = 1;
};

// A sine transform of type II is the cosine transform of alternating values, backwards. Types III
// and IV are the transpose of that.
Ends ends_of(const Axis& axis, bool orthogonal) {
  const int64_t n = axis.length;
  const bool sine = is_sine(axis.r2r);
  Pick load{{}, {}, n, axis.in_stride};
  Pick store{{}, {}, n, axis.out_stride};
  const auto picks = [&](Picking loaded, Picking stored) {
    load.picking = loaded;
    store.picking = stored;
  };
  const Rotation half_step{{}, Turn::by_table, n, {4 * n, 1, n / 2 + 1}};
  const Rotation one_plus_i{{}, Turn::one_plus_i};
  picks(Picking::halfcomplex, Picking::halfcomplex);
  switch (axis.r2r) {
    case R2r::r2hc: return {{}, {store}};
    case R2r::dht: return {{}, {store, one_plus_i}};
    case R2r::hc2r: load.conjugated = true; return {{load}, {}};
    case R2r::dct1:
      picks(Picking::even_extension, Picking::real_parts);
      load.weighted = store.weighted = orthogonal;
      return {{load}, {store}};
    case R2r::dst1:
      picks(Picking::odd_extension, Picking::imaginary_parts);
      store.conjugated = true;
      return {{load}, {store}};
    case R2r::dct2:
    case R2r::dst2:
      picks(Picking::shuffled, Picking::halfcomplex);
      load.alternating = store.reversed = sine;
      store.conjugated = true;
      store.weighted = orthogonal;
      return {{load}, {store, half_step}, 2};
    case R2r::dct3:
    case R2r::dst3:
      picks(Picking::halfcomplex, Picking::shuffled);
      load.reversed = store.alternating = sine;
      load.weighted = orthogonal;
      return {{load, half_step}, {store}};
    case R2r::dct4:
    case R2r::dst4: break;
  }
  load.reversed = store.alternating = sine;
  if (n % 2 == 1) {
    picks(Picking::quarter_wave, Picking::quarter_wave_bins);
    return {{load}, {store, one_plus_i}, std::numbers::sqrt2};
  }
  picks(Picking::zipped, Picking::zipped);
  store.conjugated = true;
  const Rotation eighth_step{{}, Turn::by_table, n, {16 * n, 8, n / 2, 1}};
  return {{load, eighth_step}, {store, eighth_step}, 2};
}

}  // namespace

bool takes_matrices(const Problem& problem) {
  return problem.is_r2r() && std::ranges::all_of(problem.axes, [](const Axis& axis) {
           return axis.length <= longest_matrix;
         });
}

Problem underlying_dft(const Problem& problem) {
  if (!problem.is_r2r()) return problem;
  Problem dft = problem;
  Axis& axis = dft.axes[0];
  const R2r kind = axis.r2r;
  const bool zipped = is_type_four(kind) && axis.length % 2 == 0;
  if (kind == R2r::dct1 || kind == R2r::dst1) axis.length = logical_length(axis);
  if (zipped) axis.length /= 2;
  axis.kind = zipped ? AxisKind::complex : AxisKind::real;
  const bool from_bins = kind == R2r::hc2r || kind == R2r::dct3 || kind == R2r::dst3;
  dft.direction = from_bins ? Direction::inverse : Direction::forward;
  return dft;
}

void set_r2r(const Problem& problem, Pass& pass) {
  if (takes_matrices(problem)) {
    Matrices matrices{{}, problem.orthogonal};
    for (const Axis& axis : problem.axes) matrices.kinds.push_back(axis.r2r);
    pass.middle = matrices;
    return;
  }
  const Problem dft = underlying_dft(problem);
  if (dft.is_real()) {
    pass.axes[0].length = dft.axes[0].length;
    pass.middle = Dft{dft.from_reals() ? End::store : End::load};
    (dft.from_reals() ? pass.store : pass.load).real = false;
  } else {
    pass.middle = Dft{.of_pairs = true};
  }
  Ends ends = ends_of(problem.axes[0], problem.orthogonal);
  pass.load.operations = std::move(ends.load);
  pass.store.operations = std::move(ends.store);
  pass.scale *= ends.scale;
}

std::vector<double> r2r_matrix(R2r kind, int length, bool orthogonal) {
  const int order = 4 * kernels::logical_length(kind, length);
  std::vector<kernels::Complex<double>> roots(order);
  kernels::fill_unit_roots(roots.data(), order);
  std::vector<double> entries;
  entries.reserve(static_cast<size_t>(length) * length);
  for (int k = 0; k < length; ++k) {
    for (int j = 0; j < length; ++j)
      entries.push_back(kernels::r2r_entry(kind, length, orthogonal, k, j, roots.data()));
  }
  return entries;
}

}  // namespace stockade
