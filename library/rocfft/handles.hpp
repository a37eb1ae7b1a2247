// What the handles of rocfft.h stand for.
#pragma once

#include <stockade/stockade.h>

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "distribute/execute/field_plan.hpp"
#include "execute/plan.hpp"
#include "execute/work_memory.hpp"
#include "interface/handle_table.hpp"
#include "rocfft/distribution.hpp"
#include "rocfft/filter.hpp"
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

// What an info has for the callback of one side.
struct CallbackArguments {
  Callback first;  // by pointer, for a plan without fields
  // The user's arrays, whose length only a plan with fields can tell.
  void* const* functions = nullptr;
  void* const* data = nullptr;
  std::vector<std::byte*> inlined_data;
};

struct InfoObject : Behind<rocfft_execution_info> {
  std::span<std::byte> work;                         // the buffer set last
  int work_device = 0;                               // current when it was set
  std::map<int, std::span<std::byte>> earlier_work;  // of other devices, for plans with fields
  std::unique_ptr<WorkMemory> reserved;
  hipStream_t stream = nullptr;
  CallbackArguments load;
  CallbackArguments store;
};

struct PlanObject : Behind<rocfft_plan, rocfft_status_failure> {
  explicit PlanObject(Request resolved);
  PlanObject(const stockade_problem& stated, const Description& description);
  PlanObject(rocfft_result_placement placement, const StatedConvolution& stated,
             const Description& description);
  PlanObject(Request resolved, std::unique_ptr<distribute::FieldPlan> plan);

  // On the current device, if the plan has fields.
  [[nodiscard]] size_t current_work_bytes() const;

  // A command of rocfft-bench, or the axes if it has none for the problem.
  [[nodiscard]] std::string text() const;

  const Request request;  // of a plan made from axes, only its placement and description
  const Problem problem;
  const std::string axes_text;
  const int device;
  const std::unique_ptr<Filter> filter{};  // of a convolution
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
