#include <stockade/stockade.h>

#include "rocfft/handles.hpp"
#include "rocfft/status.hpp"

using namespace stockade;
using namespace stockade::api;

namespace {

std::shared_ptr<InfoObject> checked(rocfft_execution_info info) {
  return Infos::find(info, "info");
}

void set_callback(CallbackArguments& callback, void** functions, void** data, size_t shared_bytes) {
  require_argument(shared_bytes == 0, "shared_bytes is not 0");
  callback.functions = functions;
  callback.data = data;
  callback.first = {};
  if (functions == nullptr) return;
  callback.first = {reinterpret_cast<uintptr_t>(functions[0]),
                    data != nullptr ? static_cast<std::byte*>(data[0]) : nullptr};
}

}  // namespace

rocfft_status rocfft_execution_info_create(rocfft_execution_info* info) {
  return to_status(STOCKADE_CALL(info), [&] {
    require_argument(info != nullptr, "info is null");
    *info = nullptr;
    *info = Infos::add(std::make_shared<InfoObject>());
  });
}

rocfft_status rocfft_execution_info_destroy(rocfft_execution_info info) {
  return to_status(STOCKADE_CALL(info), [&] { Infos::remove(info, "info"); });
}

rocfft_status rocfft_execution_info_set_work_buffer(rocfft_execution_info info, void* buffer,
                                                    size_t bytes) {
  return to_status(STOCKADE_CALL(info, buffer, bytes), [&] {
    const auto held = checked(info);
    require(buffer != nullptr || bytes == 0, rocfft_status_invalid_work_buffer,
            "buffer is null, but bytes is not 0");
    int device = 0;
    static_cast<void>(hipGetDevice(&device));  // an info may be filled in where there is none
    if (device != held->work_device) held->earlier_work[held->work_device] = held->work;
    held->work = {static_cast<std::byte*>(buffer), bytes};
    held->work_device = device;
  });
}

rocfft_status stockade_execution_info_reserve_work_memory(rocfft_execution_info info,
                                                          size_t bytes) {
  return to_status(STOCKADE_CALL(info, bytes), [&] {
    const auto held = checked(info);
    require_argument(bytes <= size_t{1} << 60, "bytes is more than 2^60");
    auto reserved = bytes > 0 ? std::make_unique<WorkMemory>(bytes) : nullptr;
    if (reserved) reserved->reserve();
    held->reserved = std::move(reserved);
  });
}

rocfft_status rocfft_execution_info_set_stream(rocfft_execution_info info, void* stream) {
  return to_status(STOCKADE_CALL(info, stream),
                   [&] { checked(info)->stream = static_cast<hipStream_t>(stream); });
}

rocfft_status rocfft_execution_info_set_load_callback(rocfft_execution_info info, void** functions,
                                                      void** data, size_t shared_bytes) {
  return to_status(STOCKADE_CALL(info, functions, data, shared_bytes),
                   [&] { set_callback(checked(info)->load, functions, data, shared_bytes); });
}

rocfft_status rocfft_execution_info_set_store_callback(rocfft_execution_info info, void** functions,
                                                       void** data, size_t shared_bytes) {
  return to_status(STOCKADE_CALL(info, functions, data, shared_bytes),
                   [&] { set_callback(checked(info)->store, functions, data, shared_bytes); });
}
