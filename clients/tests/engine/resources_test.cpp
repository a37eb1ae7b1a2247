// Compiles kernels for the GPUs that STOCKADE_TEST_ARCHITECTURES names, with no GPU at hand.
#include <gtest/gtest.h>

#include "clients/tests/engine/architectures.hpp"
#include "clients/tests/engine/kernel_resources.hpp"
#include "clients/tests/engine/problems.hpp"
#include "compile/kernel_source.hpp"
#include "execute/emitted_tree.hpp"
#include "plan/emit/emit.hpp"
#include "plan/planner.hpp"
#include "platform/elf.hpp"

namespace stockade::test {
namespace {

using enum Precision;
using enum Transform;

struct Case {
  std::string name;
  Problem problem;
};

Problem r2r(Problem problem, R2r kind) {
  for (Axis& axis : problem.axes)
    axis = {axis.length, axis.in_stride, axis.out_stride, AxisKind::r2r, kind};
  return problem;
}

std::vector<Case> cases() {
  return {{"PowerOfTwo", packed({4096}, 8192)},
          {"LongestRow", packed({8192}, 2048, f64)},
          {"ShortRows", packed({12}, 1 << 20)},
          {"Smooth", packed({2401}, 8192, f64)},
          {"LargePrimeRadix", packed({752}, 32768)},
          {"LargePrimeRadixInDouble", packed({29}, 1 << 19, f64)},
          {"FirstRadixOf23InDouble", packed({1380}, 16384, f64)},
          {"Bluestein", packed({1531}, 16384)},
          {"Rader", packed({6 * 181}, 16384)},
          {"Pipeline", packed({768, 768}, 128, f32, real_inverse)},
          {"RealForward", packed({1000}, 65536, f32, real_forward)},
          {"OddRealInverse", packed({1215}, 16384, f64, real_inverse)},
          {"Cosine", r2r(packed({1000}, 65536), R2r::dct3)},
          {"BlocksInBfloat16", r2r(packed({16, 16}, 65536, bf16), R2r::dct2)},
          {"Convolution", as_convolution(packed({1024}, 65536))},
          {"Half", packed({256}, 1 << 18, f16)},
          {"Planar", as_planar(packed({480}, 65536))},
          {"Columns", as_columns(packed({1000}, 16384))},
          {"OverlappedColumns", as_columns(packed({512}, 131071))},
          {"Plane", packed({48, 48}, 16384)},
          {"LongRow", packed({1 << 20}, 32)},
          {"Cluster", packed({32768}, 1024)},
          {"WideIndices", as_columns(packed({64}, int64_t{1} << 27))}};
}

void expect_fit(const Kernel& kernel, const DeviceLimits& limits, const std::string& architecture) {
  SCOPED_TRACE(architecture + ' ' + to_string(Node{kernel}));
  const EmittedKernel emitted = emit(kernel, limits, Alignment::complex);
  const KernelResources resources = kernel_resources(platform::compile(
      kernel_source({emitted.name, kernel.design.resident_blocks}), {architecture}));
  EXPECT_EQ(resources.scratch_bytes, 0U);
  EXPECT_LE(std::max<int64_t>(resources.static_shared_bytes, emitted.shared_bytes),
            limits.shared_bytes_per_block);
}

class KernelResourcesOf : public ArchitectureTest, public testing::WithParamInterface<Case> {};

TEST_P(KernelResourcesOf, FitRegistersAndSharedMemory) {
  for (const std::string& architecture : architectures) {
    DeviceLimits limits = platform::usual_limits(architecture);
    const bool pipelined = GetParam().name == "Pipeline";
    if (pipelined) limits.cache_bytes = 64 << 20;
    Node tree = plan_tree(GetParam().problem, limits);
    EXPECT_TRUE(!pipelined || kernels_of(tree)[0]->passes[0].pipeline() != nullptr)
        << to_string(tree);
    for (const Kernel* kernel : kernels_of(tree)) expect_fit(*kernel, limits, architecture);
  }
}

using KernelsOfOtherKinds = ArchitectureTest;

// These may use scratch memory.
TEST_F(KernelsOfOtherKinds, Compile) {
  Problem with_callbacks = packed({100}, 64);
  with_callbacks.input.callback = with_callbacks.output.callback = true;
  for (const std::string& architecture : architectures) {
    for (const Problem& problem : {with_callbacks, packed({1531}, 1)}) {
      const auto emitted = emitted_tree_for(problem, platform::usual_limits(architecture));
      for (const ModuleRequest& request : emitted->modules) {
        EXPECT_TRUE(platform::is_whole_elf(
            platform::compile(kernel_source(request.name), {architecture, request.callbacks})));
      }
    }
  }
}

// The others differ only in their radices and their type, and take up to a minute each.
TEST_F(KernelsOfOtherKinds, SmallestBuiltInOneCompiles) {
  const KernelName name{built_in_name(Precision::f32, kernels::single_built_ins[0], false)};
  EXPECT_TRUE(platform::is_whole_elf(platform::compile(kernel_source(name), {architectures[0]})));
}

INSTANTIATE_TEST_SUITE_P(, KernelResourcesOf, testing::ValuesIn(cases()),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace stockade::test
