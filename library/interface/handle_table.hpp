// The objects behind the handles of both C APIs. A handle is a serial number, never used again and
// never dereferenced, so a stale or made-up one is an error and no crash.
//
// An Object names its `Handle` type, and the status `unknown` for a handle that is not live.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>

#include "interface/call.hpp"

namespace stockade::api {

// Each copy of this code counts from its own address, so two libraries share no handle.
inline uintptr_t next_handle() {
  static constinit std::atomic<uintptr_t> count = 0;
  return (reinterpret_cast<uintptr_t>(&count) << 12) + ++count;
}

template <class Object>
class HandleTable {
 public:
  using Handle = Object::Handle;

  static Handle add(std::shared_ptr<Object> object) {
    const auto handle = reinterpret_cast<Handle>(next_handle());
    const std::lock_guard lock(table().mutex_);
    table().objects_.emplace(handle, std::move(object));
    return handle;
  }

  // `name` is that of the caller's argument. The object outlives a call that destroys it meanwhile.
  static std::shared_ptr<Object> find(Handle handle, const char* name) {
    const std::lock_guard lock(table().mutex_);
    return entry_of(handle, name)->second;
  }

  // Null, or else as find().
  static std::shared_ptr<Object> find_optional(Handle handle, const char* name) {
    return handle != nullptr ? find(handle, name) : nullptr;
  }

  // A null handle is allowed.
  static void remove(Handle handle, const char* name) {
    if (handle == nullptr) return;
    std::shared_ptr<Object> object;  // destroyed after the lock is released
    const std::lock_guard lock(table().mutex_);
    object = std::move(table().objects_.extract(entry_of(handle, name)).mapped());
  }

 private:
  // Never destroyed: static objects of the program may hold handles.
  static HandleTable& table() {
    static auto& table = *new HandleTable;
    return table;
  }

  static auto entry_of(Handle handle, const char* name) {
    const auto entry = table().objects_.find(handle);
    if (entry != table().objects_.end()) return entry;
    const char* fault = handle == nullptr ? " is null" : " was destroyed, or never created";
    throw Refusal(Object::unknown, std::string(name) + fault);
  }

  std::mutex mutex_;
  std::unordered_map<Handle, std::shared_ptr<Object>> objects_;
};

}  // namespace stockade::api
