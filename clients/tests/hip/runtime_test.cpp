// What programs rely on in any HIP runtime. The CPU's must pass the same tests as a GPU's.
#include <hip/hip_complex.h>

#include <type_traits>
#include <vector>

#include "clients/tests/hip/stream_test.hpp"

namespace stockade::clients {
namespace {

using HipRuntime = StreamTest;
using Bytes = std::vector<unsigned char>;

Bytes bytes_of(const DeviceMemory& memory) { return memory.download<unsigned char>(); }

hipPointerAttribute_t attributes_of(const void* pointer) {
  hipPointerAttribute_t attributes{};
  EXPECT_HIP(hipPointerGetAttributes(&attributes, pointer));
  return attributes;
}

// CUDA overloads their twins, but programs pass these as template arguments.
static_assert(std::is_same_v<decltype(&hipEventCreate), hipError_t (*)(hipEvent_t*)>);
static_assert(std::is_pointer_v<decltype(&hipGraphInstantiate)>);
static_assert(std::is_pointer_v<decltype(&hipHostGetDevicePointer)>);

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
  int integrated = -1;
  EXPECT_HIP(hipDeviceGetAttribute(&integrated, hipDeviceAttributeIntegrated, 0));
  EXPECT_EQ(properties.integrated, integrated);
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

TEST_F(HipRuntime, CopiesInTheDirectionThatTheNameGives) {
  const DeviceMemory memory(Bytes(4, 0));
  std::byte* data = memory.data();
  const Bytes values{1, 2};
  Bytes copied(4, 0);
  EXPECT_HIP(hipMemcpyHtoD(data, values.data(), 1));
  EXPECT_HIP(hipMemcpyDtoD(data + 1, data, 1));
  EXPECT_HIP(hipMemcpyDtoH(copied.data(), data, 2));
  EXPECT_HIP(hipMemcpyHtoDAsync(data + 2, &values[1], 1, stream));
  EXPECT_HIP(hipMemcpyDtoDAsync(data + 3, data + 2, 1, stream));
  EXPECT_HIP(hipMemcpyDtoHAsync(&copied[2], data + 2, 2, stream));
  EXPECT_HIP(hipStreamSynchronize(stream));
  EXPECT_EQ(copied, (Bytes{1, 1, 2, 2}));
}

TEST_F(HipRuntime, PadsRowsToAnAlignedPitch) {
  char* rows = nullptr;
  size_t pitch = 0;
  EXPECT_HIP(hipMallocPitch(&rows, &pitch, 300, 3));
  EXPECT_GE(pitch, 300);
  EXPECT_EQ(pitch % 256, 0);
  EXPECT_EQ(attributes_of(rows + 2 * pitch + 299).type, hipMemoryTypeDevice);
  EXPECT_HIP(hipFree(rows));
}

TEST_F(HipRuntime, TellsTheKindsOfMemoryApart) {
  const DeviceMemory memory(8);
  char* managed = nullptr;
  char* pinned = nullptr;
  EXPECT_HIP(hipMallocManaged(&managed, 8));
  EXPECT_HIP(hipHostMalloc(&pinned, 8));
  const hipPointerAttribute_t inside = attributes_of(memory.data() + 7);
  EXPECT_EQ(inside.type, hipMemoryTypeDevice);
  EXPECT_EQ(inside.device, 0);
  EXPECT_EQ(inside.devicePointer, memory.data() + 7);
  EXPECT_FALSE(inside.isManaged);
  EXPECT_EQ(attributes_of(managed).type, hipMemoryTypeManaged);
  EXPECT_TRUE(attributes_of(managed).isManaged);
  EXPECT_EQ(attributes_of(pinned).type, hipMemoryTypeHost);
  EXPECT_EQ(attributes_of(pinned).hostPointer, pinned);
  EXPECT_EQ(attributes_of(&inside).type, hipMemoryTypeUnregistered);
  EXPECT_EQ(hipPointerGetAttributes(nullptr, pinned), hipErrorInvalidValue);
  EXPECT_HIP(hipFree(managed));
  EXPECT_HIP(hipHostFree(pinned));
}

TEST_F(HipRuntime, RegistersHostMemoryOnce) {
  Bytes values(1 << 16);
  void* on_device = nullptr;
  EXPECT_HIP(hipHostRegister(values.data(), values.size(), hipHostRegisterMapped));
  EXPECT_EQ(hipHostRegister(&values[8192], 8192, hipHostRegisterDefault),
            hipErrorHostMemoryAlreadyRegistered);
  EXPECT_EQ(attributes_of(&values.back()).type, hipMemoryTypeHost);
  EXPECT_HIP(hipHostGetDevicePointer(&on_device, values.data(), 0));
  EXPECT_HIP(hipMemsetAsync(on_device, 7, 1, stream));
  EXPECT_HIP(hipStreamSynchronize(stream));
  EXPECT_EQ(values[0], 7);
  EXPECT_HIP(hipHostUnregister(values.data()));
  EXPECT_EQ(attributes_of(values.data()).type, hipMemoryTypeUnregistered);
  EXPECT_EQ(hipHostUnregister(values.data()), hipErrorHostMemoryNotRegistered);
}

using HipReset = DeviceTest;

TEST_F(HipReset, ReleasesMemory) {
  void* memory = nullptr;
  Bytes registered(1 << 16);
  EXPECT_HIP(hipMalloc(&memory, 8));
  EXPECT_HIP(hipHostRegister(registered.data(), registered.size(), hipHostRegisterDefault));
  EXPECT_HIP(hipDeviceReset());
  EXPECT_EQ(attributes_of(memory).type, hipMemoryTypeUnregistered);
  EXPECT_EQ(attributes_of(registered.data()).type, hipMemoryTypeUnregistered);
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
