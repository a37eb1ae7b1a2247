// From hipFFT's ways of naming a transform to a Shape: out of place, and forward if complex.
#pragma once

#include <hipfft/hipfftXt.h>
#include <stockade/stockade.h>

#include <array>
#include <initializer_list>
#include <string>
#include <vector>

namespace stockade::shim {

inline constexpr int max_rank = 3;

// Of one side, fastest axis first. None, like a distance of 0, asks for rocFFT's default.
struct Strides {
  std::vector<size_t> of_axes;
  size_t distance = 0;
};

// See hipfftXtSetJITCallback.
struct JitCallback {
  std::string name;  // empty if there is none
  std::string code;
  hipfftXtCallbackType type = HIPFFT_CB_UNDEFINED;
  void** data = nullptr;
};

// The arguments of a rocFFT plan.
struct Shape {
  rocfft_result_placement placement = rocfft_placement_notinplace;
  rocfft_transform_type transform = rocfft_transform_type_complex_forward;
  stockade_format precision = stockade_format_single;
  std::vector<size_t> lengths;
  size_t batch = 1;
  Strides input;
  Strides output;
  double scale = 1;
  std::array<JitCallback, 2> callbacks{};  // of the load and the store
};

struct Kind {
  rocfft_transform_type transform;
  stockade_format precision;
};

Kind to_kind(hipfftType type);
Kind to_kind(hipDataType input_type, hipDataType output_type, hipDataType execution_type);

struct CallbackKind {
  bool loads;
  bool real;
  stockade_format precision;
};

CallbackKind to_callback_kind(hipfftXtCallbackType type);

// Refuses a type that does not name the elements on its side.
void require_callback_fits(const Shape& shape, hipfftXtCallbackType type);

// `sizes` lists the slowest axis first.
Shape packed_shape(std::initializer_list<int> sizes, Kind kind, int batch = 1);

template <class Int>
struct Embedding {
  const Int* embed;
  Int stride;
  Int dist;
};

// `Int` is int or long long.
template <class Int>
Shape embedded_shape(int rank, const Int* n, Embedding<Int> input, Embedding<Int> output, Kind kind,
                     Int batch);

}  // namespace stockade::shim
