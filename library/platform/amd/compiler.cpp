#include <hip/hiprtc.h>

#include <vector>

#include "common/error.hpp"
#include "common/scope_exit.hpp"
#include "platform/amd/linker.hpp"
#include "platform/platform.hpp"

namespace stockade::platform {
namespace {

std::vector<std::string> options_for(const Target& target) {
  // The name is "gfx", the generation, and two more characters.
  const std::string& name = target.architecture;
  const std::string generation = name.size() > 5 ? name.substr(3, name.size() - 5) : "0";
  std::vector<std::string> options{
      "--offload-arch=" + name, "-std=c++17",         "-O3",
      "-ffp-contract=off",      "-fno-slp-vectorize", "-DSTOCKADE_GFX=" + generation};
  // A block is planned for the four SIMDs of a workgroup processor. Older hiprtcs give it two.
  if (generation.size() > 1) options.emplace_back("-mno-cumode");
  if (target.callbacks) options.emplace_back("-DSTOCKADE_CALLBACKS");
  return options;
}

void require(hiprtcResult result) {
  if (result != HIPRTC_SUCCESS) throw Error(Fault::compiler, hiprtcGetErrorString(result));
}

}  // namespace

DeviceLimits usual_limits(const std::string& architecture) {
  if (!architecture.starts_with("gfx")) {
    throw Error(Fault::compiler, "this build compiles for architectures such as gfx90a");
  }
  return nearest_profile(architecture);
}

std::string compiler_identity(const Target& target) {
  // hiprtc reports the same version in every release of ROCm.
  int version = 0;
  static_cast<void>(hipRuntimeGetVersion(&version));
  std::string identity = "hiprtc " + std::to_string(version);
  for (const std::string& option : options_for(target)) identity += ' ' + option;
  return identity;
}

bool has_compiler() { return true; }

std::string compile(const std::string& source, const Target& target,
                    std::span<const std::string> objects) {
  // hiprtc 5.2 crashes in a thread that has not called HIP. This call needs no device.
  int version = 0;
  static_cast<void>(hipRuntimeGetVersion(&version));
  hiprtcProgram program = nullptr;
  require(hiprtcCreateProgram(&program, source.c_str(), "stockade.hip", 0, nullptr, nullptr));
  const ScopeExit destroy([&] { hiprtcDestroyProgram(&program); });
  std::vector<std::string> options = options_for(target);
  if (!objects.empty()) {
    if (is_spirv(objects)) options[0] = "--offload-arch=amdgcnspirv";
    options.insert(options.end(),
                   {"-fgpu-rdc", "-DSTOCKADE_LINKAGE_0=\"C\"", "-DSTOCKADE_LINKAGE_1=\"C\""});
  }
  std::vector<const char*> texts;
  texts.reserve(options.size());
  for (const std::string& option : options) texts.push_back(option.c_str());

  size_t size = 0;
  if (hiprtcCompileProgram(program, static_cast<int>(texts.size()), texts.data()) !=
      HIPRTC_SUCCESS) {
    require(hiprtcGetProgramLogSize(program, &size));
    std::string log(size, '\0');
    require(hiprtcGetProgramLog(program, log.data()));
    throw Error(Fault::compiler, "hiprtc failed: " + log);
  }
  if (!objects.empty()) return linked(program, objects, target.architecture);
  require(hiprtcGetCodeSize(program, &size));
  std::string code(size, '\0');
  require(hiprtcGetCode(program, code.data()));
  return code;
}

}  // namespace stockade::platform
