#include "distribute/execute/brick_callbacks.hpp"

#include <algorithm>
#include <list>

#include "distribute/plan/route.hpp"
#include "platform/on_device.hpp"

namespace stockade::distribute {

BrickCallbacks::BrickCallbacks(FieldProblem mine, InlinedCallbacks inlined)
    : problem_(std::move(mine)), inlined_(std::move(inlined)) {
  for (const End end : {End::load, End::store}) {
    for (const Brick& brick : field(end)) {
      if (!brick.box.empty() && has_callback(end, {})) copier(end, brick);
    }
  }
}

const Field& BrickCallbacks::field(End end) const {
  return end == End::load ? problem_.input_field : problem_.output_field;
}

bool BrickCallbacks::has_callback(End end, const FieldExecution& execution) const {
  const std::vector<Callback>& callbacks = end == End::load ? execution.loads : execution.stores;
  return !(end == End::load ? inlined_.load : inlined_.store).name.empty() ||
         std::ranges::any_of(callbacks,
                             [](const Callback& callback) { return callback.function != 0; });
}

bool BrickCallbacks::is_replaced(End end, const FieldExecution& execution) const {
  if (problem_.placement == Placement::separate) return has_callback(end, execution);
  return has_callback(End::load, execution) || has_callback(End::store, execution);
}

Buffer BrickCallbacks::stand_in(End end, const Brick& brick) {
  const bool shared = problem_.placement != Placement::separate;
  int64_t bytes = 0;
  for (const End side : {End::load, End::store}) {
    if ((side != end && !shared) || brick.buffer >= std::ssize(field(side))) continue;
    const Brick& held = field(side)[brick.buffer];
    const auto element = side == End::load ? input_element(problem_) : output_element(problem_);
    if (!held.box.empty())
      bytes = std::max(bytes, brick_footprint(held, element.bytes()).span_bytes());
  }
  const OnDevice on_device(brick.site.device);
  return {
      memory_.try_emplace({shared ? End::load : end, brick.buffer}, bytes).first->second.data()};
}

// An execution adds the callback by pointer, if it has one.
const Plan& BrickCallbacks::copier(End end, const Brick& brick) {
  const bool loads = end == End::load;
  const bool real =
      problem_.transform == (loads ? Transform::real_forward : Transform::real_inverse);
  Problem copy;
  copy.axes = {{1, 1, 1, real ? AxisKind::r2r : AxisKind::complex, R2r::dht}};
  for (size_t axis = 0; axis < brick.strides.size(); ++axis)
    copy.batch.push_back({brick.box.extent(axis), brick.strides[axis], brick.strides[axis]});
  copy.input = copy.output = {(loads ? problem_.input : problem_.output).precision};
  PlanExtras extras;
  (loads ? extras.callbacks.load : extras.callbacks.store) = loads ? inlined_.load : inlined_.store;
  Storage& outer = loads ? copy.input : copy.output;
  outer.callback = outer.inlined = !extras.callbacks.empty();
  const OnDevice on_device(brick.site.device);
  return copiers_.try_emplace({end, brick.buffer}, copy, std::move(extras)).first->second;
}

void BrickCallbacks::copy(End end, const FieldExecution& execution) {
  const bool loads = end == End::load;
  const std::vector<Callback>& callbacks = loads ? execution.loads : execution.stores;
  std::list<PrivateStream> streams;
  for (const Brick& brick : field(end)) {
    if (brick.box.empty()) continue;
    const OnDevice on_device(brick.site.device);
    Execution each;
    each.input = loads ? execution.inputs[brick.buffer] : stand_in(end, brick);
    each.output = loads ? stand_in(end, brick) : execution.outputs[brick.buffer];
    if (!callbacks.empty()) (loads ? each.load : each.store) = callbacks[brick.buffer];
    each.stream = streams.emplace_back().get();
    copier(end, brick).execute(each);
  }
  for (const PrivateStream& stream : streams) stream.wait();
}

void BrickCallbacks::load(FieldExecution& execution) {
  if (is_replaced(End::load, execution)) copy(End::load, execution);
  for (const End end : {End::load, End::store}) {
    for (const Brick& brick : field(end)) {
      if (!brick.box.empty() && is_replaced(end, execution))
        (end == End::load ? execution.inputs : execution.outputs)[brick.buffer] =
            stand_in(end, brick);
    }
  }
}

void BrickCallbacks::store(const FieldExecution& execution) {
  if (is_replaced(End::store, execution)) copy(End::store, execution);
}

}  // namespace stockade::distribute
