#include "hipfft/spread_plan.hpp"

#include <utility>

#include "distribute/execute/field_plan.hpp"
#include "execute/on_device.hpp"
#include "hipfft/result.hpp"

namespace stockade::api {
namespace {

using distribute::together;

constexpr auto natural = HIPFFT_XT_FORMAT_INPLACE;
constexpr auto shuffled = HIPFFT_XT_FORMAT_INPLACE_SHUFFLED;
constexpr auto no_descriptor = HIPFFT_FORMAT_UNDEFINED;

void add_field(rocfft_plan_description description, const std::vector<Brick>& bricks,
               decltype(rocfft_plan_description_add_infield)* add) {
  if (bricks.empty()) return;
  rocfft_field field = nullptr;
  check(rocfft_field_create(&field));
  const Owner<rocfft_field_t> field_owner(field, rocfft_field_destroy);
  for (const auto& [lower, upper, strides, device] : bricks) {
    rocfft_brick brick = nullptr;
    check(rocfft_brick_create(&brick, lower.data(), upper.data(), strides.data(), lower.size(),
                              device));
    const Owner<rocfft_brick_t> brick_owner(brick, rocfft_brick_destroy);
    check(rocfft_field_add_brick(field, brick));
  }
  check(add(description, field));
}

}  // namespace

SpreadPlan::SpreadPlan(Spread spread, const std::function<Request()>& describe)
    : spread_(std::move(spread)), communicator_(spread_.own.communicator()) {
  std::vector<distribute::FieldProblem> problems;
  together(*communicator_, [&] {
    request_ = describe();
    if (spread_.devices.empty()) spread_.devices = {current_device()};
    if (!has_descriptors()) {
      require(!spread_.own.input.empty(), HIPFFT_INVALID_PLAN,
              "plan has not been through hipfftXtSetDistribution");
      require(request_.batch == 1 && devices().size() == 1, HIPFFT_NOT_SUPPORTED,
              "a plan with a distribution needs a batch of 1 and one device for each rank");
      spread_.own.input[0].device = spread_.own.output[0].device = devices()[0];
    }
    for (const Way& way : usual_ways()) {
      const Distribution bricks = distribution(way);
      const Request variant = variant_request(request_, way.in_place, way.reversed);
      problems.push_back(to_field_problem(resolve(variant, bricks), bricks));
    }
  });
  for (const distribute::FieldProblem& problem : problems) {
    for (const auto& [device, bytes] : estimate_work_bytes(problem, *communicator_)) {
      work_bytes_[device] = std::max(work_bytes_[device], bytes);
    }
  }
}

void SpreadPlan::prepare(bool allocates_work_areas) {
  together(*communicator_, [&] {
    for (const auto& [device, bytes] : work_bytes_) {
      if (!allocates_work_areas || bytes == 0) continue;
      const OnDevice on_device(device);
      work_areas_[device] = automatic_work_areas_.try_emplace(device, bytes).first->second.data();
    }
  });
  plan_for(usual_ways().front());
}

void SpreadPlan::write_work_sizes(size_t* sizes) const {
  std::map<int, int64_t> unreported = work_bytes_;
  for (const int device : devices()) *sizes++ = std::exchange(unreported[device], 0);
}

void SpreadPlan::set_work_areas(void* const* areas) {
  work_areas_.clear();
  for (const int device : devices()) work_areas_.emplace(device, *areas++);
  automatic_work_areas_.clear();
}

hipfftXtSubFormat SpreadPlan::format_after(hipfftXtSubFormat format) const {
  if (format == shuffled) return natural;
  const bool ends_in_real_rows =
      request_.lengths.size() == 2 && holds_reals(request_, Operand::output);
  return format == natural && can_shuffle(request_) && !ends_in_real_rows ? shuffled : format;
}

void SpreadPlan::execute(const Way& way, void** input, void** output, hipStream_t stream) {
  const std::lock_guard turn(executing_);
  rocfft_plan plan = plan_for(way);
  const Owner<rocfft_execution_info_t> info = create_info();
  check(rocfft_execution_info_set_stream(info.get(), stream));
  for (const auto& [device, area] : work_areas_) {
    const OnDevice on_device(device);
    size_t bytes = 0;
    check(rocfft_plan_get_work_buffer_size(plan, &bytes));
    // An unusual way may need more than the area, and then finds its own.
    if (area == nullptr || std::cmp_greater(bytes, work_bytes_[device])) continue;
    check(rocfft_execution_info_set_work_buffer(info.get(), area, bytes));
  }
  check(rocfft_execute(plan, input, output, info.get()));
}

void SpreadPlan::execute(void* input, void* output, int direction, hipStream_t stream) {
  const std::lock_guard turn(executing_);
  std::vector<Way> mine;  // a rank with no data has no say
  together(*communicator_, [&] {
    require(devices().size() == 1, HIPFFT_INVALID_PLAN,
            "plan has several devices, and takes descriptors");
    const bool reversed = is_reversed(request_.transform, direction);
    if (input == nullptr && output == nullptr) return;
    mine = {{no_descriptor, no_descriptor, input == output, reversed}};
  });
  const std::vector<Way> ways = gather_values(*communicator_, mine);
  require_value(!ways.empty(), "input and output are null");
  require_value(std::ranges::count(ways, ways[0]) == std::ssize(ways),
                "the ranks differ in direction, or in whether input is output");
  execute(ways[0], &input, &output, stream);
}

// The two directions need the same work memory.
std::vector<SpreadPlan::Way> SpreadPlan::usual_ways() const {
  const Way out_of_place{HIPFFT_XT_FORMAT_INPUT, HIPFFT_XT_FORMAT_OUTPUT, false, false};
  if (!has_descriptors()) {
    return {{no_descriptor, no_descriptor, false, false},
            {no_descriptor, no_descriptor, true, false}};
  }
  if (!can_shuffle(request_)) return {out_of_place, {natural, natural, true, false}};
  std::vector<Way> ways;
  if (request_.lengths.size() > 2 || !holds_reals(request_, Operand::input)) {
    ways.push_back({shuffled, natural, true, false});
  }
  if (format_after(natural) == shuffled)
    ways.insert(ways.begin(), {natural, shuffled, true, false});
  ways.push_back(out_of_place);
  return ways;
}

Distribution SpreadPlan::distribution(const Way& way) const {
  if (way.from == no_descriptor) return spread_.own;
  const size_t rank = request_.lengths.size();
  return {to_bricks(cut(request_, Operand::input, way.from, devices()), rank),
          to_bricks(cut(request_, Operand::output, way.to, devices()), rank), nullptr};
}

rocfft_plan SpreadPlan::plan_for(const Way& way) {
  if (!plans_.contains(way)) {
    const OnDevice on_device(devices().front());
    const Distribution bricks = distribution(way);
    const auto add_fields = [&](rocfft_plan_description description) {
      add_field(description, bricks.input, rocfft_plan_description_add_infield);
      add_field(description, bricks.output, rocfft_plan_description_add_outfield);
      void* comm = communicator_->handle();
      check(rocfft_plan_description_set_comm(
          description, comm != nullptr ? rocfft_comm_mpi : rocfft_comm_none, comm));
    };
    plans_.emplace(way,
                   create_plan(variant_request(request_, way.in_place, way.reversed), add_fields));
  }
  return plans_.at(way).get();
}

}  // namespace stockade::api
