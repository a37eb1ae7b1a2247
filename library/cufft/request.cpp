#include "cufft/request.hpp"

#include <algorithm>

namespace stockade::cufft {
namespace {

constexpr Format f32{HIP_R_32F, HIP_C_32F, 4};
constexpr Format f64{HIP_R_64F, HIP_C_64F, 8};
constexpr Format f16{HIP_R_16F, HIP_C_16F, 2};
constexpr Format bf16{14, 15, 2};

template <class Int>
Request::Side to_side(const Request& request, Embedding<Int> given) {
  require_value(given.stride >= 1 && given.dist >= 1, "a stride or distance is less than 1");
  Request::Side side{.stride = given.stride, .dist = given.dist};
  // No index is multiplied by embed[0], so it may be anything.
  std::copy(given.embed + 1, given.embed + request.rank, side.embed.begin() + 1);
  require(std::ranges::min(side.embed) >= 0, Result::invalid_size, "an embed is negative");
  return side;
}

}  // namespace

Kind to_kind(hipfftType type) {
  switch (type) {
    case HIPFFT_C2C: return {f32, false, false};
    case HIPFFT_R2C: return {f32, true, false};
    case HIPFFT_C2R: return {f32, false, true};
    case HIPFFT_Z2Z: return {f64, false, false};
    case HIPFFT_D2Z: return {f64, true, false};
    case HIPFFT_Z2D: return {f64, false, true};
  }
  throw Refusal(Result::invalid_type, "type is not a cufftType");
}

Kind to_kind(hipDataType input_type, hipDataType output_type, hipDataType execution_type) {
  for (const Format& format : {f32, f64, f16, bf16}) {
    const auto names_it = [&](int type) { return type == format.real || type == format.complex; };
    const Kind kind{format, input_type == format.real, output_type == format.real};
    if (names_it(input_type) && names_it(output_type) && names_it(execution_type) &&
        !(kind.real_input && kind.real_output))
      return kind;
  }
  throw Refusal(Result::invalid_type,
                "the types are not of one floating-point precision, or both sides are real");
}

hipfftResult Request::pass_to(decltype(&hipfftXtMakePlanMany) function, hipfftHandle handle,
                              size_t* work_sizes) const {
  const auto type = [&](bool real) {
    return static_cast<hipDataType>(real ? kind.format.real : kind.format.complex);
  };
  Request copy = *this;  // hipFFT's arrays are not const
  const auto embed = [&](Side& side) { return embedded ? side.embed.data() : nullptr; };
  return function(handle, rank, copy.n.data(), embed(copy.input), input.stride, input.dist,
                  type(kind.real_input), embed(copy.output), output.stride, output.dist,
                  type(kind.real_output), batch, work_sizes, type(false));
}

template <class Int>
Request embedded_request(int rank, const Int* n, Embedding<Int> input, Embedding<Int> output,
                         Kind kind, Int batch) {
  require_value(rank >= 1 && rank <= max_rank, "rank is not 1, 2 or 3");
  require_value(n != nullptr, "n is null");
  require_value((input.embed == nullptr) == (output.embed == nullptr),
                "only one of inembed and onembed is null");
  require(*std::min_element(n, n + rank) >= 1, Result::invalid_size, "a length is less than 1");
  require(batch >= 1, Result::invalid_size, "batch is less than 1");
  Request request{.kind = kind, .rank = rank, .batch = batch, .embedded = input.embed != nullptr};
  std::copy_n(n, rank, request.n.begin());
  if (request.embedded) {
    request.input = to_side(request, input);
    request.output = to_side(request, output);
  }
  return request;
}

template Request embedded_request(int, const int*, Embedding<int>, Embedding<int>, Kind, int);
template Request embedded_request(int, const long long*, Embedding<long long>, Embedding<long long>,
                                  Kind, long long);

Request packed_request(std::initializer_list<int> n, hipfftType type, int batch) {
  return embedded_request(static_cast<int>(n.size()), n.begin(), {}, {}, to_kind(type), batch);
}

}  // namespace stockade::cufft
