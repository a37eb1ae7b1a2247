// Levenberg and Marquardt's least squares, on the logarithms of times and of constants.
#include "clients/tune/calibration.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/numeric/ublas/lu.hpp>
#include <cmath>
#include <iomanip>
#include <numeric>
#include <sstream>
#include <utility>

#include "plan/cost/estimate.hpp"

namespace stockade::tune {
namespace {

constexpr size_t constant_count = sizeof(CostModel) / sizeof(double);
using Constants = std::array<double, constant_count>;
constexpr std::array names{
#include "weight_names.inc"
};
static_assert(names.size() == constant_count);
using Column = std::vector<double>;

// The default storage of older versions of uBLAS does not compile as C++20.
namespace ublas = boost::numeric::ublas;
using Vector = ublas::vector<double, Column>;
using Matrix = ublas::matrix<double, ublas::row_major, Column>;

double dot(const Column& a, const Column& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Column estimates(const Samples& samples, const DeviceLimits& limits) {
  Column cycles;
  for (const Sample& sample : samples) {
    Node tree = sample.tree;
    for (Kernel* kernel : kernels_of(tree))
      kernel->design.cycles = estimate_cycles(*kernel, limits);
    cycles.push_back(estimated_cycles(tree));
  }
  return cycles;
}

double least_ms(const Samples& samples) {
  return std::ranges::min_element(samples, {}, &Sample::ms)->ms;
}

// What matters is the order of the candidates that are the fastest, or are thought to be.
std::vector<Column> weights_of(std::span<const Samples> problems, const DeviceLimits& limits) {
  std::vector<Column> weights;
  for (const Samples& samples : problems) {
    const Column cycles = estimates(samples, limits);
    Column& column = weights.emplace_back();
    for (size_t i = 0; i < samples.size(); ++i) {
      const double standing =
          std::max(least_ms(samples) / samples[i].ms, std::ranges::min(cycles) / cycles[i]);
      column.push_back(standing * standing);
    }
  }
  return weights;
}

class Fit {
 public:
  Fit(std::span<const Samples> problems, const DeviceLimits& limits)
      : problems_(problems),
        limits_(limits),
        start_(std::bit_cast<Constants>(limits.model)),
        constants_(start_) {}

  void improve() {
    constexpr double nudge = 1e-3;
    weights_ = weights_of(problems_, limits_with(constants_));
    const Column errors = residuals(constants_);
    Matrix slopes(constant_count, errors.size());
    for (size_t i = 0; i < constant_count; ++i) {
      Constants nudged = constants_;
      nudged[i] *= std::exp(nudge);
      row(slopes, i) = (Vector(residuals(nudged)) - Vector(errors)) / nudge;
    }
    const Matrix normal = prod(slopes, trans(slopes));
    const Vector gradient = prod(slopes, Vector(errors));
    for (int tries = 0; tries < 8; ++tries, damping_ *= 6) {
      const Constants trial = stepped(normal, gradient);
      const Column remaining = residuals(trial);
      if (dot(remaining, remaining) >= dot(errors, errors)) continue;
      constants_ = trial;
      damping_ /= 3;
      return;
    }
  }

  [[nodiscard]] CostModel model() const { return std::bit_cast<CostModel>(constants_); }

 private:
  [[nodiscard]] DeviceLimits limits_with(const Constants& constants) const {
    DeviceLimits limits = limits_;
    limits.model = std::bit_cast<CostModel>(constants);
    return limits;
  }

  // An error that all samples share is only the clock, and one that a problem's share is half
  // forgiven, since it changes no choice within that problem.
  [[nodiscard]] Column residuals(const Constants& constants) const {
    constexpr double inertia = 0.03;
    const DeviceLimits limits = limits_with(constants);
    std::vector<Column> errors;
    Column means;
    for (size_t p = 0; p < problems_.size(); ++p) {
      Column& column = errors.emplace_back(estimates(problems_[p], limits));
      for (size_t i = 0; i < column.size(); ++i)
        column[i] = std::log(column[i] / problems_[p][i].ms);
      means.push_back(dot(column, weights_[p]) /
                      std::reduce(weights_[p].begin(), weights_[p].end()));
    }
    const double clock =
        std::reduce(means.begin(), means.end()) / static_cast<double>(means.size());
    Column all;
    for (size_t p = 0; p < errors.size(); ++p) {
      for (size_t i = 0; i < errors[p].size(); ++i) {
        all.push_back((errors[p][i] - (clock + means[p]) / 2) * weights_[p][i]);
      }
    }
    for (size_t i = 0; i < constant_count; ++i) {
      all.push_back(inertia * std::log(constants[i] / start_[i]));
    }
    return all;
  }

  // The damped normal equations are positive definite, so they need no pivoting.
  [[nodiscard]] Constants stepped(Matrix normal, Vector step) const {
    for (size_t i = 0; i < constant_count; ++i) normal(i, i) += damping_;
    ublas::lu_factorize(normal);
    ublas::lu_substitute(std::as_const(normal), step);
    Constants moved = constants_;
    for (size_t i = 0; i < constant_count; ++i)
      moved[i] *= std::exp(-std::clamp(step[i], -0.7, 0.7));
    return moved;
  }

  std::span<const Samples> problems_;
  DeviceLimits limits_;
  Constants start_;
  Constants constants_;
  std::vector<Column> weights_;  // of the residuals
  double damping_ = 0.01;
};

}  // namespace

CostModel fitted_model(std::span<const Samples> problems, const DeviceLimits& limits) {
  Fit fit(problems, limits);
  for (int round = 0; round < 12; ++round) fit.improve();
  return fit.model();
}

double regret(std::span<const Samples> problems, const DeviceLimits& limits) {
  double logarithms = 0;
  for (const Samples& samples : problems) {
    const Column cycles = estimates(samples, limits);
    const Sample& preferred = samples[std::ranges::min_element(cycles) - cycles.begin()];
    logarithms += std::log(preferred.ms / least_ms(samples));
  }
  return std::exp(logarithms / static_cast<double>(problems.size()));
}

std::string to_string(const CostModel& model) {
  const auto constants = std::bit_cast<Constants>(model);
  std::ostringstream text;
  for (size_t i = 0; i < constant_count; ++i) {
    text << "    ." << names.at(i) << " = " << std::setprecision(constants[i] < 1000 ? 3 : 5)
         << constants[i] << ",\n";
  }
  return text.str();
}

std::string ablation(std::span<const Samples> problems, const DeviceLimits& limits) {
  std::ostringstream text;
  text << "the model's choice against the best, with one weight at 0, and at 1\n"
       << std::fixed << std::setprecision(4);
  for (size_t i = 0; i < constant_count; ++i) {
    for (const double value : {0, 1}) {
      auto constants = std::bit_cast<Constants>(limits.model);
      constants[i] = value;
      DeviceLimits without = limits;
      without.model = std::bit_cast<CostModel>(constants);
      text << "  " << regret(problems, without);
    }
    text << "  " << names.at(i) << '\n';
  }
  return text.str();
}

}  // namespace stockade::tune
