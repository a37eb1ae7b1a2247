// What the handles of rocfft.h point to.
#pragma once

#include <rocfft/rocfft.h>

#include "execute/plan.hpp"
#include "rocfft/request.hpp"

struct rocfft_plan_description_t : stockade::api::Description {};

struct rocfft_execution_info_t {
  std::span<std::byte> work;
  hipStream_t stream = nullptr;
  stockade::Callback load;
  stockade::Callback store;
};

struct rocfft_plan_t {
  explicit rocfft_plan_t(stockade::api::Request resolved);

  const stockade::api::Request request;
  const stockade::Problem problem;
  const int device;
  const stockade::Plan engine;
  const size_t work_bytes;
};
