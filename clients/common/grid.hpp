// The elements of one side of a problem: how they are numbered and where they lie.
#pragma once

#include <hip/hip_runtime_api.h>
#include <stockade/stockade.h>

#include <cstddef>

namespace stockade::clients {

// The length of the DFT that a transform of n points is, or is a part of.
__host__ __device__ constexpr size_t logical_length(stockade_axis_kind kind, size_t n) {
  if (kind == stockade_axis_dct1) return 2 * (n - 1);
  if (kind == stockade_axis_dst1) return 2 * (n + 1);
  return kind > stockade_axis_dct1 && kind <= stockade_axis_dst4 ? 2 * n : n;
}

// x is the fastest axis.
struct Coordinates {
  size_t x, y, z, batch;

  bool operator==(const Coordinates&) const = default;
};

// Axes past the rank have extent 1. At a higher rank, z numbers the third axis and all later ones.
struct Grid {
  Coordinates extents;
  Coordinates strides;

  [[nodiscard]] __host__ __device__ size_t count() const {
    return extents.x * extents.y * extents.z * extents.batch;
  }

  // Elements are numbered with x fastest and the batch slowest, whatever the strides.
  [[nodiscard]] __host__ __device__ Coordinates coordinates(size_t index) const {
    const size_t row = index / extents.x;
    const size_t plane = row / extents.y;
    return {index % extents.x, row % extents.y, plane % extents.z, plane / extents.z};
  }

  [[nodiscard]] __host__ __device__ size_t position(const Coordinates& at) const {
    return at.x * strides.x + at.y * strides.y + at.z * strides.z + at.batch * strides.batch;
  }

  [[nodiscard]] __host__ __device__ size_t position(size_t index) const {
    return position(coordinates(index));
  }
};

}  // namespace stockade::clients
