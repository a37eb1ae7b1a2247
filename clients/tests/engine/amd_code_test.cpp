// What AMD's documents ask of the compiled code, checked with no GPU at hand.
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <utility>

#include "clients/tests/engine/architectures.hpp"
#include "clients/tests/engine/kernel_resources.hpp"
#include "clients/tests/engine/problems.hpp"
#include "execute/emitted_tree.hpp"

namespace stockade::test {
namespace {

std::string first_kernel(const Problem& problem, const DeviceLimits& limits,
                         const std::string& architecture) {
  const ModuleRequest request = emitted_tree_for(problem, limits)->modules[0];
  return platform::compile(kernel_source(request.name), {architecture, request.callbacks});
}

// In the kernel descriptor, as LLVM's guide to AMDGPU gives it.
struct Allocation {
  explicit Allocation(const std::string& code, const std::string& architecture) {
    const uint32_t third = read_at<uint32_t>(kernel_descriptor(code), 44);
    const uint32_t first = read_at<uint32_t>(kernel_descriptor(code), 48);
    vector = 8 * ((first & 0x3f) + 1);
    if (!architecture.starts_with("gfx9")) return;
    accumulation = vector - 4 * ((third & 0x3f) + 1);
    vector -= accumulation;
    scalar = 8 * ((first >> 6 & 0xf) + 1);
  }

  uint32_t vector = 0;
  uint32_t accumulation = 0;
  uint32_t scalar = 0;
};

using AmdCode = ArchitectureTest;

TEST_F(AmdCode, KernelsWithCallbacksHaveEveryRegisterThatOneMayUse) {
  for (const std::string& architecture : architectures) {
    const DeviceLimits limits = platform::usual_limits(architecture);
    SCOPED_TRACE(architecture);
    Problem problem = packed({64}, 4096);
    problem.output.callback = true;
    const Allocation registers(first_kernel(problem, limits, architecture), architecture);
    const bool cdna = architecture.starts_with("gfx9");
    EXPECT_GE(registers.vector, cdna ? 128U : 256U);
    EXPECT_GE(registers.accumulation, cdna ? 128U : 0U);
    EXPECT_GE(registers.scalar, cdna ? 102U : 0U);
  }
}

std::vector<std::string> instructions_of(const std::string& code) {
  const std::string path = testing::TempDir() + "stockade-kernel-" + std::to_string(getpid());
  std::ofstream(path, std::ios::binary) << code;
  setenv("KERNEL", path.c_str(), 1);
  std::FILE* listing =
      popen("\"${STOCKADE_TEST_OBJDUMP:-llvm-objdump}\" --disassemble \"$KERNEL\"", "r");
  std::vector<std::string> instructions;
  for (std::array<char, 512> line{}; std::fgets(line.data(), line.size(), listing) != nullptr;) {
    if (line[0] == '\t') instructions.emplace_back(line.data() + 1);
  }
  EXPECT_EQ(pclose(listing), 0);
  unlink(path.c_str());
  return instructions;
}

struct Announcements {
  int safe = 0;
  int early = 0;
};

// Reads the code in order, and counts the atomic operations that follow a block's stores.
Announcements count_announcements(const std::vector<std::string>& instructions, bool cdna) {
  bool stored = false;     // since the last atomic operation
  bool in_flight = false;  // this wave's stores, or a write-back of the cache
  bool in_flight_at_barrier = false;
  Announcements announcements;
  for (const std::string& instruction : instructions) {
    const auto has = [&](const char* text) { return instruction.find(text) != std::string::npos; };
    if (has("global_store") || has("flat_store")) stored = in_flight = true;
    if (has("buffer_wbl2")) in_flight = true;
    if (has(cdna ? "vmcnt(0)" : "s_waitcnt_vscnt null, 0x0")) in_flight = false;
    if (has("s_barrier")) in_flight_at_barrier = in_flight;
    if (has("s_endpgm")) stored = in_flight = in_flight_at_barrier = false;
    if (!has("_atomic_add") || !std::exchange(stored, false)) continue;
    ++(in_flight || in_flight_at_barrier ? announcements.early : announcements.safe);
  }
  return announcements;
}

TEST_F(AmdCode, EveryWaveOfAPipelineWaitsForItsStoresBeforeTheyAreAnnounced) {
  for (const std::string& architecture : architectures) {
    DeviceLimits limits = platform::usual_limits(architecture);
    limits.cache_bytes = 64 << 20;
    for (const Problem& problem :
         {packed({5003}, 6000), packed({384, 384}, 512, Precision::f32, Transform::real_inverse)}) {
      const auto emitted = emitted_tree_for(problem, limits);
      SCOPED_TRACE(architecture + ' ' + to_string(emitted->tree));
      const std::vector<Pass>& passes = emitted->kernels[0]->passes;
      ASSERT_TRUE(passes[0].pipeline() != nullptr);
      const auto instructions = instructions_of(first_kernel(problem, limits, architecture));
      const auto [safe, early] =
          count_announcements(instructions, architecture.starts_with("gfx9"));
      EXPECT_GE(safe, std::ssize(passes) - 1);
      // A last pass of one sweep stores before it announces its loads, and need not wait for that.
      const Step last = lower(passes.back(), emitted->kernels[0]->design.tiles.back()).steps.back();
      EXPECT_LE(early, std::holds_alternative<FreeRoom>(last) ? 1 : 0);
    }
  }
}

}  // namespace
}  // namespace stockade::test
