// A route gives each axis to a phase. The first and the last phase have the user's layouts, and can
// take only the axes that those leave uncut. Any phase between them is cut to suit its axes.
#include "distribute/plan/route.hpp"

#include <map>
#include <optional>
#include <tuple>

#include "distribute/plan/single_line.hpp"
#include "distribute/plan/split.hpp"

namespace stockade::distribute {
namespace {

using Assignment = std::vector<AxisSet>;  // the axes of each phase

// One of the user's two layouts.
struct Endpoint {
  AxisSet uncut;
  double load = 0;  // the fraction of the data on its fullest site

  Endpoint(const Field& field, const Box& whole) {
    uncut.set();
    std::map<Site, int64_t> held;
    for (const Brick& brick : field) {
      held[brick.site] += brick.box.volume();
      load = std::max(load, static_cast<double>(held[brick.site]));
      for (size_t axis = 0; axis < field_rank; ++axis) {
        if (brick.box.extent(axis) != whole.extent(axis)) uncut.reset(axis);
      }
    }
    load /= static_cast<double>(whole.volume());
  }
};

// An axis of length 1 needs no work, unless it turns reals into complex values or is all there is.
std::vector<size_t> axes_to_transform(const FieldTransform& problem) {
  std::vector<size_t> axes;
  for (size_t axis = 0; axis < batch_axis; ++axis) {
    if (problem.lengths[axis] > 1 || (axis == 0 && is_real(problem.transform))) {
      axes.push_back(axis);
    }
  }
  if (axes.empty()) axes.push_back(0);
  return axes;
}

// Whether each input brick can become an output brick where it is.
bool bricks_pair_up(const FieldProblem& problem) {
  return std::ranges::equal(
      problem.input_field, problem.output_field, [&](const Brick& in, const Brick& out) {
        return in.site == out.site && in.box.with_range(0, 0, 0) == out.box.with_range(0, 0, 0) &&
               (problem.placement == Placement::separate || in.buffer == out.buffer);
      });
}

class Router {
 public:
  explicit Router(const FieldProblem& problem)
      : problem_(problem),
        sites_(sites_of(problem)),
        axes_(axes_to_transform(problem)),
        input_(problem.input_field, input_box(problem)),
        output_(problem.output_field, output_box(problem)) {
    // A site may hold what the user's layouts give one, or twice its share, but never everything.
    const double twice_its_share = std::min(0.75, 2 / static_cast<double>(sites_.size()));
    tolerated_load_ = std::max({input_.load, output_.load, twice_its_share});
    for (size_t phases = bricks_pair_up(problem) ? 1 : 2; phases <= axes_.size() + 2; ++phases) {
      Assignment assignment(phases);
      try_assignments(assignment, 0);
    }
  }

  // Whether even the best route brings all the data to one site, which neither layout does.
  [[nodiscard]] bool gathers() const {
    return std::get<0>(*best_cost_) == 1 && tolerated_load_ < 1;
  }

  [[nodiscard]] std::vector<Phase> phases() const {
    size_t last_transform = best_.size() - 1;
    while (best_[last_transform].none()) --last_transform;

    std::vector<Phase> phases(best_.size());
    for (size_t i = 0; i < phases.size(); ++i) {
      Phase& phase = phases[i];
      phase.axes = best_[i];
      phase.transform =
          is_inverse(problem_.transform) ? Transform::complex_inverse : Transform::complex_forward;
      if (phase.axes[0]) phase.transform = problem_.transform;
      phase.input = i == 0 ? input_element(problem_) : phases[i - 1].output;
      phase.output = phase.axes.none() ? phase.input.interleaved() : intermediate_element(problem_);
      if (i == last_transform) {
        phase.output = output_element(problem_).interleaved();
        phase.scale = problem_.scale;
      }
      phase.parts = parts_of(i == 0 ? problem_.input_field : problem_.output_field);
      if (i > 0 && i + 1 < phases.size()) {
        std::vector<Part> neighbours = phases[i - 1].parts;
        neighbours.insert(neighbours.end(), phase.parts.begin(), phase.parts.end());
        phase.parts = split(arriving_box(best_, i), phase.axes, sites_, neighbours);
      }
      if (!phase.axes[0]) continue;
      for (Part& part : phase.parts) {
        part.arriving.upper[0] = input_box(problem_).upper[0];
        part.leaving.upper[0] = output_box(problem_).upper[0];
      }
    }
    return phases;
  }

 private:
  // In order: the worst load; the phases; the time spent computing; the axes of phases in the
  // middle, which leave less freedom to cut them well; and how late the computing happens, since
  // a transform overlaps only with the redistribution after it.
  using Cost = std::tuple<double, size_t, double, size_t, size_t>;

  static size_t phase_of(const Assignment& assignment, size_t axis) {
    return std::ranges::find_if(assignment, [&](AxisSet axes) { return axes.test(axis); }) -
           assignment.begin();
  }

  [[nodiscard]] Box arriving_box(const Assignment& assignment, size_t phase) const {
    return phase <= phase_of(assignment, 0) ? input_box(problem_) : output_box(problem_);
  }

  [[nodiscard]] bool is_possible(const Assignment& assignment) const {
    if ((assignment.front() & ~input_.uncut).any()) return false;
    if ((assignment.back() & ~output_.uncut).any()) return false;
    for (size_t i = 1; i + 1 < assignment.size(); ++i) {
      if (assignment[i].none()) return false;
    }
    // The halved axis goes first on the way forward and last on the way back.
    return !is_real(problem_.transform) || std::ranges::all_of(axes_, [&](size_t axis) {
      return is_inverse(problem_.transform) ? phase_of(assignment, axis) <= phase_of(assignment, 0)
                                            : phase_of(assignment, axis) >= phase_of(assignment, 0);
    });
  }

  [[nodiscard]] Cost cost_of(const Assignment& assignment) const {
    Cost cost{tolerated_load_, assignment.size(), 0, 0, 0};
    auto& [worst_load, phases, time, middle_axes, lateness] = cost;
    for (size_t i = 0; i < phases; ++i) {
      const AxisSet axes = assignment[i];
      const double load = i == 0 ? input_.load
                          : i + 1 == phases
                              ? output_.load
                              : least_load(arriving_box(assignment, i), axes, std::ssize(sites_));
      worst_load = std::max(worst_load, load);
      time += load * static_cast<double>(axes.count());
      if (i > 0 && i + 1 < phases) middle_axes += axes.count();
      lateness += i * axes.count();
    }
    return cost;
  }

  void try_assignments(Assignment& assignment, size_t assigned) {
    if (assigned < axes_.size()) {
      for (AxisSet& axes : assignment) {
        axes.set(axes_[assigned]);
        try_assignments(assignment, assigned + 1);
        axes.reset(axes_[assigned]);
      }
    } else if (is_possible(assignment)) {
      const Cost cost = cost_of(assignment);
      if (best_cost_ && *best_cost_ <= cost) return;
      best_cost_ = cost;
      best_ = assignment;
    }
  }

  const FieldProblem& problem_;
  std::vector<Site> sites_;
  std::vector<size_t> axes_;
  Endpoint input_;
  Endpoint output_;
  double tolerated_load_;
  Assignment best_;
  std::optional<Cost> best_cost_;
};

}  // namespace

Route find_route(FieldProblem problem) {
  validate(problem);
  for (Field* field : {&problem.input_field, &problem.output_field}) {
    std::erase_if(*field, [](const Brick& brick) { return brick.box.empty(); });
    std::ranges::sort(*field, {},
                      [](const Brick& brick) { return std::tie(brick.site, brick.box); });
  }
  const Router router(problem);
  if (router.gathers() && is_single_line(problem)) return route_single_line(problem);
  return {problem, router.phases()};
}

ElementType input_element(const FieldTransform& problem) {
  return {problem.input, problem.transform == Transform::real_forward};
}

ElementType output_element(const FieldTransform& problem) {
  return {problem.output, problem.transform == Transform::real_inverse};
}

ElementType intermediate_element(const FieldTransform& problem) {
  return {{std::max(Precision::f32, problem.input.precision)}};
}

std::string to_string(const Route& route) {
  std::string text;
  for (const Phase& phase : route.phases) {
    const Part largest =
        std::ranges::max(phase.parts, {}, [](const Part& part) { return part.arriving.volume(); });
    text += text.empty() ? "start in " : "redistribute to ";
    text += std::to_string(phase.parts.size()) + " parts of up to ";
    for (size_t axis = 0; axis < field_rank; ++axis) {
      if (axis > 0) text += 'x';
      text += std::to_string(largest.arriving.extent(axis));
    }
    if (phase.axes.any()) text += ", transform axes";
    for (size_t axis = 0; axis < field_rank; ++axis) {
      if (phase.axes[axis]) text += ' ' + std::to_string(axis);
    }
    text += '\n';
  }
  return text;
}

}  // namespace stockade::distribute
