#include "hipfft/spread_plan.hpp"

#include <set>
#include <utility>

#include "hipfft/result.hpp"
#include "platform/on_device.hpp"

namespace stockade::shim {
namespace {

constexpr auto natural = HIPFFT_XT_FORMAT_INPLACE;
constexpr auto no_descriptor = HIPFFT_FORMAT_UNDEFINED;

void** or_null(std::vector<void*>& entries) { return entries.empty() ? nullptr : entries.data(); }

}  // namespace

SpreadPlan::SpreadPlan(Spread spread, const std::function<Shape()>& describe)
    : spread_(std::move(spread)), communicator_(spread_.connect ? spread_.connect() : alone()) {
  std::vector<std::pair<Shape, Bricks>> usual;
  together(*communicator_, [&] {
    shape_ = describe();
    require(shape_.precision != stockade_format_bfloat16, HIPFFT_NOT_IMPLEMENTED,
            "a plan for several devices or ranks cannot be in bfloat16");
    if (spread_.devices.empty()) spread_.devices = {current_device()};
    if (has_descriptors()) work_bytes_of(shape_);  // refuses sizes that would overflow in cut()
    if (!has_descriptors()) {
      require(!spread_.own.input.empty(), HIPFFT_INVALID_PLAN,
              "plan has not been through hipfftXtSetDistribution");
      require(shape_.batch == 1 && devices().size() == 1, HIPFFT_NOT_SUPPORTED,
              "a plan with a distribution needs a batch of 1 and one device for each rank");
      spread_.own.input[0].device = spread_.own.output[0].device = devices()[0];
    }
    for (const Way& way : usual_ways()) {
      usual.emplace_back(variant_shape(shape_, way.in_place, way.reversed), bricks_for(way));
    }
  });
  for (const int device : std::set(devices().begin(), devices().end())) {
    const OnDevice on_device(device);
    for (const auto& [shape, bricks] : usual) {
      work_bytes_[device] = std::max(work_bytes_[device], work_bytes_of(shape, bricks));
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
  std::map<int, size_t> unreported = work_bytes_;
  for (const int device : devices()) *sizes++ = std::exchange(unreported[device], 0);
}

void SpreadPlan::set_work_areas(void* const* areas) {
  work_areas_.clear();
  for (const int device : devices()) work_areas_.emplace(device, *areas++);
  automatic_work_areas_.clear();
}

hipfftXtSubFormat SpreadPlan::format_after(hipfftXtSubFormat format) const {
  if (format == shuffled) return natural;
  const bool ends_in_real_rows = shape_.lengths.size() == 2 && holds_reals(shape_, Operand::output);
  return format == natural && can_shuffle(shape_) && !ends_in_real_rows ? shuffled : format;
}

void SpreadPlan::set_callback(bool loads, void** functions, void** data) {
  const auto copied = [&](void** entries) {
    return entries != nullptr ? std::vector(entries, entries + devices().size())
                              : std::vector<void*>();
  };
  callbacks_[loads ? 0 : 1] = {copied(functions), copied(data)};
}

void SpreadPlan::wait_for_kernels() {
  const std::lock_guard turn(executing_);
  for (const auto& [way, plan] : plans_) check(stockade_plan_wait_for_kernels(plan.get()));
}

void SpreadPlan::execute(const Way& way, void** input, void** output, hipStream_t stream) {
  const std::lock_guard turn(executing_);
  rocfft_plan plan = plan_for(way);
  const Owner<rocfft_execution_info_t> info = create_info();
  check(rocfft_execution_info_set_stream(info.get(), stream));
  auto& [load, store] = callbacks_;
  check(rocfft_execution_info_set_load_callback(info.get(), or_null(load.functions),
                                                or_null(load.data), 0));
  check(rocfft_execution_info_set_store_callback(info.get(), or_null(store.functions),
                                                 or_null(store.data), 0));
  pass_callback_data(shape_, devices().size(), info.get());
  for (const auto& [device, area] : work_areas_) {
    const OnDevice on_device(device);
    size_t bytes = 0;
    check(rocfft_plan_get_work_buffer_size(plan, &bytes));
    // An unusual way may need more than the area, and then finds its own.
    if (area == nullptr || bytes > work_bytes_[device]) continue;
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
    const bool reversed = is_reversed(shape_.transform, direction);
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
  if (!can_shuffle(shape_)) return {out_of_place, {natural, natural, true, false}};
  std::vector<Way> ways;
  if (shape_.lengths.size() > 2 || !holds_reals(shape_, Operand::input)) {
    ways.push_back({shuffled, natural, true, false});
  }
  if (format_after(natural) == shuffled)
    ways.insert(ways.begin(), {natural, shuffled, true, false});
  ways.push_back(out_of_place);
  return ways;
}

Bricks SpreadPlan::bricks_for(const Way& way) const {
  if (way.from == no_descriptor)
    return {spread_.own.input, spread_.own.output, communicator_->handle()};
  const size_t rank = shape_.lengths.size();
  return {to_bricks(cut(shape_, Operand::input, way.from, devices()), rank),
          to_bricks(cut(shape_, Operand::output, way.to, devices()), rank)};
}

rocfft_plan SpreadPlan::plan_for(const Way& way) {
  if (!plans_.contains(way)) {
    const OnDevice on_device(devices().front());
    plans_.emplace(way,
                   create_plan(variant_shape(shape_, way.in_place, way.reversed), bricks_for(way)));
  }
  return plans_.at(way).get();
}

}  // namespace stockade::shim
