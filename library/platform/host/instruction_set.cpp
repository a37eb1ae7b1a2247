#include "platform/host/instruction_set.hpp"

#include <algorithm>
#include <array>

#include "common/environment.hpp"
#include "common/error.hpp"

namespace stockade::platform {
namespace {

// From the narrowest. lanes.cmake has the flags.
constexpr std::array sets{
#ifdef __x86_64__
    InstructionSet{"sse2", 16, STOCKADE_FLAGS_sse2, &sse2_code, [] { return true; }},
    InstructionSet{
        "avx2", 32, STOCKADE_FLAGS_avx2, &avx2_code,
        []() -> bool { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"); }},
    InstructionSet{"avx512", 64, STOCKADE_FLAGS_avx512, &avx512_code,
                   []() -> bool {
                     return __builtin_cpu_supports("avx512f") &&
                            __builtin_cpu_supports("avx512dq") &&
                            __builtin_cpu_supports("avx512vl");
                   }}
#else
    InstructionSet{"neon", 16, STOCKADE_FLAGS_neon, &neon_code, [] { return true; }}
#endif
};

}  // namespace

const InstructionSet& instruction_set() {
  const std::string_view most = environment::variable("STOCKADE_HOST_VECTORS");
  const auto* set =
      most.empty() ? &sets.back() : std::ranges::find(sets, most, &InstructionSet::name);
  if (set == sets.end())
    throw Error(Fault::device, "STOCKADE_HOST_VECTORS must be one of " + instruction_set_names());
  while (!set->is_present()) --set;
  return *set;
}

const InstructionSet* instruction_set_named(std::string_view name) {
  if (name == "cpu") return &instruction_set();
  const auto* set = std::ranges::find(sets, name, &InstructionSet::name);
  return set != sets.end() ? set : nullptr;
}

std::string instruction_set_names() {
  std::string names;
  for (const InstructionSet& set : sets) names.append(names.empty() ? "" : ", ").append(set.name);
  return names;
}

}  // namespace stockade::platform
