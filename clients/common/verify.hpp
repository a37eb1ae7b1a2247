// Checks a transform of any size on the device, with no other FFT and no copy of the data.
#pragma once

#include "clients/common/plan.hpp"
#include "clients/common/problem.hpp"

namespace stockade::clients {

struct Verification {
  double bins_error;        // of a few outputs against direct sums, relative to a typical output
  double round_trip_error;  // relative L2 error of the input that the reverse transform recovers
  double bound;             // on each: twice that of one transform

  [[nodiscard]] bool passed() const { return bins_error <= bound && round_trip_error <= bound; }
};

// Runs the problem once on random data. Throws OutOfDeviceMemory if it does not fit.
Verification verify(const Problem& problem, Callbacks callbacks = {});

// The same for any other way to run it. The way back is always rocfft's.
Verification verify_execution(const Problem& problem, const Execute& execute);

}  // namespace stockade::clients
