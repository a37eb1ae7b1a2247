// A problem whose data is spread over bricks, as --ngpus, --ingrid and --outgrid ask.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "clients/common/bricks.hpp"
#include "clients/common/device.hpp"
#include "clients/common/signal.hpp"

namespace stockade::bench {

struct Grids {
  int devices = 1;
  // The number of bricks along each axis, slowest first. Empty: one brick for each device.
  std::vector<size_t> input;
  std::vector<size_t> output;
};

// The problem must have the default layout. Its bricks are dealt to the devices from the current
// one on.
class SpreadProblem {
 public:
  SpreadProblem(const clients::Problem& problem, const Grids& grids);

  // Plans, and allocates work memory unless the library is to find its own.
  void plan(bool library_allocates);
  [[nodiscard]] const clients::Plan& planned() const { return *plan_; }
  // Over all devices.
  [[nodiscard]] size_t work_bytes() const { return work_bytes_; }

  // These are complete when they return.
  void fill_input(clients::Pattern pattern) const;
  void execute() const;
  // Copies whole arrays on the current device to the bricks and back.
  void execute(const clients::Pointers& whole) const;

 private:
  enum class Way { to_bricks, from_bricks };

  void copy(const clients::Side& side, std::byte* whole, const clients::Field& field,
            const std::vector<void*>& buffers, Way way) const;
  void wait() const;

  clients::Problem problem_;
  std::vector<int> devices_;
  clients::Fields fields_;
  std::vector<clients::DeviceMemory> memory_;
  std::vector<void*> inputs_;
  std::vector<void*> outputs_;
  std::optional<clients::Plan> plan_;
  size_t work_bytes_ = 0;
  std::map<int, std::span<std::byte>> work_;
};

}  // namespace stockade::bench
