// Test data that is a function of position, so that it can be made again instead of kept, and the
// sums over it that check a transform. All of it works on the host and on the device.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "clients/common/grid.hpp"
#include "clients/common/scalar.hpp"

namespace stockade::clients {

struct Complex {
  double re, im;
};

// The elements of one side, in host or device memory.
struct View {
  Grid grid;
  rocfft_precision precision;
  size_t element_bytes;
  std::byte* re;
  std::byte* im;  // null for real data

  [[nodiscard]] __host__ __device__ Complex load(const Coordinates& at) const {
    const size_t byte = grid.position(at) * element_bytes;
    return {load_scalar(re + byte, precision),
            im == nullptr ? 0 : load_scalar(im + byte, precision)};
  }

  __host__ __device__ void store(const Coordinates& at, const Complex& value) const {
    const size_t byte = grid.position(at) * element_bytes;
    store_scalar(re + byte, precision, value.re);
    if (im != nullptr) store_scalar(im + byte, precision, value.im);
  }
};

// SplitMix64: the random word with this number.
__host__ __device__ inline uint64_t random_word(uint64_t number) {
  uint64_t bits = (number + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

enum class Pattern { random, ramp };

// Values from -1/2 to 1/2. Elements that overlap get the same value.
struct Signal {
  Grid grid;
  rocfft_precision precision;
  bool real;
  Pattern pattern;

  [[nodiscard]] __host__ __device__ Complex value(const Coordinates& at) const {
    const size_t position = grid.position(at);
    return {part(position, 0), real ? 0 : part(position, 1)};
  }

  [[nodiscard]] __host__ __device__ double part(size_t position, size_t which) const {
    const double unit = pattern == Pattern::random
                            ? static_cast<double>(random_word(2 * position + which) >> 11) * 0x1p-53
                            : static_cast<double>(position) /
                                  static_cast<double>(grid.position(grid.count() - 1) + 1);
    return rounded(unit - 0.5, precision);
  }
};

// Of a transform, fastest first. A Hermitian signal holds about half of the first.
struct Lengths {
  size_t rank = 0;
  size_t of[STOCKADE_MAX_AXES] =
      {};  // NOLINT(modernize-avoid-c-arrays): std::array is not for devices
};

// One output of the transform of a signal.
struct Bin {
  Coordinates at;
  Lengths lengths;
  stockade_axis_kind kind;  // complex, or a DCT or DST
  bool hermitian;
  double sign;  // of the exponent
};

struct Energies {
  double error, signal;
};

// These run on the device, on the null stream. All but the first wait for their result.

void fill(const View& view, const Signal& signal);

Complex element(const View& view, const Coordinates& at);

// The definition of the transform, summed in about twice double precision.
Complex direct_sum(const Signal& signal, const Bin& bin);

// How far `view` is from `factor` times the signal. If `hermitian` has a rank, the signal is
// half a spectrum of those lengths, and the part that c2r ignores is left out.
Energies compare(const View& view, const Signal& signal, double factor,
                 const Lengths& hermitian = {});

// How far `view` is from `expected`, which has the same extents.
Energies difference(const View& view, const View& expected);

}  // namespace stockade::clients
