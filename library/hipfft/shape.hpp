// From hipFFT's ways of naming a transform to a Request: out of place, and forward if complex.
#pragma once

#include <hipfft/hipfft.h>

#include <initializer_list>

#include "rocfft/request.hpp"

namespace stockade::api {

struct Kind {
  rocfft_transform_type transform;
  rocfft_precision precision;
};

Kind to_kind(hipfftType type);
Kind to_kind(hipDataType input_type, hipDataType output_type, hipDataType execution_type);

// `sizes` lists the slowest axis first.
Request packed_request(std::initializer_list<int> sizes, Kind kind, int batch = 1);

template <class Int>
struct Embedding {
  const Int* embed;
  Int stride;
  Int dist;
};

// `Int` is int or long long.
template <class Int>
Request embedded_request(int rank, const Int* n, Embedding<Int> input, Embedding<Int> output,
                         Kind kind, Int batch);

}  // namespace stockade::api
