#include "clients/bench/single.hpp"

#include <cmath>
#include <iomanip>
#include <ostream>

#include "clients/bench/callbacks.hpp"
#include "clients/common/token.hpp"
#include "clients/common/verify.hpp"

namespace stockade::bench {
namespace {

using namespace clients;

// One line for each row.
void print_values(std::ostream& out, const char* title, const Side& side,
                  std::span<const DeviceMemory> planes) {
  std::vector<std::byte> first = planes.front().download();
  std::vector<std::byte> last = planes.back().download();
  const View values = view(side, {first.data(), last.data()});
  out << title << ":\n" << std::defaultfloat << std::setprecision(7);
  for (size_t index = 0; index < side.grid.count(); ++index) {
    const Coordinates at = side.grid.coordinates(index);
    const Complex value = values.load(at);
    if (side.real()) {
      out << value.re;
    } else {
      out << '(' << value.re << ',' << value.im << ')';
    }
    out << (at.x + 1 == side.grid.extents.x ? '\n' : ' ');
  }
}

Observer printer(const Options& options, std::ostream& out) {
  const Side input = input_side(options.problem);
  const Side output = output_side(options.problem);
  const int verbosity = options.verbosity;
  const auto before = [=, &out](const Buffers& buffers) {
    const auto planes = std::span(buffers.memory()).first(input.planes());
    if (verbosity >= 2) print_values(out, "Input", input, planes);
  };
  const auto after = [=, &out](const Buffers& buffers, const Plan& plan) {
    const auto planes = std::span(buffers.memory()).last(output.planes());
    out.flush();
    if (verbosity >= 1) check(rocfft_plan_get_print(plan.handle()), "rocfft_plan_get_print");
    if (verbosity >= 3) print_values(out, "Output", output, planes);
  };
  return {before, after};
}

// Scripts parse these two lines, and take neither exponents nor extra spaces.
void print_trials(std::ostream& out, const Problem& problem, const Times& times) {
  const auto n = static_cast<double>(points(problem));
  const double operations =
      static_cast<double>(problem.batch) * (is_real(problem.type) ? 2.5 : 5) * n * std::log2(n);
  out << std::fixed << std::setprecision(6) << "Execution gpu time:";
  for (const double ms : times) out << ' ' << ms;
  out << " ms\nExecution gflops:  ";
  for (const double ms : times) out << ' ' << (ms > 0 ? operations / (1e6 * ms) : 0);
  out << '\n';
}

void print_summary(std::ostream& out, const Problem& problem, const Measurement& measurement) {
  const double ms = median(measurement.ours);
  out << std::fixed << std::setprecision(4) << "Median time:  " << ms << " ms\n";
  out << std::setprecision(1)
      << "Bandwidth:    " << static_cast<double>(bytes_moved(problem)) / (1e6 * ms) << " GB/s\n";
  if (!measurement.copy.empty()) {
    out << std::setprecision(2) << "Copies:       " << ms / median(measurement.copy)
        << " times one copy of the data\n";
  }
  out << std::setprecision(1) << "First result: " << measurement.first_ms
      << " ms, planning included\n";
  out << "Work memory:  " << measurement.work_bytes << " bytes\n" << std::flush;
}

}  // namespace

bool run_single(const Options& options, std::ostream& out) {
  const Problem& problem = options.problem;
  out << "Token: " << problem << std::endl;
  std::optional<SpreadProblem> spread;
  if (options.grids) spread.emplace(problem, *options.grids);
  const Measurement measurement = spread ? measure(*spread, options.timing)
                                         : measure(problem, options.timing, printer(options, out));
  if (spread && options.verbosity >= 1) {
    check(rocfft_plan_get_print(spread->planned().handle()), "rocfft_plan_get_print");
  }
  print_trials(out, problem, measurement.ours);
  print_summary(out, problem, measurement);
  if (!options.verify) return true;

  const Verification verification =
      spread ? verify_execution(problem, [&](const Pointers& whole) { spread->execute(whole); })
             : verify(problem, pass_through_callbacks(problem));
  out << std::scientific << std::setprecision(2)
      << "Verification: " << (verification.passed() ? "passed" : "FAILED") << " (round trip error "
      << verification.round_trip_error << ", error of summed bins " << verification.bins_error
      << ", bound " << verification.bound << ")\n";
  return verification.passed();
}

}  // namespace stockade::bench
