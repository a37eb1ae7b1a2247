// What the tests of the two C APIs share.
#pragma once

#include <hipfft/hipfftXt.h>
#include <rocfft/rocfft.h>

#include <filesystem>
#include <string>
#include <vector>

#include "clients/tests/support/check.hpp"

namespace stockade::clients {

// Ends the test unless `status`, of rocFFT, hipFFT or HIP, is success.
void ok(int status, const char* file = __builtin_FILE(), int line = __builtin_LINE());

template <class Pointer, auto create, auto destroy>
class Owned {
 public:
  Owned() { ok(create(&pointer_)); }
  ~Owned() { EXPECT_EQ(static_cast<int>(destroy(pointer_)), 0); }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;

  // NOLINTNEXTLINE(google-explicit-constructor): tests pass it wherever the C API takes the handle.
  operator Pointer() const { return pointer_; }

 private:
  Pointer pointer_ = nullptr;
};

hipError_t create_non_blocking(hipStream_t* stream);

using Handle = Owned<hipfftHandle, hipfftCreate, hipfftDestroy>;
using Description =
    Owned<rocfft_plan_description, rocfft_plan_description_create, rocfft_plan_description_destroy>;
using Info =
    Owned<rocfft_execution_info, rocfft_execution_info_create, rocfft_execution_info_destroy>;
using Stream = Owned<hipStream_t, create_non_blocking, hipStreamDestroy>;

using OwnedPlan = std::unique_ptr<rocfft_plan_t, decltype(&rocfft_plan_destroy)>;

// Too long even for a cluster of thread blocks: several kernels and work memory on every device.
inline constexpr int long_length = 1 << 19;

// Plans `problem`, but for its layouts and scale, which are left to `description`.
OwnedPlan create_plan(const Problem& problem, rocfft_plan_description description = nullptr);

// Sets the strides and distances of both sides; no strides means a null pointer.
rocfft_status set_strides(rocfft_plan_description description, const Layout& input,
                          const Layout& output);

// What rocfft_plan_create says to the problem, with its strides, distances and scale.
rocfft_status planning_status(const Problem& problem);

rocfft_status execute(rocfft_plan plan, const Pointers& pointers,
                      rocfft_execution_info info = nullptr);

// The hipFFT type of a problem in single or double precision.
hipfftType hipfft_type(const Problem& problem);

// Plans a problem of packed data with hipfftMakePlanMany64, and returns the work size.
size_t make_plan(hipfftHandle handle, const Problem& problem);

// Calls the hipfftExec function of the problem's type; for half precision, hipfftXtExec.
hipfftResult execute(hipfftHandle handle, const Problem& problem, const Pointers& pointers);

// Whether a plan, made in any way, computes `problem` and touches nothing else.
testing::AssertionResult computes(rocfft_plan plan, const Problem& problem,
                                  rocfft_execution_info info = nullptr);
testing::AssertionResult computes(hipfftHandle handle, const Problem& problem,
                                  const Trial& trial = {});

Problem placed(Problem problem, rocfft_result_placement placement);

// The folder of librocfft and libhipfft.
std::filesystem::path library_folder();

// Turns on one log, into a file of its own, for as long as it lives.
class Log {
 public:
  Log(const std::string& layers, const std::string& path_variable);
  ~Log();
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;

  // The lines written since the last call.
  std::vector<std::string> take_lines();

 private:
  std::filesystem::path path_;
  std::optional<ScopedVariable> layers_;
  ScopedVariable path_variable_;
  size_t bytes_taken_ = 0;
};

// The fixture of tests that make calls fail.
class RefusalTest : public DeviceTest {
 protected:
  // Expects `status` from the latest call, and a reason in the trace that names `argument`.
  void refused(int actual, int status, const std::string& argument,
               const char* file = __builtin_FILE(), int line = __builtin_LINE());

  // The reason that ends the trace, if the latest call gave one.
  std::string take_reason();

 private:
  Log trace_{"1", "ROCFFT_LOG_TRACE_PATH"};
};

}  // namespace stockade::clients
