// A kernel as CUDA's driver holds it, for the current context.
#pragma once

#include <memory>
#include <string>

#include "platform/nvidia/driver.hpp"

namespace stockade::platform {

class LoadedKernel {
 public:
  explicit LoadedKernel(std::string code);
  LoadedKernel(const LoadedKernel&) = delete;
  LoadedKernel& operator=(const LoadedKernel&) = delete;

  [[nodiscard]] CUfunction function() const { return function_; }
  [[nodiscard]] int get(CUfunction_attribute attribute) const;
  void set(CUfunction_attribute attribute, int value) const;

 private:
  std::string code_;  // the driver may read it as late as the first launch
  std::unique_ptr<CUlib_st, decltype(Driver::cuLibraryUnload)> library_;
  CUkernel kernel_ = nullptr;
  CUfunction function_ = nullptr;
};

}  // namespace stockade::platform
