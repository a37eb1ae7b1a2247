// hipfftXt on several devices. A machine with fewer lists some of them twice.
#include <algorithm>

#include "clients/common/buffers.hpp"
#include "clients/tests/api/helpers.hpp"
#include "clients/tests/distribute/cases.hpp"

namespace stockade::clients {
namespace {

constexpr auto natural = HIPFFT_XT_FORMAT_INPLACE;
constexpr auto shuffled = HIPFFT_XT_FORMAT_INPLACE_SHUFFLED;

using Descriptor = std::unique_ptr<hipLibXtDesc, decltype(&hipfftXtFree)>;

class Descriptors : public ManyDevices {
 protected:
  void set_devices(int count) {
    int present = 0;
    ok(hipGetDeviceCount(&present));
    for (int i = count; i-- > 0;) devices.push_back(i % present);
    ok(hipfftXtSetGPUs(handle, count, devices.data()));
  }

  hipfftResult try_to_plan(const Problem& planned) {
    problem = planned;
    std::vector<int> lengths(problem.lengths.rbegin(), problem.lengths.rend());
    work_sizes.assign(devices.size(), 1);
    return hipfftMakePlanMany(handle, static_cast<int>(lengths.size()), lengths.data(), nullptr, 1,
                              0, nullptr, 1, 0, hipfft_type(problem),
                              static_cast<int>(problem.batch), work_sizes.data());
  }

  void plan(const Problem& planned, int count = 2) {
    set_devices(count);
    ok(try_to_plan(planned));
  }

  Descriptor allocate(hipfftXtSubFormat format) {
    hipLibXtDesc* descriptor = nullptr;
    ok(hipfftXtMalloc(handle, &descriptor, format));
    return {descriptor, hipfftXtFree};
  }

  void upload(const Descriptor& target, const Values& values) {
    const Side side = input_side(problem);
    std::vector<std::byte> host(buffer_sizes(problem).front());
    for (size_t i = 0; i < values.size(); ++i) {
      view(side, {host.data()})
          .store(side.grid.coordinates(i),
                 {static_cast<double>(values[i].real()), static_cast<double>(values[i].imag())});
    }
    ok(hipfftXtMemcpy(handle, target.get(), host.data(), HIPFFT_COPY_HOST_TO_DEVICE));
  }

  Values download(const Descriptor& source) {
    const Side side = output_side(problem);
    const size_t bytes = buffer_sizes(problem).back();
    std::vector<std::byte> host(3 * bytes);
    ok(hipfftXtMemcpy(handle, host.data(), source.get(), HIPFFT_COPY_DEVICE_TO_HOST));
    EXPECT_EQ(std::count(host.begin() + bytes, host.end(), std::byte{0}), 2 * bytes);
    Values values;
    for (size_t i = 0; i < side.grid.count(); ++i) {
      const Complex value = view(side, {host.data()}).load(side.grid.coordinates(i));
      values.emplace_back(value.re, value.im);
    }
    return values;
  }

  testing::AssertionResult computes(const Descriptor& input, const Descriptor& output) {
    const Values values = random_input(problem);
    upload(input, values);
    ok(hipfftXtExecDescriptor(handle, input.get(), output.get(),
                              is_inverse(problem.type) ? HIPFFT_BACKWARD : HIPFFT_FORWARD));
    return is_accurate(problem, download(output), reference(problem, values));
  }

  Handle handle;
  std::vector<int> devices;
  std::vector<size_t> work_sizes;
  Problem problem;
};

TEST_F(Descriptors, ATransformInPlaceFlipsTheFormat) {
  plan({.lengths = {6, 6, 6}, .placement = in_place});
  const Descriptor data = allocate(natural);
  EXPECT_TRUE(computes(data, data));
  EXPECT_EQ(data->subFormat, shuffled);
  problem.type = c2c_inverse;
  EXPECT_TRUE(computes(data, data));
  EXPECT_EQ(data->subFormat, natural);
}

TEST_F(Descriptors, ShuffledPiecesAreRowMajorAndCanBeUnshuffled) {
  plan({.lengths = {6, 6, 6}, .placement = in_place});
  const Descriptor data = allocate(shuffled);
  Values numbers;
  for (int i = 0; i < 6 * 6 * 6; ++i) numbers.emplace_back(i, 0);
  upload(data, numbers);
  std::vector<std::complex<float>> piece(6 * 3 * 6);
  ok(hipMemcpy(piece.data(), data->descriptor->data[1], piece.size() * 8, hipMemcpyDeviceToHost));
  for (int i = 0; i < std::ssize(piece); ++i) ASSERT_EQ(piece[i].real(), i / 18 * 36 + 18 + i % 18);

  const Descriptor copy = allocate(natural);
  ok(hipfftXtMemcpy(handle, copy.get(), data.get(), HIPFFT_COPY_DEVICE_TO_DEVICE));
  EXPECT_EQ(download(copy), numbers);
}

TEST_F(Descriptors, RealPlanesStartNaturalAndComeBackFromShuffled) {
  plan({.lengths = {6, 6}, .type = r2c, .placement = in_place});
  const Descriptor data = allocate(natural);
  EXPECT_TRUE(computes(data, data));
  EXPECT_EQ(data->subFormat, shuffled);
  EXPECT_EQ(hipfftXtExecDescriptorR2C(handle, data.get(), data.get()), HIPFFT_NOT_SUPPORTED);
  ok(try_to_plan({.lengths = {6, 6}, .type = c2r, .placement = in_place}));
  EXPECT_TRUE(computes(data, data));
  EXPECT_EQ(data->subFormat, natural);
}

TEST_F(Descriptors, TheFirstDevicesTakeTheRemainderOfABatch) {
  plan({.lengths = {6}, .batch = 3, .type = r2c, .placement = in_place});
  const Descriptor data = allocate(natural);
  EXPECT_EQ(data->version, 0);
  EXPECT_EQ(data->library, HIPLIB_FORMAT_HIPFFT);
  const hipXtDesc& pieces = *data->descriptor;
  EXPECT_EQ(std::vector(pieces.GPUs, pieces.GPUs + pieces.nGPUs), devices);
  EXPECT_EQ(std::vector(pieces.size, pieces.size + 2), (std::vector<size_t>{64, 32}));
  EXPECT_EQ(work_sizes, (std::vector<size_t>{0, 0}));
  EXPECT_TRUE(computes(data, data));
  EXPECT_EQ(data->subFormat, natural);
  static_assert(sizeof(hipXtDesc) == 1296 && sizeof(hipLibXtDesc) == 32);
}

TEST_F(Descriptors, TheFirstDevicesTakeTheRemainderOfAnAxis) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  plan({.lengths = {6, 10}, .placement = in_place}, 4);
  const Descriptor data = allocate(natural);
  const size_t* bytes = data->descriptor->size;
  constexpr size_t row = 6 * sizeof(hipfftComplex);
  std::vector<std::byte> host(10 * row);
  for (size_t i = 0; i < host.size(); ++i) host[i] = static_cast<std::byte>(i / row);
  ok(hipfftXtMemcpy(handle, data.get(), host.data(), HIPFFT_COPY_HOST_TO_DEVICE));
  std::vector<unsigned char> first_rows(4);
  for (size_t i = 0; i < first_rows.size(); ++i) {
    ASSERT_GE(bytes[i], 2 * row);
    ok(hipMemcpy(&first_rows[i], data->descriptor->data[i], 1, hipMemcpyDeviceToHost));
  }
  EXPECT_EQ(first_rows, (std::vector<unsigned char>{0, 3, 6, 8}));
}

TEST_F(Descriptors, DevicesPastTheBatchGetNothing) {
  ok(hipfftExtPlanScaleFactor(handle, 0.5));
  plan({.lengths = {6}, .batch = 3, .scale = 0.5}, 4);
  const Descriptor input = allocate(HIPFFT_XT_FORMAT_INPUT);
  EXPECT_EQ(input->descriptor->size[3], 0U);
  EXPECT_TRUE(computes(input, allocate(HIPFFT_XT_FORMAT_OUTPUT)));
}

TEST_F(Descriptors, ASingleTransformAlsoRunsOutOfPlaceInTheCallersWorkAreas) {
  ok(hipfftSetAutoAllocation(handle, 0));
  set_devices(2);
  for (const auto& lengths : {std::vector<size_t>{6, 6, 6}, {36}}) {
    ok(try_to_plan({.lengths = lengths}));
    ASSERT_GT(work_sizes[0], 0U);
    std::vector<size_t> sizes(2);
    ok(hipfftGetSize(handle, sizes.data()));
    EXPECT_EQ(sizes, work_sizes);
    std::vector<DeviceMemory> areas;
    std::vector<void*> pointers;
    for (size_t i = 0; i < devices.size(); ++i) {
      const ScopedDevice current(devices[i]);
      pointers.push_back(areas.emplace_back(work_sizes[i]).data());
      areas.back().fill({});
    }
    ok(hipfftXtSetWorkArea(handle, pointers.data()));
    EXPECT_TRUE(computes(allocate(HIPFFT_XT_FORMAT_INPUT), allocate(HIPFFT_XT_FORMAT_OUTPUT)));
    EXPECT_NE(areas[0].download(), std::vector<std::byte>(work_sizes[0]));
  }
  std::vector<size_t> sizes(2);
  ok(hipfftGetSize1d(handle, 36, HIPFFT_C2C, 1, sizes.data()));
  EXPECT_EQ(sizes, work_sizes);
}

TEST_F(Descriptors, TheHostArrayFollowsTheEmbeds) {
  set_devices(2);
  problem = {.lengths = {6}, .batch = 3, .input = {{3}, 1}, .output = {{1}, 8}};
  int length = 6;
  ok(hipfftMakePlanMany(handle, 1, &length, &length, 3, 1, &length, 1, 8, HIPFFT_C2C, 3, nullptr));
  EXPECT_TRUE(computes(allocate(HIPFFT_XT_FORMAT_INPUT), allocate(HIPFFT_XT_FORMAT_OUTPUT)));
}

TEST_F(Descriptors, OneDeviceTakesPointersToo) {
  plan({.lengths = {6}, .batch = 3}, 1);
  EXPECT_TRUE(clients::computes(handle, problem));
  EXPECT_TRUE(computes(allocate(HIPFFT_XT_FORMAT_INPUT), allocate(HIPFFT_XT_FORMAT_OUTPUT)));
}

TEST_F(Descriptors, InputTransformedInPlaceComesBackAsTheOutput) {
  plan({.lengths = {8}, .batch = 2, .type = c2r});
  const Descriptor data = allocate(HIPFFT_XT_FORMAT_INPUT);
  for (int round = 0; round < 2; ++round) EXPECT_TRUE(computes(data, data));
}

// Each trial is right or, for the few reasons that the manual gives, refused.
class RandomDescriptors : public Descriptors, public testing::WithParamInterface<int> {
 protected:
  // Whether the transform ran.
  bool try_formats(hipfftXtSubFormat from, std::optional<hipfftXtSubFormat> to,
                   hipfftXtSubFormat copied) {
    const auto try_to_allocate = [&](hipfftXtSubFormat format) {
      hipLibXtDesc* descriptor = nullptr;
      const hipfftResult result = hipfftXtMalloc(handle, &descriptor, format);
      EXPECT_TRUE(result == HIPFFT_SUCCESS ||
                  (result == HIPFFT_NOT_SUPPORTED && format == shuffled));
      return Descriptor(descriptor, hipfftXtFree);
    };
    const Descriptor input = try_to_allocate(from);
    const Descriptor separate = try_to_allocate(to.value_or(from));
    const Descriptor copy = try_to_allocate(copied);
    const Descriptor& output = to ? separate : input;
    if (!input || !output) return false;
    // The host's array is padded as the format is, and an OUTPUT descriptor takes the output's.
    const auto follow = [&](const Descriptor& descriptor) {
      problem.placement = descriptor->subFormat >= natural ? in_place : out_of_place;
    };
    follow(input);
    const Values values = random_input(problem);
    if (from == HIPFFT_XT_FORMAT_OUTPUT && is_real(problem.type)) {
      std::vector<std::byte> host(buffer_sizes(problem).back());
      ok(hipfftXtMemcpy(handle, input.get(), host.data(), HIPFFT_COPY_HOST_TO_DEVICE));
      EXPECT_NE(run(input, output), HIPFFT_SUCCESS);
      return false;
    }
    upload(input, values);
    const hipfftResult result = run(input, output);
    if (result != HIPFFT_SUCCESS) {
      const bool no_room = result == HIPFFT_INVALID_VALUE && from == HIPFFT_XT_FORMAT_INPUT;
      const bool named_input = result == HIPFFT_INVALID_VALUE && to == HIPFFT_XT_FORMAT_INPUT;
      EXPECT_TRUE(is_real(problem.type) &&
                  (no_room || named_input || result == HIPFFT_NOT_SUPPORTED))
          << result;
      return false;
    }
    const Values expected = reference(problem, values);
    follow(output);
    EXPECT_TRUE(is_accurate(problem, download(output), expected));
    if (copy && hipfftXtMemcpy(handle, copy.get(), output.get(), HIPFFT_COPY_DEVICE_TO_DEVICE) ==
                    HIPFFT_SUCCESS) {
      follow(copy);
      EXPECT_TRUE(is_accurate(problem, download(copy), expected));
    }
    return true;
  }

 private:
  hipfftResult run(const Descriptor& input, const Descriptor& output) {
    return hipfftXtExecDescriptor(handle, input.get(), output.get(),
                                  is_inverse(problem.type) ? HIPFFT_BACKWARD : HIPFFT_FORWARD);
  }

  ScopedVariable generic_{"STOCKADE_KERNELS", "generic"};
  ScopedVariable unchecked_{"STOCKADE_HOST_CHECK", "0"};
};

TEST_P(RandomDescriptors, MatchFftwInEveryFormatAndPlacement) {
  std::mt19937_64 random(GetParam());
  set_devices(GetParam());
  int transforms = 0;
  for (int trial = 0; trial < 24; ++trial) {
    std::vector<size_t> lengths(1 + trial / 4 % 3);
    for (size_t& length : lengths) length = 6 + random() % 6;
    ok(try_to_plan({lengths, trial < 12 ? 1 : 2 + random() % 4, rocfft_transform_type{trial % 4},
                    random() % 2 == 0 ? f32 : f64}));
    for (int pair = 0; pair < 20; ++pair) {
      SCOPED_TRACE(to_token(problem) + " formats " + std::to_string(pair));
      const auto to = pair / 4 < 4 ? std::optional(hipfftXtSubFormat{pair / 4}) : std::nullopt;
      transforms +=
          try_formats(hipfftXtSubFormat{pair % 4}, to, static_cast<hipfftXtSubFormat>(random() % 4))
              ? 1
              : 0;
    }
  }
  EXPECT_GT(transforms, 200);
}

INSTANTIATE_TEST_SUITE_P(Devices, RandomDescriptors, testing::Values(2, 3));

TEST_F(Descriptors, FreedOnesAndOtherTypesAreRefused) {
  plan({.lengths = {6}, .batch = 3});
  hipLibXtDesc* freed = allocate(natural).release();
  ok(hipfftXtFree(freed));
  const Descriptor data = allocate(natural);
  EXPECT_EQ(hipfftXtFree(freed), HIPFFT_INVALID_VALUE);
  EXPECT_EQ(hipfftXtExecDescriptorC2C(handle, freed, freed, HIPFFT_FORWARD), HIPFFT_INVALID_VALUE);
  EXPECT_EQ(hipfftXtExecDescriptorZ2Z(handle, data.get(), data.get(), HIPFFT_FORWARD),
            HIPFFT_INVALID_PLAN);
  EXPECT_EQ(hipfftXtExecDescriptorR2C(handle, data.get(), data.get()), HIPFFT_INVALID_PLAN);
}

TEST_F(Descriptors, MisuseIsRefused) {
  int unknown = 1000;
  hipLibXtDesc* none = nullptr;
  EXPECT_EQ(hipfftXtSetGPUs(nullptr, 1, &unknown), HIPFFT_INVALID_PLAN);
  for (const int count : {0, 1, 65}) {
    EXPECT_EQ(hipfftXtSetGPUs(handle, count, &unknown), HIPFFT_INVALID_VALUE);
  }
  EXPECT_EQ(hipfftXtSetGPUs(handle, 1, nullptr), HIPFFT_INVALID_VALUE);
  EXPECT_EQ(hipfftXtMalloc(handle, &none, natural), HIPFFT_INVALID_PLAN);
  EXPECT_EQ(hipfftXtFree(nullptr), HIPFFT_SUCCESS);

  set_devices(2);
  EXPECT_EQ(try_to_plan({.lengths = {6, 1}}), HIPFFT_NOT_SUPPORTED);
  ok(try_to_plan({.lengths = {6}, .batch = 3}));
  EXPECT_EQ(hipfftXtSetGPUs(handle, 2, devices.data()), HIPFFT_INVALID_PLAN);
  EXPECT_EQ(hipfftXtMalloc(handle, &none, shuffled), HIPFFT_NOT_SUPPORTED);
  EXPECT_EQ(hipfftXtMalloc(handle, &none, HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED),
            HIPFFT_NOT_IMPLEMENTED);
  EXPECT_EQ(hipfftXtMalloc(handle, &none, HIPFFT_FORMAT_UNDEFINED), HIPFFT_INVALID_VALUE);
  EXPECT_EQ(hipfftXtMalloc(handle, nullptr, natural), HIPFFT_INVALID_VALUE);

  const Descriptor data = allocate(natural);
  void* piece = data->descriptor->data[0];
  EXPECT_EQ(hipfftXtExec(handle, piece, piece, HIPFFT_FORWARD), HIPFFT_INVALID_PLAN);
  EXPECT_EQ(hipfftSetWorkArea(handle, piece), HIPFFT_INVALID_PLAN);
  EXPECT_EQ(hipfftXtExecDescriptorC2C(handle, data.get(), nullptr, HIPFFT_FORWARD),
            HIPFFT_INVALID_VALUE);
  EXPECT_EQ(hipfftXtExecDescriptorC2C(handle, data.get(), data.get(), 0), HIPFFT_INVALID_VALUE);
  EXPECT_EQ(hipfftXtMemcpy(handle, data.get(), data.get(), HIPFFT_COPY_UNDEFINED),
            HIPFFT_INVALID_VALUE);
  ok(try_to_plan({.lengths = {6}, .batch = 4}));
  EXPECT_EQ(hipfftXtExecDescriptorC2C(handle, data.get(), data.get(), HIPFFT_FORWARD),
            HIPFFT_INVALID_VALUE);
}

}  // namespace
}  // namespace stockade::clients
