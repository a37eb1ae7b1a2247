// What an fftw_plan stands for.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "hipfftw/staging.hpp"
#include "interface/handle_table.hpp"

namespace stockade::fftw {

class Plan {
 public:
  using Handle = fftw_plan;  // in either precision
  static constexpr rocfft_status unknown = rocfft_status_invalid_arg_value;

  // Takes the memory that its own arrays need, since an execution cannot report a shortage.
  Plan(const Request& request, Axes axes);

  void execute() { execute(request_.family, request_.split, request_.arrays); }
  // Any number of threads may.
  void execute(Family family, bool split, const Arrays& arrays);

 private:
  template <class Object>
  using Owner = std::unique_ptr<Object, rocfft_status (*)(Object*)>;

  [[nodiscard]] bool is_in_place(const Arrays& arrays) const;
  [[nodiscard]] Arrays on_host(const Arrays& arrays) const;
  rocfft_plan plan_for(bool in_place);

  Request request_;
  Axes axes_;
  int device_;
  std::mutex mutex_;
  std::array<std::optional<Owner<rocfft_plan_t>>, 2> plans_;  // out of place, and in place
  std::optional<Owner<rocfft_execution_info_t>> info_;
  std::optional<Staging> staging_;  // none if the batch is empty
};

using Plans = api::HandleTable<Plan>;

}  // namespace stockade::fftw
