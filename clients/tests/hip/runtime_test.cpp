// What programs rely on in any HIP runtime. The CPU's must pass the same tests as a GPU's.
#include <hip/hip_complex.h>

#include <vector>

#include "clients/tests/hip/stream_test.hpp"

namespace stockade::clients {
namespace {

using HipRuntime = StreamTest;
using Bytes = std::vector<unsigned char>;

Bytes bytes_of(const DeviceMemory& memory) { return memory.download<unsigned char>(); }

TEST(HipComplex, Arithmetic) {
  static_assert(alignof(hipComplex) == 8 && alignof(hipDoubleComplex) == 16);
  const hipDoubleComplex a = make_hipDoubleComplex(1, 2);
  const hipDoubleComplex b = make_hipDoubleComplex(3, -4);
  EXPECT_TRUE(hipCmul(a, b) == make_double2(11, 2));
  EXPECT_TRUE(hipCadd(a, hipConj(b)) == make_double2(4, 6));
  EXPECT_LT(hipCabs(hipCsub(hipCdiv(hipCmul(a, b), b), a)), 1e-15);
  EXPECT_EQ(hipCabsf(hipComplexDoubleToFloat(b)), 5);
  EXPECT_TRUE(a * b * 2 - a == make_double2(5, -18));  // element by element
}

TEST_F(HipRuntime, DescribesTheDevice) {
  hipDeviceProp_t properties;
  int processors = 0;
  size_t free_bytes = 0;
  size_t total_bytes = 0;
  EXPECT_HIP(hipGetDeviceProperties(&properties, 0));
  EXPECT_HIP(hipDeviceGetAttribute(&processors, hipDeviceAttributeMultiprocessorCount, 0));
  EXPECT_HIP(hipMemGetInfo(&free_bytes, &total_bytes));
  EXPECT_EQ(properties.multiProcessorCount, processors);
  EXPECT_GT(processors, 0);
  EXPECT_GT(free_bytes, 0);
  EXPECT_LE(free_bytes, total_bytes);
  EXPECT_EQ(hipSetDevice(1000), hipErrorInvalidDevice);
}

TEST_F(HipRuntime, KeepsTheLastErrorUntilItIsRead) {
  float* memory = nullptr;
  EXPECT_EQ(hipMalloc(&memory, size_t{1} << 50), hipErrorOutOfMemory);
  EXPECT_HIP(hipStreamSynchronize(stream));
  EXPECT_EQ(hipPeekAtLastError(), hipErrorOutOfMemory);
  EXPECT_EQ(hipGetLastError(), hipErrorOutOfMemory);
  EXPECT_HIP(hipGetLastError());
}

TEST_F(HipRuntime, CopiesRowsAndLeavesTheGaps) {
  const DeviceMemory memory(Bytes(6, 9));
  const Bytes rows{1, 2, 3, 4};
  EXPECT_HIP(hipMemcpy2D(memory.data(), 3, rows.data(), 2, 2, 2, hipMemcpyHostToDevice));
  EXPECT_EQ(bytes_of(memory), (Bytes{1, 2, 9, 3, 4, 9}));
}

TEST_F(HipRuntime, TimesOnlyRecordedEvents) {
  hipEvent_t start = nullptr;
  hipEvent_t stop = nullptr;
  float milliseconds = -1;
  EXPECT_HIP(hipEventCreate(&start));
  EXPECT_HIP(hipEventCreate(&stop));
  EXPECT_HIP(hipEventRecord(start, stream));
  EXPECT_EQ(hipEventElapsedTime(&milliseconds, start, stop), hipErrorInvalidHandle);
  EXPECT_HIP(hipEventRecord(stop, stream));
  EXPECT_HIP(hipEventSynchronize(stop));
  EXPECT_HIP(hipEventElapsedTime(&milliseconds, start, stop));
  EXPECT_GE(milliseconds, 0);
  for (hipEvent_t event : {start, stop}) EXPECT_HIP(hipEventDestroy(event));
}

TEST_F(HipRuntime, RunsCapturedWorkOnlyWhenReplayed) {
  const DeviceMemory source(Bytes{1, 2});
  const DeviceMemory target(Bytes{0, 0, 0});
  hipGraphExec_t graph = capture([&] {
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    EXPECT_HIP(hipStreamIsCapturing(stream, &status));
    EXPECT_EQ(status, hipStreamCaptureStatusActive);
    void* scratch = nullptr;
    EXPECT_HIP(hipMallocAsync(&scratch, 3, stream));
    EXPECT_HIP(hipMemsetAsync(scratch, 7, 3, stream));
    EXPECT_HIP(hipMemcpyAsync(scratch, source.data(), 2, hipMemcpyDeviceToDevice, stream));
    EXPECT_HIP(hipMemcpyAsync(target.data(), scratch, 3, hipMemcpyDeviceToDevice, stream));
    EXPECT_HIP(hipFreeAsync(scratch, stream));
  });
  EXPECT_EQ(bytes_of(target), (Bytes{0, 0, 0}));
  replay(graph);
  EXPECT_EQ(bytes_of(target), (Bytes{1, 2, 7}));
  source.fill(std::byte{5});
  replay(graph);
  EXPECT_EQ(bytes_of(target), (Bytes{5, 5, 7}));
  EXPECT_HIP(hipGraphExecDestroy(graph));
}

TEST_F(HipRuntime, AnEventBringsAnotherStreamIntoTheCapture) {
  const DeviceMemory memory(Bytes{0});
  hipEvent_t event = nullptr;
  EXPECT_HIP(hipEventCreateWithFlags(&event, hipEventDisableTiming));
  hipGraphExec_t graph = capture([&] {
    EXPECT_HIP(hipEventRecord(event, stream));
    EXPECT_HIP(hipStreamWaitEvent(hipStreamPerThread, event, 0));
    EXPECT_HIP(hipMemsetAsync(memory.data(), 1, 1, hipStreamPerThread));
    EXPECT_HIP(hipEventRecord(event, hipStreamPerThread));
    EXPECT_HIP(hipStreamWaitEvent(stream, event, 0));
  });
  EXPECT_EQ(bytes_of(memory), Bytes{0});
  replay(graph);
  EXPECT_EQ(bytes_of(memory), Bytes{1});
  EXPECT_HIP(hipGraphExecDestroy(graph));
  EXPECT_HIP(hipEventDestroy(event));
}

TEST_F(HipRuntime, AllocatingSpoilsACapture) {
  void* memory = nullptr;
  hipGraph_t graph = nullptr;
  EXPECT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  EXPECT_EQ(hipMalloc(&memory, 8), hipErrorStreamCaptureUnsupported);
  EXPECT_EQ(hipStreamEndCapture(stream, &graph), hipErrorStreamCaptureInvalidated);
  EXPECT_HIP(hipStreamSynchronize(stream));
}

TEST_F(HipRuntime, ARelaxedThreadMayAllocateDuringCapture) {
  void* memory = nullptr;
  EXPECT_HIP(hipGraphExecDestroy(capture([&] {
    hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
    EXPECT_HIP(hipThreadExchangeStreamCaptureMode(&mode));
    EXPECT_EQ(mode, hipStreamCaptureModeGlobal);
    EXPECT_HIP(hipMalloc(&memory, 8));
    EXPECT_HIP(hipThreadExchangeStreamCaptureMode(&mode));
  })));
  EXPECT_HIP(hipFree(memory));
}

TEST_F(HipRuntime, TheNullStreamSpoilsTheCaptureOfABlockingStream) {
  const DeviceMemory memory(1);
  hipStream_t blocking = nullptr;
  hipGraph_t graph = nullptr;
  EXPECT_HIP(hipStreamCreate(&blocking));
  EXPECT_HIP(hipStreamBeginCapture(blocking, hipStreamCaptureModeRelaxed));
  EXPECT_EQ(hipMemsetAsync(memory.data(), 0, 1, nullptr), hipErrorStreamCaptureImplicit);
  EXPECT_EQ(hipStreamEndCapture(blocking, &graph), hipErrorStreamCaptureInvalidated);
  EXPECT_HIP(hipStreamDestroy(blocking));
}

}  // namespace
}  // namespace stockade::clients
