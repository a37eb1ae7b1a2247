#include "rocfft/handles.hpp"
#include "rocfft/status.hpp"

using namespace stockade;
using namespace stockade::api;

namespace {

rocfft_execution_info_t& checked(rocfft_execution_info info) {
  require_argument(info != nullptr, "info is null");
  return *info;
}

Callback to_callback(void** functions, void** data, size_t shared_bytes) {
  require_argument(shared_bytes == 0, "shared_bytes is not 0");
  if (functions == nullptr) return {};
  return {.function = reinterpret_cast<uintptr_t>(functions[0]),
          .user_data = data != nullptr ? static_cast<std::byte*>(data[0]) : nullptr};
}

}  // namespace

rocfft_status rocfft_execution_info_create(rocfft_execution_info* info) {
  return to_status(STOCKADE_CALL(info), [&] {
    require_argument(info != nullptr, "info is null");
    *info = nullptr;
    *info = new rocfft_execution_info_t;
  });
}

rocfft_status rocfft_execution_info_destroy(rocfft_execution_info info) {
  return to_status(STOCKADE_CALL(info), [&] { delete info; });
}

rocfft_status rocfft_execution_info_set_work_buffer(rocfft_execution_info info, void* buffer,
                                                    size_t bytes) {
  return to_status(STOCKADE_CALL(info, buffer, bytes), [&] {
    checked(info);
    require(buffer != nullptr || bytes == 0, rocfft_status_invalid_work_buffer,
            "buffer is null, but bytes is not 0");
    int device = 0;
    static_cast<void>(hipGetDevice(&device));  // an info may be filled in where there is none
    if (device != info->work_device) info->earlier_work[info->work_device] = info->work;
    info->work = {static_cast<std::byte*>(buffer), bytes};
    info->work_device = device;
  });
}

rocfft_status rocfft_execution_info_set_stream(rocfft_execution_info info, void* stream) {
  return to_status(STOCKADE_CALL(info, stream),
                   [&] { checked(info).stream = static_cast<hipStream_t>(stream); });
}

rocfft_status rocfft_execution_info_set_load_callback(rocfft_execution_info info, void** functions,
                                                      void** data, size_t shared_bytes) {
  return to_status(STOCKADE_CALL(info, functions, data, shared_bytes),
                   [&] { checked(info).load = to_callback(functions, data, shared_bytes); });
}

rocfft_status rocfft_execution_info_set_store_callback(rocfft_execution_info info, void** functions,
                                                       void** data, size_t shared_bytes) {
  return to_status(STOCKADE_CALL(info, functions, data, shared_bytes),
                   [&] { checked(info).store = to_callback(functions, data, shared_bytes); });
}
