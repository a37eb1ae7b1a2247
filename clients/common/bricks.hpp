// Fields as a caller of the rocfft API states them, and plans that use them.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "clients/common/plan.hpp"
#include "clients/common/problem.hpp"

namespace stockade::clients {

// Three axes, fastest first, and the batch.
using Quad = std::array<size_t, 4>;

struct Brick {
  Quad lower;
  Quad extents;
  Quad strides;
  int device = 0;

  // How its elements lie in its own buffer.
  [[nodiscard]] Grid grid() const;
  [[nodiscard]] Coordinates in_field(const Coordinates& in_brick) const;
  // Elements from the start of its buffer to the end of its last one.
  [[nodiscard]] size_t span() const;
};

using Field = std::vector<Brick>;

// A side with no bricks has no field.
struct Fields {
  Field input;
  Field output;
};

// The side as one brick on device 0, with the strides that the problem gives it.
Brick whole_brick(const Side& side);

// Even, packed bricks, dealt to the devices in turn, the fastest axis first. Bricks that hold whole
// rows keep the side's padding.
Field grid_field(const Side& side, const Quad& splits, const std::vector<int>& devices);

// `comm` points to an MPI_Comm, or is null.
Plan plan_with_fields(const Problem& problem, const Fields& fields, void* comm = nullptr,
                      const Describe& more = {});

// Makes a device current for as long as it lives.
class ScopedDevice {
 public:
  explicit ScopedDevice(int device);
  ~ScopedDevice();
  ScopedDevice(const ScopedDevice&) = delete;
  ScopedDevice& operator=(const ScopedDevice&) = delete;

 private:
  int previous_ = 0;
};

// `work` has the buffers to lend, by device.
void execute_with_fields(const Plan& plan, std::vector<void*> inputs, std::vector<void*> outputs,
                         const std::map<int, std::span<std::byte>>& work = {});

}  // namespace stockade::clients
