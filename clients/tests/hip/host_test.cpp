// What only the CPU's runtime promises: accounting, fault injection and tolerance of misuse.
#include <cstdlib>
#include <random>
#include <thread>
#include <vector>

#include "clients/tests/hip/stream_test.hpp"
#include "platform/host/runtime.hpp"

namespace stockade::clients {
namespace {

using HostRuntime = StreamTest;
using host::FallibleCall;

TEST_F(HostRuntime, FailsTheChosenAllocationOnce) {
  const int64_t before = host::count(FallibleCall::allocate);
  host::fail_nth(FallibleCall::allocate, 1);
  for (const hipError_t expected : {hipSuccess, hipErrorOutOfMemory, hipSuccess}) {
    void* memory = nullptr;
    EXPECT_EQ(hipMalloc(&memory, 8), expected);
    EXPECT_HIP(hipFree(memory));
  }
  EXPECT_EQ(host::count(FallibleCall::allocate), before + 3);

  host::fail_nth(FallibleCall::launch, 0);
  EXPECT_FALSE(host::should_fail(FallibleCall::compile));
  host::fail_nth(FallibleCall::launch, -1);
  EXPECT_FALSE(host::should_fail(FallibleCall::launch));
}

TEST_F(HostRuntime, AllocationsTogetherCannotExceedTheMachine) {
  hipDeviceProp_t device;
  EXPECT_HIP(hipGetDeviceProperties(&device, 0));
  const DeviceMemory held(4096);
  void* memory = nullptr;
  EXPECT_EQ(hipMalloc(&memory, device.totalGlobalMem - 1), hipErrorOutOfMemory);
  EXPECT_EQ(hipMalloc(&memory, SIZE_MAX), hipErrorOutOfMemory);
  size_t pitch = 0;
  EXPECT_EQ(hipMallocPitch(&memory, &pitch, SIZE_MAX, 1), hipErrorOutOfMemory);
  EXPECT_EQ(hipMallocPitch(&memory, &pitch, size_t{1} << 32, size_t{1} << 32), hipErrorOutOfMemory);
  EXPECT_EQ(memory, nullptr);
}

TEST_F(HostRuntime, RefusesStaleHandles) {
  void* memory = nullptr;
  hipStream_t stale = nullptr;
  EXPECT_HIP(hipMalloc(&memory, 8));
  EXPECT_HIP(hipFree(memory));
  EXPECT_EQ(hipFree(memory), hipErrorInvalidValue);
  EXPECT_HIP(hipStreamCreate(&stale));
  EXPECT_HIP(hipStreamBeginCapture(stale, hipStreamCaptureModeGlobal));
  EXPECT_HIP(hipStreamDestroy(stale));
  EXPECT_HIP(hipDeviceSynchronize());  // the capture ended with its stream
  EXPECT_EQ(host::enqueue(stale, [] { return hipSuccess; }), hipErrorInvalidHandle);
  EXPECT_EQ(hipGraphLaunch(nullptr, stream), hipErrorInvalidHandle);
  EXPECT_STREQ(hipGetErrorName(hipGetLastError()), "hipErrorInvalidHandle");
}

TEST_F(HostRuntime, CountsWorkOnTheNullStream) {
  const int64_t before = host::null_stream_work();
  char byte = 0;
  EXPECT_HIP(hipMemsetAsync(&byte, 1, 1, stream));
  EXPECT_HIP(hipMemsetAsync(&byte, 2, 1, hipStreamPerThread));
  EXPECT_EQ(host::null_stream_work(), before);
  EXPECT_HIP(hipMemset(&byte, 3, 1));
  EXPECT_EQ(host::null_stream_work(), before + 1);
}

TEST_F(HostRuntime, AGraphHoldsItsMemoryAndReportsFailedWork) {
  const size_t before = host::live_bytes();
  hipGraphExec_t graph = capture([&] {
    void* memory = nullptr;
    EXPECT_HIP(hipMallocAsync(&memory, 100, stream));
    EXPECT_HIP(hipFreeAsync(memory, stream));
    EXPECT_HIP(host::enqueue(stream, [] { return hipErrorLaunchFailure; }));
  });
  EXPECT_EQ(hipGraphLaunch(graph, stream), hipErrorLaunchFailure);
  EXPECT_EQ(host::live_bytes(), before + 100);
  EXPECT_HIP(hipGraphExecDestroy(graph));
  EXPECT_EQ(host::live_bytes(), before);
}

// Captures random allocations and sums on this thread's own stream, then replays them.
void capture_and_replay(unsigned seed) {
  std::mt19937 random(seed);
  size_t sum = 0;
  size_t expected = 0;
  EXPECT_HIP(hipStreamBeginCapture(hipStreamPerThread, hipStreamCaptureModeThreadLocal));
  for (int i = 0; i < 100; ++i) {
    const size_t bytes = random() % 1000;
    void* memory = nullptr;
    expected += bytes;
    EXPECT_HIP(hipMallocAsync(&memory, bytes, hipStreamPerThread));
    EXPECT_HIP(hipMemsetAsync(memory, 1, bytes, hipStreamPerThread));
    EXPECT_HIP(host::enqueue(hipStreamPerThread, [=, &sum] {
      for (size_t j = 0; j < bytes; ++j) sum += static_cast<unsigned char*>(memory)[j];
      return hipSuccess;
    }));
    EXPECT_HIP(hipFreeAsync(memory, hipStreamPerThread));
  }
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  EXPECT_HIP(hipStreamEndCapture(hipStreamPerThread, &graph));
  EXPECT_HIP(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  EXPECT_EQ(sum, 0);
  EXPECT_HIP(hipGraphLaunch(executable, hipStreamPerThread));
  EXPECT_EQ(sum, expected);
  EXPECT_HIP(hipGraphExecDestroy(executable));
  EXPECT_HIP(hipGraphDestroy(graph));
}

TEST_F(HostRuntime, ThreadsCaptureTheirOwnStreams) {
  const size_t before = host::live_allocations();
  std::vector<std::jthread> threads(16);
  for (unsigned i = 0; i < threads.size(); ++i) threads[i] = std::jthread(capture_and_replay, i);
  threads.clear();
  EXPECT_EQ(host::live_allocations(), before);
}

// Built before the runtime's tables, and so destroyed after they would have been.
struct UsesRuntimeAtExit {
  void* memory = nullptr;
  ~UsesRuntimeAtExit() {
    if (memory != nullptr)
      std::_Exit(hipMemset(memory, 0, 8) == hipSuccess && hipFree(memory) == hipSuccess ? 0 : 1);
  }
} at_exit;

TEST(HostRuntimeDeathTest, WorksDuringStaticDestruction) {
  EXPECT_EXIT(
      {
        static_cast<void>(hipMalloc(&at_exit.memory, 8));
        std::exit(2);
      },
      testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace stockade::clients
