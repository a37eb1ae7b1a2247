#include <cstdio>
#include <memory>

#include "execute/device_memory.hpp"
#include "rocfft/bench_command.hpp"
#include "rocfft/handles.hpp"
#include "rocfft/status.hpp"

using namespace stockade;
using namespace stockade::api;

PlanObject::PlanObject(Request resolved)
    : request(std::move(resolved)),
      problem(to_problem(request)),
      device(current_device()),
      engine(std::in_place, problem),
      work_bytes(stockade::work_bytes(engine->tree())) {}

PlanObject::PlanObject(Request resolved, std::unique_ptr<distribute::FieldPlan> plan)
    : request(std::move(resolved)),
      problem(to_problem(request)),
      device(current_device()),
      field_plan(std::move(plan)) {}

size_t PlanObject::current_work_bytes() const {
  return field_plan ? field_plan->work_bytes(current_device()) : work_bytes;
}

namespace {

std::string summary(const PlanObject& plan) {
  std::string text =
      "problem: " + bench_command(plan.request) +
      "\nwork buffer: " + std::to_string(plan.current_work_bytes()) + " bytes\n" +
      (plan.field_plan ? plan.field_plan->summary() : to_string(plan.engine->tree()));
  if (!text.ends_with('\n')) text += '\n';
  return text;
}

// A rank that refuses its own arguments must tell the others, which would wait for it.
template <class Describe>
std::unique_ptr<PlanObject> plan_with_fields(Describe describe, const Distribution& distribution) {
  auto communicator = distribution.communicator();
  Request request;
  distribute::FieldProblem problem;
  together(*communicator, [&] {
    request = describe();
    problem = to_field_problem(request, distribution);
  });
  return std::make_unique<PlanObject>(
      request, std::make_unique<distribute::FieldPlan>(problem, std::move(communicator)));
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
        const auto held = Descriptions::find_optional(description, "description");
        const DescriptionObject defaults{};
        const DescriptionObject& given = held ? *held : defaults;
        const auto describe = [&] {
          require_argument(plan != nullptr, "plan is null");
          require(rank >= 1 && rank <= max_rank, rocfft_status_invalid_dimensions,
                  "rank is not 1, 2 or 3");
          require_argument(lengths != nullptr, "lengths is null");
          Request request = resolve({placement, transform_type, precision,
                                     std::vector(lengths, lengths + rank), batch, given},
                                    given.distribution);
          // Before planning, so that the command can reproduce a failure too.
          if (log::enabled(log::Layer::bench))
            log::write(log::Layer::bench, bench_command(request));
          return request;
        };
        auto made = given.distribution.empty() ? std::make_unique<PlanObject>(describe())
                                               : plan_with_fields(describe, given.distribution);
        if (log::enabled(log::Layer::plan)) log::write(log::Layer::plan, summary(*made));
        *plan = Plans::add(std::move(made));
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

rocfft_status rocfft_plan_get_print(rocfft_plan plan) {
  return to_status(STOCKADE_CALL(plan), [&] {
    const std::string text = summary(*Plans::find(plan, "plan"));
    require(std::fputs(text.c_str(), stdout) >= 0 && std::fflush(stdout) == 0,
            rocfft_status_failure, "standard output cannot be written");
  });
}
