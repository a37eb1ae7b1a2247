#include "distribute/execute/workspace.hpp"

#include <utility>

#include "platform/on_device.hpp"

namespace stockade::distribute {

Workspace::Workspace(const Schedule& schedule, std::map<int, int64_t> work_bytes)
    : schedule_(schedule), work_bytes_(std::move(work_bytes)) {}

void Workspace::bind(const FieldExecution& execution) {
  inputs_ = execution.inputs;
  outputs_ = execution.outputs;
  for (const auto& entry : work_bytes_) engine_work_[entry.first] = work_on(entry.first, execution);
  for (const auto& [region, bytes] : schedule_.region_bytes) {
    if (region.area == Area::staging) {
      regions_[region] = staging(region, bytes);
    } else {
      std::span<std::byte>& rest = engine_work_[region.device];
      regions_[region] = rest.data();
      rest = rest.subspan(bytes);
    }
  }
}

Buffer Workspace::at(const Address& address) const {
  const Region& region = address.region;
  const Buffer start = region.area == Area::input    ? inputs_[region.number]
                       : region.area == Area::output ? outputs_[region.number]
                                                     : Buffer{regions_.at(region)};
  return {start.data + address.offset,
          (start.imaginary != nullptr ? start.imaginary : start.data) + address.offset};
}

std::span<std::byte> Workspace::engine_work(int device) const { return engine_work_.at(device); }

std::span<std::byte> Workspace::work_on(int device, const FieldExecution& execution) {
  const int64_t bytes = work_bytes_.at(device);
  if (bytes == 0) return {};
  const auto lent = execution.work.find(device);
  if (lent != execution.work.end() && std::ssize(lent->second) >= bytes) {
    own_work_.erase(device);
    return lent->second;
  }
  const OnDevice on_device(device);
  return {own_work_.try_emplace(device, bytes).first->second.data(), static_cast<size_t>(bytes)};
}

// Pinned, so that copies to and from it run beside the kernels.
std::byte* Workspace::staging(const Region& region, int64_t bytes) {
  const OnDevice on_device(region.device);
  return staging_.try_emplace(region, bytes, DeviceMemory::Place::pinned_host).first->second.data();
}

}  // namespace stockade::distribute
