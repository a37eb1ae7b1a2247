// Streams, graphs, threads and devices.
#include <future>

#include "clients/tests/api/helpers.hpp"
#include "clients/tests/support/graph.hpp"

namespace stockade::clients {
namespace {

using Graphs = DeviceTest;
using Threads = DeviceTest;
using LongThreads = DeviceTest;
using Devices = DeviceTest;

// Captures `enqueue` once. Only if all its work is in the graph does each replay, on fresh input,
// give the right result.
void expect_right_replays(const Problem& problem, hipStream_t stream, const Execute& enqueue) {
  const size_t bytes = buffer_sizes(problem)[0];
  const DeviceMemory data(bytes);
  const Graph graph(stream, [&] { enqueue({{data.data()}, {data.data()}}); });
  EXPECT_TRUE(executes_correctly(problem, [&](const Pointers& pointers) {
    ok(hipMemcpyAsync(data.data(), pointers.input[0], bytes, hipMemcpyDeviceToDevice, stream));
    graph.replay();
    ok(hipMemcpyAsync(pointers.input[0], data.data(), bytes, hipMemcpyDeviceToDevice, stream));
  }));
}

std::vector<Problem> captured_problems() {
  return {{.lengths = {131}, .placement = in_place},
          {.lengths = {long_length}, .placement = in_place}};
}

TEST_F(Graphs, ReplayARocfftPlanThatFindsItsOwnWorkMemory) {
  const Stream stream;
  const Info info;
  ok(rocfft_execution_info_set_stream(info, stream));
  for (const Problem& problem : captured_problems()) {
    const Plan plan(problem);
    expect_right_replays(problem, stream, [&](const Pointers& pointers) {
      ok(execute(plan.handle(), pointers, info));
    });
  }
}

TEST_F(Graphs, CaptureTheStreamThatWasSetBeforePlanning) {
  const Stream stream;
  for (const Problem& problem : captured_problems()) {
    const Handle handle;
    ok(hipfftSetStream(handle, stream));
    make_plan(handle, problem);
    expect_right_replays(problem, stream,
                         [&](const Pointers& pointers) { ok(execute(handle, problem, pointers)); });
  }
}

TEST_F(Graphs, SurvivePlanningAndDestroyingDuringCapture) {
  const Stream stream;
  for (const Problem& problem : captured_problems()) {
    const Handle handle;
    ok(hipfftSetStream(handle, stream));
    expect_right_replays(problem, stream, [&](const Pointers& pointers) {
      make_plan(Handle(), problem);
      make_plan(handle, problem);
      ok(execute(handle, problem, pointers));
    });
  }
}

void in_threads(int count, const std::function<void(int)>& body) {
  std::vector<std::future<void>> threads;
  threads.reserve(count);
  for (int i = 0; i < count; ++i) threads.push_back(std::async(std::launch::async, body, i));
  for (std::future<void>& thread : threads) thread.get();
}

// Each run writes to a new stream-ordered allocation. The check makes two rounds of `runs`.
void plan_and_run_on_own_stream(int rows, int columns, int runs) {
  std::array n{rows, columns};
  const Problem problem{{static_cast<size_t>(columns), static_cast<size_t>(rows)}};
  const size_t bytes = buffer_sizes(problem)[1];
  const Handle handle;
  ok(hipfftMakePlanMany(handle, 2, n.data(), n.data(), 1, 1, n.data(), 1, 1, HIPFFT_C2C, 1,
                        nullptr));
  ok(hipfftSetStream(handle, hipStreamPerThread));
  EXPECT_TRUE(executes_correctly(problem, [&](const Pointers& pointers) {
    for (int run = 0; run < runs; ++run) {
      void* output = nullptr;
      ok(hipMallocAsync(&output, bytes, hipStreamPerThread));
      ok(execute(handle, problem, {pointers.input, {static_cast<std::byte*>(output)}}));
      ok(hipMemcpyAsync(pointers.output[0], output, bytes, hipMemcpyDeviceToDevice,
                        hipStreamPerThread));
      ok(hipFreeAsync(output, hipStreamPerThread));
    }
    ok(hipStreamSynchronize(hipStreamPerThread));
  }));
}

TEST_F(Threads, SixtyFourPlanOneShape) {
  in_threads(64, [](int) { plan_and_run_on_own_stream(128, 128, 2); });
}

TEST_F(Threads, SixtyFourPlanEightLengths) {
  in_threads(64, [](int thread) { plan_and_run_on_own_stream(1, 2 + thread % 8, 50); });
}

TEST_F(LongThreads, SixtyFourPlanOneShape) {
  in_threads(64, [](int) { plan_and_run_on_own_stream(128, 128, 50); });
}

TEST_F(LongThreads, SixtyFourPlanALengthEach) {
  in_threads(64, [](int thread) { plan_and_run_on_own_stream(1, 100 + thread, 50); });
}

// Half the threads pass pointers that make the plan compile a second set of kernels.
TEST_F(Threads, ShareOnePlanThroughSeparateInfos) {
  const Problem problem{{6, 4}, 3, c2r, f64};
  const Plan plan(problem);
  in_threads(16, [&](int thread) {
    const Stream stream;
    const Info info;
    const DeviceMemory work(thread % 4 < 2 ? plan.work_bytes() : 0);
    ok(rocfft_execution_info_set_stream(info, stream));
    ok(rocfft_execution_info_set_work_buffer(info, work.data(), work.bytes()));
    const auto run = [&](const Pointers& pointers) {
      for (int i = 0; i < 20; ++i) ok(execute(plan.handle(), pointers, info));
    };
    EXPECT_TRUE(executes_correctly(
        problem, run, {.input = random_input(problem, thread), .misaligned = thread % 2 == 1}));
  });
}

TEST_F(Threads, ShareAHandleThatNeedsNoWorkArea) {
  const Handle handle;
  ASSERT_EQ(make_plan(handle, {{8}, 3}), 0U);
  in_threads(16, [&](int thread) {
    EXPECT_TRUE(computes(handle, {{8},
                                  3,
                                  thread % 2 == 0 ? c2c : c2c_inverse,
                                  f32,
                                  thread % 4 < 2 ? in_place : out_of_place}));
  });
}

// Each plan is run while the next device is current. In place, that run also makes the variant.
TEST_F(Devices, EachPlanRunsOnItsOwnAndRestoresTheCurrentOne) {
  int count = 0;
  ok(hipGetDeviceCount(&count));
  const Problem problem{.lengths = {32}, .placement = in_place};
  const std::vector<Handle> handles(count);
  for (int device = 0; device < count; ++device) {
    ok(hipSetDevice(device));
    make_plan(handles[device], problem);
  }
  for (int device = count - 1; device >= 0; --device) {
    ok(hipSetDevice(device));
    EXPECT_TRUE(executes_correctly(problem, [&](const Pointers& pointers) {
      int current = -1;
      ok(hipSetDevice((device + 1) % count));
      ok(execute(handles[device], problem, pointers));
      ok(hipGetDevice(&current));
      EXPECT_EQ(current, (device + 1) % count);
      ok(hipSetDevice(device));
    }));
  }
}

}  // namespace
}  // namespace stockade::clients
