// The index arithmetic of tiles, against the language's own.
#include "kernels/digits.hpp"

#include <gtest/gtest.h>

#include <random>

#include "kernels/element.hpp"

namespace stockade::kernels {
namespace {

constexpr int most = 1 << 16;

template <class Divisor>
class Dividing : public testing::Test {};

template <int... D>
using Divisors = testing::Types<std::integral_constant<int, D>...>;
using SomeDivisors = Divisors<1, 2, 3, 7, 32, 35, 61, 641, 29056, most - 1, most>;
TYPED_TEST_SUITE(Dividing, SomeDivisors);

TYPED_TEST(Dividing, IsExactForEveryIndex) {
  constexpr int divisor = TypeParam::value;
  for (int n = 0; n <= most; ++n) {
    ASSERT_EQ(divided<divisor>(n), n / divisor) << n;
    ASSERT_EQ(modulo<divisor>(n), n % divisor) << n;
  }
}

TYPED_TEST(Dividing, DoesNotDependOnWhereAnItemStarts) {
  constexpr int divisor = TypeParam::value;
  std::mt19937 random(divisor);
  std::uniform_int_distribution any_position(0, most);
  for (int trial = 0; trial < 2000; ++trial) {
    const int position = any_position(random);
    const Element<int> element{0, 0, 0, 0, {0, {position}}, true, false, any_position(random)};
    ASSERT_EQ(element.position_over<divisor>(), position / divisor) << element.start;
    ASSERT_EQ(element.position_modulo<divisor>(), position % divisor) << element.start;
  }
}

}  // namespace
}  // namespace stockade::kernels
