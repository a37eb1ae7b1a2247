// Runs one problem and prints its lines.
#pragma once

#include <iosfwd>

#include "clients/bench/options.hpp"

namespace stockade::bench {

// False if the result was verified and found wrong.
bool run_single(const Options& options, std::ostream& out);

}  // namespace stockade::bench
