// The spectrum of a convolution's filter, on the plan's device.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "execute/plan.hpp"
#include "rocfft/convolution.hpp"

namespace stockade::api {

class Filter {
 public:
  explicit Filter(StatedConvolution convolution);

  [[nodiscard]] const StatedConvolution& convolution() const { return convolution_; }
  [[nodiscard]] const Table& spectrum() const { return spectrum_; }
  [[nodiscard]] bool is_set() const { return is_set_; }

  // Enqueues the work on the stream. The spectrum stays where it is, so graphs see the new one.
  void set(const stockade_filter& filter, hipStream_t stream);

 private:
  struct Step {
    Problem problem;
    std::unique_ptr<Plan> plan;
  };

  // Makes a plan unless the step has one for that problem.
  void run(Step& step, const Problem& problem, std::byte* from, std::byte* to, hipStream_t stream);

  StatedConvolution convolution_;
  Table spectrum_;
  std::array<Step, 4> steps_;
  std::atomic<bool> is_set_ = false;
  std::mutex setting_;
};

}  // namespace stockade::api
