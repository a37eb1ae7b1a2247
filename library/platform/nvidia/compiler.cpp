#include <nvrtc.h>

#include <algorithm>
#include <cstring>
#include <exception>
#include <utility>
#include <vector>

#include "common/error.hpp"
#include "common/scope_exit.hpp"
#include "platform/nvidia/jit_link.hpp"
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
  if (target.callbacks) options.insert(options.end(), {"-rdc=true", "-DSTOCKADE_CALLBACKS"});
  return options;
}

std::vector<const char*> texts_of(const std::vector<std::string>& options) {
  std::vector<const char*> texts(options.size());
  std::ranges::transform(options, texts.begin(),
                         [](const std::string& option) { return option.c_str(); });
  return texts;
}

// LTO-IR if the options end in -dlto, and otherwise a cubin.
std::string compiled(const std::string& source, const Target& target,
                     const std::vector<std::string>& options) {
  nvrtcProgram program = nullptr;
  require(nvrtcCreateProgram(&program, source.c_str(), "stockade.cu", 0, nullptr, nullptr));
  const ScopeExit destroy([&] { nvrtcDestroyProgram(&program); });
  size_t size = 0;
  if (nvrtcCompileProgram(program, static_cast<int>(options.size()), texts_of(options).data()) !=
      NVRTC_SUCCESS) {
    require(nvrtcGetProgramLogSize(program, &size));
    std::string log(size, '\0');
    require(nvrtcGetProgramLog(program, log.data()));
    throw Error(Fault::compiler,
                name_and_version() + " failed for " + target.architecture + ": " + log);
  }
  const bool intermediate = options.back() == "-dlto";
  require((intermediate ? nvrtcGetLTOIRSize : nvrtcGetCUBINSize)(program, &size));
  std::string code(size, '\0');
  require((intermediate ? nvrtcGetLTOIR : nvrtcGetCUBIN)(program, code.data()));
  return code;
}

// The linker believes the size in a fatbin's header, and would read past a short one.
nvJitLinkInputType kind_of(const std::string& object) {
  struct {
    uint32_t magic;
    uint16_t version;
    uint16_t header_bytes;
    uint64_t bytes;
  } fatbin{};
  std::memcpy(&fatbin, object.data(), std::min(sizeof fatbin, object.size()));
  if (fatbin.magic != 0xba55ed50) return NVJITLINK_INPUT_LTOIR;
  if (fatbin.bytes > object.size() || fatbin.header_bytes + fatbin.bytes > object.size())
    throw Error(Fault::compiler, "the fatbin of a callback is cut short");
  return NVJITLINK_INPUT_FATBIN;
}

// With objects, the kernel is LTO-IR as they are.
std::string linked(const std::string& kernel, std::span<const std::string> objects,
                   const Target& target) {
  std::vector<std::string> options{"-arch=" + target.architecture};
  if (!objects.empty()) options.insert(options.end(), {"-lto", "-fma=0", "-no-cache"});
  nvJitLinkHandle linker = nullptr;
  require(nvJitLinkCreate(&linker, options.size(), texts_of(options).data()));
  const ScopeExit destroy([&] { nvJitLinkDestroy(&linker); });
  const auto step = [&](nvJitLinkResult result) {
    if (result == NVJITLINK_SUCCESS) return;
    size_t size = 0;
    require(nvJitLinkGetErrorLogSize(linker, &size));
    std::string log(size + 1, '\0');
    if (size > 0) require(nvJitLinkGetErrorLog(linker, log.data()));
    throw Error(Fault::compiler, "nvJitLink returned " + std::to_string(result) + ": " +
                                     log.substr(0, log.find('\0')));
  };
  step(nvJitLinkAddData(linker, objects.empty() ? NVJITLINK_INPUT_CUBIN : NVJITLINK_INPUT_LTOIR,
                        kernel.data(), kernel.size(), "kernel"));
  for (const std::string& object : objects)
    step(nvJitLinkAddData(linker, kind_of(object), object.data(), object.size(), "callback"));
  step(nvJitLinkComplete(linker));
  size_t size = 0;
  step(nvJitLinkGetLinkedCubinSize(linker, &size));
  std::string code(size, '\0');
  step(nvJitLinkGetLinkedCubin(linker, code.data()));
  return code;
}

// cuFFT's callbacks have C++ linkage and rocFFT's have C's, so both are tried for each object.
std::string with_objects(const std::string& source, const Target& target,
                         std::span<const std::string> objects) {
  std::exception_ptr first_failure;
  for (unsigned in_c = 0; in_c < 1U << objects.size(); ++in_c) {
    std::vector<std::string> options = options_for(target);
    for (size_t i = 0; i < objects.size(); ++i)
      options.push_back("-DSTOCKADE_LINKAGE_" + std::to_string(i) +
                        ((in_c >> i & 1) != 0 ? "=\"C\"" : "=\"C++\""));
    options.insert(options.end(), {"-rdc=true", "-dlto"});
    const std::string kernel = compiled(source, target, options);
    try {
      return linked(kernel, objects, target);
    } catch (const Error&) {
      if (!first_failure) first_failure = std::current_exception();
    }
  }
  std::rethrow_exception(first_failure);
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

std::string compile(const std::string& source, const Target& target,
                    std::span<const std::string> objects) {
  if (!objects.empty()) return with_objects(source, target, objects);
  const std::string code = compiled(source, target, options_for(target));
  return target.callbacks ? linked(code, {}, target) : code;
}

}  // namespace stockade::platform
