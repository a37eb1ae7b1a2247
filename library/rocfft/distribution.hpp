// Fields and a communicator in the terms of rocfft.h, and the FieldProblem that they stand for.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "common/communicator.hpp"
#include "distribute/plan/field.hpp"
#include "rocfft/request.hpp"

namespace stockade::api {

// Each array has the transform's axes, fastest first, and then the batch.
struct BrickArguments {
  std::vector<size_t> lower;
  std::vector<size_t> upper;
  std::vector<size_t> strides;
  int device = 0;
};

// The bricks are those of this process. A side with none has no field, unless there are others.
struct Distribution {
  std::vector<BrickArguments> input;
  std::vector<BrickArguments> output;
  Connect connect;

  [[nodiscard]] bool empty() const { return input.empty() && output.empty() && !connect; }

  [[nodiscard]] std::unique_ptr<Communicator> communicator() const {
    return connect ? connect() : alone();
  }
};

// Like resolve(), but a side with a field keeps only the type of its layout.
Request resolve(Request request, const Distribution& distribution);

// For a resolved request. A side without a field is one brick, on the current device.
distribute::FieldProblem to_field_problem(const Request& request, const Distribution& distribution);

}  // namespace stockade::api
