// A test case in the terms of the pure planner.
#pragma once

#include "clients/tests/distribute/cases.hpp"
#include "distribute/plan/schedule.hpp"

namespace stockade::distribute {

// Site s is device s / ranks of rank s % ranks.
inline FieldProblem field_problem(const clients::Case& test, int ranks) {
  const clients::Problem& problem = test.problem;
  constexpr std::array precisions{Precision::f32, Precision::f64, Precision::f16};
  FieldProblem result;
  result.transform = static_cast<Transform>(problem.type);
  result.lengths = {1, 1, 1, static_cast<int64_t>(problem.batch)};
  std::ranges::copy(problem.lengths, result.lengths.begin());
  result.input.precision = result.output.precision = precisions.at(problem.precision);
  if (problem.placement == clients::in_place) result.placement = Placement::in_place;
  result.chunk_bytes = static_cast<int64_t>(test.chunk_bytes);

  const auto convert = [&](const clients::Field& bricks) {
    Field field;
    std::vector<int> buffers(ranks);
    for (const auto& [lower, extents, strides, site] : bricks) {
      Brick& brick = field.emplace_back();
      brick.site = {site % ranks, site / ranks};
      brick.buffer = buffers[site % ranks]++;
      std::ranges::copy(lower, brick.box.lower.begin());
      std::ranges::transform(lower, extents, brick.box.upper.begin(), std::plus());
      std::ranges::copy(strides, brick.strides.begin());
    }
    return field;
  };
  result.input_field = convert(test.fields.input);
  result.output_field = convert(test.fields.output);
  return result;
}

template <class Visit>
void for_each_message(const Schedule& schedule, Visit visit) {
  for (const Task& task : schedule.tasks) {
    for (const Command& command : task.commands) {
      if (const auto* message = std::get_if<Message>(&command)) visit(task, *message);
    }
  }
}

}  // namespace stockade::distribute
