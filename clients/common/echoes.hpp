// A filter of a few impulses, whose convolution with a signal is known exactly.
#pragma once

#include "clients/common/signal.hpp"

namespace stockade::clients {

// It adds weight x[i - delay] to result i. Indices wrap around, and a delay is below its length.
struct Echo {
  double weight;
  Coordinates delay;
};

struct Echoes {
  Echo of[3];  // NOLINT(modernize-avoid-c-arrays): std::array is not for devices
};

// How far `view` is from the sum of the signal's echoes. It runs on the device, and waits.
Energies compare_echoes(const View& view, const Signal& signal, const Echoes& echoes);

}  // namespace stockade::clients
