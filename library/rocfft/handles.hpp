// What the handles of rocfft.h point to.
#pragma once

#include <rocfft/rocfft.h>

#include <map>
#include <memory>
#include <optional>

#include "distribute/execute/field_plan.hpp"
#include "execute/plan.hpp"
#include "rocfft/distribution.hpp"
#include "rocfft/request.hpp"

struct rocfft_brick_t : stockade::api::Brick {};

struct rocfft_field_t {
  std::vector<stockade::api::Brick> bricks;
};

struct rocfft_plan_description_t : stockade::api::Description {
  stockade::api::Distribution distribution;
};

struct rocfft_execution_info_t {
  std::span<std::byte> work;                         // the buffer set last
  int work_device = 0;                               // current when it was set
  std::map<int, std::span<std::byte>> earlier_work;  // of other devices, for plans with fields
  hipStream_t stream = nullptr;
  stockade::Callback load;
  stockade::Callback store;
};

struct rocfft_plan_t {
  explicit rocfft_plan_t(stockade::api::Request resolved);
  rocfft_plan_t(stockade::api::Request resolved,
                std::unique_ptr<stockade::distribute::FieldPlan> plan);

  // On the current device, if the plan has fields.
  [[nodiscard]] size_t current_work_bytes() const;

  const stockade::api::Request request;
  const stockade::Problem problem;
  const int device;
  // A plan has one of these two.
  const std::optional<stockade::Plan> engine;
  const std::unique_ptr<stockade::distribute::FieldPlan> field_plan;
  const size_t work_bytes = 0;  // of the engine
};
