// A pointwise rule with its code and roots, bound to the current device.
#pragma once

#include <memory>

#include "distribute/plan/schedule.hpp"
#include "execute/tables.hpp"
#include "platform/platform.hpp"

namespace stockade::distribute {

class PointwiseKernel {
 public:
  // `folded` is the problem of the route.
  PointwiseKernel(const Pointwise& pointwise, const FieldTransform& folded);

  void launch(const Apply& apply, std::byte* data, hipStream_t stream) const;

 private:
  Precision precision_;
  int64_t threads_per_launch_;
  kernels::PointwiseArguments arguments_{};
  Table roots_;
  std::shared_ptr<const platform::Module> module_;
};

}  // namespace stockade::distribute
