// Callbacks that are compiled into the kernels.
#include "clients/tests/api/helpers.hpp"
#include "clients/tests/support/convolution.hpp"
#include "clients/tests/support/graph.hpp"

#ifdef STOCKADE_PLATFORM_NVIDIA
#include "clients/tests/support/lto_ir.hpp"
#endif

namespace stockade::clients {
namespace {

using InlinedCallbacks = DeviceTest;

// The load doubles, and the store divides by the number that its data points to, or else by 2.
std::string scaling_source(const Problem& problem) {
  const auto type = [&](const Side& side) {
    return std::string(problem.precision == f64 ? "double" : "float") + (side.real() ? "" : "2");
  };
  return "using In = " + type(input_side(problem)) +
         ";\nusing Out = " + type(output_side(problem)) + R"(;
template <class T> __device__ T times(T v, float f) { return {v.x * f, v.y * f}; }
__device__ float times(float v, float f) { return v * f; }
__device__ double times(double v, float f) { return v * f; }
__device__ In twice(void* buffer, unsigned long long index, void*, void*) {
  return times(static_cast<In*>(buffer)[index], 2);
}
__device__ void part(void* buffer, unsigned long long index, Out value, void* data, void*) {
  static_cast<Out*>(buffer)[index] = times(value, data ? 1 / *static_cast<float*>(data) : 0.5f);
})";
}

Describe with_source(const std::string& source, const char* load = "twice",
                     const char* store = "part") {
  return [=](rocfft_plan_description description) {
    ok(stockade_plan_description_set_load_source(description, load, source.c_str()));
    ok(stockade_plan_description_set_store_source(description, store, source.c_str()));
  };
}

// A plan with a callback on the real side alone. The problem takes on its factor.
Plan scale_reals(Problem& problem) {
  const std::string source = scaling_source(problem);
  const bool loads = problem.type == r2c;
  Plan plan(problem, [&](rocfft_plan_description description) {
    ok(loads ? stockade_plan_description_set_load_source(description, "twice", source.c_str())
             : stockade_plan_description_set_store_source(description, "part", source.c_str()));
  });
  problem.scale = loads ? 2 : 0.5;
  return plan;
}

bool last_failure_has(const std::string& text) {
  return std::string(stockade_last_failure()).find(text) != std::string::npos;
}

TEST_F(InlinedCallbacks, RunAtBothEndsWithTheirData) {
  const DeviceMemory divisor(std::vector{8.0F});
  void* data = divisor.data();
  const Info info;
  ok(rocfft_execution_info_set_store_callback_data(info, &data, 1));
  for (Problem problem : {Problem{{64}, 37, c2c, f32, in_place}, Problem{{30, 16}, 3, r2c, f64},
                          Problem{{1 << 16}, 1, c2r}}) {
    const ScopedVariable checked("STOCKADE_HOST_CHECK", problem.type == c2c ? "1" : "0");
    const Plan plan(problem, with_source(scaling_source(problem)));
    EXPECT_TRUE(computes(plan.handle(), problem));
    problem.scale = 0.25;
    EXPECT_TRUE(computes(plan.handle(), problem, info));
  }
}

// Such planes are planned as pairs of reals, which a callback must still get one by one.
TEST_F(InlinedCallbacks, GetTheRealsOfALargePlane) {
  const ScopedVariable checked("STOCKADE_HOST_CHECK", "1");
  const ScopedVariable limits("STOCKADE_LIMITS", "h100");
  for (const auto type : {r2c, c2r}) {
    Problem problem{{512, 256}, 2, type};
    problem.input.offsets[0] = problem.output.offsets[0] = 3;
    const Plan plan = scale_reals(problem);
    EXPECT_TRUE(computes(plan.handle(), problem));
  }
}

// The compiler may join the accesses for a pair of reals, which a GPU allows only if it is aligned.
TEST_F(InlinedCallbacks, GetPairsOfRealsAtAnyAlignment) {
  const ScopedVariable checked("STOCKADE_HOST_CHECK", "1");
  for (const auto type : {r2c, c2r}) {
    for (const size_t offset : {0, 1}) {
      Problem problem{{128}, 5, type};
      (type == r2c ? problem.input : problem.output).offsets[0] = offset;
      const Plan plan = scale_reals(problem);
      for (const bool misaligned : {false, true})
        EXPECT_TRUE(transforms_correctly(problem, plan, {.misaligned = misaligned}));
    }
  }
}

TEST_F(InlinedCallbacks, OtherCodeOfTheSameNameIsAnotherKernel) {
  Problem problem{{8}, 3};
  std::string source = scaling_source(problem);
  const Plan first(problem, with_source(source));
  const Plan second(problem, with_source(source.replace(source.find("0.5f"), 4, "1.5f")));
  EXPECT_TRUE(computes(first.handle(), problem));
  problem.scale = 3;
  EXPECT_TRUE(computes(second.handle(), problem));
}

TEST_F(InlinedCallbacks, SurroundAConvolutionInAGraph) {
  const auto problem =
      packed(ConvolutionProblem{{{stockade_axis_complex, 20, 0, 0, 7}}, stockade_mode_full});
  std::optional<Plan> plan = plan_of(problem, with_source(scaling_source({{20}})));
  const Expect expect = set_random_filter(problem, *plan);
  const Stream stream;
  const Info info;
  ok(rocfft_execution_info_set_stream(info, stream));
  const auto replay_without_plan = [&](const Memory& memory) {
    const Graph graph(stream, [&] { ok(execute(plan.value().handle(), memory.pointers, info)); });
    plan.reset();
    graph.replay();
  };
  EXPECT_TRUE(executes_correctly(problem.arrays(), 0, replay_without_plan, nullptr, expect));
}

TEST_F(InlinedCallbacks, BadCodeGetsTheCompilersMessage) {
  const Problem problem{{8}, 3};
  EXPECT_THROW(Plan(problem, with_source(scaling_source(problem) + "\nint i = nowhere_declared;")),
               std::runtime_error);
  EXPECT_TRUE(last_failure_has("nowhere_declared")) << stockade_last_failure();
  EXPECT_THROW(Plan(problem, with_source(scaling_source(problem), "misspelt")), std::runtime_error);
  EXPECT_TRUE(last_failure_has("misspelt")) << stockade_last_failure();
  const std::string junk(100, 'j');
  EXPECT_THROW(Plan(problem,
                    [&](rocfft_plan_description description) {
                      check(rocfft_plan_description_set_load_callback(description, "twice",
                                                                      junk.data(), junk.size(), 0),
                            "setting");
                    }),
               std::runtime_error);
}

TEST_F(InlinedCallbacks, NameMustBeAnIdentifier) {
  const Description description;
  for (const char* name : {"", "2x", "f(); g", "a::b", "f\n#define x"}) {
    EXPECT_EQ(stockade_plan_description_set_load_source(description, name, "int i;"),
              rocfft_status_invalid_arg_value);
    EXPECT_TRUE(last_failure_has("identifier"));
  }
  const Handle handle;
  EXPECT_EQ(hipfftXtSetJITCallback(handle, "f", nullptr, 4, HIPFFT_CB_LD_COMPLEX, nullptr),
            HIPFFT_INVALID_VALUE);
  make_plan(handle, {{8}, 3});
  EXPECT_EQ(hipfftXtSetJITCallback(handle, "f", "code", 4, HIPFFT_CB_LD_COMPLEX, nullptr),
            HIPFFT_INVALID_PLAN);
}

#ifdef STOCKADE_PLATFORM_NVIDIA
TEST_F(InlinedCallbacks, AreLinkedFromLtoIrThroughHipfft) {
  for (Problem problem : {Problem{{256}, 37}, Problem{{1 << 15}, 40}, Problem{{96, 80}, 3, r2c}}) {
    const std::string code = lto_ir(scaling_source(problem));
    const DeviceMemory divisor(std::vector{8.0F});
    void* data = divisor.data();
    const Handle handle;
    ok(hipfftXtSetJITCallback(handle, "twice", code.data(), code.size(),
                              problem.type == r2c ? HIPFFT_CB_LD_REAL : HIPFFT_CB_LD_COMPLEX,
                              nullptr));
    ok(hipfftXtSetJITCallback(handle, "part", code.data(), code.size(), HIPFFT_CB_ST_COMPLEX,
                              &data));
    make_plan(handle, problem);
    problem.scale = 0.25;
    EXPECT_TRUE(computes(handle, problem));
  }
}
#endif

}  // namespace
}  // namespace stockade::clients
