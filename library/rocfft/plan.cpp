#include <cstdio>
#include <memory>

#include "execute/trees.hpp"
#include "interface/usage.hpp"
#include "platform/on_device.hpp"
#include "rocfft/axes.hpp"
#include "rocfft/bench_command.hpp"
#include "rocfft/handles.hpp"
#include "rocfft/status.hpp"

using namespace stockade;
using namespace stockade::api;

namespace {

template <class Real>
Table window_table(const std::vector<double>& weights) {
  const OutsideCapture outside_capture;
  const std::vector<Real> rounded(weights.begin(), weights.end());
  return TableStream().table_of(std::as_bytes(std::span(rounded)));
}

PlanExtras extras_of(const Problem& problem, const Description& description,
                     Table factors = nullptr) {
  if (const std::vector<double> weights = windows_of(description); !weights.empty())
    factors = arithmetic(problem) == Precision::f64 ? window_table<double>(weights)
                                                    : window_table<float>(weights);
  return {description.measuring_seconds, description.callbacks, std::move(factors)};
}

}  // namespace

PlanObject::PlanObject(Request resolved)
    : request(std::move(resolved)),
      problem(to_problem(request)),
      device(current_device()),
      engine(std::in_place, problem, extras_of(problem, request.description)),
      work_bytes(engine->work_bytes()) {}

PlanObject::PlanObject(Request resolved, std::unique_ptr<distribute::FieldPlan> plan)
    : request(std::move(resolved)),
      problem(to_problem(request)),
      device(current_device()),
      field_plan(std::move(plan)) {}

PlanObject::PlanObject(const stockade_problem& stated, const Description& description)
    : request{stated.placement, {}, {}, {}, 1, description},
      problem(to_problem(stated, description)),
      axes_text(to_text(stated)),
      device(current_device()),
      engine(std::in_place, problem, extras_of(problem, request.description)),
      work_bytes(engine->work_bytes()) {}

PlanObject::PlanObject(rocfft_result_placement placement, const StatedConvolution& stated,
                       const Description& description)
    : request{placement, {}, {}, {}, 1, description},
      problem(stated.problem()),
      axes_text(stated.text()),
      device(current_device()),
      filter(std::make_unique<Filter>(stated)),
      engine(std::in_place, problem, extras_of(problem, description, filter->spectrum())),
      work_bytes(engine->work_bytes()) {}

std::string PlanObject::text() const {
  return axes_text.empty() ? bench_command(request) : axes_text;
}

size_t PlanObject::current_work_bytes() const {
  return field_plan ? field_plan->work_bytes(current_device()) : work_bytes;
}

namespace {

std::string summary(const PlanObject& plan) {
  std::string text =
      "problem: " + plan.text() + "\nwork buffer: " + std::to_string(plan.current_work_bytes()) +
      " bytes\n" + (plan.field_plan ? plan.field_plan->summary() : to_string(plan.engine->tree()));
  if (!text.ends_with('\n')) text += '\n';
  return text;
}

// What rocfft_plan_create and stockade_get_work_buffer_size are told.
struct PlanArguments {
  const char* missing_result;  // the reason to refuse them, if the pointer for the result is null
  const Request& request;      // but for the lengths and the description
  size_t rank;
  const size_t* lengths;
  std::shared_ptr<const DescriptionObject> description;

  [[nodiscard]] Request resolved() const {
    if (missing_result != nullptr) require_argument(false, missing_result);
    require(rank >= 1 && rank <= max_rank, rocfft_status_invalid_dimensions,
            "rank is not 1, 2 or 3");
    require_argument(lengths != nullptr, "lengths is null");
    Request whole = request;
    whole.lengths.assign(lengths, lengths + rank);
    whole.description = *description;
    return resolve(std::move(whole), description->distribution);
  }
};

std::shared_ptr<const DescriptionObject> or_defaults(rocfft_plan_description description) {
  return description != nullptr ? Descriptions::find(description, "description")
                                : std::make_shared<DescriptionObject>();
}

// The bench log has the command before planning starts, so that it can reproduce a failure too.
Request logged(Request request) {
  if (log::enabled(log::Layer::bench)) log::write(log::Layer::bench, bench_command(request));
  return request;
}

// A rank that refuses its own arguments must tell the others, which would wait for it.
std::unique_ptr<PlanObject> make_plan(const PlanArguments& arguments) {
  const Distribution& distribution = arguments.description->distribution;
  if (distribution.empty()) return std::make_unique<PlanObject>(logged(arguments.resolved()));
  auto communicator = distribution.communicator();
  Request request;
  distribute::FieldProblem problem;
  together(*communicator, [&] {
    request = logged(arguments.resolved());
    problem = to_field_problem(request, distribution);
  });
  return std::make_unique<PlanObject>(
      request, std::make_unique<distribute::FieldPlan>(problem, std::move(communicator),
                                                       request.description.callbacks));
}

size_t work_bytes_of(const PlanArguments& arguments) {
  const Distribution& distribution = arguments.description->distribution;
  if (distribution.empty()) {
    const Problem problem = to_problem(arguments.resolved());
    return work_bytes(*tree_for(problem, platform::device_limits()));
  }
  const auto communicator = distribution.communicator();
  distribute::FieldProblem problem;
  together(*communicator, [&] { problem = to_field_problem(arguments.resolved(), distribution); });
  return estimate_work_bytes(problem, *communicator)[current_device()];
}

// What stockade_plan_create takes from its description.
template <class Stated>
Description description_of(const Stated* problem, rocfft_plan_description description) {
  require_argument(problem != nullptr, "problem is null");
  const auto held = or_defaults(description);
  require_argument(held->distribution.empty(), "description has fields or a communicator");
  return static_cast<const Description&>(*held);
}

rocfft_plan add_plan(std::unique_ptr<PlanObject> plan) {
  if (log::enabled(log::Layer::plan)) log::write(log::Layer::plan, summary(*plan));
  count(&Usage::plans);
  return Plans::add(std::move(plan));
}

}  // namespace

rocfft_status rocfft_plan_create(rocfft_plan* plan, rocfft_result_placement placement,
                                 rocfft_transform_type transform_type, rocfft_precision precision,
                                 size_t rank, const size_t* lengths, size_t batch,
                                 rocfft_plan_description description) {
  return to_status(
      STOCKADE_CALL(plan, placement, transform_type, precision, rank, lengths, batch, description),
      [&] {
        if (plan != nullptr) *plan = nullptr;
        const auto described = or_defaults(description);
        const Request request{placement, transform_type, precision, {}, batch, {}};
        *plan = add_plan(make_plan(
            {plan == nullptr ? "plan is null" : nullptr, request, rank, lengths, described}));
      });
}

rocfft_status stockade_get_work_buffer_size(size_t* bytes, rocfft_result_placement placement,
                                            rocfft_transform_type transform_type,
                                            rocfft_precision precision, size_t rank,
                                            const size_t* lengths, size_t batch,
                                            rocfft_plan_description description) {
  return to_status(
      STOCKADE_CALL(bytes, placement, transform_type, precision, rank, lengths, batch, description),
      [&] {
        const auto described = or_defaults(description);
        const Request request{placement, transform_type, precision, {}, batch, {}};
        const size_t size = work_bytes_of(
            {bytes == nullptr ? "bytes is null" : nullptr, request, rank, lengths, described});
        *bytes = size;
      });
}

rocfft_status stockade_plan_create(rocfft_plan* plan, const stockade_problem* problem,
                                   rocfft_plan_description description) {
  return to_status(STOCKADE_CALL(plan, problem, description), [&] {
    require_argument(plan != nullptr, "plan is null");
    *plan = nullptr;
    const Description extras = description_of(problem, description);
    *plan = add_plan(std::make_unique<PlanObject>(*problem, extras));
  });
}

rocfft_status stockade_problem_get_work_buffer_size(size_t* bytes, const stockade_problem* problem,
                                                    rocfft_plan_description description) {
  return to_status(STOCKADE_CALL(bytes, problem, description), [&] {
    require_argument(bytes != nullptr, "bytes is null");
    const Description extras = description_of(problem, description);
    const Problem resolved = to_problem(*problem, extras);
    *bytes = work_bytes(*tree_for(resolved, platform::device_limits()));
  });
}

rocfft_status stockade_convolution_plan_create(rocfft_plan* plan,
                                               const stockade_convolution* problem,
                                               rocfft_plan_description description) {
  return to_status(STOCKADE_CALL(plan, problem, description), [&] {
    require_argument(plan != nullptr, "plan is null");
    *plan = nullptr;
    const Description extras = description_of(problem, description);
    const StatedConvolution stated(*problem, extras, platform::device_limits());
    *plan = add_plan(std::make_unique<PlanObject>(problem->placement, stated, extras));
  });
}

rocfft_status stockade_plan_get_transform_lengths(rocfft_plan plan, size_t* lengths) {
  return to_status(STOCKADE_CALL(plan, lengths), [&] {
    const auto held = Plans::find(plan, "plan");
    require_argument(held->filter != nullptr, "plan is no convolution");
    require_argument(lengths != nullptr, "lengths is null");
    std::ranges::copy(held->filter->convolution().lengths(), lengths);
  });
}

rocfft_status stockade_plan_set_filter(rocfft_plan plan, const stockade_filter* filter,
                                       void* stream) {
  return to_status(STOCKADE_CALL(plan, filter, stream), [&] {
    const auto held = Plans::find(plan, "plan");
    require_argument(held->filter != nullptr, "plan is no convolution");
    require_argument(filter != nullptr, "filter is null");
    const OnDevice on_device(held->device);
    held->filter->set(*filter, static_cast<hipStream_t>(stream));
  });
}

rocfft_status stockade_next_fast_length(size_t* length, stockade_axis_kind kind, size_t least) {
  return to_status(STOCKADE_CALL(length, kind, least), [&] {
    require_argument(length != nullptr, "length is null");
    *length = next_fast_length(kind, least);
  });
}

rocfft_status rocfft_plan_destroy(rocfft_plan plan) {
  return to_status(STOCKADE_CALL(plan), [&] { Plans::remove(plan, "plan"); });
}

rocfft_status rocfft_plan_get_work_buffer_size(rocfft_plan plan, size_t* bytes) {
  return to_status(STOCKADE_CALL(plan, bytes), [&] {
    const auto held = Plans::find(plan, "plan");
    require_argument(bytes != nullptr, "bytes is null");
    *bytes = held->current_work_bytes();
  });
}

rocfft_status stockade_plan_wait_for_kernels(rocfft_plan plan) {
  return to_status(STOCKADE_CALL(plan), [&] {
    const auto held = Plans::find(plan, "plan");
    const OnDevice on_device(held->device);
    held->field_plan ? held->field_plan->wait_for_kernels() : held->engine->wait_for_kernels();
  });
}

rocfft_status rocfft_plan_get_print(rocfft_plan plan) {
  return to_status(STOCKADE_CALL(plan), [&] {
    const std::string text = summary(*Plans::find(plan, "plan"));
    if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
      throw std::runtime_error("standard output cannot be written");
    }
  });
}
