#include <cufftXt.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "clients/bench/fusion.hpp"
#include "clients/bench/peer.hpp"
#include "clients/bench/peers/product.hpp"

namespace stockade::bench {
namespace {

using namespace clients;
using Sizes = std::vector<long long>;

class Handle {
 public:
  Handle() {
    if (cufftCreate(&handle_) != CUFFT_SUCCESS) throw std::runtime_error("cufftCreate failed");
  }
  ~Handle() { cufftDestroy(handle_); }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  [[nodiscard]] cufftHandle get() const { return handle_; }

 private:
  cufftHandle handle_{};
};

cudaDataType data_type(rocfft_precision precision, bool real) {
  if (precision == f16) return real ? CUDA_R_16F : CUDA_C_16F;
  if (precision == f32) return real ? CUDA_R_32F : CUDA_C_32F;
  return real ? CUDA_R_64F : CUDA_C_64F;
}

// cuFFT states strides as the extents of an array that the data is embedded in, slowest first.
std::optional<Sizes> embedding(const Side& side, size_t rank) {
  const std::vector<size_t> strides = side.strides;
  const std::array extents{side.grid.extents.x, side.grid.extents.y, side.grid.extents.z};
  Sizes embed{static_cast<long long>(extents.at(rank - 1))};
  for (size_t axis = rank - 1; axis > 0; --axis) {
    const size_t inner = strides[axis - 1];
    if (inner == 0 || strides[axis] % inner != 0) return std::nullopt;
    if (strides[axis] / inner < extents.at(axis - 1)) return std::nullopt;
    embed.push_back(static_cast<long long>(strides[axis] / inner));
  }
  return embed;
}

}  // namespace

std::string_view peer_name() { return "cuFFT"; }

Launch plan_peer(const Problem& problem, const Pointers& pointers) {
  const Side input = input_side(problem);
  const Side output = output_side(problem);
  const size_t rank = problem.lengths.size();
  auto input_embed = embedding(input, rank);
  auto output_embed = embedding(output, rank);
  if (!input_embed || !output_embed) return {};

  // Null embeds ask for the default layout, which may have faster kernels.
  const bool basic = has_default_strides(problem);
  const auto size = [](size_t value) { return static_cast<long long>(value); };
  Sizes lengths(rank);
  std::transform(problem.lengths.rbegin(), problem.lengths.rend(), lengths.begin(), size);
  const auto handle = std::make_shared<Handle>();
  size_t work_bytes = 0;
  const cufftResult planned = cufftXtMakePlanMany(
      handle->get(), static_cast<int>(rank), lengths.data(), basic ? nullptr : input_embed->data(),
      size(input.grid.strides.x), size(input.grid.strides.batch),
      data_type(problem.precision, input.real()), basic ? nullptr : output_embed->data(),
      size(output.grid.strides.x), size(output.grid.strides.batch),
      data_type(problem.precision, output.real()), size(problem.batch), &work_bytes,
      data_type(problem.precision, false));
  if (planned != CUFFT_SUCCESS) return {};

  return [handle, pointers, direction = is_inverse(problem.type) ? CUFFT_INVERSE : CUFFT_FORWARD] {
    const cufftResult result =
        cufftXtExec(handle->get(), pointers.input[0], pointers.output[0], direction);
    if (result != CUFFT_SUCCESS) {
      throw std::runtime_error("cufftXtExec returned " + std::to_string(result));
    }
  };
}

// Complex spectra lie in the output. Those of reals are larger than it, and get a buffer.
Launch plan_peer_convolution(const Problem& problem, const Pointers& pointers) {
  const bool real = is_real(problem.type);
  Problem forward = problem;
  if (real) forward.placement = out_of_place;
  Problem inverse = reversed(forward);
  if (!real) inverse.placement = in_place;

  const Side side = output_side(forward);
  const auto buffer = std::make_shared<DeviceMemory>(real ? side.span_bytes(0) : 0);
  const auto filter =
      std::make_shared<DeviceMemory>(filter_spectrum(problem, 1 / logical_points(problem)));
  const Planes spectra = real ? Planes{buffer->data()} : pointers.output;
  const Launch there = plan_peer(forward, {pointers.input, spectra});
  const Launch back = plan_peer(inverse, {spectra, pointers.output});
  if (!there || !back) return {};
  return [there, back, buffer, filter, spectra, precision = problem.precision,
          bins = side.grid.count() / problem.batch, batch = problem.batch] {
    there();
    multiply_spectra(precision, spectra[0], filter->data(), bins, batch);
    back();
  };
}

}  // namespace stockade::bench
