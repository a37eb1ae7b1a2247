// The command line of rocfft-bench.
#pragma once

#include <exception>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "clients/bench/measure.hpp"
#include "clients/common/problem.hpp"

namespace stockade::bench {

constexpr size_t most_megabytes = size_t{1} << 30;

struct Options {
  // For a sweep, all but the lengths; for a suite, unused.
  clients::Problem problem{.placement = clients::in_place};
  Timing timing;
  std::optional<Grids> grids;  // if the data is spread over bricks
  int device = 0;
  int verbosity = 0;
  bool verify = false;
  bool ignore_runtime_failures = true;

  std::optional<std::string> suite;  // a file, or empty for the built-in suite
  std::vector<size_t> sweep;         // first length, last length, step
  bool batch_given = false;
  size_t megabytes = 0;  // of input, for the problems of a suite or sweep that give no batch
  std::string csv;
};

// Nothing if the arguments ask only for help or the version, which go to `out`.
// Throws a one-line reason for anything wrong.
std::optional<Options> parse_options(std::vector<std::string> arguments, std::ostream& out);

// Whether this error skips a problem instead of failing the run.
bool is_excused(const std::exception& error, const Options& options);

}  // namespace stockade::bench
