#include <algorithm>
#include <array>

#include "platform/nvidia/loaded_kernel.hpp"
#include "platform/platform.hpp"

namespace stockade::platform {
namespace {

// The driver counts the blocks whose own bytes fit the carveout, then adds what it reserves for
// each. Asked for the whole partition, it would often take the next one and halve the cache.
int carveout_percent(const LaunchShape& shape, int device) {
  int all = 0;
  check(cudaDeviceGetAttribute(&all, cudaDevAttrMaxSharedMemoryPerMultiprocessor, device),
        "loading a kernel");
  // Blocks with few bytes of their own still need room for the reserved ones.
  const int64_t wanted =
      std::max(shape.partition_blocks * shape.shared_bytes, shape.shared_partition / 2);
  return static_cast<int>(std::min<int64_t>(100, (100 * wanted + all - 1) / all));
}

// The configuration of a launch, which points into this object.
class LaunchConfig {
 public:
  LaunchConfig(const LaunchShape& shape, int64_t clusters, bool dependent, hipStream_t stream) {
    config_.gridDimX = static_cast<unsigned>(clusters * shape.blocks);
    config_.blockDimX = shape.threads;
    config_.gridDimY = config_.gridDimZ = config_.blockDimY = config_.blockDimZ = 1;
    config_.sharedMemBytes = static_cast<unsigned>(shape.shared_bytes);
    config_.hStream = stream;
    config_.attrs = attributes_.data();
    if (dependent) {
      add(CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION)
          .programmaticStreamSerializationAllowed = 1;
    }
    if (shape.blocks > 1) {
      add(CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION).clusterDim = {static_cast<unsigned>(shape.blocks),
                                                               1, 1};
      // Blocks may then share a multiprocessor, which lets clusters use those in small groups too.
      add(CU_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE)
          .clusterSchedulingPolicyPreference = CU_CLUSTER_SCHEDULING_POLICY_LOAD_BALANCING;
    }
  }
  LaunchConfig(const LaunchConfig&) = delete;
  LaunchConfig& operator=(const LaunchConfig&) = delete;

  [[nodiscard]] const CUlaunchConfig* config() const { return &config_; }

 private:
  CUlaunchAttributeValue& add(CUlaunchAttributeID id) {
    attributes_[config_.numAttrs].id = id;
    return attributes_[config_.numAttrs++].value;
  }

  CUlaunchConfig config_{};
  std::array<CUlaunchAttribute, 3> attributes_{};
};

}  // namespace

struct Module::Loaded : LoadedKernel {
  using LoadedKernel::LoadedKernel;

  bool dependent_launch = get(CU_FUNC_ATTRIBUTE_BINARY_VERSION) >= 90;
};

Module::Module(const std::string& code, LaunchShape shape)
    : loaded_(std::make_unique<Loaded>(code)) {
  loaded_->set(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
               static_cast<int>(shape.shared_bytes));
  if (shape.shared_partition == 0) return;
  loaded_->set(CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
               carveout_percent(shape, current_device()));
  if (shape.blocks == 1) return;
  if (shape.blocks > 8) loaded_->set(CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1);
  int clusters = 0;
  const CUresult result = driver().cuOccupancyMaxActiveClusters(
      &clusters, loaded_->function(), LaunchConfig(shape, 1, false, nullptr).config());
  if (result != CUDA_ERROR_INVALID_CLUSTER_SIZE) check(result, "counting the clusters that fit");
  fits_ = clusters > 0;
}

Module::~Module() = default;

void Module::launch(const LaunchShape& shape, int64_t clusters,
                    std::span<const std::byte> parameter, hipStream_t stream) const {
  const LaunchConfig launch(shape, clusters, loaded_->dependent_launch, stream);
  void* address = const_cast<std::byte*>(parameter.data());
  check(driver().cuLaunchKernelEx(launch.config(), loaded_->function(), &address, nullptr),
        "launching a kernel");
}

int64_t run_side_by_side(int64_t /*count*/, int64_t /*work_bytes*/, hipStream_t /*stream*/,
                         const std::function<void(int64_t, std::byte*)>& /*run*/) {
  return 0;
}

}  // namespace stockade::platform
