// stockade-tune: times the planner's candidates, and writes the fastest to a file for the library.
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <thread>

#include "clients/bench/suite_file.hpp"
#include "clients/common/engine.hpp"
#include "clients/common/token.hpp"
#include "clients/common/tool.hpp"
#include "clients/tune/calibration.hpp"
#include "clients/tune/trials.hpp"
#include "execute/runner.hpp"
#include "execute/trees.hpp"
#include "platform/device_memory.hpp"

namespace stockade::tune {
namespace {

struct Settings {
  bench::Options list;
  std::string output;
  bool fit = false;
  Breadth breadth;
  size_t trials = 5;
  unsigned jobs = std::max(1U, std::thread::hardware_concurrency());
  bool verbose = false;
};

Settings parse_settings(CLI::App& app, int argc, char** argv) {
  Settings settings;
  settings.list.megabytes = 256;
  const CLI::Range few(1, 1024);
  app.option_defaults()->always_capture_default();
  app.add_option("list", settings.list.suite.emplace(), "Problems, as for rocfft-bench --suite")
      ->required()
      ->check(CLI::ExistingFile);
  app.add_option("--output", settings.output, "For STOCKADE_TUNING_FILE; other entries are kept");
  app.add_flag("--fit", settings.fit, "Print the weights of the cost model that fit the timings");
  app.add_option("--megabytes", settings.list.megabytes, "Of input, where a problem gives no batch")
      ->check(CLI::Range(1, 1 << 20));
  app.add_option("--trees", settings.breadth.trees, "Algorithms to try")->check(few);
  app.add_option("--designs", settings.breadth.designs, "To try for each kernel")->check(few);
  app.add_option("--trials", settings.trials, "Timed runs of each candidate")->check(few);
  app.add_option("-j,--jobs", settings.jobs, "Kernels to compile at once")->check(few);
  app.add_flag("-v,--verbose", settings.verbose, "Print every candidate");
  app.parse(argc, argv);
  return settings;
}

// Whoever reads the file sees all of the old text or all of the new.
void save(const std::string& text, const std::string& path) {
  if (path.empty()) return;
  const std::string partial = path + ".partial";
  std::ofstream file(partial, std::ios::binary);
  file << text << std::flush;
  if (!file) throw std::runtime_error("cannot write " + path);
  std::filesystem::rename(partial, path);
}

void print_candidates(const Verdict& verdict) {
  for (const auto& [candidate, ms] : verdict.all) {
    std::printf("  %.5f ms, estimated %.0f cycles: %s", ms, estimated_cycles(candidate->tree),
                to_string(candidate->tree).c_str());
  }
  std::printf("  best: %s", to_string(verdict.best.candidate->tree).c_str());
}

void print_fit(std::span<const Samples> samples, DeviceLimits limits) {
  const double before = regret(samples, limits);
  std::fputs(ablation(samples, limits).c_str(), stdout);
  limits.model = fitted_model(samples, limits);
  std::printf("%sthe model's choice against the best: %.3f before the fit, %.3f after\n",
              to_string(limits.model).c_str(), before, regret(samples, limits));
}

// Returns whether every problem could be tuned.
bool run(const Settings& settings) {
  const std::vector<bench::Entry> entries = bench::entries(settings.list);
  const DeviceLimits limits = platform::device_limits();
  if (settings.fit && limits.is_cpu())
    throw CLI::ValidationError("--fit", "the weights are those of GPUs; see STOCKADE_LIMITS");
  if (kernel_choice() == KernelChoice::built_in)
    throw std::runtime_error("the built-in kernels cannot be tuned");
  Tuning tuning =
      std::filesystem::exists(settings.output) ? read_tuning(settings.output) : Tuning();
  save(tuning.text(), settings.output);

  std::vector<std::vector<Family>> families;
  families.reserve(entries.size());
  std::vector<Candidate> candidates;
  for (const bench::Entry& entry : entries) {
    families.push_back(families_of(engine_problem(entry.problem), limits, settings.breadth));
    std::ranges::move(candidates_of(families.back()), std::back_inserter(candidates));
  }
  std::puts("compiling the candidates");
  const std::vector<Code> codes =
      compile_all(candidates, {platform::architecture(current_device())}, settings.jobs);
  std::printf("%zu kernels\n%11s %11s %6s  problem\n", codes.size(), "default ms", "best ms",
              "ratio");

  std::vector<Samples> samples;
  double log_ratios = 0;
  for (size_t i = 0; i < entries.size(); ++i) {
    const clients::Problem& problem = entries[i].problem;
    Verdict verdict;
    try {
      verdict = find_fastest(problem, families[i], settings.trials);
    } catch (const std::runtime_error& error) {
      std::fprintf(stderr, "stockade-tune: %s: %s\n", to_token(problem).c_str(), error.what());
      continue;
    }
    const double ratio = verdict.planned.ms / verdict.best.ms;
    std::printf("%11.5f %11.5f %6.3f  %s\n", verdict.planned.ms, verdict.best.ms, ratio,
                to_token(problem).c_str());
    if (settings.verbose) print_candidates(verdict);
    tuning.record(engine_problem(problem), limits, verdict.best.candidate->tree);
    save(tuning.text(), settings.output);
    log_ratios += std::log(ratio);
    samples.emplace_back();
    for (const auto& [candidate, ms] : verdict.all) samples.back().push_back({candidate->tree, ms});
  }
  const size_t tuned = samples.size();
  if (tuned > 0) {
    std::printf("%30.3f  geometric mean of %zu\n", std::exp(log_ratios / tuned), tuned);
    if (settings.fit) print_fit(samples, limits);
  }
  return tuned == entries.size();
}

}  // namespace
}  // namespace stockade::tune

int main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  using namespace stockade;
  return clients::run_tool(
      "stockade-tune", "Times other plans than the default, and records the fastest for this GPU.",
      [&](CLI::App& app) { return tune::run(tune::parse_settings(app, argc, argv)) ? 0 : 1; });
}
