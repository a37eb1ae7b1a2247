// What a suite can add to a transform: the words `convolve` and `scaled`.
#pragma once

#include <string_view>

#include "clients/common/device.hpp"
#include "clients/common/plan.hpp"
#include "clients/common/problem.hpp"

namespace stockade::bench {

enum class Fusion {
  none,
  convolve,  // the transform, a product with one filter's spectrum, and the inverse
  scaled     // source callbacks that double the input and halve the output
};

// Empty for Fusion::none.
std::string_view word_of(Fusion fusion);

// Throws std::invalid_argument, with the reason, if the two do not go together.
void validate_fusion(const clients::Problem& problem, Fusion fusion);

// A problem with the same buffers. A real convolution has reals on both sides, as a DCT does.
clients::Problem as_stored(clients::Problem problem, Fusion fusion);

// The packed spectrum of every convolution's filter, times `scale`. It is double if the problem
// is, and otherwise single.
clients::DeviceMemory filter_spectrum(const clients::Problem& problem, double scale = 1);

// Only a convolution reads `spectrum`, which may be freed on return.
clients::Plan fused_plan(const clients::Problem& problem, Fusion fusion,
                         const clients::DeviceMemory& spectrum);

// Runs it once on random data, and returns whether the result is right.
bool verify_fused(const clients::Problem& problem, Fusion fusion);

// The same for any other way to convolve with filter_spectrum().
bool verify_convolution(const clients::Problem& problem, const clients::Execute& execute);

}  // namespace stockade::bench
