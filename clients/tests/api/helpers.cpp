#include "clients/tests/api/helpers.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <fstream>

namespace stockade::clients {
namespace {

template <class Input, class Output, class... Direction>
hipfftResult call(hipfftResult (*exec)(hipfftHandle, Input*, Output*, Direction...),
                  hipfftHandle handle, const Pointers& pointers, Direction... direction) {
  return exec(handle, reinterpret_cast<Input*>(pointers.input[0]),
              reinterpret_cast<Output*>(pointers.output[0]), direction...);
}

void restart_logs() {
  rocfft_setup();
  rocfft_cleanup();
}

}  // namespace

void ok(int status, const char* file, int line) {
  if (status == 0) return;
  throw std::runtime_error(std::string(file) + ":" + std::to_string(line) + ": status " +
                           std::to_string(status));
}

hipError_t create_non_blocking(hipStream_t* stream) {
  return hipStreamCreateWithFlags(stream, hipStreamNonBlocking);
}

OwnedPlan create_plan(const Problem& problem, rocfft_plan_description description) {
  rocfft_plan plan = nullptr;
  ok(rocfft_plan_create(&plan, problem.placement, problem.type, problem.precision,
                        problem.lengths.size(), problem.lengths.data(), problem.batch,
                        description));
  return {plan, rocfft_plan_destroy};
}

rocfft_status set_strides(rocfft_plan_description description, const Layout& input,
                          const Layout& output) {
  return rocfft_plan_description_set_data_layout(
      description, rocfft_array_type_unset, rocfft_array_type_unset, nullptr, nullptr,
      input.strides.size(), input.strides.data(), input.distance, output.strides.size(),
      output.strides.data(), output.distance);
}

rocfft_status planning_status(const Problem& problem) {
  const Description description;
  ok(set_strides(description, problem.input, problem.output));
  ok(rocfft_plan_description_set_scale_factor(description, problem.scale));
  rocfft_plan plan = nullptr;
  const rocfft_status status = rocfft_plan_create(
      &plan, problem.placement, problem.type, problem.precision, problem.lengths.size(),
      problem.lengths.data(), problem.batch, description);
  ok(rocfft_plan_destroy(plan));
  return status;
}

rocfft_status execute(rocfft_plan plan, const Pointers& pointers, rocfft_execution_info info) {
  std::array<void*, 2> input{pointers.input[0], pointers.input[1]};
  std::array<void*, 2> output{pointers.output[0], pointers.output[1]};
  return rocfft_execute(plan, input.data(), output.data(), info);
}

hipfftType hipfft_type(const Problem& problem) {
  const bool single = problem.precision == f32;
  if (problem.type == r2c) return single ? HIPFFT_R2C : HIPFFT_D2Z;
  if (problem.type == c2r) return single ? HIPFFT_C2R : HIPFFT_Z2D;
  return single ? HIPFFT_C2C : HIPFFT_Z2Z;
}

size_t make_plan(hipfftHandle handle, const Problem& problem) {
  std::vector<long long> n(problem.lengths.rbegin(), problem.lengths.rend());
  size_t work_size = 0;
  ok(hipfftMakePlanMany64(handle, static_cast<int>(n.size()), n.data(), nullptr, 0, 0, nullptr, 0,
                          0, hipfft_type(problem), static_cast<long long>(problem.batch),
                          &work_size));
  return work_size;
}

hipfftResult execute(hipfftHandle handle, const Problem& problem, const Pointers& pointers) {
  const int direction = is_inverse(problem.type) ? HIPFFT_BACKWARD : HIPFFT_FORWARD;
  if (problem.precision == f16) return call(hipfftXtExec, handle, pointers, direction);
  switch (hipfft_type(problem)) {
    case HIPFFT_R2C: return call(hipfftExecR2C, handle, pointers);
    case HIPFFT_C2R: return call(hipfftExecC2R, handle, pointers);
    case HIPFFT_D2Z: return call(hipfftExecD2Z, handle, pointers);
    case HIPFFT_Z2D: return call(hipfftExecZ2D, handle, pointers);
    case HIPFFT_C2C: return call(hipfftExecC2C, handle, pointers, direction);
    default: return call(hipfftExecZ2Z, handle, pointers, direction);
  }
}

testing::AssertionResult computes(rocfft_plan plan, const Problem& problem,
                                  rocfft_execution_info info) {
  return executes_correctly(problem,
                            [&](const Pointers& pointers) { ok(execute(plan, pointers, info)); });
}

testing::AssertionResult computes(hipfftHandle handle, const Problem& problem, const Trial& trial) {
  return executes_correctly(
      problem, [&](const Pointers& pointers) { ok(execute(handle, problem, pointers)); }, trial);
}

Problem placed(Problem problem, rocfft_result_placement placement) {
  problem.placement = placement;
  return problem;
}

std::filesystem::path library_folder() {
  Dl_info library{};
  dladdr(dlsym(RTLD_DEFAULT, "rocfft_setup"), &library);
  return std::filesystem::path(library.dli_fname).parent_path();
}

Log::Log(const std::string& layers, const std::string& path_variable)
    : path_(testing::TempDir() + path_variable + std::to_string(getpid())),
      layers_(std::in_place, "ROCFFT_LAYER", layers),
      path_variable_(path_variable, path_) {
  restart_logs();
  take_lines();
}

Log::~Log() {
  layers_.reset();
  restart_logs();
  unlink(path_.c_str());
}

std::vector<std::string> Log::take_lines() {
  std::ifstream file(path_);
  file.seekg(static_cast<std::streamoff>(bytes_taken_));
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line); bytes_taken_ += line.size() + 1)
    lines.push_back(line);
  return lines;
}

std::string RefusalTest::take_reason() {
  const std::vector<std::string> lines = trace_.take_lines();
  const std::string marker = " failed: ";
  const size_t at = lines.empty() ? std::string::npos : lines.back().find(marker);
  return at == std::string::npos ? "" : lines.back().substr(at + marker.size());
}

void RefusalTest::refused(int actual, int status, const std::string& argument, const char* file,
                          int line) {
  const testing::ScopedTrace where(file, line, argument);
  const std::string reason = take_reason();
  EXPECT_EQ(actual, status);
  EXPECT_NE(reason.find(argument), std::string::npos) << "the reason is '" << reason << "'";
}

}  // namespace stockade::clients
