// The checks themselves: each kind of fault, planted after a right transform, must be caught.
#include <cmath>

#include "clients/common/scalar.hpp"
#include "clients/tests/support/check.hpp"

namespace stockade::clients {
namespace {

class PlantedFault : public DeviceTest {
 protected:
  // Rows of 8 complex floats, 10 apart.
  static Problem problem() { return {.lengths = {8}, .batch = 2, .output = {.distance = 10}}; }

  // What the check says if `plant` follows each execution.
  static std::string verdict(const Execute& plant) {
    const Plan plan(problem());
    const auto execute = [&](const Pointers& pointers) {
      plan.execute(pointers);
      plant(pointers);
    };
    return executes_correctly(problem(), execute).message();
  }

  static void flip(std::byte* device_byte, std::byte bits) {
    std::byte value{};
    check(hipMemcpy(&value, device_byte, 1, hipMemcpyDeviceToHost), "hipMemcpy");
    value ^= bits;
    check(hipMemcpy(device_byte, &value, 1, hipMemcpyHostToDevice), "hipMemcpy");
  }
};

TEST_F(PlantedFault, IsCaught) {
  const auto says = [](const char* words, const Execute& plant) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, words, verdict(plant));
  };
  const std::byte lowest{1};
  EXPECT_EQ(verdict([](const Pointers&) {}), "");
  says("the L2 error", [&](const Pointers& at) { flip(at.output[0] + 1, lowest); });
  says("byte 64 of the output", [&](const Pointers& at) { flip(at.output[0] + 64, lowest); });
  says("byte -1 of the output", [&](const Pointers& at) { flip(at.output[0] - 1, lowest); });
  says("byte 144 of the output", [&](const Pointers& at) { flip(at.output[0] + 144, lowest); });
  says("byte 5 of the input", [&](const Pointers& at) { flip(at.input[0] + 5, lowest); });
  int runs = 0;
  says("other bits", [&](const Pointers& at) { flip(at.output[0], std::byte(runs++)); });
}

TEST(Bounds, RejectNanAndOneLargeErrorAmongMany) {
  const Problem problem{.lengths = {4096}};
  const Values expected(4096, 1);
  Values actual = expected;
  EXPECT_TRUE(is_accurate(problem, actual, expected));
  actual[7] += 3 * error_bound(problem);
  EXPECT_FALSE(is_accurate(problem, actual, expected));
  actual[7] = NAN;
  EXPECT_FALSE(is_accurate(problem, actual, expected));
}

TEST(Half, RoundsToNearestEven) {
  EXPECT_EQ(to_half(1), 0x3c00);
  EXPECT_EQ(to_half(-65519), 0xfbff);
  EXPECT_EQ(from_half(1), 0x1p-24);
  EXPECT_TRUE(std::isinf(rounded(65520, f16)));
  EXPECT_TRUE(std::isnan(rounded(NAN, f16)));
  for (uint16_t bits = 0; bits < half_infinity - 1; ++bits) {
    ASSERT_EQ(to_half(from_half(bits)), bits);
    ASSERT_EQ(to_half((from_half(bits) + from_half(bits + 1)) / 2), bits + bits % 2);
  }
}

}  // namespace
}  // namespace stockade::clients
