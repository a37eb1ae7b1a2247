#include "clients/common/bricks.hpp"

#include <algorithm>

#include "clients/common/device.hpp"

namespace stockade::clients {
namespace {

Coordinates to_coordinates(const Quad& quad) { return {quad[0], quad[1], quad[2], quad[3]}; }

Quad to_quad(const Coordinates& at) { return {at.x, at.y, at.z, at.batch}; }

void add_field(rocfft_plan_description description, const Field& bricks, size_t rank,
               decltype(rocfft_plan_description_add_infield)* add) {
  if (bricks.empty()) return;
  const auto field = create(rocfft_field_create, rocfft_field_destroy, "rocfft_field_create");
  for (Brick brick : bricks) {
    // The API wants the batch right after the transform's own axes.
    for (Quad* quad : {&brick.lower, &brick.extents, &brick.strides}) (*quad)[rank] = quad->back();
    Quad upper{};
    std::ranges::transform(brick.lower, brick.extents, upper.begin(), std::plus());
    rocfft_brick handle = nullptr;
    check(rocfft_brick_create(&handle, brick.lower.data(), upper.data(), brick.strides.data(),
                              rank + 1, brick.device),
          "rocfft_brick_create");
    const rocfft_status added = rocfft_field_add_brick(field.get(), handle);
    rocfft_brick_destroy(handle);
    check(added, "rocfft_field_add_brick");
  }
  check(add(description, field.get()), "adding a field");
}

}  // namespace

Grid Brick::grid() const { return {to_coordinates(extents), to_coordinates(strides)}; }

Coordinates Brick::in_field(const Coordinates& in_brick) const {
  return {lower[0] + in_brick.x, lower[1] + in_brick.y, lower[2] + in_brick.z,
          lower[3] + in_brick.batch};
}

size_t Brick::span() const {
  const size_t count = grid().count();
  return count == 0 ? 0 : grid().position(count - 1) + 1;
}

Brick whole_brick(const Side& side) {
  return {{}, to_quad(side.grid.extents), to_quad(side.grid.strides)};
}

Field grid_field(const Side& side, const Quad& splits, const std::vector<int>& devices) {
  const Brick whole = whole_brick(side);
  const size_t row_pitch = whole.strides[1] != 0 ? whole.strides[1] : whole.strides[3];
  const Grid cells{to_coordinates(splits), {}};
  Field field(cells.count());
  for (size_t number = 0; number < field.size(); ++number) {
    Brick& brick = field[number];
    const Quad cell = to_quad(cells.coordinates(number));
    size_t stride = 1;
    for (size_t axis = 0; axis < cell.size(); ++axis) {
      const size_t length = whole.extents[axis];
      const auto start = [&](size_t slice) {
        return slice * (length / splits[axis]) + std::min(slice, length % splits[axis]);
      };
      brick.lower[axis] = start(cell[axis]);
      brick.extents[axis] = start(cell[axis] + 1) - brick.lower[axis];
      brick.strides[axis] = stride;
      stride *= axis == 0 && splits[0] == 1 ? row_pitch : brick.extents[axis];
    }
    brick.device = devices[number % devices.size()];
  }
  return field;
}

Plan plan_with_fields(const Problem& problem, const Fields& fields, void* comm,
                      const Describe& more) {
  const size_t rank = problem.lengths.size();
  const auto describe = [&](rocfft_plan_description description) {
    add_field(description, fields.input, rank, rocfft_plan_description_add_infield);
    add_field(description, fields.output, rank, rocfft_plan_description_add_outfield);
    check(rocfft_plan_description_set_comm(
              description, comm != nullptr ? rocfft_comm_mpi : rocfft_comm_none, comm),
          "rocfft_plan_description_set_comm");
    if (more) more(description);
  };
  return Plan(problem, describe);
}

ScopedDevice::ScopedDevice(int device) {
  check(hipGetDevice(&previous_), "hipGetDevice");
  check(hipSetDevice(device), "hipSetDevice");
}

ScopedDevice::~ScopedDevice() { static_cast<void>(hipSetDevice(previous_)); }

void execute_with_fields(const Plan& plan, std::vector<void*> inputs, std::vector<void*> outputs,
                         const std::map<int, std::span<std::byte>>& work) {
  const auto info = create(rocfft_execution_info_create, rocfft_execution_info_destroy,
                           "rocfft_execution_info_create");
  for (const auto& [device, buffer] : work) {
    const ScopedDevice current(device);
    check(rocfft_execution_info_set_work_buffer(info.get(), buffer.data(), buffer.size()),
          "rocfft_execution_info_set_work_buffer");
  }
  check(rocfft_execute(plan.handle(), inputs.data(), outputs.data(), info.get()), "rocfft_execute");
}

}  // namespace stockade::clients
