// What the engine needs beyond the HIP runtime API. amd/, nvidia/ and host/ each implement it.
#pragma once

#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "kernels/arguments.hpp"
#include "plan/device_limits.hpp"
#include "platform/check.hpp"

namespace stockade::platform {

// The limits to plan under: the current device's own, or those that STOCKADE_LIMITS names; narrowed
// to the generic kernels if STOCKADE_KERNELS says so, or nothing can be compiled.
DeviceLimits device_limits();

// Those of the current device, as far as the current context may use it.
DeviceLimits query_limits();

// What the compiler calls the device, such as "gfx90a" or "sm_90".
std::string architecture(int device);

// The limits of a well-known device of that architecture. Throws for another platform's.
DeviceLimits usual_limits(const std::string& architecture);

struct Target {
  std::string architecture;
  bool callbacks = false;  // the kernel calls device functions of the application's
};

// The compiler's version and options: with the source, all that decides the code.
std::string compiler_identity(const Target& target);

bool has_compiler();

// Whether the library itself holds the kernel of this type, which then serves as its code.
bool is_built_in(const std::string& type, const Target& target);

// The bytes of a loadable module. Needs no device.
std::string compile(const std::string& source, const Target& target);

struct LaunchShape {
  int threads;
  int blocks;  // in a cluster
  int64_t shared_bytes;
  int64_t shared_partition = 0;  // see Design
};

// One kernel, loaded in the current context.
class Module {
 public:
  Module(const std::string& code, LaunchShape shape);
  ~Module();
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  // False if the context has no room for even one of its clusters.
  [[nodiscard]] bool fits() const { return fits_; }

  // In several launches, if the grid has more than `threads_per_launch`.
  template <class Arguments>
  void launch(int64_t clusters, int64_t threads_per_launch, const Arguments& arguments,
              hipStream_t stream) const {
    const int64_t most = threads_per_launch / (int64_t{shape_.threads} * shape_.blocks);
    for (kernels::Launch<Arguments> each{0, arguments}; each.first_cluster < clusters;
         each.first_cluster += most) {
      launch(std::min<int64_t>(most, clusters - each.first_cluster),
             std::as_bytes(std::span(&each, 1)), stream);
    }
  }

 private:
  void launch(int64_t clusters, std::span<const std::byte> parameter, hipStream_t stream) const;

  struct Loaded;
  std::unique_ptr<Loaded> loaded_;
  LaunchShape shape_;
  bool fits_ = true;
};

}  // namespace stockade::platform
