#include "clients/tune/trials.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "clients/bench/measure.hpp"
#include "clients/common/buffers.hpp"
#include "clients/common/engine.hpp"
#include "execute/bound_tree.hpp"

namespace stockade::tune {
namespace {

int64_t most_work_bytes(const std::vector<Family>& families) {
  int64_t most = 0;
  for (const Candidate& candidate : candidates_of(families))
    most = std::max(most, work_bytes(candidate->tree));
  return most;
}

class Arena {
 public:
  Arena(const clients::Problem& problem, const std::vector<Family>& families)
      : problem_(problem),
        expected_(problem),
        buffers_(problem),
        work_(most_work_bytes(families)),
        planned_(families.front().planned) {
    refill(expected_);
    planned_.run(execution(expected_));
  }

  [[nodiscard]] std::vector<Timed> time(const std::vector<Candidate>& candidates,
                                        size_t trials) const {
    const Execution timed = execution(buffers_);
    std::deque<BoundTree> programs;
    std::vector<bench::Times> times(candidates.size());
    std::vector<bench::Contender> contenders;
    for (size_t i = 0; i < candidates.size(); ++i) {
      const BoundTree& program = programs.emplace_back(candidates[i]);
      check(program);
      contenders.push_back({[&] { refill(buffers_); }, [&] { program.run(timed); }, &times[i]});
    }
    bench::take_turns(contenders, trials);

    std::vector<Timed> results;
    results.reserve(candidates.size());
    for (size_t i = 0; i < candidates.size(); ++i) {
      results.push_back({candidates[i], bench::median(times[i])});
    }
    return results;
  }

 private:
  [[nodiscard]] Execution execution(const clients::Buffers& buffers) const {
    Execution execution = execution_of(problem_, buffers.pointers());
    execution.work = work_.span();
    return execution;
  }

  void refill(const clients::Buffers& buffers) const {
    const clients::Side input = input_side(problem_);
    fill(view(input, buffers.pointers().input), signal_for(input));
  }

  void check(const BoundTree& program) const {
    const clients::Side output = output_side(problem_);
    const clients::View result = view(output, buffers_.pointers().output);
    // The last candidate's result must not pass for this one's.
    fill(result, signal_for(output, clients::Pattern::ramp));
    refill(buffers_);
    program.run(execution(buffers_));
    const auto [error, signal] = difference(result, view(output, expected_.pointers().output));
    if (std::sqrt(error) <= 2 * error_bound(problem_) * std::sqrt(signal)) return;
    throw std::runtime_error("this plan's result differs from the default's:\n" +
                             to_string(program.tree()));
  }

  clients::Problem problem_;
  clients::Buffers expected_;
  clients::Buffers buffers_;
  clients::DeviceMemory work_;
  BoundTree planned_;
};

}  // namespace

Verdict find_fastest(const clients::Problem& problem, const std::vector<Family>& families,
                     size_t trials) {
  const Arena arena(problem, families);
  return find_fastest(families, trials, std::bind_front(&Arena::time, &arena));
}

}  // namespace stockade::tune
