#include "clients/bench/rocfft_peer.hpp"

#include <dlfcn.h>

#include <memory>
#include <stdexcept>

#include "clients/common/device.hpp"

namespace stockade::bench {
namespace {

using namespace clients;

// It has our names, so it must find its own before ours.
void* open_library(const std::string& path) {
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
  if (library == nullptr) throw std::invalid_argument(std::string("--peer: ") + dlerror());
  return library;
}

template <class Function>
Function* function_in(void* library, const char* name) {
  void* const address = dlsym(library, name);
  if (address == nullptr) throw std::invalid_argument(std::string("--peer: it lacks ") + name);
  return reinterpret_cast<Function*>(address);
}

#define THEIRS(name) function_in<decltype(name)>(library, #name)

}  // namespace

Launch plan_rocfft_peer(const std::string& path, const Problem& problem, const Pointers& pointers) {
  void* const library = open_library(path);
  const Side input = input_side(problem);
  const Side output = output_side(problem);
  const size_t rank = problem.lengths.size();
  check(THEIRS(rocfft_setup)(), "the peer's rocfft_setup");
  const auto description =
      create(THEIRS(rocfft_plan_description_create), THEIRS(rocfft_plan_description_destroy),
             "the peer's rocfft_plan_description_create");
  rocfft_plan made = nullptr;
  const bool refused =
      THEIRS(rocfft_plan_description_set_data_layout)(
          description.get(), input.array_type, output.array_type, nullptr, nullptr, rank,
          input.strides.data(), input.grid.strides.batch, rank, output.strides.data(),
          output.grid.strides.batch) != rocfft_status_success ||
      THEIRS(rocfft_plan_create)(&made, problem.placement, problem.type, problem.precision, rank,
                                 problem.lengths.data(), problem.batch,
                                 description.get()) != rocfft_status_success;
  const std::shared_ptr<rocfft_plan_t> plan(made, THEIRS(rocfft_plan_destroy));
  if (refused) return {};

  size_t work_bytes = 0;
  check(THEIRS(rocfft_plan_get_work_buffer_size)(made, &work_bytes), "the peer's work size");
  const auto work = std::make_shared<DeviceMemory>(work_bytes);
  const std::shared_ptr<rocfft_execution_info_t> info =
      create(THEIRS(rocfft_execution_info_create), THEIRS(rocfft_execution_info_destroy),
             "the peer's rocfft_execution_info_create");
  if (work_bytes > 0) {
    check(THEIRS(rocfft_execution_info_set_work_buffer)(info.get(), work->data(), work_bytes),
          "the peer's work buffer");
  }
  return [execute = THEIRS(rocfft_execute), plan, info, work, pointers] {
    void* in = pointers.input[0];
    void* out = pointers.output[0];
    check(execute(plan.get(), &in, &out, info.get()), "the peer's rocfft_execute");
  };
}

}  // namespace stockade::bench
