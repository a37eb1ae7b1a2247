// The host platform's several devices, which are as strict as real ones, and its planted faults.
#include "clients/tests/api/helpers.hpp"
#include "clients/tests/distribute/cases.hpp"
#include "platform/host/runtime.hpp"

namespace stockade::clients {
namespace {

using HostDevices = ManyDevices;

TEST_F(HostDevices, TheVariableSetsTheirNumber) {
  for (const auto& [text, expected] : {std::pair{"3", 3}, {"", 1}, {"0", 1}, {"many", 1}}) {
    const ScopedVariable variable("STOCKADE_HOST_DEVICES", text);
    int count = 0;
    ok(hipGetDeviceCount(&count));
    EXPECT_EQ(count, expected);
    EXPECT_EQ(hipSetDevice(count), hipErrorInvalidDevice);
  }
}

TEST_F(HostDevices, AKernelFailsOnTheMemoryOrStreamOfAnother) {
  const ScopedVariable checked("STOCKADE_HOST_CHECK", "1");
  const Problem problem{.lengths = {6}};
  const Plan plan(problem);
  const DeviceMemory here(256);
  const ScopedDevice current(1);
  const DeviceMemory there(256);
  const auto status = [&](std::byte* input, std::byte* output, rocfft_execution_info info) {
    return execute(plan.handle(), {{input}, {output}}, info);
  };
  here.fill({});
  EXPECT_EQ(status(here.data(), here.data() + 128, nullptr), rocfft_status_success);
  EXPECT_EQ(status(there.data() + 64, here.data(), nullptr), rocfft_status_failure);
  EXPECT_EQ(status(here.data(), there.data(), nullptr), rocfft_status_failure);

  const Stream stream;
  const Info info;
  ok(rocfft_execution_info_set_stream(info, stream));
  EXPECT_EQ(status(here.data(), here.data() + 128, info), rocfft_status_failure);
}

TEST_F(HostDevices, EachHasItsOwnTablesAndKernels) {
  const Problem problem{.lengths = {36}};
  const Plan first(problem);
  const ScopedDevice current(1);
  EXPECT_TRUE(transforms_correctly(problem));
}

TEST_F(HostDevices, AResetFreesTheMemoryOfOnlyThatDevice) {
  const DeviceMemory kept(256);
  const size_t before = host::live_bytes();
  const ScopedDevice current(1);
  void* memory = nullptr;
  ok(hipMalloc(&memory, 100));
  ok(hipHostMalloc(&memory, 100));
  ok(hipDeviceReset());
  EXPECT_EQ(host::live_bytes(), before);
}

TEST_F(HostDevices, PlansOutliveAResetUnlessTheyHaveFields) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  const Problem problem{.lengths = {6, 6, 6}};
  const Field slabs = grid_field(input_side(problem), {1, 1, 2, 1}, {0, 0});
  const size_t allocations = host::live_allocations();
  {
    const Plan with_fields = plan_with_fields(problem, {slabs, slabs});
    std::optional<Handle> before(std::in_place);
    make_plan(*before, problem);
    EXPECT_TRUE(computes(*before, problem));
    ok(hipDeviceReset());
    const Handle after;
    make_plan(after, problem);
    EXPECT_TRUE(computes(*before, problem));
    before.reset();  // must not free what now lies at its old addresses
    EXPECT_TRUE(computes(after, problem));

    const DeviceMemory memory(4096);
    std::byte* data = memory.data();
    EXPECT_THROW(execute_with_fields(with_fields, {data, data + 1024}, {data + 2048, data + 3072}),
                 std::runtime_error);
  }
  EXPECT_LE(host::live_allocations(), allocations);
}

TEST_F(HostDevices, AFailureAnywhereLeaksNothingAndCanBeRetried) {
  const Case test = place(grid_case({.lengths = {6, 6, 6}}, {1, 1, 2, 1}, {1, 1, 2, 1}));
  ASSERT_TRUE(spreads_correctly(test));
  const size_t allocations = host::live_allocations();
  for (const auto operation : {host::FallibleCall::allocate, host::FallibleCall::launch}) {
    const int64_t before = host::count(operation);
    ASSERT_TRUE(spreads_correctly(test));
    const int64_t operations = host::count(operation) - before;
    for (int64_t n = 0; n < operations; ++n) {
      host::fail_nth(operation, n);
      EXPECT_FALSE(spreads_correctly(test)) << n;
      EXPECT_EQ(host::live_allocations(), allocations) << n;
    }
  }
  EXPECT_TRUE(spreads_correctly(test));
}

}  // namespace
}  // namespace stockade::clients
