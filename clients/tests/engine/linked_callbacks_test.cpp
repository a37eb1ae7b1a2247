// Compiles kernels with a user's callback, as source and in the platform's intermediate form.
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "clients/tests/engine/architectures.hpp"
#include "clients/tests/engine/kernel_resources.hpp"
#include "clients/tests/engine/problems.hpp"
#include "common/error.hpp"
#include "execute/emitted_tree.hpp"
#include "plan/planner.hpp"

#ifdef STOCKADE_PLATFORM_NVIDIA
#include "clients/tests/support/lto_ir.hpp"
#endif

namespace stockade::test {
namespace {

constexpr const char* doubling = R"(
float twice(void* buffer, unsigned long long index, void*, void*) {
  return 2 * static_cast<float*>(buffer)[index];
})";

class LinkedCallback : public ArchitectureTest {
 protected:
  // A call that is not inlined would need a stack, or registers that are not there. The
  // planes take a pipeline if the cache has room, in which the callback's loads stream.
  static uint32_t scratch_bytes(const InlinedCallback& load, const std::string& architecture) {
    return scratch_bytes({1024}, 65536, load, architecture) +
           scratch_bytes({768, 768}, 128, load, architecture);
  }

 private:
  static uint32_t scratch_bytes(const std::vector<int64_t>& lengths, int64_t batch,
                                const InlinedCallback& load, const std::string& architecture) {
    Problem problem = packed(lengths, batch, Precision::f32, Transform::real_forward);
    problem.input.callback = problem.input.inlined = true;
    const DeviceLimits limits = platform::usual_limits(architecture);
    const EmittedTree emitted(plan_tree(problem, limits), limits, {load, {}});
    const KernelName& name = emitted.modules.at(0).name;
    return kernel_resources(
               platform::compile(kernel_source(name), {architecture}, name.user_objects))
        .scratch_bytes;
  }
};

TEST_F(LinkedCallback, SourceIsInlined) {
  for (const std::string& architecture : architectures)
    EXPECT_EQ(scratch_bytes({"twice", std::string("__device__") + doubling, true}, architecture),
              0U);
}

TEST_F(LinkedCallback, JunkIsRefused) {
  EXPECT_THROW(scratch_bytes({"twice", std::string(100, 'j')}, architectures[0]), Error);
}

#ifdef STOCKADE_PLATFORM_NVIDIA
TEST_F(LinkedCallback, LtoIrOfEitherLinkageIsInlined) {
  for (const std::string prefix : {"__device__", "extern \"C\" __device__"}) {
    const std::string code = lto_ir(prefix + doubling);
    EXPECT_EQ(scratch_bytes({"twice", code}, architectures.back()), 0U);
    if (prefix.starts_with("extern")) {
      EXPECT_THROW(scratch_bytes({"misspelt", code}, architectures.back()), Error);
    }
  }
}
#else
// The linker of a newer ROCm reads the bitcode of any older clang.
TEST_F(LinkedCallback, BitcodeIsInlined) {
  if (environment::variable("STOCKADE_TEST_CLANG").empty()) GTEST_SKIP() << "hiprtc has no linker";
  ASSERT_NE(dlopen(STOCKADE_PRETENDED_DEVICE, RTLD_NOW), nullptr);
  const auto file =
      std::filesystem::path(testing::TempDir()) / ("callback-" + std::to_string(getpid()));
  std::ofstream(file) << "extern \"C\" __attribute__((device))" << doubling;
  setenv("STOCKADE_TEST_FILE", file.c_str(), 1);
  ASSERT_EQ(
      std::system(
          "clang-15 -x hip --cuda-device-only -nogpuinc -nogpulib -fgpu-rdc -O2 -c -emit-llvm "
          "--offload-arch=gfx90a \"$STOCKADE_TEST_FILE\" -o \"$STOCKADE_TEST_FILE.bc\""),
      0);
  std::ifstream bitcode(file.string() + ".bc", std::ios::binary);
  EXPECT_EQ(scratch_bytes({"twice", {std::istreambuf_iterator<char>(bitcode), {}}}, "gfx90a"), 0U);
  std::filesystem::remove(file);
  std::filesystem::remove(file.string() + ".bc");
}
#endif

}  // namespace
}  // namespace stockade::test
