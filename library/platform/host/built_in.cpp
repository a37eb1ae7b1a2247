#include "platform/host/built_in.hpp"

#include "kernels/built_in/interpreter.hpp"
#include "kernels/chirp_table.hpp"
#include "platform/host/instruction_set.hpp"

namespace stockade::platform {

kernels::HostEntry* built_in_entry(std::string_view name) {
  using namespace kernels;
  if (name == "ChirpKernel<float>") return run_clusters<ChirpKernel<float>>;
  if (name == "ChirpKernel<double>") return run_clusters<ChirpKernel<double>>;
  if (name == "BuiltInLanes<Floats>") return instruction_set().lanes->floats.transform;
  if (name == "BuiltInLanes<Doubles>") return instruction_set().lanes->doubles.transform;
  // A CPU has no registers to save, so the largest of each precision stands for all.
  if (name.starts_with("BuiltIn<float")) {
    return run_clusters<BuiltIn<float, single_built_ins[2].radix, 1, true>>;
  }
  if (name.starts_with("BuiltIn<double")) {
    return run_clusters<BuiltIn<double, double_built_ins[2].radix, 1, true>>;
  }
  return nullptr;
}

}  // namespace stockade::platform
