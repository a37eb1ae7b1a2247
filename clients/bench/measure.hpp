// Times one problem: the library, a plain copy of as many bytes and, if asked, another library.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "clients/bench/fusion.hpp"
#include "clients/bench/peer.hpp"
#include "clients/bench/spread.hpp"
#include "clients/common/buffers.hpp"
#include "clients/common/problem.hpp"

namespace stockade::bench {

struct Timing {
  size_t trials = 1;
  clients::Pattern pattern = clients::Pattern::random;
  bool generate_on_host = false;
  bool library_allocates = false;  // its work memory, in each execution
  bool with_peer = false;
  size_t calls = 1;            // in a row, of which a trial is the mean
  std::string peer_library{};  // a librocfft that takes the place of the build's peer
  // The sizes of the buffers, if they are to be larger than the layout needs: one, or one a plane.
  std::vector<size_t> input_elements;
  std::vector<size_t> output_elements;
};

// Milliseconds for each trial.
using Times = std::vector<double>;

struct Contender {
  Launch prepare;
  Launch run;
  Times* times;
};

// One trial of each in turn, so that a change of clock speed hits all alike.
void take_turns(const std::vector<Contender>& contenders, size_t trials, size_t calls = 1);

struct Measurement {
  Times ours;
  Times copy;       // empty if there was no memory left for it
  Times peer;       // empty if there is no peer, or it cannot do this problem
  double first_ms;  // planning and the first execution, by the wall clock
  size_t work_bytes;
};

// Lets the caller look at the buffers around the first, untimed execution.
struct Observer {
  std::function<void(const clients::Buffers&)> before;
  std::function<void(const clients::Buffers&, const clients::Plan&)> after;
};

Measurement measure(const clients::Problem& problem, const Timing& timing,
                    const Observer& observer = {}, Fusion fusion = Fusion::none);

// Plans it, and times it alone.
Measurement measure(SpreadProblem& spread, const Timing& timing);

// What a transform must read and write at the least.
size_t bytes_moved(const clients::Problem& problem);

double median(Times times);

}  // namespace stockade::bench
