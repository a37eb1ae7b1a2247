// What the engine needs beyond the HIP runtime API. amd/, nvidia/ and host/ each implement it.
#pragma once

#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "kernels/arguments.hpp"
#include "plan/profiles/profiles.hpp"
#include "platform/check.hpp"

namespace stockade::platform {

// The limits to plan under: the current device's own, or those that STOCKADE_LIMITS names,
// as far as this device can run them.
DeviceLimits device_limits();

// Those of the current device, as far as the current context may use it.
DeviceLimits query_limits();

// Whether the platform can launch the kernels of any device.
extern const bool runs_any_limits;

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

// The bytes of a loadable module. Needs no device. `objects` are the user's code in the platform's
// intermediate form; the source declares the functions of object i as `extern STOCKADE_LINKAGE_i`.
std::string compile(const std::string& source, const Target& target,
                    std::span<const std::string> objects = {});

struct LaunchShape {
  int threads;
  int blocks;  // in a cluster
  int64_t shared_bytes;
  int64_t shared_partition = 0;  // see Design; 0 leaves it to the driver
  int64_t partition_blocks = 0;  // that the plan fits into that
  int lanes = 0;                 // see Tile
  double cycles = 0;             // estimated
};

// Calls `run` for the first of `count` numbers on several threads, each with work memory of its
// own, where that is the faster way to launch their kernels. Returns for how many.
int64_t run_side_by_side(int64_t count, int64_t work_bytes, hipStream_t stream,
                         const std::function<void(int64_t number, std::byte* work)>& run);

// One kernel, loaded in the current context.
class Module {
 public:
  Module(const std::string& code, LaunchShape shape);
  ~Module();
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  // False if the context has no room for even one of its clusters.
  [[nodiscard]] bool fits() const { return fits_; }

  // A built-in kernel may be launched with fewer threads and less shared memory than it was loaded
  // for. A grid of more than `threads_per_launch` takes several launches.
  template <class Arguments>
  void launch(const LaunchShape& shape, int64_t clusters, int64_t threads_per_launch,
              const Arguments& arguments, hipStream_t stream) const {
    const int64_t most = threads_per_launch / (int64_t{shape.threads} * shape.blocks);
    for (kernels::Launch<Arguments> each{0, arguments}; each.first_cluster < clusters;
         each.first_cluster += most) {
      launch(shape, std::min<int64_t>(most, clusters - each.first_cluster),
             std::as_bytes(std::span(&each, 1)), stream);
    }
  }

 private:
  void launch(const LaunchShape& shape, int64_t clusters, std::span<const std::byte> parameter,
              hipStream_t stream) const;

  struct Loaded;
  std::unique_ptr<Loaded> loaded_;
  bool fits_ = true;
};

}  // namespace stockade::platform
