// Seeded sequences of calls with good and bad arguments. No call may crash or hang, each error must
// have a reason, and the library must be as good as new afterwards.
#include <algorithm>
#include <climits>
#include <cmath>
#include <random>

#include "clients/tests/api/helpers.hpp"

namespace stockade::clients {
namespace {

class RandomCalls : public RefusalTest {
 protected:
  using Calls = std::vector<std::function<int()>>;

  // The first value, which is the ordinary one, comes up three times in four.
  template <class T>
  T mostly(T usual, std::initializer_list<std::type_identity_t<T>> others) {
    return random_() % 4 != 0 ? usual : others.begin()[random_() % others.size()];
  }

  template <class T>
  T any(std::initializer_list<T> values) {
    return values.begin()[random_() % values.size()];
  }

  // Where a result goes: usually into `slot`, after destroying what it holds.
  template <class Object, class Status>
  Object** renew(Object*& slot, Status (*destroy)(Object*)) {
    ok(destroy(std::exchange(slot, nullptr)));
    return mostly(&slot, {nullptr});
  }

  void run(const Calls& calls) {
    std::vector<int> successes(calls.size());
    for (int step = 0; step < 10000; ++step) {
      const size_t choice = random_() % calls.size();
      const bool succeeded = calls[choice]() == 0;
      successes[choice] += succeeded ? 1 : 0;
      ASSERT_EQ(take_reason().empty(), succeeded) << "call " << choice << " at step " << step;
    }
    EXPECT_GT(std::ranges::min(successes), 0);
    ok(hipDeviceSynchronize());
    ok(hipGetLastError());
    EXPECT_TRUE(transforms_correctly({{8}, 3}));
  }

 private:
  std::mt19937 random_{2025};
};

TEST_F(RandomCalls, OfRocfft) {
  const DeviceMemory memory(4096);
  const auto pointer = [&](int at) {
    return mostly<void*>(memory.data() + at, {nullptr, memory.data() + 1});
  };
  const auto sizes = [&](size_t usual) {
    const size_t value = mostly(usual, {SIZE_MAX, size_t{1} << 60});
    return std::array{value, value, value};
  };
  const auto array_type = [&] { return rocfft_array_type{mostly(5, {-1, 0, 1, 2, 3, 6})}; };
  rocfft_plan plan = nullptr;
  rocfft_plan_description description = nullptr;
  rocfft_execution_info info = nullptr;
  size_t bytes = 0;
  run({
      [&] {
        return rocfft_plan_description_create(renew(description, rocfft_plan_description_destroy));
      },
      [&] { return rocfft_execution_info_create(renew(info, rocfft_execution_info_destroy)); },
      [&] {
        return rocfft_plan_description_set_scale_factor(description, mostly(2.0, {0, NAN}));
      },
      [&] {
        const auto offsets = sizes(2);
        const auto strides = sizes(1);
        return rocfft_plan_description_set_data_layout(
            description, array_type(), array_type(), mostly(offsets.data(), {nullptr}),
            mostly(offsets.data(), {nullptr}), mostly<size_t>(1, {0, SIZE_MAX}),
            mostly(strides.data(), {nullptr}), sizes(0)[0], 3, strides.data(), sizes(16)[0]);
      },
      [&] {
        const std::array lengths{mostly(sizes(8)[0], {0})};
        return rocfft_plan_create(
            renew(plan, rocfft_plan_destroy), rocfft_result_placement{mostly(any({0, 1}), {2})},
            rocfft_transform_type{any({0, 1, 2, 3, 4})}, mostly(f32, {rocfft_precision{3}}),
            mostly<size_t>(1, {0, 4, SIZE_MAX}), mostly(lengths.data(), {nullptr}),
            mostly<size_t>(3, {0, SIZE_MAX}), mostly(description, {nullptr}));
      },
      [&] { return rocfft_plan_get_work_buffer_size(plan, mostly(&bytes, {nullptr})); },
      [&] {
        return rocfft_execution_info_set_work_buffer(info, pointer(2048),
                                                     any<size_t>({0, 1, 1024}));
      },
      [&] {
        return rocfft_execution_info_set_stream(info,
                                                any<hipStream_t>({nullptr, hipStreamPerThread}));
      },
      [&] {
        return rocfft_execution_info_set_store_callback(info, nullptr, nullptr,
                                                        any<size_t>({0, 1}));
      },
      [&] {
        std::array input{pointer(0), pointer(512)};
        std::array output{pointer(1024), pointer(1536)};
        return rocfft_execute(plan, mostly(input.data(), {nullptr}),
                              mostly(output.data(), {nullptr}), info);
      },
  });
  ok(rocfft_plan_destroy(plan));
  ok(rocfft_plan_description_destroy(description));
  ok(rocfft_execution_info_destroy(info));
}

TEST_F(RandomCalls, OfHipfft) {
  const DeviceMemory memory(4096);
  const auto data = [&] { return mostly(memory.data<hipfftComplex>() + any({0, 128}), {nullptr}); };
  const auto size = [&](int usual) { return mostly(usual, {0, -1, INT_MIN}); };
  const auto type = [&] { return any({HIPFFT_C2C, HIPFFT_R2C, HIPFFT_C2R, hipfftType{1}}); };
  const auto direction = [&] { return mostly(any({HIPFFT_FORWARD, HIPFFT_BACKWARD}), {0}); };
  hipfftHandle plan = nullptr;
  size_t bytes = 0;
  const auto result = [&] { return mostly(&bytes, {nullptr}); };
  run({
      [&] { return hipfftCreate(renew(plan, hipfftDestroy)); },
      [&] { return hipfftPlan1d(renew(plan, hipfftDestroy), size(8), type(), size(3)); },
      [&] { return hipfftPlan2d(renew(plan, hipfftDestroy), size(1), size(8), type()); },
      [&] { return hipfftMakePlan3d(plan, size(1), size(1), size(8), type(), result()); },
      [&] {
        int n = size(8);
        return hipfftMakePlanMany(plan, mostly(1, {-1, 0, 4}), mostly(&n, {nullptr}),
                                  mostly(&n, {nullptr}), mostly(1, {-1}), size(16),
                                  mostly(&n, {nullptr}), 1, size(16), type(), size(3), result());
      },
      [&] {
        return hipfftEstimate3d(size(any({97, INT_MAX})), size(1000), size(any({1, 8191})), type(),
                                result());
      },
      [&] { return hipfftGetSize(plan, result()); },
      [&] { return hipfftExtPlanScaleFactor(plan, mostly(2.0, {INFINITY})); },
      [&] {
        return hipfftSetAutoAllocation(plan, any({0, 1, -1}));
      },
      [&] { return hipfftSetWorkArea(plan, mostly(memory.data() + 2048, {nullptr})); },
      [&] {
        return hipfftSetStream(plan, any<hipStream_t>({nullptr, hipStreamPerThread}));
      },
      [&] {
        return hipfftXtClearCallback(plan, hipfftXtCallbackType{any({-1, 0, 2, 4, 7, 8})});
      },
      [&] { return hipfftExecC2C(plan, data(), data(), direction()); },
      [&] { return hipfftExecC2R(plan, data(), reinterpret_cast<float*>(data())); },
      [&] { return hipfftXtExec(plan, data(), data(), direction()); },
  });
  ok(hipfftDestroy(plan));
}

}  // namespace
}  // namespace stockade::clients
