#include <array>

#include "platform/platform.hpp"

namespace stockade::platform {

struct Module::Loaded {
  std::string code;  // the runtime may keep pointing into it
  hipModule_t module = nullptr;
  hipFunction_t kernel = nullptr;

  ~Loaded() {
    if (module != nullptr) static_cast<void>(hipModuleUnload(module));
  }
};

Module::Module(const std::string& code, LaunchShape /*shape*/)
    : loaded_(std::make_unique<Loaded>()) {
  loaded_->code = code;
  check(hipModuleLoadData(&loaded_->module, loaded_->code.data()), "loading a kernel");
  check(hipModuleGetFunction(&loaded_->kernel, loaded_->module, "stockade_kernel"),
        "loading a kernel");
}

Module::~Module() = default;

void Module::launch(const LaunchShape& shape, int64_t clusters,
                    std::span<const std::byte> parameter, hipStream_t stream) const {
  auto* buffer = const_cast<std::byte*>(parameter.data());
  size_t size = parameter.size();
  std::array<void*, 5> extra{HIP_LAUNCH_PARAM_BUFFER_POINTER, buffer, HIP_LAUNCH_PARAM_BUFFER_SIZE,
                             &size, HIP_LAUNCH_PARAM_END};
  check(hipModuleLaunchKernel(loaded_->kernel, static_cast<unsigned>(clusters), 1, 1, shape.threads,
                              1, 1, static_cast<unsigned>(shape.shared_bytes), stream, nullptr,
                              extra.data()),
        "launching a kernel");
}

int64_t run_side_by_side(int64_t /*count*/, int64_t /*work_bytes*/, hipStream_t /*stream*/,
                         const std::function<void(int64_t, std::byte*)>& /*run*/) {
  return 0;
}

}  // namespace stockade::platform
