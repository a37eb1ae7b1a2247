#include "execute/measured.hpp"

#include <sched.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <map>

#include "common/environment.hpp"
#include "common/error.hpp"
#include "common/log.hpp"
#include "execute/bound_tree.hpp"
#include "execute/trees.hpp"
#include "problem/overlap.hpp"

namespace stockade {
namespace {

using Clock = Deadline::clock;

// Times trees on memory of its own. That holds zeros, which any number of transforms leaves alone.
class Stopwatch {
 public:
  Stopwatch(const Problem& problem, int64_t work_bytes) {
    const Footprint input = input_footprint(problem);
    const Footprint output = output_footprint(problem);
    const int64_t lead = round_up(std::max(input.lead_bytes(), output.lead_bytes()), 256);
    const auto side = [&](int64_t span, bool planar) {
      return Buffer{zeros(lead + span) + lead, planar ? zeros(lead + span) + lead : nullptr};
    };
    const bool shared = problem.placement == Placement::in_place;
    execution_.input =
        side(std::max(input.span_bytes(), shared ? output.span_bytes() : 0), problem.input.planar);
    execution_.output =
        shared ? execution_.input : side(output.span_bytes(), problem.output.planar);
    if (work_bytes > 0) execution_.work = std::span(zeros(work_bytes), work_bytes);
    execution_.stream = stream_.get();
  }

  // The least of their trials. After the deadline only the first candidate still gets a turn.
  std::vector<Timed> time(const std::vector<Candidate>& candidates, size_t trials,
                          Deadline deadline) {
    std::vector<Timed> results;
    results.reserve(candidates.size());
    for (const Candidate& candidate : candidates)
      results.push_back({candidate, std::numeric_limits<double>::infinity()});
    for (size_t turn = 0; turn < trials * results.size(); ++turn) {
      if (turn > 0 && Clock::now() > deadline) break;
      Timed& result = results[turn % results.size()];
      const BoundTree& bound = bound_.try_emplace(result.candidate, result.candidate).first->second;
      // The clock cannot tell short runs apart, so those are repeated.
      constexpr double long_enough_ms = 0.5;
      const double once = milliseconds(bound, 1);
      const int repeats = static_cast<int>(std::min(100.0, long_enough_ms / once));
      result.ms = std::min(result.ms, repeats > 0 ? milliseconds(bound, repeats + 1) : once);
    }
    return results;
  }

 private:
  std::byte* zeros(int64_t bytes) {
    std::byte* const data = memory_.emplace_back(std::make_unique<DeviceMemory>(bytes))->data();
    platform::check(hipMemsetAsync(data, 0, bytes, stream_.get()), "clearing memory");
    return data;
  }

  // Of one run.
  [[nodiscard]] double milliseconds(const BoundTree& bound, int runs) const {
    stream_.wait();
    const auto start = Clock::now();
    for (int run = 0; run < runs; ++run) bound.run(execution_);
    stream_.wait();
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count() / runs;
  }

  std::vector<std::unique_ptr<DeviceMemory>> memory_;
  std::map<Candidate, BoundTree> bound_;
  PrivateStream stream_;  // the last, so that it waits before the others go
  Execution execution_;
};

// The planner's choice always stays.
template <class Unwanted>
void drop_candidates(std::vector<Family>& families, Unwanted unwanted) {
  families.erase(std::remove_if(families.begin() + 1, families.end(),
                                [&](const Family& family) { return unwanted(family.planned); }),
                 families.end());
  for (Family& family : families) {
    for (auto& variants : family.variants) std::erase_if(variants, unwanted);
  }
}

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

Candidate measure(const Problem& problem, const DeviceLimits& limits,
                  const platform::Target& target, double seconds) {
  const auto after = [start = Clock::now(), seconds](double share) {
    return start + std::chrono::duration_cast<Clock::duration>(
                       std::chrono::duration<double>(share * seconds));
  };
  const int64_t work = work_bytes(*tree_for(problem, limits));
  Stopwatch stopwatch(problem, work);
  std::vector<Family> families = families_of(problem, limits, {});
  // A tuning file's choice may need less work memory than the planner's.
  if (work_bytes(families[0].planned->tree) > work)
    families[0] = {emitted_tree_for(problem, limits), {}};
  families[0].variants.resize(families[0].planned->kernels.size());
  drop_candidates(families,
                  [&](const Candidate& candidate) { return work_bytes(candidate->tree) > work; });

  const std::vector<Code> codes =
      compile_all(candidates_of(families), target, usable_cores(), after(0.5));
  drop_candidates(families, [&](const Candidate& candidate) {
    return std::ranges::any_of(
               candidate->modules,
               [&](const ModuleRequest& module) { return !cached_code(module.name, target); }) ||
           !std::ranges::all_of(load_modules(candidate->modules), &platform::Module::fits);
  });
  // Each round of the contest gets a third of the time that is left, or the least that tells
  // anything.
  const Verdict verdict =
      find_fastest(families, 3, [&](const std::vector<Candidate>& candidates, size_t trials) {
        const auto now = Clock::now();
        return stopwatch.time(candidates, trials,
                              now + std::max((after(1) - now) / 3, (after(1) - after(0)) / 50));
      });
  return verdict.best.candidate;
}

}  // namespace

double measuring_seconds(std::optional<double> wanted) {
  const std::string_view text = environment::variable("STOCKADE_MEASURE_SECONDS");
  double seconds = wanted.value_or(0);
  if (wanted || text.empty()) return seconds;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), seconds);
  if (error == std::errc{} && end == text.end() && seconds >= 0 &&
      seconds <= most_measuring_seconds)
    return seconds;
  throw Error(Fault::device, "STOCKADE_MEASURE_SECONDS must be a number from 0 to 3600");
}

Candidate measured_tree_for(const Problem& problem, const DeviceLimits& limits,
                            double seconds) try {
  const platform::Target target{platform::architecture(current_device())};
  const std::string key = cache_key({"the choice for " + Tuning::subject(problem, limits)}, target);
  if (const std::optional<std::string> text = cached_note(key)) {
    std::optional<Node> tree = Tuning(*text).tree_for(problem, limits);
    if (tree && work_bytes(*tree) <= work_bytes(*tree_for(problem, limits)))
      return std::make_shared<const EmittedTree>(std::move(*tree), limits);
  }
  Candidate best = measure(problem, limits, target, seconds);
  Tuning choice;
  choice.record(problem, limits, best->tree);
  cache_note(key, choice.text());
  log::write(log::Layer::plan, "measured: " + Tuning::subject(problem, limits));
  return best;
} catch (const Error& error) {
  if (error.fault() != Fault::out_of_memory) throw;
  log::write(log::Layer::plan, std::string("not measured: ") + error.what());
  return nullptr;
}

}  // namespace stockade
