#include "compile/kernel_cache.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <vector>

#include "common/log.hpp"
#include "common/shared_values.hpp"
#include "compile/cache_settings.hpp"
#include "platform/elf.hpp"

namespace stockade {
namespace {

class MemoryCache {
 public:
  std::optional<std::string> find(const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto found = codes_.find(key);
    return found != codes_.end() ? std::optional(found->second) : std::nullopt;
  }

  // Then forgets the oldest entries, if all are too many bytes.
  void add(const ArchiveEntry& entry) {
    std::string code(entry.code);
    const std::lock_guard lock(mutex_);
    const auto [place, is_new] = codes_.try_emplace(std::string(entry.key), code);
    if (is_new) {
      oldest_first_.push_back(place);
    } else {
      bytes_ -= bytes_of(place);
      place->second = std::move(code);
    }
    bytes_ += bytes_of(place);
    for (; bytes_ > usual_bytes + extra_bytes_; oldest_first_.pop_front()) {
      bytes_ -= bytes_of(oldest_first_.front());
      codes_.erase(oldest_first_.front());
    }
  }

  void make_room_for(size_t bytes) {
    const std::lock_guard lock(mutex_);
    extra_bytes_ = std::max(extra_bytes_, bytes);
  }

  std::string archive() {
    const std::lock_guard lock(mutex_);
    std::vector<ArchiveEntry> entries;
    entries.reserve(codes_.size());
    for (const auto& [key, code] : codes_) entries.push_back({key, code});
    return write_archive(entries);
  }

 private:
  using Codes = std::map<std::string, std::string>;
  static constexpr size_t usual_bytes = size_t{64} << 20;

  static size_t bytes_of(Codes::iterator entry) {
    return entry->first.size() + entry->second.size();
  }

  std::mutex mutex_;
  Codes codes_;
  std::deque<Codes::iterator> oldest_first_;
  size_t bytes_ = 0;
  size_t extra_bytes_ = 0;
};

// Never destroyed: plans may be made after this library's static objects are gone.
MemoryCache& memory_cache() {
  static auto& cache = *new MemoryCache;
  return cache;
}

std::optional<std::string> find(const std::string& key, const CacheSettings& settings) {
  std::optional<std::string> code = memory_cache().find(key);
  const auto usable = [&] { return code && platform::is_whole_elf(*code); };
  for (const auto& location : {settings.user, settings.system}) {
    if (!usable() && location) code = CacheFolder(*location, CacheFolder::Use::read).load(key);
  }
  return usable() ? code : std::nullopt;
}

void save(const std::vector<ArchiveEntry>& entries, const CacheSettings& settings) {
  if (entries.empty() || !settings.writes || !settings.user) return;
  const CacheFolder folder(*settings.user, CacheFolder::Use::write);
  const bool saved =
      std::ranges::all_of(entries, [&](const ArchiveEntry& entry) { return folder.store(entry); });
  if (!saved) log::write(log::Layer::rtc, "// cannot cache in " + settings.user->path.string());
  folder.trim(settings.most_bytes);
}

Code remembered(const std::string& key, std::string code) {
  memory_cache().add({key, code});
  return std::make_shared<const std::string>(std::move(code));
}

SharedValues<std::string, std::string>& codes_in_use() {
  static auto& codes = *new SharedValues<std::string, std::string>(0);
  return codes;
}

}  // namespace

Code cached_code(const KernelName& name, const platform::Target& target) {
  const std::string key = cache_key(name, target);
  if (Code held = codes_in_use().find(key)) return held;
  const CacheSettings settings = cache_settings();
  std::optional<std::string> code = settings.reads ? find(key, settings) : std::nullopt;
  return code ? adopt_code({key, *code}) : nullptr;
}

Code adopt_code(const ArchiveEntry& entry) {
  const std::string key(entry.key);
  return codes_in_use().get(key, [&] { return remembered(key, std::string(entry.code)); });
}

Code kernel_code(const KernelName& name, const platform::Target& target) {
  const std::string key = cache_key(name, target);
  return codes_in_use().get(key, [&] {
    const CacheSettings settings = cache_settings();
    std::optional<std::string> code = settings.reads ? find(key, settings) : std::nullopt;
    return code ? remembered(key, std::move(*code)) : compile_and_cache(name, target);
  });
}

Code compile_and_cache(const KernelName& name, const platform::Target& target) {
  if (log::enabled(log::Layer::rtc)) log::write(log::Layer::rtc, instantiation(name));
  const std::string key = cache_key(name, target);
  std::string code = platform::compile(kernel_source(name), target, name.user_objects);
  save({{key, code}}, cache_settings());
  return remembered(key, std::move(code));
}

// A process keeps to its own notes, even if it reads no cache.
std::optional<std::string> cached_note(const std::string& key) {
  const CacheSettings settings = cache_settings();
  std::optional<std::string> text = memory_cache().find(key);
  for (const auto& location : {settings.user, settings.system}) {
    if (!text && location && settings.reads)
      text = CacheFolder(*location, CacheFolder::Use::read).load(key);
  }
  if (text) memory_cache().add({key, *text});
  return text;
}

void cache_note(const std::string& key, const std::string& text) {
  save({{key, text}}, cache_settings());
  memory_cache().add({key, text});
}

std::string serialize_cache() { return memory_cache().archive(); }

bool deserialize_cache(std::string_view archive) {
  // What a program saved while it ran on rocFFT itself is stale, not damaged.
  if (archive.starts_with("SQLite format 3")) return true;
  const auto entries = read_archive(archive);
  if (!entries) return false;
  save(*entries, cache_settings());
  memory_cache().make_room_for(archive.size());
  for (const ArchiveEntry& entry : *entries) memory_cache().add(entry);
  return true;
}

}  // namespace stockade
