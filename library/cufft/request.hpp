// From cuFFT's ways of naming a transform to the arguments of hipfftXtMakePlanMany. What cuFFT
// refuses is refused here, with its status.
#pragma once

#include <array>
#include <initializer_list>

#include "cufft/result.hpp"

namespace stockade::cufft {

inline constexpr int max_rank = 3;

// A format of numbers, by the data types that name it.
struct Format {
  int real;
  int complex;
  int bytes;

  bool operator==(const Format&) const = default;
};

struct Kind {
  Format format;
  bool real_input;
  bool real_output;

  bool operator==(const Kind&) const = default;
};

Kind to_kind(hipfftType type);
Kind to_kind(hipDataType input_type, hipDataType output_type, hipDataType execution_type);

template <class Int>
struct Embedding {
  const Int* embed;
  Int stride;
  Int dist;
};

struct Request {
  struct Side {
    std::array<long long, max_rank> embed{};
    long long stride = 1;
    long long dist = 0;
  };

  Kind kind{};
  int rank = 0;
  std::array<long long, max_rank> n{};  // slowest first
  long long batch = 1;
  bool embedded = false;
  Side input{};
  Side output{};

  // `function` is hipfftXtMakePlanMany or hipfftXtGetSizeMany.
  hipfftResult pass_to(decltype(&hipfftXtMakePlanMany) function, hipfftHandle handle,
                       size_t* work_sizes) const;
};

// `Int` is int or long long.
template <class Int>
Request embedded_request(int rank, const Int* n, Embedding<Int> input, Embedding<Int> output,
                         Kind kind, Int batch);

Request packed_request(std::initializer_list<int> n, hipfftType type, int batch = 1);

}  // namespace stockade::cufft
