#include "compile/modules.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "common/error.hpp"
#include "common/log.hpp"
#include "common/shared_values.hpp"
#include "common/threads.hpp"
#include "compile/built_in/built_in.hpp"
#include "compile/kernel_cache.hpp"
#include "platform/context.hpp"

namespace stockade {
namespace {

// Programs often destroy a plan and make it again.
constexpr size_t retained_modules = 512;

// A checksum shows that an entry is what was stored, but not that what was stored is a kernel.
SharedModule load(const std::string& code, const ModuleRequest& request,
                  const platform::Target& target) {
  try {
    return std::make_shared<const platform::Module>(code, request.shape);
  } catch (const Error& error) {
    if (error.fault() == Fault::out_of_memory) throw;
    log::write(log::Layer::rtc, std::string("// ") + error.what());
    return std::make_shared<const platform::Module>(*compile_and_cache(request.name, target),
                                                    request.shape);
  }
}

// Context, architecture, shared bytes and name.
using Key = std::tuple<uint64_t, std::string, int64_t, std::string>;

// Never destroyed: plans may outlive this library's static objects.
SharedValues<Key, platform::Module>& loaded_modules() {
  static auto& modules = *new SharedValues<Key, platform::Module>(retained_modules);
  return modules;
}

platform::Target target_of(const ModuleRequest& request) {
  return {platform::architecture(platform::current_device()), request.callbacks};
}

Key key_of(const ModuleRequest& request) {
  return {platform::current_context().id, target_of(request).architecture,
          request.shape.shared_bytes, identity(request.name)};
}

Code code_of(const KernelName& name, const platform::Target& target) {
  const std::optional<std::string_view> built_in = built_in_code(name, target);
  return built_in ? std::make_shared<const std::string>(*built_in) : kernel_code(name, target);
}

}  // namespace

std::vector<SharedModule> load_compiled_modules(std::span<const ModuleRequest> requests) {
  std::vector<SharedModule> loaded;
  std::vector<Code> codes;
  for (const ModuleRequest& request : requests) {
    if (loaded.emplace_back(loaded_modules().find(key_of(request)))) continue;
    if (built_in_code(request.name, target_of(request))) continue;
    if (!codes.emplace_back(cached_code(request.name, target_of(request)))) return {};
  }
  return codes.empty() && std::ranges::all_of(
                              loaded, [](const SharedModule& module) { return module != nullptr; })
             ? loaded
             : load_modules(requests);
}

std::vector<SharedModule> load_modules(std::span<const ModuleRequest> requests) {
  auto& loaded = loaded_modules();
  // This thread sees to the first missing kernel, and each of the others gets its own.
  std::vector<SharedModule> modules(requests.size());
  std::vector<std::shared_future<Code>> codes(requests.size());
  std::launch policy = std::launch::deferred;
  for (size_t i = 0; i < requests.size(); ++i) {
    modules[i] = loaded.find(key_of(requests[i]));
    if (modules[i]) continue;
    const platform::Target target = target_of(requests[i]);
    codes[i] = std::async(std::exchange(policy, in_parallel), code_of, requests[i].name, target);
  }
  for (size_t i = 0; i < requests.size(); ++i) {
    if (modules[i]) continue;
    modules[i] = loaded.get(key_of(requests[i]), [&] {
      return load(*codes[i].get(), requests[i], target_of(requests[i]));
    });
  }
  return modules;
}

SharedModule load_module(const ModuleRequest& request) { return load_modules({&request, 1})[0]; }

}  // namespace stockade
