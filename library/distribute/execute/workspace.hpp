// Where the regions of a schedule lie: in the user's buffers, in work memory, or on the host.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "distribute/plan/schedule.hpp"
#include "execute/execution.hpp"
#include "platform/device_memory.hpp"

namespace stockade::distribute {

struct FieldExecution {
  std::vector<Buffer> inputs;  // by Brick::buffer
  std::vector<Buffer> outputs;
  std::map<int, std::span<std::byte>> work;  // by device
  hipStream_t stream = nullptr;              // its work so far comes before the transform
  std::vector<Callback> loads{};             // one for each input, or none
  std::vector<Callback> stores{};
};

class Workspace {
 public:
  // `schedule` must outlive it. `work_bytes` has an entry for each device of the schedule.
  Workspace(const Schedule& schedule, std::map<int, int64_t> work_bytes);

  [[nodiscard]] const std::map<int, int64_t>& work_bytes() const { return work_bytes_; }

  // Allocates what the execution does not bring. That is kept for the next one, because mapping
  // this much memory takes longer than the transform.
  void bind(const FieldExecution& execution);

  // A buffer that is not planar has both planes at one address, which copies of reals rely on.
  [[nodiscard]] Buffer at(const Address& address) const;

  [[nodiscard]] std::span<std::byte> engine_work(int device) const;

 private:
  std::span<std::byte> work_on(int device, const FieldExecution& execution);
  std::byte* staging(const Region& region, int64_t bytes);

  const Schedule& schedule_;
  std::map<int, int64_t> work_bytes_;
  std::map<int, DeviceMemory> own_work_;
  std::map<Region, DeviceMemory> staging_;
  std::vector<Buffer> inputs_;
  std::vector<Buffer> outputs_;
  std::map<Region, std::byte*> regions_;
  std::map<int, std::span<std::byte>> engine_work_;
};

}  // namespace stockade::distribute
