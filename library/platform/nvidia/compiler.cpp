#include <nvJitLink.h>
#include <nvrtc.h>

#include <utility>
#include <vector>

#include "common/error.hpp"
#include "common/scope_exit.hpp"
#include "platform/platform.hpp"

namespace stockade::platform {
namespace {

void require(nvrtcResult result) {
  if (result != NVRTC_SUCCESS) throw Error(Fault::compiler, nvrtcGetErrorString(result));
}

void require(nvJitLinkResult result) {
  if (result == NVJITLINK_SUCCESS) return;
  throw Error(Fault::compiler, "nvJitLink returned " + std::to_string(result));
}

// Major and minor, of the NVRTC that was loaded.
std::pair<int, int> version() {
  std::pair<int, int> numbers;
  require(nvrtcVersion(&numbers.first, &numbers.second));
  return numbers;
}

std::string name_and_version() {
  return "nvrtc " + std::to_string(version().first) + '.' + std::to_string(version().second);
}

std::vector<std::string> options_for(const Target& target) {
  std::vector<std::string> options{"-arch=" + target.architecture, "-std=c++17", "-default-device",
                                   "-minimal", "--fmad=false"};
  // NVRTC has had a cache of its own since then, which would be in the home directory.
  if (version() >= std::pair(12, 9)) options.emplace_back("--no-cache");
  // Only relocatable code has function pointers that are addresses.
  if (target.callbacks) options.emplace_back("-rdc=true");
  return options;
}

std::string linked(const std::string& object, const Target& target) {
  const std::string architecture = "-arch=" + target.architecture;
  const char* option = architecture.c_str();
  nvJitLinkHandle linker = nullptr;
  require(nvJitLinkCreate(&linker, 1, &option));
  const ScopeExit destroy([&] { nvJitLinkDestroy(&linker); });
  require(nvJitLinkAddData(linker, NVJITLINK_INPUT_CUBIN, object.data(), object.size(), "kernel"));
  require(nvJitLinkComplete(linker));
  size_t size = 0;
  require(nvJitLinkGetLinkedCubinSize(linker, &size));
  std::string code(size, '\0');
  require(nvJitLinkGetLinkedCubin(linker, code.data()));
  return code;
}

}  // namespace

DeviceLimits usual_limits(const std::string& architecture) {
  if (!architecture.starts_with("sm_")) {
    throw Error(Fault::compiler, "this build compiles for architectures such as sm_90");
  }
  return nearest_profile(architecture);
}

std::string compiler_identity(const Target& target) {
  std::string identity = name_and_version();
  for (const std::string& option : options_for(target)) identity += ' ' + option;
  return identity;
}

bool has_compiler() { return true; }

std::string compile(const std::string& source, const Target& target) {
  nvrtcProgram program = nullptr;
  require(nvrtcCreateProgram(&program, source.c_str(), "stockade.cu", 0, nullptr, nullptr));
  const ScopeExit destroy([&] { nvrtcDestroyProgram(&program); });
  const std::vector<std::string> options = options_for(target);
  std::vector<const char*> texts;
  texts.reserve(options.size());
  for (const std::string& option : options) texts.push_back(option.c_str());

  size_t size = 0;
  if (nvrtcCompileProgram(program, static_cast<int>(texts.size()), texts.data()) != NVRTC_SUCCESS) {
    require(nvrtcGetProgramLogSize(program, &size));
    std::string log(size, '\0');
    require(nvrtcGetProgramLog(program, log.data()));
    throw Error(Fault::compiler,
                name_and_version() + " failed for " + target.architecture + ": " + log);
  }
  require(nvrtcGetCUBINSize(program, &size));
  std::string code(size, '\0');
  require(nvrtcGetCUBIN(program, code.data()));
  return target.callbacks ? linked(code, target) : code;
}

}  // namespace stockade::platform
