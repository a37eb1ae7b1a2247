#include "common/log.hpp"

#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <tuple>

#include "common/environment.hpp"

namespace stockade::log {
namespace {

struct Sink {
  unsigned long layer_bit;
  const char* path_variable;
  std::atomic<bool> enabled = false;
  int file = -1;  // none: standard error
};

// Nothing here has a destructor, so the logs outlive every static object of the program.
constinit std::mutex mutex;
constinit std::atomic<bool> configured = false;
constinit std::array<Sink, 5> sinks{{{1, "ROCFFT_LOG_TRACE_PATH"},
                                     {2, "ROCFFT_LOG_BENCH_PATH"},
                                     {4, "ROCFFT_LOG_PROFILE_PATH"},
                                     {8, "ROCFFT_LOG_PLAN_PATH"},
                                     {32, "ROCFFT_LOG_RTC_PATH"}}};

// Files are only appended to: layers, libraries and processes may share one.
void configure() {
  const unsigned long mask = std::strtoul(environment::variable("ROCFFT_LAYER").data(), nullptr, 0);
  for (Sink& sink : sinks) {
    if (sink.file >= 0) close(sink.file);
    sink.enabled = (mask & sink.layer_bit) != 0;
    const char* path = environment::variable(sink.path_variable).data();
    sink.file = sink.enabled ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666) : -1;
  }
  configured = true;
}

Sink& sink_of(Layer layer) {
  if (!configured) {
    const std::lock_guard lock(mutex);
    if (!configured) configure();
  }
  return sinks[static_cast<size_t>(layer)];
}

}  // namespace

bool enabled(Layer layer) noexcept { return sink_of(layer).enabled; }

void write(Layer layer, std::string_view text) noexcept {
  const Sink& sink = sink_of(layer);
  if (!sink.enabled) return;
  char newline = '\n';
  const std::array<iovec, 2> parts{
      {{const_cast<char*>(text.data()), text.size()}, {&newline, text.ends_with('\n') ? 0U : 1U}}};
  const std::lock_guard lock(mutex);
  // A log that cannot be written must not fail the transform.
  std::ignore = writev(sink.file >= 0 ? sink.file : STDERR_FILENO, parts.data(), parts.size());
}

void restart() noexcept {
  const std::lock_guard lock(mutex);
  configure();
}

}  // namespace stockade::log
