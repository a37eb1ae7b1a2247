// rocfft-bench, less its main().
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace stockade::bench {

// Returns the exit status: 0 for success or a skipped problem, 1 for a failure or a wrong result,
// 2 for bad arguments.
int run(const std::vector<std::string>& arguments, std::ostream& out, std::ostream& errors);

}  // namespace stockade::bench
