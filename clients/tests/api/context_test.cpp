// What only CUDA has: several contexts on a device, green contexts, and resets.
#include <cuda.h>
#include <dlfcn.h>

#include <chrono>
#include <thread>

#include "clients/common/bricks.hpp"
#include "clients/tests/api/helpers.hpp"
#include "clients/tests/support/graph.hpp"

// The test must start on a machine with no driver.
#define DRIVER(name) reinterpret_cast<decltype(&(name))>(driver_function(#name))

namespace stockade::clients {
namespace {

using Contexts = DeviceTest;

void* driver_function(const char* name) { return dlsym(dlopen("libcuda.so.1", RTLD_NOW), name); }

// With tables of every kind, work memory and a cluster.
std::vector<Problem> problems() { return {{{1000}}, {{6 * 181}, 64}, {{100003}}, {{131072}, 200}}; }

// Current while it lives.
class SecondContext {
 public:
  SecondContext() {
    using Create = CUresult(CUcontext*, unsigned, CUdevice);
    ok(reinterpret_cast<Create*>(driver_function("cuCtxCreate_v2"))(&context_, 0, 0));
  }
  ~SecondContext() { EXPECT_EQ(DRIVER(cuCtxDestroy_v2)(context_), CUDA_SUCCESS); }
  SecondContext(const SecondContext&) = delete;
  SecondContext& operator=(const SecondContext&) = delete;

 private:
  CUcontext context_ = nullptr;
};

TEST_F(Contexts, PlansShareNoTablesAcrossThem) {
  ok(hipSetDevice(0));
  for (const Problem& problem : problems()) {
    const Handle early;
    const Handle late;
    {
      const SecondContext second;
      make_plan(early, problem);
      EXPECT_TRUE(computes(early, problem));
    }
    make_plan(late, problem);
    EXPECT_TRUE(computes(late, problem));
    EXPECT_TRUE(computes(early, problem));
    const SecondContext third;
    EXPECT_TRUE(computes(late, problem));
  }
}

TEST_F(Contexts, ResetBetweenPlansHarmsNeither) {
  for (const Problem& problem : problems()) {
    std::optional<Handle> before(std::in_place);
    make_plan(*before, problem);
    EXPECT_TRUE(computes(*before, problem));
    ok(cudaDeviceReset());
    const Handle after;
    make_plan(after, problem);
    EXPECT_TRUE(computes(after, problem));
    EXPECT_TRUE(computes(*before, problem));
    before.reset();
    EXPECT_TRUE(computes(after, problem));
  }
}

TEST_F(Contexts, PlanWithFieldsRefusesToRunAfterAReset) {
  const Problem problem{.lengths = {8, 8}};
  const Field halves = grid_field(input_side(problem), {1, 2, 1, 1}, {0, 0});
  const Plan plan = plan_with_fields(problem, {halves, halves});
  ok(cudaDeviceReset());
  const DeviceMemory memory(1024);
  std::byte* data = memory.data();
  EXPECT_THROW(execute_with_fields(plan, {data, data + 256}, {data + 512, data + 768}),
               std::runtime_error);
}

TEST_F(Contexts, GreenOneGetsClustersThatFit) {
  ok(hipSetDevice(0));
  const Problem problem{{131072}, 200};
  const Handle outside;
  make_plan(outside, problem);

  CUdevResource all{};
  CUdevResource few{};
  unsigned groups = 1;
  CUdevResourceDesc description = nullptr;
  CUgreenCtx green = nullptr;
  CUcontext context = nullptr;
  ok(DRIVER(cuDeviceGetDevResource)(0, &all, CU_DEV_RESOURCE_TYPE_SM));
  ok(DRIVER(cuDevSmResourceSplitByCount)(&few, &groups, &all, nullptr, 0, 8));
  ok(DRIVER(cuDevResourceGenerateDesc)(&description, &few, 1));
  ok(DRIVER(cuGreenCtxCreate)(&green, description, 0, CU_GREEN_CTX_DEFAULT_STREAM));
  ok(DRIVER(cuCtxFromGreenCtx)(&context, green));
  {
    ok(DRIVER(cuCtxPushCurrent_v2)(context));
    const Stream stream;
    const Handle inside;
    make_plan(inside, problem);
    EXPECT_TRUE(computes(inside, problem));
    ok(DRIVER(cuCtxPopCurrent_v2)(&context));

    ok(hipfftSetStream(outside, stream));
    EXPECT_TRUE(executes_correctly(problem, [&](const Pointers& pointers) {
      ok(execute(outside, problem, pointers));
      ok(hipStreamSynchronize(stream));
    }));
  }
  ok(DRIVER(cuGreenCtxDestroy)(green));
}

// Other processes change the device's free memory too, so the work memory must stand out.
using HugeContexts = DeviceTest;

TEST_F(HugeContexts, GraphFreesWhatItKept) {
  const Problem problem{.lengths = {1 << 27}, .placement = in_place};
  const DeviceMemory data(buffer_sizes(problem)[0]);
  const Stream stream;
  std::optional<Graph> graph;
  size_t work = 0;
  {
    const Handle handle;
    work = make_plan(handle, problem);
    ok(hipfftSetStream(handle, stream));
    graph.emplace(stream, [&] { ok(execute(handle, problem, {{data.data()}, {data.data()}})); });
  }
  ASSERT_GT(work, 0U);
  graph->replay();
  const size_t held = free_device_bytes();
  graph.reset();
  for (int i = 0; i < 1000 && free_device_bytes() < held + work; ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  EXPECT_GE(free_device_bytes(), held + work);
}

}  // namespace
}  // namespace stockade::clients
