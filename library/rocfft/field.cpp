// Bricks and fields only store what they are given; rocfft_plan_create judges it.
#include "rocfft/handles.hpp"
#include "rocfft/status.hpp"

using namespace stockade::api;

namespace {

void add_field(rocfft_plan_description description, std::vector<BrickArguments> Distribution::*side,
               rocfft_field field) {
  const auto held = Descriptions::find(description, "description");
  const auto added = Fields::find(field, "field");
  require_argument(!added->bricks.empty(), "field has no bricks");
  std::vector<BrickArguments>& bricks = held->distribution.*side;
  if (bricks.empty()) bricks = added->bricks;
}

}  // namespace

rocfft_status rocfft_brick_create(rocfft_brick* brick, const size_t* lower, const size_t* upper,
                                  const size_t* strides, size_t dimensions, int device) {
  return to_status(STOCKADE_CALL(brick, lower, upper, strides, dimensions, device), [&] {
    require_argument(brick != nullptr, "brick is null");
    *brick = nullptr;
    require_argument(lower != nullptr && upper != nullptr && strides != nullptr,
                     "lower, upper or strides is null");
    require(dimensions <= max_rank + 1, rocfft_status_invalid_dimensions,
            "dimensions is more than 4");
    const auto copy = [&](const size_t* values) {
      return std::vector(values, values + dimensions);
    };
    *brick = Bricks::add(std::make_shared<BrickObject>(
        BrickObject{{}, {copy(lower), copy(upper), copy(strides), device}}));
  });
}

rocfft_status rocfft_brick_destroy(rocfft_brick brick) {
  return to_status(STOCKADE_CALL(brick), [&] { Bricks::remove(brick, "brick"); });
}

rocfft_status rocfft_field_create(rocfft_field* field) {
  return to_status(STOCKADE_CALL(field), [&] {
    require_argument(field != nullptr, "field is null");
    *field = nullptr;
    *field = Fields::add(std::make_shared<FieldObject>());
  });
}

rocfft_status rocfft_field_destroy(rocfft_field field) {
  return to_status(STOCKADE_CALL(field), [&] { Fields::remove(field, "field"); });
}

rocfft_status rocfft_field_add_brick(rocfft_field field, rocfft_brick brick) {
  return to_status(STOCKADE_CALL(field, brick), [&] {
    const auto held = Fields::find(field, "field");
    held->bricks.push_back(Bricks::find(brick, "brick")->brick);
  });
}

rocfft_status rocfft_plan_description_add_infield(rocfft_plan_description description,
                                                  rocfft_field field) {
  return to_status(STOCKADE_CALL(description, field),
                   [&] { add_field(description, &Distribution::input, field); });
}

rocfft_status rocfft_plan_description_add_outfield(rocfft_plan_description description,
                                                   rocfft_field field) {
  return to_status(STOCKADE_CALL(description, field),
                   [&] { add_field(description, &Distribution::output, field); });
}

rocfft_status rocfft_plan_description_set_comm(rocfft_plan_description description,
                                               rocfft_comm_type type, void* comm) {
  return to_status(STOCKADE_CALL(description, type, comm), [&] {
    const auto held = Descriptions::find(description, "description");
    require_argument(type == rocfft_comm_none || type == rocfft_comm_mpi,
                     "type is not a rocfft_comm_type");
    require_argument(type == rocfft_comm_none || comm != nullptr, "comm is null");
    held->distribution.connect = type == rocfft_comm_mpi ? stockade::mpi_connection(comm) : nullptr;
  });
}
