// What AMD's documents ask of the compiled code, checked with no GPU at hand.
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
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

// The lines that start with a tab, of a command that is given a file with these bytes.
std::vector<std::string> output_for(const std::string& code, const std::string& command) {
  const std::string path = testing::TempDir() + "stockade-kernel-" + std::to_string(getpid());
  std::ofstream(path, std::ios::binary) << code;
  setenv("KERNEL", path.c_str(), 1);
  std::FILE* listing = popen((command + " \"$KERNEL\"").c_str(), "r");
  std::vector<std::string> instructions;
  for (std::array<char, 512> line{}; std::fgets(line.data(), line.size(), listing) != nullptr;) {
    if (line[0] == '\t') instructions.emplace_back(line.data() + 1);
  }
  EXPECT_EQ(pclose(listing), 0);
  unlink(path.c_str());
  return instructions;
}

std::vector<std::string> instructions_of(const std::string& code) {
  return output_for(code, "\"${STOCKADE_TEST_OBJDUMP:-llvm-objdump}\" --disassemble");
}

int count_of(const std::vector<std::string>& instructions, const char* start) {
  return static_cast<int>(std::ranges::count_if(
      instructions, [&](const std::string& text) { return text.starts_with(start); }));
}

std::vector<Problem> spread_of_problems() {
  using enum Transform;
  return {packed({64}, 1 << 19),
          packed({1000}, 32768),
          packed({4096}, 8192),
          packed({2048}, 8192, Precision::f64),
          packed({1531}, 16384),
          packed({2048}, 32768, Precision::f32, real_forward),
          as_columns(packed({256}, 1 << 17)),
          as_planar(packed({480}, 65536, Precision::f16))};
}

TEST_F(AmdCode, AccessesAreGlobalAndSmallTilesKeepFourWavesOnASimd) {
  for (const std::string& architecture : architectures) {
    const DeviceLimits limits = platform::usual_limits(architecture);
    for (const Problem& problem : spread_of_problems()) {
      const auto emitted = emitted_tree_for(problem, limits);
      SCOPED_TRACE(architecture + ' ' + to_string(emitted->tree));
      const std::string code = first_kernel(problem, limits, architecture);
      EXPECT_EQ(count_of(instructions_of(code), "flat_"), 0);
      const Allocation registers(code, architecture);
      const int64_t threads = emitted->kernels[0]->design.threads;
      const int64_t blocks =
          std::min(limits.shared_bytes_per_multiprocessor /
                       limits.shared_footprint(emitted->emitted_kernels[0].shared_bytes),
                   limits.registers_per_multiprocessor /
                       (threads * (registers.vector + registers.accumulation)));
      EXPECT_GE(blocks * threads / (int64_t{4} * limits.warp_size), 4);
    }
  }
}

TEST_F(AmdCode, SinglePrecisionIsPackedWhereItCanBe) {
  for (const std::string& architecture : architectures) {
    if (!architecture.starts_with("gfx9")) continue;
    const auto instructions = instructions_of(
        first_kernel(packed({4096}, 8192), platform::usual_limits(architecture), architecture));
    int packed_operations = 0;
    int plain_operations = 0;
    for (const std::string operation : {"add_f32", "sub_f32", "mul_f32", "fma_f32", "fmac_f32"}) {
      packed_operations += count_of(instructions, ("v_pk_" + operation).c_str());
      plain_operations += count_of(instructions, ("v_" + operation).c_str());
    }
    EXPECT_GT(packed_operations, 10 * plain_operations) << architecture;
    if (architecture == "gfx942") {
      EXPECT_LE(count_of(instructions, "v_"), 520);
    }
  }
}

// No hiprtc that CI can install knows these two.
TEST_F(AmdCode, NewestArchitecturesCompileWithClang) {
  if (environment::variable("STOCKADE_TEST_CLANG").empty()) GTEST_SKIP() << "no clang is named";
  for (const auto& [architecture, generation] : {std::pair("gfx950", "9"), {"gfx1201", "12"}}) {
    const DeviceLimits limits = platform::usual_limits(architecture);
    for (const Problem& problem :
         {packed({4096}, 8192), packed({8192}, 2048, Precision::f64),
          packed({384, 384}, 512, Precision::f32, Transform::real_inverse)}) {
      const auto emitted = emitted_tree_for(problem, limits);
      SCOPED_TRACE(architecture + to_string(emitted->tree));
      const std::vector<std::string> lines = output_for(
          kernel_source(emitted->modules[0].name),
          std::string("\"$STOCKADE_TEST_CLANG\" -x hip --cuda-device-only -nogpuinc -nogpulib "
                      "-std=c++17 -O3 "
                      "-ffp-contract=off -fno-slp-vectorize -S -o - -include '" STOCKADE_HIP_PRELUDE
                      "' --offload-arch=") +
              architecture + " -DSTOCKADE_GFX=" + generation);
      EXPECT_GT(count_of(lines, "global_load"), 0);
      EXPECT_EQ(count_of(lines, "flat_") + count_of(lines, "scratch_"), 0);
    }
  }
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
         {packed({5003}, 3000, Precision::f64),
          packed({384, 384}, 512, Precision::f32, Transform::real_inverse)}) {
      const auto emitted = emitted_tree_for(problem, limits);
      SCOPED_TRACE(architecture + ' ' + to_string(emitted->tree));
      const std::vector<Pass>& passes = emitted->kernels[0]->passes;
      ASSERT_TRUE(passes[0].pipeline() != nullptr);
      const auto instructions = instructions_of(first_kernel(problem, limits, architecture));
      const auto [safe, early] =
          count_announcements(instructions, architecture.starts_with("gfx9"));
      // The cache is written back once for each announcement, and never for a ticket.
      EXPECT_LE(count_of(instructions, "buffer_wbl2"), std::ssize(passes) - 1);
      // LLVM may let passes share the code that announces.
      EXPECT_GE(safe, 1);
      // A last pass of one sweep stores before it announces its loads, and need not wait for that.
      const Step last = lower(passes.back(), emitted->kernels[0]->design.tiles.back()).steps.back();
      EXPECT_LE(early, std::holds_alternative<FreeRoom>(last) ? 1 : 0);
    }
  }
}

}  // namespace
}  // namespace stockade::test
