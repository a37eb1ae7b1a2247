#include "cufft/plan.hpp"

#include <algorithm>
#include <cctype>
#include <limits>
#include <string>
#include <unordered_map>
#include <utility>

namespace stockade::cufft {

struct Plans {
  std::mutex mutex;
  std::unordered_map<Handle, std::shared_ptr<Plan>> live;
  Handle newest = 0;
};

// Exported, so that where the stand-ins of both sonames are loaded, the first one's table serves
// both: a program may link one, and find more functions in the other with dlsym. Never destroyed,
// since static objects of the program may hold handles.
extern "C" [[gnu::visibility("default"), gnu::weak]] Plans* stockade_cufft_plans() {
  static auto* const plans = new Plans;
  return plans;
}

namespace {

auto entry_of(Plans& plans, Handle handle) {
  const auto entry = plans.live.find(handle);
  require(entry != plans.live.end(), Result::invalid_plan, "plan was destroyed, or never created");
  return entry;
}

// The enumerators count in binary: store, real, double.
bool is_store(hipfftXtCallbackType type) { return (type & 4) != 0; }

std::string default_name(hipfftXtCallbackType type) {
  return std::string("cufftJITCallback") + (is_store(type) ? "Store" : "Load") +
         ((type & 1) != 0 ? "Double" : "") + ((type & 2) != 0 ? "Real" : "Complex");
}

bool is_identifier(const std::string& name) {
  return !name.empty() && std::ranges::all_of(name, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_';
  });
}

}  // namespace

// Handles count from 1, since programs take 0 and -1 for none.
Handle add_plan(std::shared_ptr<Plan> plan) {
  Plans& plans = *stockade_cufft_plans();
  const std::lock_guard lock(plans.mutex);
  do {
    plans.newest = plans.newest % std::numeric_limits<Handle>::max() + 1;
  } while (plans.live.contains(plans.newest));
  plans.live.emplace(plans.newest, std::move(plan));
  return plans.newest;
}

std::shared_ptr<Plan> find_plan(Handle handle) {
  Plans& plans = *stockade_cufft_plans();
  const std::lock_guard lock(plans.mutex);
  return entry_of(plans, handle)->second;
}

void remove_plan(Handle handle) {
  Plans& plans = *stockade_cufft_plans();
  std::shared_ptr<Plan> plan;  // destroyed after the lock is released
  const std::lock_guard lock(plans.mutex);
  plan = std::move(plans.live.extract(entry_of(plans, handle)).mapped());
}

Plan::Plan() { check(STOCKADE_ENGINE(hipfftCreate)(&engine)); }

Plan::~Plan() { STOCKADE_ENGINE(hipfftDestroy)(engine); }

void Plan::make(const Request& wanted, size_t* work_sizes) {
  require_unplanned();
  const bool links = callback_data[0] || callback_data[1];
  require(!links || (devices == 1 && wanted.kind.format.bytes > 2), Result::not_supported,
          "a plan with a callback needs one device, and single or double precision");
  check(wanted.pass_to(STOCKADE_ENGINE(hipfftXtMakePlanMany), engine, work_sizes));
  request = wanted;
}

void Plan::set_callback(const char* name, const void* code, size_t bytes, hipfftXtCallbackType type,
                        void** data) {
  require_unplanned();
  require(type >= HIPFFT_CB_LD_COMPLEX && type < HIPFFT_CB_UNDEFINED, Result::invalid_type,
          "type is not a load or store cufftXtCallbackType");
  const std::string function = name != nullptr ? name : default_name(type);
  require_value(is_identifier(function), "name is not a C identifier");
  require_value(code != nullptr && bytes != 0, "code is null or empty");
  std::optional<void*>& kept = callback_data[is_store(type) ? 1 : 0];
  const std::optional<void*> before = std::exchange(kept, data != nullptr ? *data : nullptr);
  const hipfftResult result =
      STOCKADE_ENGINE(hipfftXtSetJITCallback)(engine, function.c_str(), code, bytes, type, &*kept);
  if (result != HIPFFT_SUCCESS) kept = before;
  check(result);
}

void Plan::require_unplanned() const {
  require(!request, Result::invalid_plan, "plan has been through cufftMakePlan*");
}

const Request& Plan::planned() const {
  if (!request) throw Refusal(Result::invalid_plan, "plan has not been through cufftMakePlan*");
  return *request;
}

void Plan::require_direction(int direction) const {
  const Kind& kind = planned().kind;
  require_value((direction == HIPFFT_FORWARD && !kind.real_output) ||
                    (direction == HIPFFT_BACKWARD && !kind.real_input),
                "direction is not one of the plan's");
}

}  // namespace stockade::cufft
