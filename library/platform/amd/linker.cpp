#include <dlfcn.h>

#include <algorithm>
#include <array>

#include "common/error.hpp"
#include "common/scope_exit.hpp"
#include "platform/amd/linker.hpp"

namespace stockade::platform {
namespace {

// The values of hipJitInputType and hipJitOption.
enum class Input { bitcode = 100, bundled_bitcode = 101, spirv = 103 };
enum class Option { compiler_options = 10000, compiler_option_count = 10001 };

template <class Function>
Function* find(const std::string& name, const char* needs) {
  auto* function = reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name.c_str()));
  if (function == nullptr)
    throw Error(Fault::compiler, std::string(needs) + ", but this runtime lacks " + name);
  return function;
}

constexpr const char* for_bitcode = "a callback in LLVM bitcode needs ROCm 5.3";
constexpr const char* for_spirv = "a callback in SPIR-V needs ROCm 6.4";

Input kind_of(const std::string& object) {
  if (object.starts_with("BC\xc0\xde")) return Input::bitcode;
  if (object.starts_with("\x03\x02\x23\x07")) return Input::spirv;
  if (!object.starts_with("__CLANG_OFFLOAD_BUNDLE__") && !object.starts_with("CCOB"))
    throw Error(Fault::compiler, "the code of a callback is neither LLVM bitcode nor SPIR-V");
  return object.find("amdgcnspirv") != std::string::npos ? Input::spirv : Input::bundled_bitcode;
}

void require(int result, const char* what) {
  if (result != 0)
    throw Error(Fault::compiler,
                std::string(what) + " failed with " + std::to_string(result) +
                    "; AMD_COMGR_EMIT_VERBOSE_LOGS=1 and AMD_COMGR_REDIRECT_LOGS=stderr show why");
}

}  // namespace

bool is_spirv(std::span<const std::string> objects) {
  const auto count = std::ranges::count(objects, Input::spirv, kind_of);
  if (count != 0 && count != std::ssize(objects))
    throw Error(Fault::compiler, "one callback is in SPIR-V and the other in LLVM bitcode");
  count != 0 ? find<void()>("hipLinkCreate", for_spirv)
             : find<void()>("hiprtcLinkCreate", for_bitcode);
  return count != 0;
}

// The two linkers have functions of the same shape.
std::string linked(hiprtcProgram program, std::span<const std::string> objects,
                   const std::string& architecture) {
  struct State;
  const bool spirv = is_spirv(objects);
  const std::string prefix = spirv ? "hipLink" : "hiprtcLink";
  const char* needs = spirv ? for_spirv : for_bitcode;

  size_t size = 0;
  require(find<int(hiprtcProgram, size_t*)>("hiprtcGetBitcodeSize", needs)(program, &size),
          "compiling");
  std::string kernel(size, '\0');
  require(find<int(hiprtcProgram, char*)>("hiprtcGetBitcode", needs)(program, kernel.data()),
          "compiling");

  const std::string processor = "-mcpu=" + architecture;
  std::array<const char*, 3> flags{"-O3", "-ffp-contract=off", processor.c_str()};
  std::array options{Option::compiler_options, Option::compiler_option_count};
  std::array<const void*, 2> values{flags.data(), reinterpret_cast<const void*>(flags.size())};
  State* state = nullptr;
  require(find<int(unsigned, Option*, const void**, State**)>(prefix + "Create", needs)(
              options.size(), options.data(), values.data(), &state),
          "starting the linker");
  auto* const destroy = find<int(State*)>(prefix + "Destroy", needs);
  const ScopeExit end([&] { destroy(state); });

  auto* const add =
      find<int(State*, Input, const char*, size_t, const char*, unsigned, Option*, void**)>(
          prefix + "AddData", needs);
  require(add(state, spirv ? Input::spirv : Input::bitcode, kernel.data(), kernel.size(), "kernel",
              0, nullptr, nullptr),
          "reading the kernel");
  for (const std::string& object : objects) {
    const char* name = &object == objects.data() ? "callback" : "second callback";
    require(add(state, kind_of(object), object.data(), object.size(), name, 0, nullptr, nullptr),
            "reading a callback");
  }
  char* code = nullptr;
  require(find<int(State*, char**, size_t*)>(prefix + "Complete", needs)(state, &code, &size),
          "linking a callback");
  return {code, size};
}

}  // namespace stockade::platform
