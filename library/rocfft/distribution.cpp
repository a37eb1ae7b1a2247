#include "rocfft/distribution.hpp"

#include <algorithm>
#include <charconv>
#include <string_view>

#include "common/environment.hpp"
#include "common/error.hpp"
#include "interface/call.hpp"
#include "platform/device_memory.hpp"

namespace stockade::api {
namespace {

using distribute::Field;

// A value past every limit stays past it.
Index to_index(const std::vector<size_t>& values, int64_t past_the_rank) {
  const auto narrowed = [](size_t value) {
    return static_cast<int64_t>(std::min<size_t>(value, 2 * max_elements));
  };
  Index index{past_the_rank, past_the_rank, past_the_rank, narrowed(values.back())};
  std::transform(values.begin(), values.end() - 1, index.begin(), narrowed);
  return index;
}

std::vector<size_t> with_batch(std::vector<size_t> values, size_t of_the_batch) {
  values.push_back(of_the_batch);
  return values;
}

// The bricks of a single transform may leave the batch out.
BrickArguments with_batch_axis(const BrickArguments& brick, const Request& request) {
  const size_t rank = request.lengths.size();
  if (brick.lower.size() == rank + 1) return brick;
  require(brick.lower.size() == rank && request.batch == 1, rocfft_status_failure,
          "a brick needs a dimension for each axis and, unless the batch is 1, one for the batch");
  return {with_batch(brick.lower, 0), with_batch(brick.upper, 1), with_batch(brick.strides, 0),
          brick.device};
}

Field to_field(const std::vector<BrickArguments>& bricks, const Request& request) {
  Field field;
  for (const BrickArguments& given : bricks) {
    const BrickArguments brick = with_batch_axis(given, request);
    const Box box{to_index(brick.lower, 0), to_index(brick.upper, 1)};
    Index strides = to_index(brick.strides, 0);
    for (size_t axis = 0; axis < strides.size(); ++axis) {
      if (box.extent(axis) == 1) strides[axis] = 1;  // never applied, so any value is accepted
    }
    field.push_back({{0, brick.device}, box, strides, static_cast<int>(field.size())});
  }
  return field;
}

Field whole_field(const DataLayout& layout, const Box& box) {
  return {{{0, current_device()}, box, to_index(with_batch(layout.strides, layout.distance), 0)}};
}

int64_t chunk_bytes() {
  int64_t bytes = distribute::FieldTransform{}.chunk_bytes;
  const std::string_view text = environment::variable("STOCKADE_CHUNK_BYTES");
  if (text.empty()) return bytes;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), bytes);
  if (end != text.end() || error != std::errc() || bytes < 1 || bytes > max_elements) {
    throw Error(Fault::device, "STOCKADE_CHUNK_BYTES is not a number from 1 to 2^56");
  }
  return bytes;
}

}  // namespace

Request resolve(Request request, const Distribution& distribution) {
  const auto forget_layout = [&](DataLayout& layout, const std::vector<BrickArguments>& bricks) {
    if (distribution.connect || !bricks.empty()) layout = {layout.type, {}, {}, 0};
  };
  forget_layout(request.description.input, distribution.input);
  forget_layout(request.description.output, distribution.output);
  return resolve(std::move(request));
}

distribute::FieldProblem to_field_problem(const Request& request,
                                          const Distribution& distribution) {
  const Problem whole = to_problem(request);
  distribute::FieldProblem problem;
  problem.transform = to_transform(request.transform);
  problem.lengths = to_index(with_batch(request.lengths, request.batch), 1);
  problem.input = {whole.input.precision, whole.input.planar};
  problem.output = {whole.output.precision, whole.output.planar};
  problem.placement = whole.placement;
  problem.scale = whole.scale;
  problem.chunk_bytes = chunk_bytes();

  const auto field = [&](const std::vector<BrickArguments>& bricks, const DataLayout& layout,
                         const Box& box) {
    return bricks.empty() && !distribution.connect ? whole_field(layout, box)
                                                   : to_field(bricks, request);
  };
  problem.input_field = field(distribution.input, request.description.input, input_box(problem));
  problem.output_field =
      field(distribution.output, request.description.output, output_box(problem));
  return problem;
}

}  // namespace stockade::api
