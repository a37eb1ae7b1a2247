// The objects of rocfft.h, with owners.
#pragma once

#include <memory>
#include <vector>

#include "hipfft/shape.hpp"

namespace stockade::shim {

// Owns a rocfft handle of type `Object*`.
template <class Object>
using Owner = std::unique_ptr<Object, rocfft_status (*)(Object*)>;

// Each array has the transform's axes, fastest first, and then the batch.
struct BrickBounds {
  std::vector<size_t> lower;
  std::vector<size_t> upper;
  std::vector<size_t> strides;
  int device = 0;
};

// The bricks of this process, if the plan has fields.
struct Bricks {
  std::vector<BrickBounds> input;
  std::vector<BrickBounds> output;
  void* comm = nullptr;  // as rocfft_plan_description_set_comm takes it
};

Owner<rocfft_plan_t> create_plan(const Shape& shape, const Bricks& bricks = {});

// Of that plan, on the current device. Refuses a shape that is not valid.
size_t work_bytes_of(const Shape& shape, const Bricks& bricks = {});

Owner<rocfft_plan_description_t> create_description();

// Gives the info the data of the shape's JIT callbacks, which have a pointer for each device.
void pass_callback_data(const Shape& shape, size_t devices, rocfft_execution_info info);

Owner<rocfft_execution_info_t> create_info();

}  // namespace stockade::shim
