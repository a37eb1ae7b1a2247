// A transform in the terms of rocfft_plan_create, and the Problem that it stands for.
#pragma once

#include <rocfft/rocfft.h>

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "compile/inlined_callbacks.hpp"
#include "problem/transform.hpp"

namespace stockade::api {

inline constexpr size_t max_rank = 3;

// One side of the data. `unset`, no strides and a distance of 0 each ask for the default.
struct DataLayout {
  rocfft_array_type type = rocfft_array_type_unset;
  std::array<size_t, 2> offsets{};  // of each plane
  std::vector<size_t> strides;
  size_t distance = 0;
};

// What stockade_plan_create takes from a description for one of its axes.
struct AxisEnds {
  std::optional<std::array<size_t, 2>> input{};  // the first index and the count
  std::optional<std::array<size_t, 2>> output{};
  std::vector<double> window{};
};

struct Description {
  DataLayout input;
  DataLayout output;
  double scale = 1;
  std::optional<double> measuring_seconds{};
  InlinedCallbacks callbacks{};
  std::map<size_t, AxisEnds> ends{};
  Measure measure = Measure::none;
};

struct Request {
  rocfft_result_placement placement = rocfft_placement_notinplace;
  rocfft_transform_type transform = rocfft_transform_type_complex_forward;
  rocfft_precision precision = rocfft_precision_single;
  std::vector<size_t> lengths;
  size_t batch = 1;
  Description description;
};

// Checks a request of rank 1 to 3 and replaces its defaults by values. Throws a Refusal.
Request resolve(Request request);

Transform to_transform(rocfft_transform_type type);

// The problem of a resolved request. Throws what validate() throws, and a Refusal if outputs
// overlap or the precision cannot hold the scale.
Problem to_problem(const Request& request);

// In place with other offsets on the two sides is not in place for the engine.
Placement placement_of(rocfft_result_placement placement, const Description& description,
                       const Problem& problem);

// Marks the sides that have inlined callbacks. Refuses planar data.
void mark_callbacks(const InlinedCallbacks& callbacks, Problem& problem);

void require_exact_enough_scale(const Problem& problem);

constexpr bool is_planar(rocfft_array_type type) {
  return type == rocfft_array_type_complex_planar || type == rocfft_array_type_hermitian_planar;
}

}  // namespace stockade::api
