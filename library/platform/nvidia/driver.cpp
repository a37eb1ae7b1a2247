#include "platform/nvidia/driver.hpp"

#include <dlfcn.h>

#include <string>

#include "common/error.hpp"

namespace stockade::platform {
namespace {

template <class Function>
void look_up(void* library, const char* name, Function*& function) {
  function = reinterpret_cast<Function*>(dlsym(library, name));
  if (function == nullptr) throw Error(Fault::device, std::string("the driver lacks ") + name);
}

Driver open_driver() {
  void* library = dlopen("libcuda.so.1", RTLD_NOW);
  if (library == nullptr) throw Error(Fault::device, dlerror());
  Driver calls{};
#define STOCKADE_LOOK_UP(name) look_up(library, #name, calls.name);
  STOCKADE_DRIVER_CALLS(STOCKADE_LOOK_UP)
#undef STOCKADE_LOOK_UP
  return calls;
}

}  // namespace

const Driver& driver() {
  static const Driver calls = open_driver();
  return calls;
}

void check(CUresult result, const char* what) {
  if (result == CUDA_SUCCESS) return;
  const char* reason = nullptr;
  driver().cuGetErrorString(result, &reason);
  throw Error(result == CUDA_ERROR_OUT_OF_MEMORY ? Fault::out_of_memory : Fault::device,
              std::string(what) + " failed: " + (reason != nullptr ? reason : "unknown error"));
}

}  // namespace stockade::platform
