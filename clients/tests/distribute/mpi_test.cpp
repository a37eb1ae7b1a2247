// Transforms across the ranks of mpirun. A test that hangs is a failure too, so ctest has a
// timeout.
#include <hipfft/hipfftMp.h>
#include <mpi.h>

#include "clients/common/buffers.hpp"
#include "clients/tests/api/helpers.hpp"
#include "clients/tests/distribute/cases.hpp"

#ifdef STOCKADE_PLATFORM_HOST
#include "platform/host/runtime.hpp"
#endif

namespace stockade::clients {
namespace {

class Ranks : public ManyDevices {
 protected:
  Ranks() {
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &ranks);
  }

  [[nodiscard]] bool is_last() const { return rank == ranks - 1; }

  Group group() {
    return {&comm, [this](Values& values) {
              MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(2 * values.size()),
                            MPI_LONG_DOUBLE, MPI_SUM, comm);
            }};
  }

  testing::AssertionResult shares(const Case& test) {
    return spreads_correctly(place(test, rank, ranks), group());
  }

  // From slabs of z to slabs of y.
  [[nodiscard]] Case slabs(const Problem& problem = {.lengths = {6, 6, 6}}) const {
    const auto count = static_cast<size_t>(ranks);
    return grid_case(problem, {1, 1, count, 1}, {1, count, 1, 1});
  }

  // Every fourth case has ranks with several devices.
  void check_random_cases(int count, const Menu& menu, int shard = 0) {
    const int first = 1000 * ranks + count * shard;
    for (int seed = first; seed < first + count; ++seed) {
      EXPECT_TRUE(shares(random_case(seed, seed % 4 == 1 ? ranks + 2 : ranks, menu))) << seed;
    }
  }

  MPI_Comm comm = MPI_COMM_WORLD;
  int rank = 0;
  int ranks = 0;
};

using LongRanks = Ranks;
using HugeRanks = Ranks;

TEST_F(Ranks, RandomLayoutsMatchFftw) { check_random_cases(4, short_menu); }

class RankSweep : public Ranks, public testing::WithParamInterface<int> {};

TEST_P(RankSweep, SmallArraysMatchFftw) { check_random_cases(30, long_menu, GetParam()); }

TEST_P(RankSweep, LargeArraysMatchFftw) { check_random_cases(12, large_menu, GetParam()); }

INSTANTIATE_TEST_SUITE_P(Long, RankSweep, testing::Range(0, 10));

TEST_F(Ranks, HalvedStagesNeedLessThanAShareOfWorkMemory) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  const ScopedVariable chunks("STOCKADE_CHUNK_BYTES", "1024");
  const Quad grid{1, 1, static_cast<size_t>(ranks), 1};
  Case test = grid_case({.lengths = {32, 48, 48}}, grid, grid);
  test.chunk_bytes = 1024;
  EXPECT_TRUE(shares(test));
  EXPECT_LT(plan_with_fields(test.problem, place(test, rank, ranks).fields, &comm).work_bytes(),
            input_side(test.problem).data_bytes() / ranks);
}

// Between the pencils, rank 0 has 7 of 25 planes, and is within the limit only in quarters.
TEST_F(Ranks, PencilsWithAnOddPlaneHoldAtMostThreeShares) {
  if (ranks != 4) GTEST_SKIP() << "needs 4 ranks";
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  const ScopedVariable chunks("STOCKADE_CHUNK_BYTES", "1024");
  for (const auto type : {r2c, c2r}) {
    Case test = grid_case({.lengths = {48, 64, 64}, .type = type}, {1, 2, 2, 1}, {1, 2, 2, 1});
    test.chunk_bytes = 1024;
    EXPECT_TRUE(shares(test));
    const size_t input = input_side(test.problem).data_bytes() / ranks;
    const size_t output = output_side(test.problem).data_bytes() / ranks;
    const Plan plan = plan_with_fields(test.problem, place(test, rank, ranks).fields, &comm);
    EXPECT_LE(input + output + plan.work_bytes(), 3 * std::max(input, output)) << test;
  }
}

// Big enough for a device to be still at work when the next step is issued.
TEST_F(LongRanks, LargeGrids) {
  const auto count = static_cast<size_t>(ranks);
  Case cube = grid_case({.lengths = {128, 64, 96}, .type = r2c, .placement = in_place},
                        {count, 1, 1, 1}, {1, 1, count, 1});
  cube.chunk_bytes = 1 << 16;
  EXPECT_TRUE(shares(cube));
  EXPECT_TRUE(shares(
      grid_case({.lengths = {100003}, .precision = f64}, {count, 1, 1, 1}, {count, 1, 1, 1})));
}

TEST_F(Ranks, SomeRanksMayHaveNoBricks) {
  Case test = slabs();
  test.fields.input = {whole_brick(input_side(test.problem))};
  EXPECT_TRUE(shares(test));
}

TEST_F(Ranks, PlanningFailsOnAllIfItFailsOnOne) {
  const std::vector<std::function<void(Case&)>> faults{
      [](Case& test) { --test.fields.input[0].extents[0]; },
      [](Case& test) { --test.fields.output[0].lower[1]; },
      [](Case& test) { test.fields.input[0].device = 1000; },
      [](Case& test) { test.fields.output.clear(); },
      [](Case& test) { test.problem.precision = f64; },
      [](Case& test) { test.problem.type = c2c_inverse; },
      [](Case& test) { test.problem.scale = 2; },
      [](Case& test) { test.problem.lengths[0] = size_t{1} << 40; }};
  for (const auto& fault : faults) {
    Case test = place(slabs(), rank, ranks);
    if (is_last()) fault(test);
    EXPECT_THROW(plan_with_fields(test.problem, test.fields, &comm), std::runtime_error);
  }
  EXPECT_THROW(plan_with_fields(slabs().problem, {}, &comm), std::runtime_error);
  EXPECT_TRUE(shares(slabs()));
}

TEST_F(Ranks, ExecutionFailsOnAllIfItFailsOnOne) {
  const Case test = place(slabs(), rank, ranks);
  const Plan plan = plan_with_fields(test.problem, test.fields, &comm);
  const DeviceMemory input(2048);
  const DeviceMemory output(2048);
  input.fill({});
  const auto execute = [&](void* from) { execute_with_fields(plan, {from}, {output.data()}); };
  EXPECT_THROW(execute(is_last() ? nullptr : input.data()), std::runtime_error);
#ifdef STOCKADE_PLATFORM_HOST
  for (const auto operation : {host::FallibleCall::allocate, host::FallibleCall::launch}) {
    if (is_last()) host::fail_nth(operation, 0);
    EXPECT_THROW(execute(input.data()), std::runtime_error);
  }
#endif
  EXPECT_NO_THROW(execute(input.data()));
}

#ifdef STOCKADE_PLATFORM_HOST
// Any MPI can read the memory of these devices. The ranks need not agree on it.
TEST_F(Ranks, AGpuAwareMpiNeedsNoStaging) {
  const ScopedVariable aware("STOCKADE_MPI_GPU_AWARE", is_last() ? "0" : "1");
  check_random_cases(4, short_menu);
}
#endif

class HipfftRanks : public Ranks {
 protected:
  void distribute(const Case& test) {
    const auto listed = [](const Quad& quad, const Quad& plus = {}) {
      std::array<long long, 3> list{};
      for (size_t i = 0; i < 3; ++i)
        list[2 - i] = static_cast<long long>(quad[i]) + static_cast<long long>(plus[i]);
      return list;
    };
    const Brick& input = test.fields.input[0];
    const Brick& output = test.fields.output[0];
    ok(hipfftMpAttachComm(handle, HIPFFT_COMM_MPI, &comm));
    ok(hipfftXtSetDistribution(
        handle, 3, listed(input.lower).data(), listed(input.lower, input.extents).data(),
        listed(output.lower).data(), listed(output.lower, output.extents).data(),
        listed(input.strides).data(), listed(output.strides).data()));
  }

  Handle handle;
};

TEST_F(HipfftRanks, TransformsEachRanksBrick) {
  Case test = place(slabs(), rank, ranks);
  distribute(test);
  MPI_Comm short_lived = MPI_COMM_NULL;
  ok(MPI_Comm_dup(comm, &short_lived));
  ok(hipfftMpAttachComm(handle, HIPFFT_COMM_MPI, &short_lived));
  ok(hipfftMakePlan3d(handle, 6, 6, 6, HIPFFT_C2C, nullptr));
  ok(MPI_Comm_free(&short_lived));
  const auto number = [](const Brick& brick, size_t i) {
    const Coordinates at = brick.in_field(brick.grid().coordinates(i));
    return at.x + 6 * (at.y + 6 * at.z);
  };
  const Values values = random_input(test.problem);
  for (const bool in_place : {false, true}) {
    std::vector<std::complex<float>> mine(values.size());
    for (size_t i = 0; i < test.fields.input[0].span(); ++i) {
      mine[i] = std::complex<float>(values[number(test.fields.input[0], i)]);
    }
    const DeviceMemory input(mine);
    const DeviceMemory separate(input.bytes());
    const DeviceMemory& output = in_place ? input : separate;
    test.problem.type = in_place ? c2c_inverse : c2c;
    EXPECT_EQ(hipfftExecC2C(handle, input.data<hipfftComplex>(), output.data<hipfftComplex>(),
                            in_place ? HIPFFT_BACKWARD : HIPFFT_FORWARD),
              HIPFFT_SUCCESS);
    mine = output.download<std::complex<float>>();
    Values result(values.size());
    for (size_t i = 0; i < test.fields.output[0].span(); ++i) {
      result[number(test.fields.output[0], i)] = mine[i];
    }
    group().sum(result);
    EXPECT_TRUE(is_accurate(test.problem, result, reference(test.problem, values)));
  }
}

TEST_F(HipfftRanks, MisuseIsRefusedOnAll) {
  std::array lengths{6, 6, 6};
  hipLibXtDesc* descriptor = nullptr;
  EXPECT_EQ(hipfftMpAttachComm(handle, HIPFFT_COMM_MPI, nullptr), HIPFFT_INVALID_VALUE);
  ok(hipfftMpAttachComm(handle, HIPFFT_COMM_MPI, &comm));
  EXPECT_EQ(hipfftMakePlan3d(handle, 6, 6, 6, HIPFFT_C2C, nullptr), HIPFFT_INVALID_PLAN);
  distribute(place(slabs(), rank, ranks));
  EXPECT_EQ(hipfftXtSetSubformatDefault(handle, HIPFFT_XT_FORMAT_INPLACE, HIPFFT_XT_FORMAT_INPLACE),
            HIPFFT_NOT_IMPLEMENTED);
  EXPECT_EQ(hipfftMakePlanMany(handle, 3, lengths.data(), nullptr, 1, 0, nullptr, 1, 0, HIPFFT_C2C,
                               2, nullptr),
            HIPFFT_NOT_SUPPORTED);
  EXPECT_NE(hipfftMakePlan3d(handle, is_last() ? 0 : 6, 6, 6, HIPFFT_C2C, nullptr), HIPFFT_SUCCESS);

  ok(hipfftMakePlan3d(handle, 6, 6, 6, HIPFFT_C2C, nullptr));
  EXPECT_EQ(hipfftMpAttachComm(handle, HIPFFT_COMM_MPI, &comm), HIPFFT_INVALID_PLAN);
  EXPECT_EQ(hipfftXtMalloc(handle, &descriptor, HIPFFT_XT_FORMAT_INPLACE), HIPFFT_NOT_IMPLEMENTED);
  const DeviceMemory data(2048);
  EXPECT_EQ(
      hipfftXtExec(handle, data.data(), data.data(), is_last() ? HIPFFT_FORWARD : HIPFFT_BACKWARD),
      HIPFFT_INVALID_VALUE);
}

// Transforms of length 1 move 2.25 GiB from rank 0 to rank 1 in one chunk.
TEST_F(HugeRanks, AMessageOverTwoGibibytesArrives) {
  const Problem problem{.lengths = {1}, .batch = size_t{9} << 24, .precision = f64};
  const ScopedVariable chunks("STOCKADE_CHUNK_BYTES", std::to_string(size_t{1} << 40));
  const Side side = input_side(problem);
  Fields fields;
  if (rank < 2) (rank == 0 ? fields.input : fields.output) = Field{whole_brick(side)};
  const DeviceMemory data(rank < 2 ? side.data_bytes() : 0);
  if (rank == 0) fill(view(side, {data.data()}), signal_for(side));
  execute_with_fields(plan_with_fields(problem, fields, &comm), {data.data()}, {data.data()});
  if (rank != 1) return;
  const Energies energies = compare(view(side, {data.data()}), signal_for(side), 1);
  EXPECT_EQ(energies.error, 0);
  EXPECT_GT(energies.signal, 0);
}

}  // namespace
}  // namespace stockade::clients

int main(int argc, char** argv) {
  constexpr int skipped = 77;
  if (!stockade::clients::have_device()) return skipped;
  MPI_Init(&argc, &argv);
  testing::InitGoogleTest(&argc, argv);
  const int result = RUN_ALL_TESTS();
  MPI_Finalize();
  return result;
}
