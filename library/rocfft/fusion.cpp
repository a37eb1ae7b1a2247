// The calls that put work into the loads and stores of a plan: ranges, windows, results and
// callbacks.
#include <algorithm>
#include <cstring>

#include "rocfft/axes.hpp"
#include "rocfft/handles.hpp"
#include "rocfft/status.hpp"

using namespace stockade;
using namespace stockade::api;

namespace {

constexpr size_t most_code_bytes = size_t{16} << 20;

template <class Change>
void change_ends(rocfft_plan_description description, size_t axis, Change change) {
  const auto held = Descriptions::find(description, "description");
  require_argument(axis < STOCKADE_MAX_AXES, "axis is not under STOCKADE_MAX_AXES");
  AxisEnds& ends = held->ends[axis];
  change(ends);
  if (!ends.input && !ends.output && ends.window.empty()) held->ends.erase(axis);
}

std::optional<std::array<size_t, 2>> to_range(size_t first, size_t count) {
  return count != 0 ? std::optional(std::array{first, count}) : std::nullopt;
}

bool is_identifier(std::string_view name) {
  const auto is_letter = [](char c) {
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  };
  return !name.empty() && is_letter(name[0]) &&
         std::ranges::all_of(name, [&](char c) { return is_letter(c) || (c >= '0' && c <= '9'); });
}

InlinedCallback to_callback(const char* name, const char* code, size_t bytes, bool is_source) {
  if (name == nullptr || code == nullptr || bytes == 0) return {};
  require_argument(is_identifier(name), "the callback's name is not a C identifier");
  require_argument(bytes <= most_code_bytes, "the callback's code has more than 16 MiB");
  return {name, {code, bytes}, is_source};
}

InlinedCallback from_object(const char* name, const void* code, size_t bytes, size_t shared_bytes) {
  require_argument(shared_bytes == 0, "shared_bytes is not 0");
  return to_callback(name, static_cast<const char*>(code), bytes, false);
}

InlinedCallback from_source(const char* name, const char* source) {
  if (source == nullptr) return {};
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::string_view text(source, strnlen(source, most_code_bytes + 1));
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  require_argument(!text.empty(), "source is empty");
  return to_callback(name, text.data(), text.size(), true);
}

std::vector<std::byte*> to_pointers(void** data, size_t count) {
  require_argument(data != nullptr || count == 0, "data is null, but count is not 0");
  require_argument(count <= size_t{1} << 20, "count is more than 2^20");
  std::vector<std::byte*> pointers(count);
  std::transform(data, data + count, pointers.begin(),
                 [](void* entry) { return static_cast<std::byte*>(entry); });
  return pointers;
}

}  // namespace

rocfft_status stockade_plan_description_set_input_range(rocfft_plan_description description,
                                                        size_t axis, size_t first, size_t count) {
  return to_status(STOCKADE_CALL(description, axis, first, count), [&] {
    change_ends(description, axis, [&](AxisEnds& ends) { ends.input = to_range(first, count); });
  });
}

rocfft_status stockade_plan_description_set_output_range(rocfft_plan_description description,
                                                         size_t axis, size_t first, size_t count) {
  return to_status(STOCKADE_CALL(description, axis, first, count), [&] {
    change_ends(description, axis, [&](AxisEnds& ends) { ends.output = to_range(first, count); });
  });
}

rocfft_status stockade_plan_description_set_window(rocfft_plan_description description, size_t axis,
                                                   const double* weights, size_t count) {
  return to_status(STOCKADE_CALL(description, axis, weights, count), [&] {
    require_argument(weights != nullptr || count == 0, "weights is null, but count is not 0");
    require_argument(count <= size_t{1} << 30, "count is more than 2^30");
    std::vector<double> window(weights, weights + count);
    change_ends(description, axis, [&](AxisEnds& ends) { ends.window = std::move(window); });
  });
}

rocfft_status stockade_plan_description_set_result(rocfft_plan_description description,
                                                   stockade_result result) {
  return to_status(STOCKADE_CALL(description, result), [&] {
    const auto held = Descriptions::find(description, "description");
    require_argument(is_up_to(result, stockade_result_power), "result is not a stockade_result");
    held->measure = std::array{Measure::none, Measure::magnitude, Measure::power}[result];
  });
}

rocfft_status rocfft_plan_description_set_load_callback(rocfft_plan_description description,
                                                        const char* name, const void* code,
                                                        size_t bytes, size_t shared_bytes) {
  return to_status(STOCKADE_CALL(description, name, code, bytes, shared_bytes), [&] {
    Descriptions::find(description, "description")->callbacks.load =
        from_object(name, code, bytes, shared_bytes);
  });
}

rocfft_status rocfft_plan_description_set_store_callback(rocfft_plan_description description,
                                                         const char* name, const void* code,
                                                         size_t bytes, size_t shared_bytes) {
  return to_status(STOCKADE_CALL(description, name, code, bytes, shared_bytes), [&] {
    Descriptions::find(description, "description")->callbacks.store =
        from_object(name, code, bytes, shared_bytes);
  });
}

rocfft_status stockade_plan_description_set_load_source(rocfft_plan_description description,
                                                        const char* name, const char* source) {
  return to_status(STOCKADE_CALL(description, name, source), [&] {
    Descriptions::find(description, "description")->callbacks.load = from_source(name, source);
  });
}

rocfft_status stockade_plan_description_set_store_source(rocfft_plan_description description,
                                                         const char* name, const char* source) {
  return to_status(STOCKADE_CALL(description, name, source), [&] {
    Descriptions::find(description, "description")->callbacks.store = from_source(name, source);
  });
}

rocfft_status rocfft_execution_info_set_load_callback_data(rocfft_execution_info info, void** data,
                                                           size_t count) {
  return to_status(STOCKADE_CALL(info, data, count), [&] {
    Infos::find(info, "info")->load.inlined_data = to_pointers(data, count);
  });
}

rocfft_status rocfft_execution_info_set_store_callback_data(rocfft_execution_info info, void** data,
                                                            size_t count) {
  return to_status(STOCKADE_CALL(info, data, count), [&] {
    Infos::find(info, "info")->store.inlined_data = to_pointers(data, count);
  });
}
