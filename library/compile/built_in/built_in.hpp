// The kernels that serve every size, and the code that the library holds for them.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compile/kernel_source.hpp"
#include "plan/emit/emit.hpp"

namespace stockade {

// Those for plans without callbacks, and those that make chirps.
inline std::vector<KernelName> built_in_kernels(const DeviceLimits& limits) {
  std::vector<KernelName> names;
  for (const Precision precision : {Precision::f32, Precision::f64}) {
    names.push_back({instance("ChirpKernel", format_of(precision).type)});
    for (const auto size :
         precision == Precision::f64 ? kernels::double_built_ins : kernels::single_built_ins) {
      names.push_back({built_in_name(precision, size, false)});
    }
    if (block_capacity(precision, limits) * complex_bytes(precision) >
        limits.shared_bytes_per_block) {
      const auto& sizes =
          precision == Precision::f64 ? kernels::double_built_ins : kernels::single_built_ins;
      names.push_back({built_in_name(precision, std::end(sizes)[-1], false, true)});
    }
  }
  return names;
}

// Nothing for any other kernel, or if the build did not compile it for this architecture.
std::optional<std::string_view> built_in_code(const KernelName& name,
                                              const platform::Target& target);

}  // namespace stockade
