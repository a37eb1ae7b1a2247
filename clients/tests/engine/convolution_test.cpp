// The trees of a convolution that the planner takes only for large batches, on a tiny device.
#include <gtest/gtest.h>

#include <complex>
#include <numbers>

#include "clients/tests/engine/problems.hpp"
#include "clients/tests/engine/run_tree.hpp"
#include "plan/planner.hpp"

namespace stockade::test {
namespace {

struct Shape {
  std::string name;
  int64_t columns;
  int64_t rows;
  bool real;
  size_t passes;        // of its first kernel
  bool sliced = false;  // its pass with the filter goes through the batch a slice at a time
};

class ConvolutionTrees : public clients::DeviceTest, public testing::WithParamInterface<Shape> {
 protected:
  static constexpr int64_t batch = 11;
  const int64_t columns = GetParam().columns;
  const int64_t rows = GetParam().rows;
  const int64_t scalars = GetParam().real ? 1 : 2;
  const int64_t bins = GetParam().real && rows > 1 ? columns / 2 + 1 : columns;

  [[nodiscard]] Problem problem() const {
    Problem problem = packed({columns, rows}, batch);
    problem.convolution = Convolution{};
    if (GetParam().real) problem.axes[0].kind = AxisKind::real;
    problem.axes[0].filter_stride = 1;
    problem.axes[1].filter_stride = bins;
    return problem;
  }

  // That of a filter which moves the signal on by a column and a row.
  [[nodiscard]] std::vector<std::complex<float>> spectrum() const {
    std::vector<std::complex<float>> factors;
    const auto points = static_cast<double>(columns * rows);
    for (int64_t i = 0; i < bins * rows; ++i) {
      const int64_t turns = i % bins * rows + i / bins * columns;
      factors.emplace_back(
          std::polar(1 / points, -2 * std::numbers::pi * static_cast<double>(turns) / points));
    }
    return factors;
  }

  [[nodiscard]] std::vector<float> run(const Node& tree, const DeviceLimits& limits,
                                       const std::vector<float>& signal) const {
    const BoundTree bound(std::make_shared<EmittedTree>(tree, limits));
    const clients::DeviceMemory input(signal);
    const clients::DeviceMemory output(input.bytes());
    const clients::DeviceMemory factors(spectrum());
    const clients::DeviceMemory work(bound.work_bytes());
    Execution execution;
    execution.input.data = input.data();
    execution.output.data = output.data();
    execution.work = work.span();
    execution.factors = factors.data();
    bound.run(execution);
    return output.download<float>();
  }

 private:
  clients::ScopedVariable checked_{"STOCKADE_HOST_CHECK", "1"};
};

TEST_P(ConvolutionTrees, MoveASignalAndKeepTheirBitsOnTheBuiltInKernels) {
  DeviceLimits limits = platform::query_limits();
  limits.cache_bytes = 2 * data_bytes(problem()) - 1;
  if (GetParam().sliced) limits.cache_bytes = 16 << 10;
  limits.multiprocessors = limits.blocks_per_multiprocessor = 1;
  std::vector<Node> trees = candidate_trees(problem(), limits);
  const auto tree = std::ranges::find_if(trees, [](Node& candidate) {
    const std::vector<Kernel*> kernels = kernels_of(candidate);
    if (GetParam().sliced) return kernels.size() == 3 && kernels[1]->passes[0].batch.size() == 3;
    return kernels[0]->passes.size() == GetParam().passes && kernels.size() < 3 &&
           kernels[0]->passes[0].cluster() == nullptr;
  });
  ASSERT_NE(tree, trees.end());

  std::vector<float> signal(batch * rows * columns * scalars);
  for (size_t i = 0; i < signal.size(); ++i) signal[i] = std::sin(static_cast<float>(i * i % 9973));
  const std::vector<float> result = run(*tree, limits, signal);
  const int64_t width = columns * scalars;
  for (int64_t i = 0; i < std::ssize(signal); ++i) {
    const int64_t row = i / width / rows * rows + (i / width + 1) % rows;
    ASSERT_NEAR(result[row * width + (i + scalars) % width], signal[i], 2e-6) << to_string(*tree);
  }
  EXPECT_EQ(run(built_in_tree(*tree, limits), limits, signal), result);
}

INSTANTIATE_TEST_SUITE_P(, ConvolutionTrees,
                         testing::Values(Shape{"RealPlaneInOneTile", 72, 36, true, 1},
                                         Shape{"PlaneInAPipeline", 16, 12, false, 3},
                                         Shape{"RealPlaneInAPipelineOfTwo", 16, 12, true, 2},
                                         Shape{"RowInAPipelineOfTwo", 4096, 1, false, 2},
                                         Shape{"PlaneInSlices", 96, 12, false, 1, true}),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace stockade::test
