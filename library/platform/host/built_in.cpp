#include "platform/host/built_in.hpp"

#include "kernels/chirp_table.hpp"
#include "kernels/generic/interpreter.hpp"

namespace stockade::platform {

Entry* built_in_entry(std::string_view name) {
  using namespace kernels;
  if (name == "ChirpKernel<float>") return run_clusters<ChirpKernel<float>>;
  if (name == "ChirpKernel<double>") return run_clusters<ChirpKernel<double>>;
  // On a CPU, the kernels that allow for callbacks serve plans without them just as well.
  if (name.starts_with("GenericKernel<float"))
    return run_clusters<GenericKernel<float, Half, true>>;
  if (name.starts_with("GenericKernel<double")) {
    return run_clusters<GenericKernel<double, float, true>>;
  }
  return nullptr;
}

}  // namespace stockade::platform
