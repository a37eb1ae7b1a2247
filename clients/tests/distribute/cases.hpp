// Problems with bricks, seeded at random, and the check of one against FFTW.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <ostream>
#include <random>
#include <vector>

#include "clients/common/bricks.hpp"
#include "clients/tests/support/environment.hpp"
#include "clients/tests/support/reference.hpp"

namespace stockade::clients {

// Until place() has run, the device of a brick is the number of a site: any device of any rank.
struct Case {
  Problem problem;
  Fields fields;
  size_t chunk_bytes = size_t{8} << 20;
  Describe describe{};
  double gain = 1;  // of the callbacks that `describe` adds
};

std::ostream& operator<<(std::ostream& out, const Case& test);

// Each length and precision costs kernels, so the quick tests draw from fewer.
struct Menu {
  std::vector<size_t> lengths;
  std::vector<size_t> line_lengths;  // for rank 1
  std::vector<rocfft_precision> precisions;
  std::vector<size_t> chunk_bytes{64, 256, size_t{8} << 20};
};

inline const Menu short_menu{{6, 6, 5}, {36, 17}, {f32}};
inline const Menu long_menu{{1, 2, 3, 5, 8, 12, 17}, {1, 7, 16, 31, 60, 194, 257}, {f16, f32, f64}};
// Large enough, beside its chunks, for many rounds and for stages in halves.
inline const Menu large_menu{{16, 24, 33, 40}, {1024}, {f32, f64}, {256}};

// Grids and uneven trees of bricks, some empty, with padded and permuted strides.
Case random_case(uint64_t seed, int sites, const Menu& menu);

// Both sides as even grids, with one site for each brick.
Case grid_case(const Problem& problem, const Quad& input_splits, const Quad& output_splits);

// Site s is on rank s % ranks, and there on device s / ranks, or as near as the machine allows.
// Returns the case as one rank sees it.
Case place(Case test, int rank = 0, int ranks = 1);

// How the ranks of a test meet. By default there is only one.
struct Group {
  void* comm = nullptr;
  std::function<void(Values&)> sum = [](Values&) {};
};

// Runs a placed case twice, with lent and with automatic work memory. The result must be accurate
// and the same bits both times, and no other byte may change, an out-of-place input included.
testing::AssertionResult spreads_correctly(const Case& test, const Group& group = {});

// On the host platform, the machine has eight devices.
class ManyDevices : public DeviceTest {
  ScopedVariable devices_{"STOCKADE_HOST_DEVICES", "8"};
};

}  // namespace stockade::clients
