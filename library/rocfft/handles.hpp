// What the handles of rocfft.h stand for.
#pragma once

#include <rocfft/rocfft.h>

#include <map>
#include <memory>
#include <optional>

#include "distribute/execute/field_plan.hpp"
#include "execute/plan.hpp"
#include "execute/work_memory.hpp"
#include "interface/handle_table.hpp"
#include "rocfft/distribution.hpp"
#include "rocfft/request.hpp"

namespace stockade::api {

template <class HandleType, rocfft_status Unknown = rocfft_status_invalid_arg_value>
struct Behind {
  using Handle = HandleType;
  static constexpr rocfft_status unknown = Unknown;
};

struct BrickObject : Behind<rocfft_brick> {
  BrickArguments brick;
};

struct FieldObject : Behind<rocfft_field> {
  std::vector<BrickArguments> bricks;
};

struct DescriptionObject : Behind<rocfft_plan_description>, Description {
  Distribution distribution;
};

struct InfoObject : Behind<rocfft_execution_info> {
  std::span<std::byte> work;                         // the buffer set last
  int work_device = 0;                               // current when it was set
  std::map<int, std::span<std::byte>> earlier_work;  // of other devices, for plans with fields
  std::unique_ptr<WorkMemory> reserved;
  hipStream_t stream = nullptr;
  Callback load;
  Callback store;
};

struct PlanObject : Behind<rocfft_plan, rocfft_status_failure> {
  explicit PlanObject(Request resolved);
  PlanObject(Request resolved, std::unique_ptr<distribute::FieldPlan> plan);

  // On the current device, if the plan has fields.
  [[nodiscard]] size_t current_work_bytes() const;

  const Request request;
  const Problem problem;
  const int device;
  // A plan has one of these two.
  const std::optional<Plan> engine;
  const std::unique_ptr<distribute::FieldPlan> field_plan;
  const size_t work_bytes = 0;  // of the engine
};

using Bricks = HandleTable<BrickObject>;
using Fields = HandleTable<FieldObject>;
using Descriptions = HandleTable<DescriptionObject>;
using Infos = HandleTable<InfoObject>;
using Plans = HandleTable<PlanObject>;

}  // namespace stockade::api
