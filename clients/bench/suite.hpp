// Runs many problems beside the peer library: a table with progress, a CSV file, means by family.
#pragma once

#include <iosfwd>

#include "clients/bench/options.hpp"

namespace stockade::bench {

// False if any problem failed or was wrong. The others still run.
bool run_suite(const Options& options, std::ostream& out);

}  // namespace stockade::bench
