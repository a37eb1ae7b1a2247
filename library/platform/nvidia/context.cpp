#include "platform/context.hpp"

#include <optional>

#include "platform/capture.hpp"
#include "platform/check.hpp"
#include "platform/nvidia/driver.hpp"

namespace stockade::platform {
namespace {

// Nothing for a context that is null, or was reset.
std::optional<Context> live(CUcontext context) {
  unsigned long long id = 0;
  if (context == nullptr || driver().cuCtxGetId(context, &id) != CUDA_SUCCESS) return std::nullopt;
  return Context{id, reinterpret_cast<NativeContext*>(context)};
}

std::optional<Context> find_context(hipStream_t stream) {
  const bool built_in =
      stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
  CUcontext context = nullptr;
  if (built_in) {
    driver().cuCtxGetCurrent(&context);
  } else {
    check(driver().cuStreamGetCtx(stream, &context), "finding the stream's context");
  }
  return live(context);
}

}  // namespace

Context context_of(hipStream_t stream) {
  const char* what = "starting the device";
  std::optional<Context> context = find_context(stream);
  if (!context) {
    const OutsideCapture outside_capture;
    check(cudaSetDevice(current_device()), what);
    context = find_context(stream);
  }
  if (!context) check(CUDA_ERROR_INVALID_CONTEXT, what);
  return *context;
}

// The driver is open, since whoever allocates has asked for the current context.
Context owner_of(const void* memory) noexcept {
  CUcontext context = nullptr;
  driver().cuPointerGetAttribute(&context, CU_POINTER_ATTRIBUTE_CONTEXT,
                                 reinterpret_cast<CUdeviceptr>(memory));
  return live(context).value_or(Context{});
}

bool InContext::enter(const Context& context) noexcept {
  return driver().cuCtxPushCurrent_v2(reinterpret_cast<CUcontext>(context.native)) == CUDA_SUCCESS;
}

void InContext::leave() noexcept {
  CUcontext left = nullptr;
  driver().cuCtxPopCurrent_v2(&left);
}

}  // namespace stockade::platform
