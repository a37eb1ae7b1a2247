// The calls that concern the library as a whole. Plans own all that they use, so setup and cleanup
// govern nothing but the logs.
#include <algorithm>
#include <atomic>

#include "rocfft/status.hpp"

using namespace stockade;
using namespace stockade::api;

namespace {

constinit std::atomic<int> open_setups = 0;

}  // namespace

rocfft_status rocfft_setup() {
  const ForkGate gate;
  if (open_setups++ == 0) log::restart();
  return to_status(STOCKADE_CALL(), [] {});
}

rocfft_status rocfft_cleanup() {
  return to_status(STOCKADE_CALL(), [] {
    int count = open_setups;
    while (count > 0 && !open_setups.compare_exchange_weak(count, count - 1)) {
    }
  });
}

rocfft_status rocfft_get_version_string(char* buffer, size_t buffer_bytes) {
  return to_status(STOCKADE_CALL(buffer, buffer_bytes), [&] {
    const std::string version =
        std::to_string(rocfft_version_major) + "." + std::to_string(rocfft_version_minor) + "." +
        std::to_string(rocfft_version_patch) + ".stockade-" STOCKADE_VERSION;
    require(buffer != nullptr, rocfft_status_failure, "buffer is null");
    require_argument(buffer_bytes > version.size(), "buffer_bytes is too small for the version");
    std::copy_n(version.c_str(), version.size() + 1, buffer);
  });
}
