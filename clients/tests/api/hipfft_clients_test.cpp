// The calls, oddities included, of programs that use the hipfft API.
#include <dlfcn.h>
#include <hipfft.h>
#include <hipfftXt.h>
#include <rocfft/hipfft.h>

#include <algorithm>
#include <cstdint>

#include "clients/tests/api/helpers.hpp"

// CuPy defines CUDA's names itself, so the headers must leave them free.
enum cufftResult_t { CUFFT_SUCCESS };  // NOLINT(readability-identifier-naming)

namespace stockade::clients {
namespace {

using Client = DeviceTest;

// A library opened as a plugin would open it.
class Plugin {
 public:
  explicit Plugin(const char* name)
      : library_(dlopen((library_folder() / name).c_str(), RTLD_NOW)) {
    if (library_ == nullptr) throw std::runtime_error(dlerror());
  }
  ~Plugin() { dlclose(library_); }
  Plugin(const Plugin&) = delete;
  Plugin& operator=(const Plugin&) = delete;

  [[nodiscard]] void* find(const std::string& symbol) const {
    return dlsym(library_, symbol.c_str());
  }

 private:
  void* library_;
};

// `decltype` of a name compiles only if the name is not overloaded.
#define FROM(plugin, function) reinterpret_cast<decltype(&(function))>((plugin).find(#function))

template <class T>
T* input_of(const Pointers& pointers) {
  return reinterpret_cast<T*>(pointers.input[0]);
}

template <class T>
T* output_of(const Pointers& pointers) {
  return reinterpret_cast<T*>(pointers.output[0]);
}

TEST(ClientBindings, TensorFlowFindsItsFunctionsInLibrocfft) {
  std::vector<std::string> names{"Create",      "Destroy", "SetStream", "SetAutoAllocation",
                                 "SetWorkArea", "ExecC2C", "ExecR2C",   "ExecC2R",
                                 "ExecZ2Z",     "ExecD2Z", "ExecZ2D"};
  for (const std::string family : {"Plan", "MakePlan", "GetSize"}) {
    for (const char* shape : {"1d", "2d", "3d", "Many"}) names.push_back(family + shape);
  }
  const Plugin rocfft("librocfft.so");
  for (const std::string& name : names) EXPECT_NE(rocfft.find("hipfft" + name), nullptr) << name;
}

TEST_F(Client, TensorFlow) {
  const Plugin rocfft("librocfft.so");
  const Stream stream;
  ok(FROM(rocfft, hipfftDestroy)(nullptr));
  for (const Problem& problem : {Problem{{8}, 3, c2r}, Problem{{2UL * long_length}, 1, c2r}}) {
    int n = static_cast<int>(problem.lengths[0]);
    hipfftHandle plan = nullptr;
    size_t bytes = 0;
    ok(FROM(rocfft, hipfftCreate)(&plan));
    ok(FROM(rocfft, hipfftSetAutoAllocation)(plan, 0));
    ok(FROM(rocfft, hipfftMakePlanMany)(plan, 1, &n, nullptr, 0, 0, nullptr, 0, 0, HIPFFT_C2R,
                                        static_cast<int>(problem.batch), &bytes));
    const DeviceMemory scratch(bytes);
    ok(FROM(rocfft, hipfftSetWorkArea)(plan, scratch.data()));
    ok(FROM(rocfft, hipfftSetStream)(plan, stream));
    EXPECT_TRUE(executes_correctly(problem, [&](const Pointers& pointers) {
      ok(FROM(rocfft, hipfftExecC2R)(plan, input_of<hipfftComplex>(pointers),
                                     output_of<float>(pointers)));
    }));
    ok(FROM(rocfft, hipfftDestroy)(plan));
  }
}

// XLA links libhipfft, whose own copy of the functions this test reaches through dlsym.
TEST_F(Client, Xla) {
  const Plugin hipfft("libhipfft.so");
  EXPECT_NE(hipfft.find("hipfftCreate"), Plugin("librocfft.so").find("hipfftCreate"));
  hipfftHandle plan = nullptr;
  size_t bytes = 0;
  ok(FROM(hipfft, hipfftCreate)(&plan));
  ok(FROM(hipfft, hipfftSetAutoAllocation)(plan, 0));
  ok(FROM(hipfft, hipfftMakePlan1d)(plan, long_length, HIPFFT_C2C, 1, &bytes));
  EXPECT_TRUE(
      executes_correctly({.lengths = {long_length}, .type = c2c_inverse, .placement = in_place},
                         [&](const Pointers& pointers) {
                           const Stream stream;
                           const DeviceMemory scratch(bytes);
                           auto* data = input_of<hipfftComplex>(pointers);
                           ok(FROM(hipfft, hipfftSetWorkArea)(plan, scratch.data()));
                           ok(FROM(hipfft, hipfftSetStream)(plan, stream));
                           ok(FROM(hipfft, hipfftExecC2C)(plan, data, data, HIPFFT_BACKWARD));
                           ok(hipStreamSynchronize(stream));
                         }));
  ok(FROM(hipfft, hipfftDestroy)(plan));
}

TEST_F(Client, PyTorch) {
  std::array<long long, 2> n{1, 8};
  std::array<long long, 2> inembed{1, 8};
  std::array<long long, 2> onembed{1, 5};
  const Stream stream;
  for (const bool contiguous : {true, false}) {
    const Handle plan;
    size_t bytes = 1;
    ok(hipfftSetAutoAllocation(plan, 0));
    ok(hipfftXtMakePlanMany(plan, 2, n.data(), contiguous ? nullptr : inembed.data(), 1,
                            contiguous ? 1 : 10, HIP_R_16F, contiguous ? nullptr : onembed.data(),
                            1, contiguous ? 1 : 5, HIP_C_16F, 3, &bytes, HIP_C_16F));
    const Problem problem{{8, 1}, 3, r2c, f16, out_of_place, {.distance = contiguous ? 8U : 10U}};
    EXPECT_TRUE(executes_correctly(problem, [&](const Pointers& pointers) {
      const DeviceMemory area(bytes);
      ok(hipfftSetStream(plan, stream));
      ok(hipfftSetWorkArea(plan, area.data()));
      ok(hipfftXtExec(plan, pointers.input[0], pointers.output[0], HIPFFT_FORWARD));
      ok(hipStreamSynchronize(stream));
    }));
  }
}

TEST_F(Client, CuPy) {
  static_assert(sizeof(hipfftHandle) == sizeof(intptr_t) && std::is_pointer_v<hipfftHandle>);
  const Handle plan;
  ok(hipfftSetAutoAllocation(plan, 0));
  ok(hipfftSetWorkArea(plan, nullptr));  // an empty batch is never planned

  size_t bytes = 0;
  int n = 8;
  EXPECT_NE(hipfftMakePlan1d(plan, 0, HIPFFT_Z2Z, 3, &bytes), HIPFFT_SUCCESS);
  ok(hipfftMakePlanMany(plan, 1, &n, &n, 3, 1, &n, 3, 1, HIPFFT_Z2Z, 3, &bytes));
  const DeviceMemory area(bytes);
  ok(hipfftSetWorkArea(plan, area.data()));
  ok(hipfftSetStream(plan, nullptr));
  EXPECT_TRUE(computes(plan, {{8}, 3, c2c, f64, in_place, {{3}, 1}, {{3}, 1}}));
}

TEST_F(Client, SpFft) {
  std::array n{4, 6};
  std::array real_embed{4, 6};  // not padded, so unfit for use in place
  std::array complex_embed{4, 4};
  std::array column{1, 8};
  const Handle forward;
  const Handle backward;
  const Handle columns;
  std::array<size_t, 3> bytes{};
  const std::array<hipfftHandle, 3> plans{forward, backward, columns};
  for (hipfftHandle plan : plans) ok(hipfftSetAutoAllocation(plan, 0));
  ok(hipfftMakePlanMany(forward, 2, n.data(), real_embed.data(), 1, 24, complex_embed.data(), 1, 16,
                        HIPFFT_D2Z, 3, bytes.data()));
  ok(hipfftMakePlanMany(backward, 2, n.data(), complex_embed.data(), 1, 16, real_embed.data(), 1,
                        24, HIPFFT_Z2D, 3, &bytes[1]));
  ok(hipfftMakePlanMany(columns, 2, column.data(), column.data(), 1, 8, column.data(), 1, 8,
                        HIPFFT_Z2Z, 3, &bytes[2]));

  const Stream stream;
  const DeviceMemory shared_area(std::ranges::max(bytes));
  for (hipfftHandle plan : plans) {
    ok(hipfftSetWorkArea(plan, shared_area.data()));
    ok(hipfftSetStream(plan, stream));
  }
  EXPECT_TRUE(computes(forward, {{6, 4}, 3, r2c, f64}));
  EXPECT_TRUE(computes(backward, {{6, 4}, 3, c2r, f64}));
  EXPECT_TRUE(computes(columns, {{8, 1}, 3, c2c, f64}));
}

// Fortran bindings spell out the numbers.
TEST(ClientBindings, Hipfort) {
  using Numbers = std::vector<int>;
  EXPECT_EQ((Numbers{HIPFFT_SUCCESS, HIPFFT_INVALID_PLAN, HIPFFT_ALLOC_FAILED, HIPFFT_INVALID_TYPE,
                     HIPFFT_INVALID_VALUE, HIPFFT_INTERNAL_ERROR, HIPFFT_EXEC_FAILED,
                     HIPFFT_SETUP_FAILED, HIPFFT_INVALID_SIZE, HIPFFT_UNALIGNED_DATA,
                     HIPFFT_INCOMPLETE_PARAMETER_LIST, HIPFFT_INVALID_DEVICE, HIPFFT_PARSE_ERROR,
                     HIPFFT_NO_WORKSPACE, HIPFFT_NOT_IMPLEMENTED, HIPFFT_NOT_SUPPORTED}),
            (Numbers{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16}));
  EXPECT_EQ((Numbers{HIPFFT_R2C, HIPFFT_C2R, HIPFFT_C2C, HIPFFT_D2Z, HIPFFT_Z2D, HIPFFT_Z2Z,
                     HIPFFT_FORWARD, HIPFFT_BACKWARD}),
            (Numbers{42, 44, 41, 106, 108, 105, -1, 1}));
  EXPECT_EQ((Numbers{rocfft_status_success, rocfft_status_failure, rocfft_status_invalid_arg_value,
                     rocfft_status_invalid_dimensions, rocfft_status_invalid_array_type,
                     rocfft_status_invalid_strides, rocfft_status_invalid_distance,
                     rocfft_status_invalid_offset, rocfft_status_invalid_work_buffer}),
            (Numbers{0, 1, 2, 3, 4, 5, 6, 7, 8}));
  EXPECT_EQ((Numbers{c2c, c2c_inverse, r2c, c2r, f32, f64, f16, in_place, out_of_place}),
            (Numbers{0, 1, 2, 3, 0, 1, 2, 0, 1}));
  static_assert(sizeof(hipfftResult_t) == sizeof(int) && sizeof(hipfftType_t) == sizeof(int) &&
                sizeof(rocfft_status_e) == sizeof(int));
}

}  // namespace
}  // namespace stockade::clients
