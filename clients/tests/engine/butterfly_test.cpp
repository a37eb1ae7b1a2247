#include "kernels/butterfly.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <complex>
#include <limits>
#include <numbers>
#include <random>
#include <span>
#include <utility>
#include <vector>

namespace stockade::kernels {
namespace {

using Exact = std::complex<long double>;

Exact exact_root(int k, int n) {
  return std::polar(1.0L, -2 * std::numbers::pi_v<long double> * (k % n) / n);
}

template <class Real, int N>
void transform(std::span<Complex<Real>> values) {
  Complex<Real> x[N];
  std::copy_n(values.data(), N, x);
  butterfly(x);
  std::copy_n(x, N, values.data());
}

template <class Real>
void expect_dft(int n, void (*transform)(std::span<Complex<Real>>)) {
  std::mt19937 random(n);
  std::uniform_real_distribution<Real> uniform(-1, 1);
  long double error = 0;
  long double energy = 0;
  for (int trial = 0; trial < 8; ++trial) {
    std::vector<Complex<Real>> input(n);
    for (Complex<Real>& value : input) value = {uniform(random), uniform(random)};
    std::vector<Complex<Real>> output = input;
    transform(output);
    for (int k = 0; k < n; ++k) {
      Exact sum = 0;
      for (int j = 0; j < n; ++j) sum += Exact(input[j].re, input[j].im) * exact_root(j * k, n);
      error += std::norm(Exact(output[k].re, output[k].im) - sum);
      energy += std::norm(sum);
    }
  }
  EXPECT_LE(std::sqrt(error / energy), 1.5 * std::numeric_limits<Real>::epsilon()) << "radix " << n;
}

template <class Real, int... Smaller>
void expect_every_radix(std::integer_sequence<int, Smaller...> /*smaller*/) {
  (expect_dft<Real>(Smaller + 1, transform<Real, Smaller + 1>), ...);
}

template <class Real, int... Primes>
void expect_primes() {
  (expect_dft<Real>(Primes, transform<Real, Primes>), ...);
}

template <class Real>
class Butterflies : public testing::Test {};
using Reals = testing::Types<float, double>;
TYPED_TEST_SUITE(Butterflies, Reals, );

TYPED_TEST(Butterflies, EqualTheDirectSum) {
  expect_every_radix<TypeParam>(std::make_integer_sequence<int, 36>());
  expect_primes<TypeParam, 37, 41, 43, 47, 53, 59, 61>();
}

TEST(UnitRoot, IsWithinARounding) {
  for (int n = 1; n <= 128; ++n) {
    for (int k = 0; k < n; ++k) {
      const Complex<double> root = unit_root(k, n);
      EXPECT_LE(std::abs(Exact(root.re, root.im) - exact_root(k, n)),
                std::numeric_limits<double>::epsilon())
          << k << " of " << n;
    }
  }
}

TEST(UnitRoot, IsExactAtQuarterTurns) {
  const std::complex<double> expected[] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Complex<double> root = unit_root(9 * quarter, 36);
    EXPECT_EQ(std::complex(root.re, root.im), expected[quarter]);
  }
}

}  // namespace
}  // namespace stockade::kernels
