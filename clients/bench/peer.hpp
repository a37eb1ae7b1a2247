// The library that suites are timed beside. The build picks one file of peers/.
#pragma once

#include <functional>
#include <string_view>

#include "clients/common/plan.hpp"
#include "clients/common/problem.hpp"

namespace stockade::bench {

// Enqueues work on the null stream.
using Launch = std::function<void()>;

// Empty if there is none.
std::string_view peer_name();

// Empty if the peer cannot do this problem, which is interleaved and has no offsets, scale or
// callbacks. Planning may overwrite the buffers.
Launch plan_peer(const clients::Problem& problem, const clients::Pointers& pointers);

// The same for Fusion::convolve, in single or double precision and with the default strides. The
// buffers are those of as_stored(), and the filter is filter_spectrum().
Launch plan_peer_convolution(const clients::Problem& problem, const clients::Pointers& pointers);

}  // namespace stockade::bench
