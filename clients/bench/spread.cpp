#include "clients/bench/spread.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <string>

#include "clients/common/buffers.hpp"

namespace stockade::bench {
namespace {

using namespace clients;

constexpr size_t most_bricks = 4096;

std::vector<int> devices_from_current(int count) {
  int first = 0;
  int present = 0;
  check(hipGetDevice(&first), "hipGetDevice");
  check(hipGetDeviceCount(&present), "hipGetDeviceCount");
  if (count > present - first) {
    throw std::invalid_argument("--ngpus: there is no device " + std::to_string(present));
  }
  std::vector<int> devices(count);
  std::iota(devices.begin(), devices.end(), first);
  return devices;
}

Quad to_splits(const Problem& problem, const std::vector<size_t>& grid, size_t devices,
               const std::string& flag) {
  const size_t rank = problem.lengths.size();
  Quad splits{1, 1, 1, 1};
  if (grid.empty()) splits[problem.batch >= devices ? 3 : rank - 1] = devices;
  if (grid.size() > rank) throw std::invalid_argument(flag + ": more numbers than lengths");
  size_t bricks = 1;
  for (size_t i = 0; i < grid.size(); ++i) {
    if (grid[i] > most_bricks / bricks) throw std::invalid_argument(flag + ": over 4096 bricks");
    bricks *= splits[rank - 1 - i] = grid[i];
  }
  return splits;
}

}  // namespace

SpreadProblem::SpreadProblem(const Problem& problem, const Grids& grids)
    : problem_(problem), devices_(devices_from_current(grids.devices)) {
  const Side input = input_side(problem);
  const Side output = output_side(problem);
  const size_t count = devices_.size();
  fields_ = {grid_field(input, to_splits(problem, grids.input, count, "--ingrid"), devices_),
             grid_field(output, to_splits(problem, grids.output, count, "--outgrid"), devices_)};

  const auto bytes = [](const Field& field, size_t i, const Side& side) {
    return i < field.size() ? field[i].span() * side.element_bytes() : 0;
  };
  for (size_t i = 0; i < std::max(fields_.input.size(), fields_.output.size()); ++i) {
    const ScopedDevice current(devices_[i % count]);
    const size_t input_bytes = bytes(fields_.input, i, input);
    const size_t output_bytes = bytes(fields_.output, i, output);
    const bool shared = problem.placement == in_place;
    inputs_.push_back(
        memory_.emplace_back(std::max(input_bytes, shared ? output_bytes : 0)).data());
    outputs_.push_back(shared ? inputs_.back() : memory_.emplace_back(output_bytes).data());
  }
}

void SpreadProblem::plan(bool library_allocates) {
  plan_ = plan_with_fields(problem_, fields_);
  plan_->wait_for_kernels();
  for (const int device : devices_) {
    const ScopedDevice current(device);
    work_bytes_ += plan_->work_bytes();
    if (!library_allocates) work_[device] = memory_.emplace_back(plan_->work_bytes()).span();
  }
}

void SpreadProblem::fill_input(Pattern pattern) const {
  Side side = input_side(problem_);
  for (size_t i = 0; i < fields_.input.size(); ++i) {
    side.grid = fields_.input[i].grid();
    if (side.grid.count() == 0) continue;
    const ScopedDevice current(fields_.input[i].device);
    fill(view(side, {static_cast<std::byte*>(inputs_[i])}), signal_for(side, pattern));
  }
  wait();
}

void SpreadProblem::execute() const { execute_with_fields(*plan_, inputs_, outputs_, work_); }

void SpreadProblem::execute(const Pointers& whole) const {
  copy(input_side(problem_), whole.input[0], fields_.input, inputs_, Way::to_bricks);
  execute();
  copy(output_side(problem_), whole.output[0], fields_.output, outputs_, Way::from_bricks);
}

// One plane at a time.
void SpreadProblem::copy(const Side& side, std::byte* whole, const Field& field,
                         const std::vector<void*>& buffers, Way way) const {
  const size_t bytes = side.element_bytes();
  for (size_t i = 0; i < field.size(); ++i) {
    const Grid grid = field[i].grid();
    const size_t width = grid.extents.x * bytes;
    for (size_t first = 0; first < grid.count(); first += grid.extents.x * grid.extents.y) {
      const Coordinates at = grid.coordinates(first);
      std::pair to{static_cast<std::byte*>(buffers[i]) + grid.position(at) * bytes,
                   grid.strides.y * bytes};
      std::pair from{whole + side.grid.position(field[i].in_field(at)) * bytes,
                     side.grid.strides.y * bytes};
      if (way == Way::from_bricks) std::swap(to, from);
      check<MemoryCallFailed>(grid.extents.y == 1
                                  ? hipMemcpy(to.first, from.first, width, hipMemcpyDefault)
                                  : hipMemcpy2D(to.first, to.second, from.first, from.second, width,
                                                grid.extents.y, hipMemcpyDefault),
                              "copying a brick");
    }
  }
  wait();
}

void SpreadProblem::wait() const {
  for (const int device : devices_) {
    const ScopedDevice current(device);
    synchronize();
  }
}

}  // namespace stockade::bench
