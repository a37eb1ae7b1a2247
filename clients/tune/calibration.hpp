// Fits the constants of the cost model to measured times.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "plan/device_limits.hpp"
#include "plan/node.hpp"

namespace stockade::tune {

struct Sample {
  Node tree;
  double ms;
};

// The candidates for one problem.
using Samples = std::vector<Sample>;

// Starts from limits.model, and stays near it where the samples say nothing.
CostModel fitted_model(std::span<const Samples> problems, const DeviceLimits& limits);

// The time of the candidate that the model prefers over that of the fastest: the geometric mean.
double regret(std::span<const Samples> problems, const DeviceLimits& limits);

// As the initializers of a profile's weights.
std::string to_string(const CostModel& model);

// A table of the regret without each weight, which shows the terms that are worth little.
std::string ablation(std::span<const Samples> problems, const DeviceLimits& limits);

}  // namespace stockade::tune
