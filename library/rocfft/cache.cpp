// The kernel cache as a blob, for programs that store it themselves or send it to other processes.
#include <cstdlib>
#include <new>

#include "compile/background.hpp"
#include "compile/kernel_cache.hpp"
#include "rocfft/status.hpp"

using namespace stockade;
using namespace stockade::api;

rocfft_status rocfft_cache_serialize(void** buffer, size_t* bytes) {
  return to_status(STOCKADE_CALL(buffer, bytes), [&] {
    require_argument(buffer != nullptr, "buffer is null");
    require_argument(bytes != nullptr, "bytes is null");
    *buffer = nullptr;
    *bytes = 0;
    Compilation::finish_all();
    const std::string archive = serialize_cache();
    *buffer = std::malloc(archive.size());
    if (*buffer == nullptr) throw std::bad_alloc();
    *bytes = archive.copy(static_cast<char*>(*buffer), archive.size());
  });
}

rocfft_status rocfft_cache_buffer_free(void* buffer) {
  return to_status(STOCKADE_CALL(buffer), [&] { std::free(buffer); });
}

rocfft_status rocfft_cache_deserialize(const void* buffer, size_t bytes) {
  return to_status(STOCKADE_CALL(buffer, bytes), [&] {
    require_argument(buffer != nullptr, "buffer is null");
    require_argument(bytes != 0, "bytes is 0");
    require(deserialize_cache({static_cast<const char*>(buffer), bytes}), rocfft_status_failure,
            "buffer is damaged, or did not come from rocfft_cache_serialize");
  });
}
