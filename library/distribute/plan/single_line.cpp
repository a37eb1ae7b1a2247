// With n = width * height, j = a + width * b and k = d + height * c,
//   X[k] = sum_a w_width^(a c) * w_n^(a d) * sum_b w_height^(b d) * x[j]:
// transforms of the columns, twiddles, and transforms of the rows. A length with no good factor
// becomes Bluestein's convolution, whose longer transforms fold in that way. Real data is widened
// to complex as it arrives.
#include "distribute/plan/single_line.hpp"

#include <bit>
#include <cmath>

#include "distribute/plan/split.hpp"
#include "plan/factors.hpp"

namespace stockade::distribute {
namespace {

using Rule = Pointwise::Rule;

constexpr size_t row_axis = 0;
constexpr size_t column_axis = 1;
constexpr int64_t shortest_folded_line = 16;

size_t longest_axis(const FieldTransform& problem) {
  return std::max_element(problem.lengths.begin(), problem.lengths.begin() + batch_axis) -
         problem.lengths.begin();
}

int64_t square_root(int64_t n) { return static_cast<int64_t>(std::sqrt(static_cast<double>(n))); }

// ElementType j of the line gets index j % period on axis `fast` and j / period on the other.
// A brick becomes the end of one period, some whole periods, and the start of another.
Field folded(const Field& field, size_t line_axis, size_t fast, int64_t period) {
  const size_t slow = fast == row_axis ? column_axis : row_axis;
  Field pieces;
  for (const Brick& brick : field) {
    const int64_t first = brick.box.lower[line_axis];
    const int64_t end = brick.box.upper[line_axis];
    const int64_t stride = end - first > 1 ? brick.strides[line_axis] : 1;
    for (int64_t j = first; j < end;) {
      const int64_t width = std::min(end - j, period - j % period);
      const int64_t periods = width == period ? (end - j) / period : 1;
      Brick& piece = pieces.emplace_back(brick);
      piece.box = Box{{}, {1, 1, 1, 1}}
                      .with_range(fast, j % period, j % period + width)
                      .with_range(slow, j / period, j / period + periods);
      piece.strides[fast] = stride;
      piece.strides[slow] = stride * width;
      piece.offset = (j - first) * stride;
      j += width * periods;
    }
  }
  return pieces;
}

class Folder {
 public:
  explicit Folder(const FieldProblem& problem)
      : line_(problem),
        sites_(sites_of(problem)),
        line_axis_(longest_axis(problem)),
        length_(problem.lengths[line_axis_]),
        inverse_(is_inverse(problem.transform)),
        route_{problem, {}} {}

  Route route() && {
    int64_t width = square_root(length_);
    while (length_ % width != 0) --width;
    const int64_t enough = std::min(std::ssize(sites_), square_root(length_) / 4);
    if (width > 1 && width >= enough) {
      columns_then_rows(width, length_ / width);
    } else {
      const int64_t least = 2 * length_ - 1;
      width = static_cast<int64_t>(std::bit_ceil<uint64_t>(square_root(least)));
      convolve(width, fast_lengths(ceil_div(least, width), 1).front());
    }
    return std::move(route_);
  }

 private:
  void columns_then_rows(int64_t width, int64_t height) {
    start({width, height, 1, 1});
    Phase& columns = add_transform(column_axis, inverse_, 1);
    if (is_real(line_.transform)) columns.before = {padding()};
    columns.after = {{Rule::twiddle, inverse_, length_}};
    add_transform(row_axis, inverse_, 1).scale = line_.scale;
    finish(column_axis, height);
  }

  // The filter is transformed beside the data, as a second entry of the batch.
  void convolve(int64_t width, int64_t height) {
    const int64_t padded = width * height;
    const Pointwise chirp{Rule::chirp, inverse_, length_};
    start({width, height, 1, 1});
    Phase& columns = add_transform(column_axis, false, 2);
    columns.before = {padding(), chirp, {Rule::chirp_filter, inverse_, length_, 1}};
    columns.after = {{Rule::twiddle, false, padded, 0}, {Rule::twiddle, false, padded, 1}};

    Phase rows_back = add_transform(row_axis, false, 2);
    rows_back.transform = Transform::complex_inverse;
    rows_back.before = {{Rule::product}};
    rows_back.after = {{Rule::twiddle, true, padded}};
    for (Part& part : rows_back.parts) part.leaving.upper[batch_axis] = 1;
    route_.phases.push_back(rows_back);

    Phase& columns_back = add_transform(column_axis, true, 1);
    columns_back.scale = line_.scale / static_cast<double>(padded);
    columns_back.after = {chirp};
    finish(row_axis, width);
  }

  [[nodiscard]] Pointwise padding() const {
    Rule rule = Rule::pad_complex;
    if (line_.transform == Transform::real_forward) rule = Rule::pad_real;
    if (line_.transform == Transform::real_inverse && line_axis_ == 0) rule = Rule::pad_hermitian;
    return {rule, false, length_};
  }

  void add_endpoint(const Field& field, const ElementType& element) {
    Phase& phase = route_.phases.emplace_back();
    phase.input = element;
    phase.output = element.interleaved();
    phase.parts = parts_of(field);
  }

  void start(const Index& lengths) {
    route_.problem.lengths = lengths;
    route_.problem.input_field = folded(line_.input_field, line_axis_, row_axis, lengths[row_axis]);
    add_endpoint(route_.problem.input_field, input_element(line_));
  }

  Phase& add_transform(size_t axis, bool inverse, int64_t batch) {
    Phase phase;
    phase.axes.set(axis);
    phase.transform = inverse ? Transform::complex_inverse : Transform::complex_forward;
    phase.input = phase.output = intermediate_element(line_);
    const Box whole = Box{{}, route_.problem.lengths}.with_range(batch_axis, 0, batch);
    phase.parts =
        split(whole, AxisSet(phase.axes).set(batch_axis), sites_, route_.phases.back().parts);
    return route_.phases.emplace_back(std::move(phase));
  }

  void finish(size_t fast, int64_t period) {
    route_.problem.output_field = folded(line_.output_field, line_axis_, fast, period);
    add_endpoint(route_.problem.output_field, output_element(line_).interleaved());
  }

  const FieldProblem& line_;
  std::vector<Site> sites_;
  size_t line_axis_;
  int64_t length_;
  bool inverse_;
  Route route_;
};

}  // namespace

bool is_single_line(const FieldTransform& problem) {
  const int64_t length = problem.lengths[longest_axis(problem)];
  return length >= shortest_folded_line && length == Box{{}, problem.lengths}.volume();
}

Route route_single_line(const FieldProblem& problem) { return Folder(problem).route(); }

}  // namespace stockade::distribute
