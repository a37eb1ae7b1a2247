// A planned kernel with its code and tables, ready to launch.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "compile/modules.hpp"
#include "execute/execution.hpp"
#include "execute/tables.hpp"
#include "kernels/arguments.hpp"
#include "plan/device_limits.hpp"
#include "plan/node.hpp"
#include "platform/platform.hpp"

namespace stockade {

// The part of a buffer that a node of the tree works on.
struct View {
  Buffer buffer;
  Callback callback;
  int64_t shift_bytes = 0;
};

class BoundKernel {
 public:
  // `kernel` and `limits` must outlive it.
  BoundKernel(const Kernel& kernel, const Recipe& recipe, const DeviceLimits& limits,
              SharedModule module, TableStream& stream);

  void launch(const View& input, const View& output, std::byte* work, hipStream_t stream) const;

 private:
  // How one end of the kernel addresses its view.
  struct Port {
    PassEnd end;
    int64_t scalar_bytes;
    int64_t imaginary_bytes;  // from the real part, unless planar
    bool interleaved;         // one access moves both parts, if they are aligned

    // Returns whether the view is aligned as the usual code needs.
    bool connect(const View& view, kernels::Side& side) const;
  };

  static Port port(const Kernel& part, End end);
  void bind_tables(const Tables& tables, kernels::Arguments& arguments, TableStream& stream);
  [[nodiscard]] const platform::Module& unaligned_module() const;
  const kernels::Byte* keep(Table table);

  const Kernel& kernel_;
  const DeviceLimits& limits_;
  int64_t launch_size_;
  int64_t counter_bytes_;
  // For each of parts_of(kernel).
  std::vector<Port> loads_;
  std::vector<Port> stores_;
  std::vector<kernels::Arguments> arguments_;
  std::vector<Table> tables_;
  SharedModule module_;
  mutable std::mutex unaligned_mutex_;
  mutable SharedModule unaligned_module_;
};

}  // namespace stockade
