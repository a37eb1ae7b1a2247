// What libhipfftw has beyond FFTW: memory of every kind, and failures. The package tests link one
// program to both libraries.
#include <hipfft/hipfftw.h>

#include <thread>

#include "clients/tests/api/helpers.hpp"
#include "clients/tests/support/random_axes.hpp"

namespace stockade::clients {
namespace {

class Hipfftw : public DeviceTest {
  ScopedVariable generic_{"STOCKADE_KERNELS", "generic"};
};

fftw_complex* as_complex(void* data) { return static_cast<fftw_complex*>(data); }

// The DCT-II of ones is 2 n, and then zeros.
void expect_transform_of_ones(const std::vector<double>& result, size_t first = 0,
                              size_t stride = 1) {
  const size_t n = result.size() / stride;
  for (size_t k = 0; k < n; ++k)
    EXPECT_NEAR(result[first + k * stride], k == 0 ? 2.0 * static_cast<double>(n) : 0, 1e-12) << k;
}

TEST_F(Hipfftw, TakesMemoryOfAnyKindOnEitherSide) {
  constexpr int n = 48;
  const std::vector<double> ones(n, 1);
  std::vector<double> pageable(size_t{2} * n);
  const DeviceMemory device(pageable);
  double* const pinned = fftw_alloc_real(pageable.size());
  double* managed = nullptr;
  ok(hipMallocManaged(&managed, device.bytes()));
  fftw_plan plan = fftw_plan_r2r_1d(n, nullptr, nullptr, FFTW_REDFT10, FFTW_ESTIMATE);
  const std::array arrays{pageable.data(), device.data<double>(), pinned, managed};
  for (double* in : arrays) {
    for (double* other : arrays) {
      std::vector<double> result(n);
      ok(hipMemcpy(in, ones.data(), n * sizeof(double), hipMemcpyDefault));
      ok(hipMemcpy(other + n, result.data(), n * sizeof(double), hipMemcpyDefault));
      fftw_execute_r2r(plan, in, other + n);
      if (other == device.data<double>()) {
        ok(hipMemcpy(result.data(), other + n, n * sizeof(double), hipMemcpyDefault));
      } else {
        std::copy_n(other + n, n, result.begin());
      }
      expect_transform_of_ones(result);
    }
  }
  fftw_destroy_plan(plan);
  fftw_free(pinned);
  ok(hipFree(managed));
}

TEST_F(Hipfftw, ThreadsShareAPlanAndTheRowsOfAnArray) {
  constexpr int n = 40;
  constexpr int columns = 4;
  std::vector<double> array(size_t{n} * columns, 1);
  const fftw_r2r_kind kind = FFTW_REDFT10;
  fftw_plan plan = fftw_plan_many_r2r(1, &n, 1, array.data(), nullptr, columns, 0, array.data(),
                                      nullptr, columns, 0, &kind, FFTW_MEASURE);
  {
    std::vector<std::jthread> threads;
    threads.reserve(columns);
    for (int column = 0; column < columns; ++column)
      threads.emplace_back([&, column] { fftw_execute_r2r(plan, &array[column], &array[column]); });
  }
  for (int column = 0; column < columns; ++column) expect_transform_of_ones(array, column, columns);
  fftw_destroy_plan(plan);
}

// Runs a problem of complex or real axes on a copy in host memory of everything near its arrays.
void run_on_host(const AxesProblem& problem, const Pointers& device, std::span<std::byte> all) {
  std::vector<std::byte> copy(all.size());
  ok(hipMemcpy(copy.data(), all.data(), all.size(), hipMemcpyDeviceToHost));
  const auto host = [&](std::byte* pointer) {
    return reinterpret_cast<double*>(copy.data() + (pointer - all.data()));
  };
  std::vector<fftw_iodim64> dims;
  std::vector<fftw_iodim64> batch;
  for (const auto& [kind, length, in, out] : problem.axes) {
    const fftw_iodim64 dim{static_cast<ptrdiff_t>(length), in, out};
    if (kind == stockade_axis_batch) {
      batch.push_back(dim);
    } else {
      dims.insert(kind == stockade_axis_real ? dims.end() : dims.begin(), dim);
    }
  }
  const auto guru = [&](auto planner, auto... rest) {
    return planner(static_cast<int>(dims.size()), dims.data(), static_cast<int>(batch.size()),
                   batch.data(), rest..., FFTW_PATIENT);
  };
  double* const in = host(device.input[0]);
  double* const out = host(device.output[0]);
  fftw_plan plan = problem.holds_reals(0) ? guru(fftw_plan_guru64_dft_r2c, in, as_complex(out))
                   : problem.holds_reals(1)
                       ? guru(fftw_plan_guru64_dft_c2r, as_complex(in), out)
                       : guru(fftw_plan_guru64_dft, as_complex(in), as_complex(out),
                              problem.direction == stockade_forward ? -1 : 1);
  EXPECT_NE(plan, nullptr) << stockade_last_failure();
  fftw_execute(plan);
  fftw_destroy_plan(plan);
  ok(hipMemcpy(all.data(), copy.data(), all.size(), hipMemcpyHostToDevice));
}

TEST_F(Hipfftw, StagesRandomLayouts) {
  RandomAxes problems(19);
  for (int count = 0; count < 60;) {
    AxesProblem problem = problems.next(2000);
    const auto is_r2r = [](const stockade_axis& axis) { return axis.kind >= stockade_axis_dct1; };
    if (std::ranges::any_of(problem.axes, is_r2r) ||
        (problem.holds_reals(0) && problem.holds_reals(1)))
      continue;
    problem = {problem.axes,
               {stockade_format_double, stockade_format_double},
               problem.placement,
               problem.direction};
    ASSERT_TRUE(executes_correctly(problem, 0, [&](const Memory& memory) {
      run_on_host(problem, memory.pointers, memory.all);
    }));
    ++count;
  }
}

TEST_F(Hipfftw, PlannersRefuseWithNullAndAReason) {
  const auto reason = [](fftw_plan plan) {
    EXPECT_EQ(plan, nullptr);
    return std::string(stockade_last_failure());
  };
  EXPECT_EQ(reason(fftw_plan_dft_2d(4, 0, nullptr, nullptr, 1, 0)),
            "fftw_plan_dft_2d failed: axis 1: its length is 0");
  EXPECT_EQ(reason(fftw_plan_dft_1d(4, nullptr, nullptr, 0, 0)),
            "fftw_plan_dft_1d failed: sign is neither -1 nor 1");
  EXPECT_EQ(reason(fftw_plan_dft_r2c(-1, nullptr, nullptr, nullptr, 0)),
            "fftw_plan_dft_r2c failed: rank is negative");
  EXPECT_EQ(reason(fftw_plan_r2r_1d(1, nullptr, nullptr, FFTW_REDFT00, 0)),
            "fftw_plan_r2r_1d failed: axis 0: a DCT-I needs a length of at least 2");
  const std::vector<int> huge(9, INT32_MAX);
  EXPECT_NE(reason(fftw_plan_dft(9, huge.data(), nullptr, nullptr, 1, 0)).find("axis 0"),
            std::string::npos);
}

TEST_F(Hipfftw, ExecutionThatFailsSaysSo) {
  std::array<double, 8> data{};
  fftw_plan plan = fftw_plan_r2r_1d(8, data.data(), data.data(), FFTW_DHT, 0);
  testing::internal::CaptureStderr();
  fftw_execute_dft(plan, as_complex(data.data()), as_complex(data.data()));
  fftw_execute_r2r(plan, data.data(), nullptr);
  fftw_destroy_plan(plan);
  fftw_destroy_plan(nullptr);
  fftw_execute(plan);
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "hipfftw: fftw_execute_dft failed: plan is for another kind of transform\n"
            "hipfftw: fftw_execute_r2r failed: an array is null\n"
            "hipfftw: fftw_execute failed: plan was destroyed, or never created\n");
}

TEST_F(Hipfftw, AllocationKeepsToItsLimits) {
  EXPECT_EQ(fftw_malloc(0), nullptr);
  EXPECT_EQ(fftwf_alloc_complex(SIZE_MAX / 4), nullptr);
  const ScopedVariable pinned("HIPFFTW_BYTE_SIZE_LIMIT_PINNED_HOST_ALLOC", "0");
  const ScopedVariable pageable("HIPFFTW_BYTE_SIZE_LIMIT_PAGEABLE_HOST_ALLOC", "400");
  EXPECT_EQ(fftwf_alloc_real(101), nullptr);
  float* const memory = fftwf_alloc_real(100);
  ASSERT_NE(memory, nullptr);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(memory) % 64, 0U);
  fftwf_free(memory);
}

TEST_F(Hipfftw, WisdomComesBackAsItWasImported) {
  const std::string wisdom = "(fftw-3.3.10 fftw_wisdom #x1\n  (fftw_codelet_n1_8 0 #x2)\n)\n";
  EXPECT_EQ(fftw_import_wisdom_from_string(("\xef\xbb\xbf\r\n" + wisdom).c_str()), 1);
  EXPECT_EQ(fftwf_import_wisdom_from_string(wisdom.c_str()), 0);
  EXPECT_EQ(fftw_import_wisdom_from_string(wisdom.substr(0, 40).c_str()), 0);
  EXPECT_EQ(fftw_import_wisdom_from_filename("/no/such/file"), 0);
  char* const text = fftw_export_wisdom_to_string();
  EXPECT_EQ(text, wisdom);
  fftw_free(text);
}

}  // namespace
}  // namespace stockade::clients
