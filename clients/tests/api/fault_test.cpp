// What only the host platform can show: each failure in a plan's life, and what each call costs.
#include <atomic>
#include <cstdlib>
#include <new>

#include "clients/tests/api/helpers.hpp"
#include "clients/tests/support/guarded.hpp"
#include "platform/host/runtime.hpp"

namespace {

// How many of heap allocations succeed before one fails; negative for all.
std::atomic<int64_t> heap_countdown = -1;

}  // namespace

void* operator new(size_t bytes) {
  void* memory = heap_countdown >= 0 && heap_countdown-- == 0 ? nullptr : std::malloc(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

// Callers of this form, such as std::stable_sort, get by without the memory.
void* operator new(size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(bytes);
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*bytes*/) noexcept { std::free(memory); }

namespace stockade::clients {
namespace {

using host::FallibleCall;

// Makes the n-th operation of some kind fail while `call` runs, and tells whether there was one.
using Injector = std::function<bool(int64_t n, const std::function<void()>& call)>;

Injector failing(FallibleCall operation) {
  return [operation](int64_t n, const std::function<void()>& call) {
    const int64_t before = host::count(operation);
    host::fail_nth(operation, n);
    call();
    host::fail_nth(operation, -1);
    return host::count(operation) - before > n;
  };
}

bool failing_heap(int64_t n, const std::function<void()>& call) {
  heap_countdown = n;
  call();
  return heap_countdown.exchange(-1) < 0;
}

// Fails each operation of `call` in turn, until it gets through. Returns the number of failures.
int fail_in_turn(const Injector& inject, hipfftResult expected,
                 const std::function<hipfftResult()>& call) {
  for (int n = 0;; ++n) {
    const size_t allocations = host::live_allocations();
    hipfftResult result = HIPFFT_SUCCESS;
    if (!inject(n, [&] { result = call(); })) {
      EXPECT_EQ(result, HIPFFT_SUCCESS);
      return n;
    }
    EXPECT_EQ(result, expected) << "failure " << n;
    EXPECT_EQ(hipGetLastError(), hipSuccess) << "failure " << n;
    EXPECT_EQ(host::live_allocations(), allocations) << "failure " << n;
  }
}

// Takes a handle from creation to an execution that finds its own work memory.
int fail_a_life_in_turn(const Problem& problem, const Injector& inject, hipfftResult planning,
                        hipfftResult execution) {
  const size_t allocations = host::live_allocations();
  hipfftHandle handle = nullptr;
  int failures = fail_in_turn(inject, planning, [&] { return hipfftCreate(&handle); });
  failures += fail_in_turn(inject, planning, [&] {
    return hipfftMakePlan1d(handle, static_cast<int>(problem.lengths[0]), hipfft_type(problem), 1,
                            nullptr);
  });
  ok(hipfftSetWorkArea(handle, nullptr));
  {
    const GuardedBuffers buffers(problem, random_input(problem));
    failures += fail_in_turn(inject, execution,
                             [&] { return execute(handle, problem, buffers.pointers()); });
  }
  EXPECT_TRUE(computes(handle, problem));
  ok(hipfftDestroy(handle));
  EXPECT_EQ(host::live_allocations(), allocations);
  return failures;
}

TEST(Faults, EachDeviceAllocation) {
  EXPECT_GE(fail_a_life_in_turn({{20011}}, failing(FallibleCall::allocate), HIPFFT_ALLOC_FAILED,
                                HIPFFT_ALLOC_FAILED),
            3);
}

TEST(Faults, EachLaunch) {
  EXPECT_GE(fail_a_life_in_turn({{20011}}, failing(FallibleCall::launch), HIPFFT_PARSE_ERROR,
                                HIPFFT_EXEC_FAILED),
            2);
}

TEST(Faults, EachHeapAllocation) {
  const Problem problem{{131}};
  ASSERT_TRUE(transforms_correctly(problem));
  EXPECT_GE(fail_a_life_in_turn(problem, failing_heap, HIPFFT_ALLOC_FAILED, HIPFFT_ALLOC_FAILED),
            10);
}

// A compiled kernel is kept, so each failure needs a length that nothing else has used.
TEST(Faults, EachCompilation) {
  const ScopedVariable no_cache("ROCFFT_RTC_CACHE_READ_DISABLE", "1");
  for (const size_t kernel : {0, 1}) {
    const Injector once = [kernel](int64_t attempt, const std::function<void()>& call) {
      if (attempt == 0) return failing(FallibleCall::compile)(kernel, call);
      call();
      return false;
    };
    const Problem two_passes{{kernel == 0 ? 49152U : 50000U}, 1, c2c, f64};
    EXPECT_EQ(fail_a_life_in_turn(two_passes, once, HIPFFT_PARSE_ERROR, HIPFFT_EXEC_FAILED), 1);
  }
}

TEST(Faults, PlannedHandleRunsEveryWayWithNoMoreDeviceMemory) {
  for (const char* kernels : {"generic", "specialized"}) {
    const ScopedVariable choice("STOCKADE_KERNELS", kernels);
    const Handle handle;
    make_plan(handle, {{100000}});
    const DeviceMemory data(sizeof(hipfftComplex) * 200000);
    data.fill(std::byte{0});
    auto* input = reinterpret_cast<hipfftComplex*>(data.data());
    EXPECT_FALSE(failing(FallibleCall::allocate)(0, [&] {
      for (hipfftComplex* output : {input, input + 100000}) {
        for (const int direction : {HIPFFT_BACKWARD, HIPFFT_FORWARD})
          ok(hipfftExecC2C(handle, input, output, direction));
      }
    }));
  }
}

TEST(Faults, HugePlanWithoutMemoryLeaksNothing) {
  const size_t allocations = host::live_allocations();
  const Handle handle;
  const auto plan = [&] {
    EXPECT_EQ(hipfftMakePlan1d(handle, 100000007, HIPFFT_R2C, 1, nullptr), HIPFFT_ALLOC_FAILED);
  };
  EXPECT_TRUE(failing(FallibleCall::allocate)(0, plan));
  EXPECT_EQ(host::live_allocations(), allocations);
}

TEST(Faults, RocfftReportsNoMemoryThroughErrno) {
  const size_t length = 1024;
  rocfft_plan plan = nullptr;
  failing(FallibleCall::allocate)(0, [&] {
    const rocfft_status status =
        rocfft_plan_create(&plan, in_place, c2c, f32, 1, &length, 3, nullptr);
    EXPECT_EQ(errno, ENOMEM);
    EXPECT_EQ(status, rocfft_status_failure);
  });
  EXPECT_EQ(plan, nullptr);
}

int64_t compilations_and_allocations() {
  return host::count(FallibleCall::compile) + host::count(FallibleCall::allocate);
}

TEST(Costs, SizeQueriesNeitherCompileNorAllocate) {
  const int64_t before = compilations_and_allocations();
  size_t bytes = 0;
  ok(hipfftEstimate1d(100000007, HIPFFT_R2C, 1, &bytes));
  EXPECT_GT(bytes, 0U);
  ok(hipfftGetSize3d(Handle(), 35, 77, 1009, HIPFFT_Z2D, &bytes));
  EXPECT_EQ(compilations_and_allocations(), before);
}

TEST(Costs, FurtherVariantsAndExecutionsNeitherCompileNorAllocate) {
  const DeviceMemory memory(2 * sizeof(hipfftComplex) * long_length);
  memory.fill(std::byte{0});
  auto* data = memory.data<hipfftComplex>();
  const Handle handle;
  make_plan(handle, {{long_length}});
  const int64_t before = compilations_and_allocations();
  ok(hipfftExecC2C(handle, data, data + long_length, HIPFFT_FORWARD));
  ok(hipfftExecC2C(handle, data, data + long_length, HIPFFT_BACKWARD));
  ok(hipfftExecC2C(handle, data, data, HIPFFT_BACKWARD));
  EXPECT_EQ(compilations_and_allocations(), before);
}

TEST(Costs, NothingGoesOnTheNullStream) {
  const Problem problem{{20011}};
  const GuardedBuffers buffers(problem, random_input(problem));
  const int64_t before = host::null_stream_work();
  {
    const Handle handle;
    ok(hipfftSetAutoAllocation(handle, 0));
    ok(hipfftSetStream(handle, hipStreamPerThread));
    make_plan(handle, problem);
    ok(execute(handle, problem, buffers.pointers()));
  }
  EXPECT_EQ(host::null_stream_work(), before);
}

}  // namespace
}  // namespace stockade::clients
