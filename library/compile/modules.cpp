#include "compile/modules.hpp"

#include <future>
#include <tuple>
#include <utility>

#include "common/shared_values.hpp"
#include "compile/kernel_cache.hpp"

namespace stockade {
namespace {

// Programs often destroy a plan and make it again.
constexpr size_t retained_modules = 512;

}  // namespace

std::vector<SharedModule> load_modules(std::span<const ModuleRequest> requests) {
  using Key = std::tuple<int, std::string, int64_t, std::string>;
  // Never destroyed: plans may outlive this library's static objects.
  static auto& loaded = *new SharedValues<Key, platform::Module>(retained_modules);
  int device = 0;
  platform::check(hipGetDevice(&device), "finding the device");
  const std::string architecture = platform::architecture(device);
  const auto key_of = [&](const ModuleRequest& request) {
    return Key{device, architecture, request.shape.shared_bytes, instantiation(request.name)};
  };

  // This thread sees to the first missing kernel, and each of the others gets its own.
  std::vector<SharedModule> modules(requests.size());
  std::vector<std::shared_future<Code>> codes(requests.size());
  std::launch policy = std::launch::deferred;
  for (size_t i = 0; i < requests.size(); ++i) {
    modules[i] = loaded.find(key_of(requests[i]));
    if (modules[i]) continue;
    codes[i] = std::async(std::exchange(policy, std::launch::async), kernel_code, requests[i].name,
                          platform::Target{architecture, requests[i].callbacks});
  }
  for (size_t i = 0; i < requests.size(); ++i) {
    if (modules[i]) continue;
    modules[i] = loaded.get(key_of(requests[i]), [&] {
      return std::make_shared<const platform::Module>(*codes[i].get(), requests[i].shape);
    });
  }
  return modules;
}

SharedModule load_module(const ModuleRequest& request) { return load_modules({&request, 1})[0]; }

}  // namespace stockade
