#include <algorithm>
#include <array>

#include "platform/platform.hpp"

namespace stockade::platform {
namespace {

// The driver counts the blocks whose own bytes fit the carveout, then adds what it reserves for
// each. Asked for the whole partition, it would often take the next one and halve the cache.
int carveout_percent(const LaunchShape& shape, int device) {
  int all = 0;
  check(cudaDeviceGetAttribute(&all, cudaDevAttrMaxSharedMemoryPerMultiprocessor, device),
        "loading a kernel");
  const int64_t blocks = shape.shared_partition / shared_footprint(shape.shared_bytes);
  // Blocks with few bytes of their own still need room for the reserved ones.
  const int64_t wanted = std::max(blocks * shape.shared_bytes, shape.shared_partition / 2);
  return static_cast<int>(std::min<int64_t>(100, (100 * wanted + all - 1) / all));
}

}  // namespace

struct Module::Loaded {
  std::string code;  // the driver may read it as late as the first launch
  cudaLibrary_t library = nullptr;
  cudaKernel_t kernel = nullptr;
  bool dependent_launch = false;

  ~Loaded() {
    if (library != nullptr) cudaLibraryUnload(library);
  }
};

Module::Module(const std::string& code, LaunchShape shape)
    : loaded_(std::make_unique<Loaded>()), shape_(shape) {
  const char* loading = "loading a kernel";
  loaded_->code = code;
  check(cudaLibraryLoadData(&loaded_->library, loaded_->code.data(), nullptr, nullptr, 0, nullptr,
                            nullptr, 0),
        loading);
  check(cudaLibraryGetKernel(&loaded_->kernel, loaded_->library, "stockade_kernel"), loading);
  // Asking for its attributes loads the kernel now, so that launching it waits for nothing.
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, loaded_->kernel), loading);
  loaded_->dependent_launch = attributes.binaryVersion >= 90;

  int device = 0;
  check(cudaGetDevice(&device), loading);
  const auto set = [&](cudaFuncAttribute attribute, int value) {
    check(cudaKernelSetAttributeForDevice(loaded_->kernel, attribute, value, device), loading);
  };
  set(cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(shape.shared_bytes));
  set(cudaFuncAttributePreferredSharedMemoryCarveout, carveout_percent(shape, device));
  if (shape.blocks > 8) set(cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
}

Module::~Module() = default;

void Module::launch(int64_t clusters, std::span<const kernels::Arguments> arguments,
                    hipStream_t stream) const {
  std::array<cudaLaunchAttribute, 2> attributes{};
  cudaLaunchConfig_t config{};
  config.gridDim = dim3(static_cast<unsigned>(clusters * shape_.blocks));
  config.blockDim = dim3(shape_.threads);
  config.dynamicSmemBytes = shape_.shared_bytes;
  config.stream = stream;
  config.attrs = attributes.data();
  if (loaded_->dependent_launch) {
    cudaLaunchAttribute& attribute = attributes[config.numAttrs++];
    attribute.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    attribute.val.programmaticStreamSerializationAllowed = 1;
  }
  if (shape_.blocks > 1) {
    cudaLaunchAttribute& attribute = attributes[config.numAttrs++];
    attribute.id = cudaLaunchAttributeClusterDimension;
    attribute.val.clusterDim = {static_cast<unsigned>(shape_.blocks), 1, 1};
  }
  void* parameter = const_cast<kernels::Arguments*>(arguments.data());
  check(cudaLaunchKernelExC(&config, loaded_->kernel, &parameter), "launching a kernel");
}

}  // namespace stockade::platform
