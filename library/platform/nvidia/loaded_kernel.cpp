#include "platform/nvidia/loaded_kernel.hpp"

#include <utility>

#include "platform/platform.hpp"

namespace stockade::platform {
namespace {

constexpr const char* loading = "loading a kernel";

}  // namespace

// A library, unlike a module, can still be unloaded after its context has gone.
LoadedKernel::LoadedKernel(std::string code)
    : code_(std::move(code)), library_(nullptr, driver().cuLibraryUnload) {
  CUlibrary library = nullptr;
  check(
      driver().cuLibraryLoadData(&library, code_.data(), nullptr, nullptr, 0, nullptr, nullptr, 0),
      loading);
  library_.reset(library);
  check(driver().cuLibraryGetKernel(&kernel_, library, "stockade_kernel"), loading);
  check(driver().cuKernelGetFunction(&function_, kernel_), loading);
}

int LoadedKernel::get(CUfunction_attribute attribute) const {
  int value = 0;
  check(driver().cuFuncGetAttribute(&value, attribute, function_), loading);
  return value;
}

void LoadedKernel::set(CUfunction_attribute attribute, int value) const {
  check(driver().cuKernelSetAttribute(attribute, value, kernel_, current_device()), loading);
}

}  // namespace stockade::platform
