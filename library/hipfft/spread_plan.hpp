// A hipFFT plan over several devices or ranks: a rocFFT plan with fields for each way to run it.
#pragma once

#include <compare>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "common/communicator.hpp"
#include "hipfft/pieces.hpp"
#include "hipfft/variants.hpp"
#include "platform/device_memory.hpp"

namespace stockade::shim {

// What a handle is told before planning.
struct Spread {
  std::vector<int> devices;  // from hipfftXtSetGPUs
  Bricks own;                // from hipfftXtSetDistribution
  Connect connect;           // from hipfftMpAttachComm

  [[nodiscard]] bool has_ranks() const { return !own.input.empty() || connect; }
  [[nodiscard]] bool empty() const { return devices.empty() && !has_ranks(); }
};

class SpreadPlan {
 public:
  struct Way {
    hipfftXtSubFormat from;
    hipfftXtSubFormat to;
    bool in_place;
    bool reversed;

    auto operator<=>(const Way&) const = default;
  };

  // Compiles and allocates nothing. Across ranks, this and all that follows is collective.
  SpreadPlan(Spread spread, const std::function<Shape()>& describe);

  // Compiles the likeliest way to run it.
  void prepare(bool allocates_work_areas);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const std::vector<int>& devices() const { return spread_.devices; }
  [[nodiscard]] bool has_descriptors() const { return !spread_.has_ranks(); }

  // One for each entry of devices(). A device that is listed twice has its area at the first.
  void write_work_sizes(size_t* sizes) const;
  void set_work_areas(void* const* areas);

  // The format that a descriptor has after a transform in place.
  [[nodiscard]] hipfftXtSubFormat format_after(hipfftXtSubFormat format) const;

  void set_callback(bool loads, void** functions, void** data);
  // Of the ways that it has been run in, and the likeliest. Not collective.
  void wait_for_kernels();

  // With one pointer for each device.
  void execute(const Way& way, void** input, void** output, hipStream_t stream);

  // For a plan that has one device in this process.
  void execute(void* input, void* output, int direction, hipStream_t stream);

 private:
  [[nodiscard]] std::vector<Way> usual_ways() const;
  [[nodiscard]] Bricks bricks_for(const Way& way) const;
  rocfft_plan plan_for(const Way& way);

  Spread spread_;
  std::unique_ptr<Communicator> communicator_;
  Shape shape_;
  // By pointer, with an entry for each device or none.
  struct Callbacks {
    std::vector<void*> functions;
    std::vector<void*> data;
  };
  std::array<Callbacks, 2> callbacks_{};
  std::map<int, size_t> work_bytes_;  // by device, like the next two
  std::map<int, DeviceMemory> automatic_work_areas_;
  std::map<int, void*> work_areas_;
  std::map<Way, Owner<rocfft_plan_t>> plans_;
  std::recursive_mutex executing_;  // threads take turns with the work areas and the communicator
};

}  // namespace stockade::shim
