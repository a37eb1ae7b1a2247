// The calls, oddities included, of programs that use the rocfft API.
#include <rocfft.h>

#include <algorithm>
#include <future>

#include "clients/tests/api/helpers.hpp"

namespace stockade::clients {
namespace {

using Client = DeviceTest;

size_t work_bytes(const OwnedPlan& plan) {
  size_t bytes = 0;
  ok(rocfft_plan_get_work_buffer_size(plan.get(), &bytes));
  return bytes;
}

// Gives a stride count together with a null array.
OwnedPlan plan_with_null_strides(const Problem& problem, size_t distance) {
  const Description description;
  const size_t rank = problem.lengths.size();
  ok(rocfft_plan_description_set_data_layout(description, input_side(problem).array_type,
                                             output_side(problem).array_type, nullptr, nullptr,
                                             rank, nullptr, distance, rank, nullptr, distance));
  return create_plan(problem, description);
}

// The info lives for one call and is destroyed with the work still queued.
void execute_once(const OwnedPlan& plan, const Problem& problem, const Pointers& pointers,
                  std::span<std::byte> work, hipStream_t stream) {
  const Info info;
  ok(rocfft_execution_info_set_work_buffer(info, work.data(), work.size()));
  ok(rocfft_execution_info_set_stream(info, stream));
  void* input = pointers.input[0];
  void* output = pointers.output[0];
  ok(rocfft_execute(plan.get(), &input, problem.placement == in_place ? nullptr : &output, info));
}

// heFFTe makes no setup call, builds all its plans up front and gives them one workspace.
TEST_F(Client, HeFfte) {
  const Layout columns{{3}, 1};
  const Layout skips_an_axis{{1, 12}, 4};
  std::vector<Problem> problems{{{8}, 3, c2c, f64, in_place, columns, columns},
                                {{4, 4}, 3, c2c, f32, in_place, skips_an_axis, skips_an_axis},
                                {{6, 4, 2}, 1, c2c, f64, in_place},
                                {{8}, 3, r2c, f64, out_of_place, columns, columns},
                                {{long_length}, 1, c2c, f32, in_place}};
  for (const Problem& forward : std::vector(problems)) problems.push_back(reversed(forward));

  std::vector<OwnedPlan> plans;
  size_t most_bytes = 0;
  for (const Problem& problem : problems) {
    const Description description;
    ok(set_strides(description, problem.input, problem.output));
    plans.push_back(problem.batch == 1 ? plan_with_null_strides(problem, 1)
                                       : create_plan(problem, description));
    EXPECT_EQ(work_bytes(plans.back()) % 16, 0U);
    most_bytes = std::max(most_bytes, work_bytes(plans.back()));
  }

  constexpr size_t own_bytes = 64;  // heFFTe's own data follows the work buffer
  const DeviceMemory workspace(most_bytes + own_bytes);
  const Stream stream;
  for (size_t i = 0; i < plans.size(); ++i) {
    const std::span work(workspace.data() + most_bytes - work_bytes(plans[i]),
                         work_bytes(plans[i]));
    const auto run = [&](const Pointers& pointers) {
      execute_once(plans[i], problems[i], pointers, work, stream);
    };
    workspace.fill(std::byte{7});
    EXPECT_TRUE(executes_correctly(problems[i], run, {.misaligned = is_real(problems[i].type)}));
    const std::vector<std::byte> after = workspace.download();
    EXPECT_EQ(std::count(after.end() - own_bytes, after.end(), std::byte{7}), own_bytes);
  }
}

// Each FFT object calls setup and cleanup, so the calls nest.
TEST_F(Client, Gromacs) {
  const Problem forward{{6, 4, 2}, 1, r2c, f32, out_of_place, {{1, 8, 40}}, {{1, 5, 20}}};
  ok(rocfft_setup());
  ok(rocfft_setup());
  {
    const Plan to_spectrum(forward);
    const Plan from_spectrum(reversed(forward));
    ok(rocfft_cleanup());
    EXPECT_TRUE(transforms_correctly(forward, to_spectrum));
    EXPECT_TRUE(transforms_correctly(reversed(forward), from_spectrum));
  }
  ok(rocfft_cleanup());
}

// AMReX aborts on any error, and sets a work buffer even when its size is 0.
TEST_F(Client, Amrex) {
  ok(rocfft_setup());
  const Problem problem{{8}, 3, r2c, f64};
  const OwnedPlan plan = create_plan(problem);
  const DeviceMemory work(work_bytes(plan));
  EXPECT_EQ(work.data(), nullptr);
  EXPECT_TRUE(executes_correctly(problem, [&](const Pointers& pointers) {
    execute_once(plan, problem, pointers, {work.data(), work.bytes()}, nullptr);
  }));
  ok(rocfft_cleanup());
  ok(rocfft_cleanup());
}

// Julia's tasks move between threads, and its finalizers run after the cleanup at exit.
TEST_F(Client, AmdGpuJl) {
  ok(rocfft_setup());
  const Problem problem{{6, 4}, 3, r2c, f64};
  OwnedPlan plan = std::async(std::launch::async, plan_with_null_strides, problem, 0).get();
  EXPECT_TRUE(computes(plan.get(), problem));
  ok(rocfft_cleanup());
  ok(std::async(std::launch::async, rocfft_plan_destroy, plan.release()).get());
}

}  // namespace
}  // namespace stockade::clients
