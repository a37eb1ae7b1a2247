#include "clients/common/plan.hpp"

#include <stockade/stockade.h>

#include <stdexcept>
#include <string>

namespace stockade::clients {
namespace {

rocfft_plan create_plan(const Problem& problem, const Describe& describe) {
  const Side input = input_side(problem);
  const Side output = output_side(problem);
  const size_t rank = problem.lengths.size();
  // The extension takes the strides with its axes.
  const Layout given_input = needs_extension(problem) ? Layout{} : problem.input;
  const Layout given_output = needs_extension(problem) ? Layout{} : problem.output;

  const auto description = create(rocfft_plan_description_create, rocfft_plan_description_destroy,
                                  "rocfft_plan_description_create");
  check(
      rocfft_plan_description_set_data_layout(
          description.get(), input.array_type, output.array_type, input.offsets.data(),
          output.offsets.data(), rank, given_input.strides.empty() ? nullptr : input.strides.data(),
          given_input.distance, rank,
          given_output.strides.empty() ? nullptr : output.strides.data(), given_output.distance),
      "rocfft_plan_description_set_data_layout");
  check(rocfft_plan_description_set_scale_factor(description.get(), problem.scale),
        "rocfft_plan_description_set_scale_factor");
  if (describe) describe(description.get());

  rocfft_plan plan = nullptr;
  if (needs_extension(problem)) {
    const std::vector<stockade_axis> axes = axes_of(problem);
    const stockade_problem whole = stated(problem, axes);
    check(stockade_plan_create(&plan, &whole, description.get()), "stockade_plan_create");
    return plan;
  }
  check(rocfft_plan_create(&plan, problem.placement, problem.type, problem.precision, rank,
                           problem.lengths.data(), problem.batch, description.get()),
        "rocfft_plan_create");
  return plan;
}

}  // namespace

void check(rocfft_status status, const char* call) {
  if (status == rocfft_status_success) return;
  throw std::runtime_error(std::string(call) + " returned " + stockade_status_name(status) + " (" +
                           stockade_last_failure() + ')');
}

Pointers assign_buffers(const Problem& problem, const std::vector<std::byte*>& buffers) {
  const size_t last = buffers.size() - 1;
  return {{buffers[0], problem.input.planar ? buffers[1] : nullptr},
          problem.output.planar ? Planes{buffers[last - 1], buffers[last]} : Planes{buffers[last]}};
}

Plan::Plan(const Problem& problem, const Describe& describe)
    : plan_(create_plan(problem, describe), rocfft_plan_destroy) {}

size_t Plan::work_bytes() const {
  size_t bytes = 0;
  check(rocfft_plan_get_work_buffer_size(handle(), &bytes), "rocfft_plan_get_work_buffer_size");
  return bytes;
}

void Plan::wait_for_kernels() const {
  check(stockade_plan_wait_for_kernels(handle()), "stockade_plan_wait_for_kernels");
}

void Plan::execute(const Pointers& pointers, std::span<std::byte> work, Callbacks callbacks) const {
  const auto info = create(rocfft_execution_info_create, rocfft_execution_info_destroy,
                           "rocfft_execution_info_create");
  if (!work.empty()) {
    check(rocfft_execution_info_set_work_buffer(info.get(), work.data(), work.size()),
          "rocfft_execution_info_set_work_buffer");
  }
  if (callbacks.load != nullptr) {
    check(rocfft_execution_info_set_load_callback(info.get(), &callbacks.load, nullptr, 0),
          "rocfft_execution_info_set_load_callback");
  }
  if (callbacks.store != nullptr) {
    check(rocfft_execution_info_set_store_callback(info.get(), &callbacks.store, nullptr, 0),
          "rocfft_execution_info_set_store_callback");
  }
  std::array<void*, 2> input{pointers.input[0], pointers.input[1]};
  std::array<void*, 2> output{pointers.output[0], pointers.output[1]};
  check(rocfft_execute(handle(), input.data(), output.data(), info.get()), "rocfft_execute");
}

}  // namespace stockade::clients
