// How the logs and rocfft_plan_get_print name a problem.
#pragma once

#include <string>

#include "rocfft/request.hpp"

namespace stockade::api {

// The rocfft-bench command that runs a resolved request.
std::string bench_command(const Request& request);

}  // namespace stockade::api
