// The live objects behind one kind of handle, so that a stale handle is an error and no crash.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>
#include <vector>

#include "platform/host/runtime/errors.hpp"

namespace stockade::host {

// The one T of the process. It is never destroyed, since static destructors may still need it.
template <class T>
T& immortal() {
  static T& object = *new T;
  return object;
}

template <class Object, hipError_t unknown_handle = hipErrorInvalidHandle>
class Handles {
 public:
  Object* add(std::shared_ptr<Object> object) {
    Object* handle = object.get();
    const std::lock_guard lock(mutex_);
    objects_.emplace(handle, std::move(object));
    return handle;
  }

  std::shared_ptr<Object> find(Object* handle) {
    const std::lock_guard lock(mutex_);
    const auto entry = objects_.find(handle);
    require(entry != objects_.end(), unknown_handle);
    return entry->second;
  }

  // Returning the object lets its destructor, which may call the runtime, run outside the lock.
  std::shared_ptr<Object> remove(Object* handle) {
    const std::lock_guard lock(mutex_);
    auto entry = objects_.extract(handle);
    require(!entry.empty(), unknown_handle);
    return std::move(entry.mapped());
  }

  template <class Predicate>
  std::vector<std::shared_ptr<Object>> remove_if(const Predicate& is_removed) {
    std::vector<std::shared_ptr<Object>> removed;
    const std::lock_guard lock(mutex_);
    for (const auto& [handle, object] : objects_) {
      if (is_removed(handle)) removed.push_back(object);
    }
    for (const auto& object : removed) objects_.erase(object.get());
    return removed;
  }

 private:
  std::mutex mutex_;
  std::unordered_map<Object*, std::shared_ptr<Object>> objects_;
};

}  // namespace stockade::host
