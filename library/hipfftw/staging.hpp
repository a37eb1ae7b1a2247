// Arrays in host memory go through device memory that belongs to the plan.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "hipfftw/shape.hpp"
#include "platform/device_memory.hpp"

namespace stockade::fftw {

// The bytes that the elements of one array cover, counted from its pointer.
struct Coverage {
  struct Repeat {
    ptrdiff_t count;
    ptrdiff_t bytes;
  };

  ptrdiff_t first = 0;  // negative if a stride is
  ptrdiff_t end = 0;
  // The elements are runs of this many bytes, repeated upwards from `first`.
  ptrdiff_t run_bytes = 0;
  std::vector<Repeat> repeats;
};

// The axes must be those of a valid problem.
Coverage coverage_of(const Request& request, const Axes& axes, int side);

// One execution at a time may use it.
class Staging {
 public:
  Staging(Coverage input, Coverage output) : coverage_{std::move(input), std::move(output)} {}

  // Where these arrays, null but for those on the host, will lie on the device. Arrays that share
  // memory do so there too.
  Arrays place(const Arrays& host);

  void upload(const Arrays& host, const Arrays& placed) const;

  // Writes only the elements: another thread may be working on what lies between them.
  void download(const Arrays& host, const Arrays& placed);

 private:
  std::array<Coverage, 2> coverage_;
  std::optional<DeviceMemory> memory_;
  ptrdiff_t bytes_ = 0;
  std::vector<std::byte> with_gaps_;
};

}  // namespace stockade::fftw
