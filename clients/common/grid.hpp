// The elements of one side of a problem: how they are numbered and where they lie.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>

namespace stockade::clients {

// x is the fastest axis.
struct Coordinates {
  size_t x, y, z, batch;

  bool operator==(const Coordinates&) const = default;
};

// Axes past the rank have extent 1.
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
