// What a GPU's graph holds as a user object. The runtime ends such an object from a callback that
// may not call the runtime, so a thread of ours lets go of the resource.
#pragma once

#include <memory>

namespace stockade::platform {

struct GraphShare {
  explicit GraphShare(std::shared_ptr<const void> shared);

  // The callback. It takes over a share that was made with `new`.
  static void release(void* share) noexcept;

  std::shared_ptr<const void> resource;
  GraphShare* next = nullptr;  // among those that wait to be released
};

}  // namespace stockade::platform
