#include "hipfft/shape.hpp"

#include <optional>
#include <span>
#include <string>

#include "hipfft/result.hpp"
#include "interface/saturating.hpp"

namespace stockade::shim {
namespace {

struct DataType {
  stockade_format precision;
  bool real;
};

std::optional<DataType> to_data_type(hipDataType type) {
  // The hipDataType of ROCm 5.2 lacks HIP_R_16BF and HIP_C_16BF.
  constexpr int real_bfloat16 = 14;
  constexpr int complex_bfloat16 = 15;
  switch (static_cast<int>(type)) {
    case real_bfloat16: return DataType{stockade_format_bfloat16, true};
    case complex_bfloat16: return DataType{stockade_format_bfloat16, false};
    case HIP_R_16F: return DataType{stockade_format_half, true};
    case HIP_C_16F: return DataType{stockade_format_half, false};
    case HIP_R_32F: return DataType{stockade_format_single, true};
    case HIP_C_32F: return DataType{stockade_format_single, false};
    case HIP_R_64F: return DataType{stockade_format_double, true};
    case HIP_C_64F: return DataType{stockade_format_double, false};
    default: return std::nullopt;
  }
}

template <class Int>
Shape to_shape(std::span<const Int> sizes, Kind kind, Int batch) {
  require(batch >= 1, HIPFFT_INVALID_SIZE, "batch is less than 1");
  Shape shape;
  shape.transform = kind.transform;
  shape.precision = kind.precision;
  shape.lengths.assign(sizes.rbegin(), sizes.rend());
  shape.batch = batch;
  return shape;
}

template <class Int>
Strides to_strides(int rank, Embedding<Int> side, const std::string& embed_name) {
  Strides strides;
  strides.distance = side.dist;
  size_t stride = side.stride;
  for (int axis = rank - 1; axis >= 0; --axis) {
    // No index is multiplied by embed[0], and many programs leave it 0.
    require(side.embed[axis] >= (axis == 0 ? 0 : 1), HIPFFT_INVALID_SIZE,
            embed_name + " holds a size less than 1");
    strides.of_axes.push_back(stride);
    stride = api::saturating_product(stride, side.embed[axis]);
  }
  return strides;
}

}  // namespace

Kind to_kind(hipfftType type) {
  switch (type) {
    case HIPFFT_C2C: return {rocfft_transform_type_complex_forward, stockade_format_single};
    case HIPFFT_R2C: return {rocfft_transform_type_real_forward, stockade_format_single};
    case HIPFFT_C2R: return {rocfft_transform_type_real_inverse, stockade_format_single};
    case HIPFFT_Z2Z: return {rocfft_transform_type_complex_forward, stockade_format_double};
    case HIPFFT_D2Z: return {rocfft_transform_type_real_forward, stockade_format_double};
    case HIPFFT_Z2D: return {rocfft_transform_type_real_inverse, stockade_format_double};
  }
  throw Refusal(HIPFFT_NOT_IMPLEMENTED, "type is not a hipfftType");
}

Kind to_kind(hipDataType input_type, hipDataType output_type, hipDataType execution_type) {
  const auto input = to_data_type(input_type);
  const auto output = to_data_type(output_type);
  const auto execution = to_data_type(execution_type);
  require(input.has_value(), HIPFFT_NOT_IMPLEMENTED,
          "input_type is not a 16F, 16BF, 32F or 64F type");
  require_value(output && output->precision == input->precision,
                "output_type has another precision than input_type");
  require_value(execution && execution->precision == input->precision && !execution->real,
                "execution_type is not the complex type of input_type's precision");
  require_value(!(input->real && output->real), "input_type and output_type are both real");
  if (input->real) return {rocfft_transform_type_real_forward, input->precision};
  if (output->real) return {rocfft_transform_type_real_inverse, input->precision};
  return {rocfft_transform_type_complex_forward, input->precision};
}

Shape packed_shape(std::initializer_list<int> sizes, Kind kind, int batch) {
  constexpr std::array reasons{"nx is less than 1", "ny is less than 1", "nz is less than 1"};
  for (size_t axis = 0; const int size : sizes) {
    require(size >= 1, HIPFFT_INVALID_SIZE, reasons[axis++]);
  }
  return to_shape<int>(sizes, kind, batch);
}

template <class Int>
Shape embedded_shape(int rank, const Int* n, Embedding<Int> input, Embedding<Int> output, Kind kind,
                     Int batch) {
  require_value(rank >= 1, "rank is less than 1");
  require(rank <= max_rank, HIPFFT_PARSE_ERROR, "rank is more than 3");
  require_value(n != nullptr, "n is null");
  require_value((input.embed == nullptr) == (output.embed == nullptr),
                "only one of inembed and onembed is null");
  require_value(input.stride >= 0 && input.dist >= 0, "istride or idist is negative");
  require_value(output.stride >= 0 && output.dist >= 0, "ostride or odist is negative");
  const std::span<const Int> sizes(n, rank);
  for (const Int size : sizes) {
    require_value(size >= 0, "n holds a negative size");
    require(size != 0, HIPFFT_INVALID_SIZE, "n holds a 0");
  }

  Shape shape = to_shape(sizes, kind, batch);
  if (input.embed != nullptr) {
    shape.input = to_strides(rank, input, "inembed");
    shape.output = to_strides(rank, output, "onembed");
  }
  return shape;
}

template Shape embedded_shape(int, const int*, Embedding<int>, Embedding<int>, Kind, int);
template Shape embedded_shape(int, const long long*, Embedding<long long>, Embedding<long long>,
                              Kind, long long);

CallbackKind to_callback_kind(hipfftXtCallbackType type) {
  require_value(type >= HIPFFT_CB_LD_COMPLEX && type < HIPFFT_CB_UNDEFINED,
                "type is not a load or store hipfftXtCallbackType");
  // The enumerators count in binary: store, real, double.
  return {.loads = (type & 4) == 0,
          .real = (type & 2) != 0,
          .precision = (type & 1) != 0 ? stockade_format_double : stockade_format_single};
}

void require_callback_fits(const Shape& shape, hipfftXtCallbackType type) {
  const auto [loads, real, precision] = to_callback_kind(type);
  const bool side_is_real = shape.transform == (loads ? rocfft_transform_type_real_forward
                                                      : rocfft_transform_type_real_inverse);
  require_value(precision == shape.precision && real == side_is_real,
                "type does not name the elements on that side of the plan");
}

}  // namespace stockade::shim
