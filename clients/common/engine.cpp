#include "clients/common/engine.hpp"

#include "rocfft/axes.hpp"

namespace stockade {

Problem engine_problem(const clients::Problem& problem) {
  if (needs_extension(problem)) {
    const auto type = [](const clients::Side& side) {
      return api::DataLayout{side.array_type, side.offsets, {}};
    };
    return api::to_problem(stated(problem, axes_of(problem)),
                           {type(input_side(problem)), type(output_side(problem)), problem.scale});
  }
  const auto layout = [&](const clients::Side& side) {
    return api::DataLayout{side.array_type, side.offsets, side.strides, side.grid.strides.batch};
  };
  return to_problem(api::resolve({problem.placement, problem.type, problem.precision,
                                  problem.lengths, problem.batch,
                                  api::Description{layout(input_side(problem)),
                                                   layout(output_side(problem)), problem.scale}}));
}

Execution execution_of(const clients::Problem& problem, const clients::Pointers& pointers) {
  const auto buffer = [](const clients::Side& side, const clients::Planes& planes) {
    const auto first = [&](size_t plane) {
      return planes.at(plane) + side.offsets.at(plane) * side.element_bytes();
    };
    return Buffer{first(0), side.planes() > 1 ? first(1) : nullptr};
  };
  Execution execution;
  execution.input = buffer(input_side(problem), pointers.input);
  execution.output = buffer(output_side(problem), pointers.output);
  return execution;
}

}  // namespace stockade
