// From FFTW's ways of naming a transform to a list of axes.
#pragma once

#include <hipfft/hipfftw.h>
#include <stockade/stockade.h>

#include <array>
#include <cstddef>
#include <vector>

namespace stockade::fftw {

enum class Family { dft, r2c, c2r, r2r };

// The input and its imaginary parts, if those lie apart, and then the same for the output.
using Arrays = std::array<std::byte*, 4>;

template <class In, class Out>
Arrays arrays_of(In* in, In* in_imaginary, Out* out, Out* out_imaginary) {
  const auto bytes = [](auto* array) { return reinterpret_cast<std::byte*>(array); };
  return {bytes(in), bytes(in_imaginary), bytes(out), bytes(out_imaginary)};
}

template <class In, class Out>
Arrays arrays_of(In* in, Out* out) {
  return arrays_of<In, Out>(in, nullptr, out, nullptr);
}

// All that a planner is told but the axes.
struct Request {
  Family family;
  stockade_format format;
  Arrays arrays;
  int sign = FFTW_FORWARD;                  // of a dft
  const hipfftw_r2r_kind* kinds = nullptr;  // of an r2r
  bool split = false;

  // Side 0 is the input and side 1 the output.
  [[nodiscard]] bool holds_reals(int side) const {
    return family == Family::r2r || family == (side == 0 ? Family::r2c : Family::c2r);
  }
  [[nodiscard]] bool is_planar(int side) const { return split && !holds_reals(side); }
};

struct Embedding {
  const int* embed = nullptr;
  int stride = 1;
  int distance = 0;
};

// The transform's axes come first, as given, and then those of the batch. One may have length 0.
using Axes = std::vector<stockade_axis>;

Axes embedded_axes(const Request& request, int rank, const int* n, int batch = 1,
                   Embedding input = {}, Embedding output = {});

// `Dimension` is hipfftw_iodim or hipfftw_iodim64.
template <class Dimension>
Axes guru_axes(const Request& request, int rank, const Dimension* dims, int batch_rank,
               const Dimension* batch_dims);

}  // namespace stockade::fftw
