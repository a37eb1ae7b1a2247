// Values that are costly to make, shared by all who ask for the same key.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace stockade {

// A value lives while someone holds it, or while it is among the `retained` newest.
template <class Key, class Value>
class SharedValues {
 public:
  using Pointer = std::shared_ptr<const Value>;

  explicit SharedValues(size_t retained) : retained_(retained) {}

  // Threads that ask for one key wait for the first to make it; other keys go ahead.
  template <class Make>
  Pointer get(const Key& key, Make make) {
    const std::shared_ptr<Entry> entry = entry_for(key);
    const std::lock_guard making(entry->mutex);
    Pointer value = entry->value.lock();
    if (value) return value;
    value = make();
    Pointer oldest;  // destroyed after the lock is released
    const std::lock_guard lock(mutex_);
    entry->value = value;
    newest_.push_back(value);
    if (newest_.size() > retained_) {
      oldest = std::move(newest_.front());
      newest_.pop_front();
    }
    return value;
  }

  // Null unless the value is there already. Never waits for one that is being made.
  Pointer find(const Key& key) {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(key);
    return found != entries_.end() && found->second ? found->second->value.lock() : nullptr;
  }

  std::vector<Pointer> all() {
    std::vector<Pointer> values;
    const std::lock_guard lock(mutex_);
    for (const auto& [key, entry] : entries_) {
      if (Pointer value = entry ? entry->value.lock() : nullptr) values.push_back(std::move(value));
    }
    return values;
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::weak_ptr<const Value> value;  // written under both mutexes
  };

  std::shared_ptr<Entry> entry_for(const Key& key) {
    const std::lock_guard lock(mutex_);
    if (entries_.size() >= next_sweep_) {
      std::erase_if(entries_, [](const auto& item) {
        return item.second.use_count() <= 1 && (!item.second || item.second->value.expired());
      });
      next_sweep_ = 2 * entries_.size() + 16;
    }
    std::shared_ptr<Entry>& entry = entries_[key];
    if (!entry) entry = std::make_shared<Entry>();
    return entry;
  }

  size_t retained_;
  std::mutex mutex_;
  std::map<Key, std::shared_ptr<Entry>> entries_;
  std::deque<Pointer> newest_;
  size_t next_sweep_ = 0;
};

}  // namespace stockade
