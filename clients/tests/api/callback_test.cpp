// Load and store callbacks, through both APIs.
#include <algorithm>
#include <deque>

#include "clients/common/bricks.hpp"
#include "clients/tests/api/callbacks.hpp"
#include "clients/tests/api/helpers.hpp"
#include "clients/tests/support/convolution.hpp"
#include "clients/tests/support/guarded.hpp"

namespace stockade::clients {
namespace {

using Callbacks = DeviceTest;

// One side of one execution, whose elements only a detour callback can reach.
class Watch {
 public:
  Watch(const Side& side, std::byte* elements, const std::byte* buffer)
      : side_(side),
        count_(side.span_bytes(0) / side.element_bytes()),
        visits_(std::vector<unsigned>(count_ + 1)),
        detour_(std::vector{Detour{elements, buffer, count_, visits_.data<unsigned>()}}) {}

  [[nodiscard]] CallbackPair functions() const {
    return detour_callbacks(side_.precision, side_.real());
  }
  [[nodiscard]] void* data() const { return detour_.data(); }

  [[nodiscard]] bool visited_each_element_once() const {
    std::vector<unsigned> expected(count_ + 1);
    for (size_t i = 0; i < side_.grid.count(); ++i)
      ++expected[side_.offsets[0] + side_.grid.position(i)];
    return visits_.download<unsigned>() == expected;
  }

 private:
  Side side_;
  size_t count_;
  DeviceMemory visits_;
  DeviceMemory detour_;
};

// Null functions for a side without a callback.
using Run = std::function<void(const Pointers&, CallbackPair functions, CallbackPair data)>;

enum class Sides { load, store, both };

// A side with a callback gets a poisoned decoy as its buffer, which must be neither read nor
// written.
testing::AssertionResult runs_through_callbacks(const Problem& problem, Sides sides,
                                                const Run& run) {
  const bool loads = sides != Sides::store;
  const bool stores = sides != Sides::load;
  const bool uses_decoy = problem.placement == out_of_place || sides == Sides::both;
  const Side input = input_side(problem);
  const Side output = output_side(problem);
  const size_t span = std::max(input.span_bytes(0), output.span_bytes(0));
  return executes_correctly(problem, [&](const Pointers& real) {
    GuardedMemory decoy(2 * span, nan_poison);
    Pointers given = real;
    if (uses_decoy && loads) given.input[0] = decoy.device().data();
    if (uses_decoy && stores)
      given.output[0] = decoy.device().data() + (problem.placement == in_place ? 0 : span);
    const Watch load(input, real.input[0], given.input[0]);
    const Watch store(output, real.output[0], given.output[0]);
    run(given,
        {loads ? load.functions().load : nullptr, stores ? store.functions().store : nullptr},
        {load.data(), store.data()});
    decoy.download();
    EXPECT_FALSE(decoy.first_stray_write()) << problem;
    EXPECT_EQ(load.visited_each_element_once(), loads) << problem;
    EXPECT_EQ(store.visited_each_element_once(), stores) << problem;
  });
}

void run_rocfft(const Plan& plan, const Pointers& pointers, CallbackPair functions,
                CallbackPair data) {
  const Info info;
  ok(rocfft_execution_info_set_load_callback(info, &functions.load, &data.load, 0));
  ok(rocfft_execution_info_set_store_callback(info, &functions.store, &data.store, 0));
  ok(execute(plan.handle(), pointers, info));
}

testing::AssertionResult rocfft_runs(const Problem& problem, Sides sides = Sides::both) {
  const Plan plan(problem);
  return runs_through_callbacks(problem, sides, std::bind_front(run_rocfft, std::cref(plan)));
}

TEST_F(Callbacks, EachBrickHasItsOwnDataAndIndices) {
  const Problem problem{{8, 6}};
  const Side half = input_side({{8, 3}});
  const Field halves = grid_field(input_side(problem), {1, 2, 1, 1}, {0});
  const Plan plan = plan_with_fields(problem, {halves, halves});
  EXPECT_TRUE(executes_correctly(problem, [&](const Pointers& real) {
    GuardedMemory decoy(4 * half.span_bytes(0), nan_poison);
    std::deque<Watch> watches;
    std::vector<void*> buffers;
    std::vector<void*> functions;
    std::vector<void*> data;
    for (size_t i = 0; i < 4; ++i) {
      std::byte* const buffer = decoy.device().data() + i * half.span_bytes(0);
      const Watch& watch = watches.emplace_back(
          half, (i < 2 ? real.input : real.output)[0] + i % 2 * half.span_bytes(0), buffer);
      buffers.push_back(buffer);
      functions.push_back(i < 2 ? watch.functions().load : watch.functions().store);
      data.push_back(watch.data());
    }
    const Info info;
    ok(rocfft_execution_info_set_load_callback(info, functions.data(), data.data(), 0));
    ok(rocfft_execution_info_set_store_callback(info, &functions[2], &data[2], 0));
    ok(rocfft_execute(plan.handle(), buffers.data(), &buffers[2], info));
    decoy.download();
    EXPECT_FALSE(decoy.first_stray_write());
    EXPECT_TRUE(std::ranges::all_of(watches, &Watch::visited_each_element_once));
  }));
}

TEST_F(Callbacks, SeeEveryElementTypeOnce) {
  for (const auto precision : {f16, f32, f64}) {
    for (const auto type : {c2c, c2c_inverse, r2c, c2r}) {
      EXPECT_TRUE(rocfft_runs({{8}, 3, type, precision, out_of_place}));
      EXPECT_TRUE(rocfft_runs({{8}, 3, type, precision, in_place}));
    }
  }
}

TEST_F(Callbacks, MayBeSetAlone) {
  for (const Sides side : {Sides::load, Sides::store}) {
    EXPECT_TRUE(rocfft_runs({{8}, 3, r2c, f32, out_of_place}, side));
    EXPECT_TRUE(rocfft_runs({{8}, 3, r2c, f32, in_place}, side));
    EXPECT_TRUE(rocfft_runs({{4, 4}}, side));
  }
}

TEST_F(Callbacks, IndicesCountOffsetsAndStridesAndStoresAreScaled) {
  for (const auto type : {c2c, r2c, c2r}) {
    for (const auto placement : {out_of_place, in_place}) {
      EXPECT_TRUE(
          rocfft_runs({{8}, 3, type, f32, placement, {{2}, 17, {3}}, {{2}, 19, {5}}, 0.25}));
    }
  }
}

// Its ends would load some elements twice.
TEST_F(Callbacks, SeeEachElementOfACosineTransformOnce) {
  const Problem problem{
      .lengths = {40}, .batch = 3, .placement = in_place, .r2r = stockade_axis_dct1};
  for (const Sides sides : {Sides::load, Sides::store, Sides::both})
    EXPECT_TRUE(rocfft_runs(problem, sides));
}

class CallbacksInAlgorithms : public DeviceTest, public testing::WithParamInterface<Problem> {};

TEST_P(CallbacksInAlgorithms, TouchEachElementOnceAndNoBuffer) {
  EXPECT_TRUE(rocfft_runs(GetParam()));
}

INSTANTIATE_TEST_SUITE_P(, CallbacksInAlgorithms,
                         testing::Values(Problem{{long_length}}, Problem{{131}}, Problem{{20011}},
                                         Problem{{15}, 3, r2c}, Problem{{15}, 3, c2r},
                                         Problem{{1}, 3, r2c},
                                         Problem{{128, 128}, 1, c2c, f32, in_place},
                                         Problem{{6, 4}, 3, r2c, f64}, Problem{{6, 4}, 3, c2r, f64},
                                         Problem{{2UL * long_length}, 1, r2c},
                                         Problem{{2UL * long_length}, 1, c2r}),
                         testing::PrintToStringParamName());

using LongCallbacks = Callbacks;

// With no store callback, rows this long wait in the output, and two kernels share the loads.
TEST_F(LongCallbacks, LoadOnceOnTheWayThroughTheOutput) {
  EXPECT_TRUE(rocfft_runs({{3 << 20, 2}, 1, c2r, f64}, Sides::load));
}

TEST_F(Callbacks, HipfftSetsThemOnEveryVariantAndClearsThem) {
  using Types = std::pair<hipfftXtCallbackType, hipfftXtCallbackType>;
  const std::vector<std::pair<Problem, Types>> cases{
      {{{8}, 3, c2c_inverse, f32}, {HIPFFT_CB_LD_COMPLEX, HIPFFT_CB_ST_COMPLEX}},
      {{{8}, 3, r2c, f32}, {HIPFFT_CB_LD_REAL, HIPFFT_CB_ST_COMPLEX}},
      {{{8}, 3, c2r, f32}, {HIPFFT_CB_LD_COMPLEX, HIPFFT_CB_ST_REAL}},
      {{{8}, 3, r2c, f64}, {HIPFFT_CB_LD_REAL_DOUBLE, HIPFFT_CB_ST_COMPLEX_DOUBLE}},
      {{{8}, 3, c2r, f64}, {HIPFFT_CB_LD_COMPLEX_DOUBLE, HIPFFT_CB_ST_REAL_DOUBLE}}};
  for (const auto& entry : cases) {
    const Problem& problem = entry.first;
    const Types& types = entry.second;
    const Handle handle;
    make_plan(handle, problem);
    const auto run = [&](const Pointers& pointers, CallbackPair functions, CallbackPair data) {
      ok(hipfftXtSetCallback(handle, &functions.load, types.first, &data.load));
      ok(hipfftXtSetCallback(handle, &functions.store, types.second, &data.store));
      ok(execute(handle, problem, pointers));
    };
    EXPECT_TRUE(runs_through_callbacks(problem, Sides::both, run));
    EXPECT_TRUE(runs_through_callbacks(placed(problem, in_place), Sides::both, run));
    ok(hipfftXtClearCallback(handle, types.first));
    ok(hipfftXtSetCallback(handle, nullptr, types.second, nullptr));
    EXPECT_TRUE(computes(handle, problem));
  }
}

TEST_F(Callbacks, LoadMayReadNarrowerData) {
  const Problem problem{{2048}, 3, r2c};
  const std::vector<int16_t> ones(problem.batch * 2048, 1);
  // Aligned to its own elements and no more.
  const DeviceMemory narrow((ones.size() + 1) * sizeof(int16_t));
  ok(hipMemcpy(narrow.data<int16_t>() + 1, ones.data(), ones.size() * sizeof(int16_t),
               hipMemcpyHostToDevice));
  const std::vector<int16_t> before = narrow.download<int16_t>();

  const Handle handle;
  make_plan(handle, problem);
  void* load = widening_load();
  ok(hipfftXtSetCallback(handle, &load, HIPFFT_CB_LD_REAL, nullptr));
  const auto run = [&](const Pointers& pointers) {
    ok(execute(handle, problem, {{narrow.data() + sizeof(int16_t)}, pointers.output}));
  };
  EXPECT_TRUE(
      executes_correctly(problem, run, {.expected = reference(problem, Values(ones.size(), 1))}));
  EXPECT_TRUE(narrow.download<int16_t>() == before);
}

// The longer length wants the most threads in a block, which leaves each the fewest registers.
TEST_F(Callbacks, MayNeedMoreRegistersThanTheKernel) {
  const DeviceMemory ones(std::vector<float>(hungry_values, 1));
  for (const Problem& problem : {Problem{{1024}, 3}, Problem{{16384}, 3}}) {
    const Plan plan(problem);
    EXPECT_TRUE(executes_correctly(problem, [&](const Pointers& pointers) {
      run_rocfft(plan, pointers, hungry_callbacks(), {ones.data(), ones.data()});
    }));
  }
}

// They get a tree of their own, which must read the spectrum in the order of the plan's.
TEST_F(Callbacks, SurroundALongConvolution) {
  const ScopedVariable no_clusters("STOCKADE_LIMITS", "amd-wave64");
  const DeviceMemory ones(std::vector<float>(hungry_values, 1));
  const auto problem = packed(ConvolutionProblem{{{stockade_axis_complex, 20'480, 0, 0, 9}}});
  const Plan plan = plan_of(problem);
  const auto run = [&](const Memory& memory) {
    run_rocfft(plan, memory.pointers, hungry_callbacks(), {ones.data(), ones.data()});
  };
  EXPECT_TRUE(
      executes_correctly(problem.arrays(), 0, run, nullptr, set_random_filter(problem, plan)));
}

}  // namespace
}  // namespace stockade::clients
