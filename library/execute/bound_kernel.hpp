// A planned kernel with its tables and, once it is loaded, its code.
#pragma once

#include <mutex>
#include <vector>

#include "compile/modules.hpp"
#include "execute/execution.hpp"
#include "execute/tables.hpp"
#include "plan/emit/emit.hpp"

namespace stockade {

// The part of a buffer that a node of the tree works on.
struct View {
  Buffer buffer;
  Callback callback;
  int64_t shift_bytes = 0;
};

class BoundKernel {
 public:
  // `kernel`, `request` and `limits` must outlive it.
  BoundKernel(const Kernel& kernel, const EmittedKernel& emitted, const ModuleRequest& request,
              const DeviceLimits& limits, TableStream& stream);

  void set_module(SharedModule module) { module_ = std::move(module); }

  void launch(const View& input, const View& output, std::byte* work,
              const Execution& execution) const;

 private:
  // How one end of the kernel addresses its view.
  struct Connector {
    const PassEnd& end;
    int64_t scalar_bytes;
    int64_t imaginary_bytes;  // from the real part, unless planar
    bool interleaved;         // one access moves both parts, if they are aligned

    // Returns whether the view is aligned as the usual code needs.
    bool connect(const View& view, kernels::EndArguments& arguments) const;
  };

  static Connector connector(const Pass& pass, const Tile& tile, End end);
  void connect_factors(const std::byte* factors, std::span<kernels::PassArguments> parts) const;
  void bind_tables(const Tables& tables, kernels::PassArguments& arguments, TableStream& stream);
  [[nodiscard]] const platform::Module& unaligned_module() const;
  const kernels::Byte* keep(Table table);
  template <class Index>
  const Index* keep_indices(const std::vector<Index>& indices, TableStream& stream);

  const Kernel& kernel_;
  const ModuleRequest& request_;
  const DeviceLimits& limits_;
  platform::LaunchShape shape_;
  int64_t launch_size_;
  int64_t counter_bytes_;
  // For each of parts_of(kernel).
  std::vector<Connector> loads_;
  std::vector<Connector> stores_;
  KernelArguments arguments_;
  std::vector<Table> tables_;
  SharedModule module_;
  mutable std::mutex unaligned_mutex_;
  mutable SharedModule unaligned_module_;
};

}  // namespace stockade
