#include "hipfftw/shape.hpp"

#include <bit>
#include <string>

#include "hipfftw/calls.hpp"

namespace stockade::fftw {
namespace {

void require_rank(int rank, bool has_array, const std::string& name) {
  require(rank >= 0, name + " is negative");
  require(rank <= STOCKADE_MAX_AXES, name + " is more than " + std::to_string(STOCKADE_MAX_AXES));
  require(rank == 0 || has_array, name + " is not 0, but its array is null");
}

stockade_axis_kind kind_of(const Request& request, int axis, int rank) {
  constexpr std::array r2r_kinds{stockade_axis_r2hc, stockade_axis_hc2r, stockade_axis_hartley,
                                 stockade_axis_dct1, stockade_axis_dct3, stockade_axis_dct2,
                                 stockade_axis_dct4, stockade_axis_dst1, stockade_axis_dst3,
                                 stockade_axis_dst2, stockade_axis_dst4};
  if (request.family != Family::r2r) {
    const bool halved = request.family != Family::dft && axis + 1 >= rank;
    return halved ? stockade_axis_real : stockade_axis_complex;
  }
  require(request.kinds != nullptr, "kinds is null");
  const auto kind = std::bit_cast<unsigned>(request.kinds[axis]);
  require(kind < r2r_kinds.size(),
          "axis " + std::to_string(axis) + ": its kind is not an r2r kind");
  return r2r_kinds[kind];
}

}  // namespace

template <class Dimension>
Axes guru_axes(const Request& request, int rank, const Dimension* dims, int batch_rank,
               const Dimension* batch_dims) {
  require_rank(rank, dims != nullptr, "rank");
  require_rank(batch_rank, batch_dims != nullptr, "batch_rank");
  require(request.sign == FFTW_FORWARD || request.sign == FFTW_BACKWARD,
          "sign is neither -1 nor 1");
  Axes axes;
  for (int i = 0; i < rank + batch_rank; ++i) {
    const Dimension& dimension = i < rank ? dims[i] : batch_dims[i - rank];
    require(dimension.n >= (i < rank ? 1 : 0),
            "axis " + std::to_string(i) + ": its length is " + std::to_string(dimension.n));
    axes.push_back({i < rank ? kind_of(request, i, rank) : stockade_axis_batch,
                    static_cast<size_t>(dimension.n), dimension.is, dimension.os});
  }
  // An axis of one point says what the elements of a copy are.
  if (rank == 0 && request.family != Family::r2r) axes.push_back({kind_of(request, 0, 0), 1, 1, 1});
  return axes;
}

template Axes guru_axes(const Request&, int, const hipfftw_iodim*, int, const hipfftw_iodim*);
template Axes guru_axes(const Request&, int, const hipfftw_iodim64*, int, const hipfftw_iodim64*);

Axes embedded_axes(const Request& request, int rank, const int* n, int batch, Embedding input,
                   Embedding output) {
  require_rank(rank, n != nullptr, "rank");
  const bool in_place = request.arrays[0] == request.arrays[2];
  const bool real = request.family == Family::r2c || request.family == Family::c2r;
  std::vector<hipfftw_iodim64> dims(rank);
  for (const int side : {0, 1}) {
    const Embedding& embedding = side == 0 ? input : output;
    ptrdiff_t stride = embedding.stride;
    for (int axis = rank - 1; axis >= 0; --axis) {
      dims[axis].n = n[axis];
      (side == 0 ? dims[axis].is : dims[axis].os) = stride;
      ptrdiff_t extent = n[axis];
      if (real && axis == rank - 1 && (in_place || !request.holds_reals(side)))
        extent = (extent / 2 + 1) * (request.holds_reals(side) ? 2 : 1);
      if (embedding.embed != nullptr && axis > 0) extent = embedding.embed[axis];
      if (__builtin_mul_overflow(stride, extent, &stride)) stride = PTRDIFF_MAX;
    }
  }
  const hipfftw_iodim64 batch_dim{batch, input.distance, output.distance};
  return guru_axes(request, rank, dims.data(), batch == 1 ? 0 : 1, &batch_dim);
}

}  // namespace stockade::fftw
