#include "compile/background.hpp"

#include <mutex>

#include "common/environment.hpp"
#include "common/error.hpp"
#include "common/log.hpp"
#include "common/shared_values.hpp"

namespace stockade {
namespace {

using namespace std::chrono_literals;

constexpr size_t retained_compilations = 512;
constexpr size_t most_helpers = 32;  // nearly all of which only wait for their turn
// A short program's problems are compiled for its next run. Past this many, one that has run only
// once is taken to be among thousands that are dropped again.
constexpr int compiled_at_first_use = 32;
constexpr int most_failures = 2;

struct Helpers {
  std::mutex mutex;
  std::vector<std::shared_ptr<Compilation>> running;
  int started = 0;
  std::chrono::steady_clock::time_point next_poll;
};

// Never destroyed, so that exit neither waits for a helper nor disturbs a thread that is executing.
Helpers& helpers() {
  static auto& all = *new Helpers;
  return all;
}

SharedValues<std::string, Compilation>& known() {
  static auto& all = *new SharedValues<std::string, Compilation>(retained_compilations);
  return all;
}

}  // namespace

void Compilation::finish_all() {
  for (const auto& compilation : known().all()) {
    for (const ModuleRequest& request : compilation->requests_) {
      kernel_code(request.name, {compilation->architecture_, request.callbacks});
    }
  }
}

std::shared_ptr<Compilation> Compilation::of(std::span<const ModuleRequest> requests) {
  const std::string architecture = platform::architecture(platform::current_device());
  std::string key = architecture;
  for (const ModuleRequest& request : requests) key += instantiation(request.name);
  return std::const_pointer_cast<Compilation>(
      known().get(key, [&] { return std::make_shared<Compilation>(requests, architecture); }));
}

Compilation::Compilation(std::span<const ModuleRequest> requests, std::string architecture)
    : requests_(requests.begin(), requests.end()), architecture_(std::move(architecture)) {
  if (environment::variable("ROCFFT_RTC_PROCESS") == "0") failures_ = most_failures;
}

bool Compilation::note_use() {
  Helpers& all = helpers();
  const std::lock_guard lock(all.mutex);
  const Clock::time_point now = Clock::now();
  if (uses_++ == 0) first_use_ = now;
  if (now >= all.next_poll) {
    std::erase_if(all.running, [](const auto& compilation) { return compilation->collect(); });
    all.next_poll = now + 5ms;
  }
  if (!codes_.empty()) return true;
  if (failures_ >= most_failures) return uses_ >= 100 && now - first_use_ > 2s;
  const bool worthwhile = uses_ > 1 || all.started < compiled_at_first_use;
  if (!helper_ && worthwhile && all.running.size() < most_helpers) start();
  return false;
}

void Compilation::start() {
  Helpers& all = helpers();
  try {
    all.running.reserve(most_helpers);
    helper_ = std::make_unique<HelperProcess>(requests_, architecture_);
  } catch (const Error& error) {
    log::write(log::Layer::rtc, std::string("// ") + error.what());
    ++failures_;
    return;
  }
  all.running.push_back(shared_from_this());
  ++all.started;
  for (const ModuleRequest& request : requests_) {
    if (log::enabled(log::Layer::rtc)) log::write(log::Layer::rtc, instantiation(request.name));
  }
}

// Returns whether its helper has ended. One of another build or compiler gives other keys.
bool Compilation::collect() {
  const std::optional<std::string> output = helper_->poll();
  if (!output) return false;
  helper_.reset();
  const auto entries = read_archive(*output).value_or(std::vector<ArchiveEntry>());
  for (size_t i = 0; i < std::min(entries.size(), requests_.size()); ++i) {
    const std::string key = cache_key(requests_[i].name, {architecture_, requests_[i].callbacks});
    if (entries[i].key == key) codes_.push_back(adopt_code(entries[i]));
  }
  if (codes_.size() == requests_.size()) return true;
  codes_.clear();
  ++failures_;
  log::write(log::Layer::rtc, "// the helper gave no code" +
                                  (entries.empty() ? ": " + output->substr(0, 2000) : ""));
  return true;
}

}  // namespace stockade
