// Arrays on several devices, which here are one device listed twice.
#include <complex>

#include "clients/tests/cufft/library.hpp"

namespace stockade::clients::cufft {
namespace {

using Floats = std::vector<std::complex<float>>;
using Array = std::shared_ptr<hipLibXtDesc>;

class Descriptors : public OnBoth {
 protected:
  void spread(const Problem& problem) {
    std::vector<int> n(problem.lengths.rbegin(), problem.lengths.rend());
    handle_ = std::make_unique<Handle>(cufft);
    ok(plan("XtSetGPUs", 2, std::array{0, 0}.data()));
    ok(plan("MakePlanMany", static_cast<int>(n.size()), n.data(), nullptr, 1, 0, nullptr, 1, 0,
            hipfft_type(problem), static_cast<int>(problem.batch), sizes));
  }

  Array allocate(hipfftXtSubFormat format) {
    hipLibXtDesc* array = nullptr;
    ok(plan("XtMalloc", &array, format));
    return {array, [this](hipLibXtDesc* old) { EXPECT_EQ(cufft("XtFree", old), success); }};
  }

  Array upload(const Values& values, hipfftXtSubFormat format) {
    Array array = allocate(format);
    Floats host(values.begin(), values.end());
    ok(plan("XtMemcpy", array.get(), host.data(), HIPFFT_COPY_HOST_TO_DEVICE));
    return array;
  }

  Floats download(const Array& array, size_t count) {
    Floats host(count);
    ok(plan("XtMemcpy", host.data(), array.get(), HIPFFT_COPY_DEVICE_TO_HOST));
    return host;
  }

  // One after the other, for pieces of equal size.
  static Floats pieces_of(const Array& array, size_t count) {
    Floats host(count);
    synchronize();
    for (const size_t i : {0, 1})
      ok(hipMemcpy(&host[i * count / 2], array->descriptor->data[i], count * 4, hipMemcpyDefault));
    return host;
  }

  // Calls cufft<name> on the plan from spread().
  template <class... Arguments>
  int plan(const std::string& name, Arguments... arguments) const {
    return (*handle_)(name, arguments...);
  }

 private:
  std::unique_ptr<Handle> handle_;
};

STOCKADE_ON_BOTH(Descriptors);

testing::AssertionResult is_near(const Floats& actual, const Values& expected) {
  for (size_t i = 0; i < expected.size(); ++i) {
    if (!(std::abs(Value(actual[i]) - expected[i]) < 1e-3))
      return testing::AssertionFailure() << i << ": " << actual[i] << ", not " << expected[i];
  }
  return testing::AssertionSuccess();
}

TEST_P(Descriptors, OfAPlaneChangeTheirCut) {
  const Problem problem{{36, 40}};
  spread(problem);
  const Values input = random_input(problem);
  const Values expected = reference(problem, input);
  const Array array = upload(input, HIPFFT_XT_FORMAT_INPLACE);
  EXPECT_TRUE(is_near(pieces_of(array, input.size()), input));
  ok(plan("XtExecDescriptorC2C", array.get(), array.get(), -1));
  EXPECT_EQ(array->subFormat, HIPFFT_XT_FORMAT_INPLACE_SHUFFLED);
  EXPECT_TRUE(is_near(download(array, input.size()), expected));
  Values halves_of_rows;
  for (size_t i = 0; i < expected.size(); ++i)
    halves_of_rows.push_back(expected[i / 720 * 18 + i % 720 / 18 * 36 + i % 18]);
  EXPECT_TRUE(is_near(pieces_of(array, input.size()), halves_of_rows));
}

TEST_P(Descriptors, OfABatchGoOutOfPlace) {
  const Problem problem{{64}, 5};
  spread(problem);
  const Values input = random_input(problem);
  const Array from = upload(input, HIPFFT_XT_FORMAT_INPUT);
  const Array to = allocate(HIPFFT_XT_FORMAT_OUTPUT);
  ok(plan("XtExecDescriptor", from.get(), to.get(), -1));
  EXPECT_TRUE(is_near(download(to, input.size()), reference(problem, input)));
}

TEST_P(Descriptors, OfRealsInPlaceArePadded) {
  const Problem problem{{64}, 4, c2r};
  spread(problem);
  const Values signal = random_input(reversed(problem), 1, 1.0 / 64);
  const Values spectrum = reference(reversed(problem), signal);
  const Array array = upload(spectrum, HIPFFT_XT_FORMAT_INPUT);
  ok(plan("XtExecDescriptorC2R", array.get(), array.get()));
  const Floats rows = download(array, spectrum.size());
  for (size_t i = 0; i < signal.size(); i += 2)
    EXPECT_NEAR(rows[i / 64 * 33 + i % 64 / 2].real(), 64 * signal[i].real(), 1e-5);
}

TEST_P(Descriptors, OfALineAreInTheOrderOfItsFactors) {
  const Problem problem{{4096}};
  spread(problem);
  const Values input = random_input(problem);
  const Values expected = reference(problem, input);
  const Array array = upload(input, HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED);
  ok(plan("XtExecDescriptorC2C", array.get(), array.get(), -1));

  struct {
    long long size, strings, string_length, substring_length, factor1, factor2;
    std::array<long long, 4> masks;
    std::array<int, 4> shifts;
  } factors{};
  ok(plan("XtQueryPlan", &factors, 0));
  const std::array lengths{factors.string_length, factors.substring_length, factors.factor1,
                           factors.factor2};
  for (size_t i = 0; i < lengths.size(); ++i) {
    EXPECT_EQ(factors.masks.at(i), lengths.at(i) - 1);
    EXPECT_EQ(1 << factors.shifts.at(i), lengths.at(i));
  }
  Values permuted;
  for (long long i = 0; i < factors.size; ++i) {
    permuted.push_back(expected.at(i / lengths[0] * lengths[1] +
                                   i % lengths[0] / lengths[1] * factors.factor1 + i % lengths[1]));
  }
  ASSERT_EQ(permuted.size(), input.size());
  EXPECT_TRUE(is_near(pieces_of(array, input.size()), permuted));

  const Array natural = allocate(HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED);
  ok(plan("XtMemcpy", natural.get(), array.get(), HIPFFT_COPY_DEVICE_TO_DEVICE));
  EXPECT_EQ(natural->subFormat, HIPFFT_XT_FORMAT_INPLACE);
  EXPECT_TRUE(is_near(pieces_of(natural, input.size()), expected));
}

}  // namespace
}  // namespace stockade::clients::cufft
