#include "interface/usage.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/environment.hpp"
#include "common/scope_exit.hpp"

namespace stockade::api {
namespace {

Usage* map_usage() {
  const std::string_view path = environment::variable(usage_variable);
  const int file = path.empty() ? -1 : open(path.data(), O_RDWR | O_CLOEXEC | O_NOCTTY);
  if (file < 0) return nullptr;
  const ScopeExit close_file([&] { close(file); });
  uint64_t mark = 0;
  if (pread(file, &mark, sizeof mark, 0) != sizeof mark || mark != Usage::expected_mark)
    return nullptr;
  void* mapped = mmap(nullptr, sizeof(Usage), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  return mapped != MAP_FAILED ? static_cast<Usage*>(mapped) : nullptr;
}

}  // namespace

void count(std::atomic<int64_t> Usage::*counter, int64_t change) noexcept {
  static Usage* const usage = map_usage();
  if (usage != nullptr) (usage->*counter).fetch_add(change, std::memory_order_relaxed);
}

}  // namespace stockade::api
