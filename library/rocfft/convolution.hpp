// From a stockade_convolution to the problems that run it and that prepare its filter.
#pragma once

#include <string>
#include <vector>

#include "plan/device_limits.hpp"
#include "rocfft/axes.hpp"

namespace stockade::api {

class StatedConvolution {
 public:
  // Throws a Refusal, or what validate() throws.
  StatedConvolution(const stockade_convolution& stated, const Description& description,
                    const DeviceLimits& limits);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] int64_t spectrum_bytes() const;

  // For each axis as it was stated: the length of its transform, or of a batch axis in the filter.
  [[nodiscard]] std::vector<size_t> lengths() const;

  // Writes the spectrum from the user's filter.
  [[nodiscard]] Problem first_step(const stockade_filter& filter) const;

  // One that works within the spectrum, between these byte offsets.
  struct Step {
    Problem problem;
    int64_t from;
    int64_t to;
  };

  [[nodiscard]] std::vector<Step> later_steps() const;

 private:
  struct Resolved {
    stockade_convolution_axis stated;
    Axis axis;
    int64_t bins;  // that the spectrum has along it
  };

  void lay_out_spectrum();
  [[nodiscard]] Problem copy_within(int64_t real_bins) const;

  stockade_convolution stated_;  // but for its axes
  std::vector<Resolved> axes_;
  Problem problem_;
  int64_t spectrum_values_ = 1;
};

}  // namespace stockade::api
