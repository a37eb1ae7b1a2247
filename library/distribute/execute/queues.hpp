// The streams and events that put a schedule's order into effect.
#pragma once

#include <hip/hip_runtime_api.h>

#include <map>
#include <memory>
#include <type_traits>
#include <vector>

#include "distribute/plan/schedule.hpp"
#include "platform/device_memory.hpp"

namespace stockade::distribute {

class Queues {
 public:
  // `tasks` must outlive it.
  explicit Queues(const std::vector<Task>& tasks);
  ~Queues();
  Queues(const Queues&) = delete;
  Queues& operator=(const Queues&) = delete;

  // Whether any went with its context.
  [[nodiscard]] bool are_lost() const;

  // Null for the network.
  [[nodiscard]] hipStream_t stream(const Queue& queue) const;

  // These two go around the commands of a task, with its device current.
  void begin(size_t task) const;
  void end(size_t task) const;

  // Waits for every stream, and then throws if any has failed.
  void wait() const;

 private:
  template <class Handle>
  using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, hipError_t (*)(Handle)>;

  const std::vector<Task>& tasks_;
  std::map<int, DeviceMemory> witnesses_;  // a byte on each device, since streams cannot be asked
  std::map<Queue, Owner<hipStream_t>> streams_;
  std::map<size_t, Owner<hipEvent_t>> events_;  // of the tasks on devices that others wait for
};

}  // namespace stockade::distribute
