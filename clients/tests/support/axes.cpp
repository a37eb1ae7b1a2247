#include "clients/tests/support/axes.hpp"

#include <fftw3.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <ostream>
#include <random>

#include "clients/tests/support/check.hpp"
#include "clients/tests/support/guarded.hpp"

namespace stockade::clients {
namespace {

using Extents = std::vector<size_t>;

ptrdiff_t stride_at(const stockade_axis& axis, int side) {
  return side == 0 ? axis.in_stride : axis.out_stride;
}

rocfft_precision precision_at(const AxesProblem& problem, int side) {
  return static_cast<rocfft_precision>(problem.formats[side]);
}

// The weights of SciPy's "orthogonalize", before or after the transform.
void weigh_edges(stockade_axis_kind kind, bool before, Values& line) {
  constexpr long double root_two = std::numbers::sqrt2_v<long double>;
  const long double weight = before ? root_two : 1 / root_two;
  const bool both = kind == stockade_axis_dct1;
  if (both || kind == (before ? stockade_axis_dct3 : stockade_axis_dct2)) line.front() *= weight;
  if (both || kind == (before ? stockade_axis_dst3 : stockade_axis_dst2)) line.back() *= weight;
}

// Transforms `line` in place. A real-to-real transform takes the two parts separately.
fftwl_plan line_plan(stockade_axis_kind kind, stockade_direction direction, Values& line) {
  constexpr std::array r2r_kinds{FFTW_REDFT00, FFTW_REDFT10, FFTW_REDFT01, FFTW_REDFT11,
                                 FFTW_RODFT00, FFTW_RODFT10, FFTW_RODFT01, FFTW_RODFT11,
                                 FFTW_DHT,     FFTW_R2HC,    FFTW_HC2R};
  const int n = static_cast<int>(line.size());
  if (kind < stockade_axis_dct1) {
    auto* const data = reinterpret_cast<fftwl_complex*>(line.data());
    return fftwl_plan_dft_1d(n, data, data, direction == stockade_forward ? -1 : 1, FFTW_ESTIMATE);
  }
  auto* const parts = reinterpret_cast<long double*>(line.data());
  return fftwl_plan_many_r2r(1, &n, 2, parts, nullptr, 2, 1, parts, nullptr, 2, 1,
                             &r2r_kinds.at(kind - stockade_axis_dct1), FFTW_ESTIMATE);
}

void transform_axis(const AxesProblem& problem, size_t number, Extents& extents, Values& values) {
  const stockade_axis& axis = problem.axes[number];
  const bool ortho = problem.scaling == stockade_scaling_ortho;
  const bool to_reals = axis.kind == stockade_axis_real && problem.direction == stockade_inverse;
  const size_t from = std::exchange(extents[number], problem.extent(1, number));
  const size_t to = extents[number];
  size_t step = 1;
  for (size_t i = 0; i < number; ++i) step *= extents[i];
  const long double scale =
      ortho ? 1 / std::sqrt(1.0L * logical_length(axis.kind, axis.length)) : 1;

  Values line(axis.length);
  fftwl_plan plan = line_plan(axis.kind, problem.direction, line);
  Values result(values.size() / from * to);
  for (size_t i = 0; i < values.size() / from; ++i) {
    for (size_t j = 0; j < line.size(); ++j)
      line[j] = j < from ? values[i % step + (i / step * from + j) * step]
                         : std::conj(line[line.size() - j]);
    if (ortho) weigh_edges(axis.kind, true, line);
    fftwl_execute(plan);
    if (ortho) weigh_edges(axis.kind, false, line);
    for (size_t k = 0; k < to; ++k)
      result[i % step + (i / step * to + k) * step] = scale * (to_reals ? line[k].real() : line[k]);
  }
  fftwl_destroy_plan(plan);
  values = std::move(result);
}

Values windowed_and_padded(const AxesProblem& problem, const Extents& extents,
                           const Values& input) {
  Values padded(std::reduce(extents.begin(), extents.end(), size_t{1}, std::multiplies()));
  for (size_t i = 0; i < input.size(); ++i) {
    Value value = input[i];
    size_t place = 0;
    for (size_t axis = 0, rest = i, step = 1; axis < extents.size(); step *= extents[axis++]) {
      const auto [first, count] = problem.range(0, axis);
      if (problem.ends.contains(axis) && !problem.ends.at(axis).window.empty())
        value *= problem.ends.at(axis).window[rest % count];
      place += (first + rest % count) * step;
      rest /= count;
    }
    padded[place] = value;
  }
  return padded;
}

// The bytes from a side's pointer to each of its elements.
std::vector<ptrdiff_t> byte_offsets(const AxesProblem& problem, int side) {
  const bool one_scalar = problem.holds_reals(side) || problem.planar[side];
  const auto bytes =
      static_cast<ptrdiff_t>(scalar_bytes(precision_at(problem, side))) * (one_scalar ? 1 : 2);
  std::vector<ptrdiff_t> offsets{0};
  for (size_t axis = 0; axis < problem.axes.size(); ++axis) {
    const size_t inner = offsets.size();
    for (size_t i = inner; i < inner * problem.extent(side, axis); ++i)
      offsets.push_back(offsets[i - inner] + stride_at(problem.axes[axis], side) * bytes);
  }
  return offsets;
}

// One allocation holds every plane of both sides, each in a room with its pointer in the middle.
class Arrays {
 public:
  explicit Arrays(const AxesProblem& problem)
      : problem_(problem),
        offsets_{byte_offsets(problem, 0), byte_offsets(problem, 1)},
        room_(room_for(offsets_)),
        memory_(4 * room_, nan_poison) {}

  [[nodiscard]] Pointers pointers() const {
    const auto planes = [&](int side) {
      std::byte* const start = memory_.device().data();
      return Planes{start + pointer(side, 0),
                    problem_.planar[side] ? start + pointer(side, 1) : nullptr};
    };
    return {planes(0), planes(1)};
  }

  [[nodiscard]] std::span<std::byte> all() const { return memory_.device(); }

  Values upload_random_input() {
    std::mt19937_64 random(1);
    each_scalar(0, [&](size_t /*element*/, int /*part*/, ptrdiff_t at) {
      store_scalar(memory_.host() + at, precision_at(problem_, 0),
                   static_cast<double>(random() >> 11) * 0x1p-52 - 1);
    });
    memory_.upload();
    return read(0);
  }

  Values download_output() {
    memory_.download();
    for (int side = problem_.placement == in_place ? 0 : 1; side < 2; ++side) {
      each_scalar(side, [&](size_t /*element*/, int /*part*/, ptrdiff_t at) {
        memory_.allow_writes(at, scalar_bytes(precision_at(problem_, side)));
      });
    }
    if (memory_.first_stray_write()) throw std::runtime_error("a write missed the output");
    return read(1);
  }

 private:
  static ptrdiff_t room_for(const std::array<std::vector<ptrdiff_t>, 2>& offsets) {
    ptrdiff_t farthest = 0;
    for (const auto& side : offsets)
      farthest = std::max({farthest, std::ranges::max(side), -std::ranges::min(side)});
    return (farthest / 64 + 2) * 128;
  }

  [[nodiscard]] ptrdiff_t pointer(int side, int plane) const {
    return room_ / 2 + room_ * (plane + (side == 1 && problem_.placement == out_of_place ? 2 : 0));
  }

  template <class Visit>
  void each_scalar(int side, Visit visit) {
    const ptrdiff_t imaginary =
        problem_.planar[side]
            ? pointer(side, 1)
            : pointer(side, 0) + static_cast<ptrdiff_t>(scalar_bytes(precision_at(problem_, side)));
    const bool real = problem_.holds_reals(side);
    for (size_t i = 0; i < offsets_[side].size(); ++i) {
      visit(i, 0, pointer(side, 0) + offsets_[side][i]);
      if (!real) visit(i, 1, imaginary + offsets_[side][i]);
    }
  }

  Values read(int side) {
    Values values(offsets_[side].size());
    each_scalar(side, [&](size_t element, int part, ptrdiff_t at) {
      const double x = load_scalar(memory_.host() + at, precision_at(problem_, side));
      part == 0 ? values[element].real(x) : values[element].imag(x);
    });
    return values;
  }

  const AxesProblem& problem_;
  std::array<std::vector<ptrdiff_t>, 2> offsets_;
  ptrdiff_t room_;
  GuardedMemory memory_;
};

// A problem that has the same bound on its error: that of the output's format at the logical size.
Problem as_accurate(const AxesProblem& problem) {
  Problem same{.lengths = {1}, .precision = precision_at(problem, 1)};
  for (const stockade_axis& axis : problem.axes) {
    if (axis.kind != stockade_axis_batch) same.lengths[0] *= logical_length(axis.kind, axis.length);
  }
  return same;
}

}  // namespace

IndexRange AxesProblem::range(int side, size_t axis) const {
  const auto found = ends.find(axis);
  if (found != ends.end() && found->second.ranges[side].count != 0)
    return found->second.ranges[side];
  const bool halved =
      axes[axis].kind == stockade_axis_real && side == (direction == stockade_forward ? 1 : 0);
  return {0, halved ? axes[axis].length / 2 + 1 : axes[axis].length};
}

bool AxesProblem::holds_reals(int side) const {
  if (side == 1 && result != stockade_result_value) return true;
  const auto has = [&](stockade_axis_kind kind) {
    return std::ranges::count(axes, kind, &stockade_axis::kind) > 0;
  };
  if (has(stockade_axis_real)) return side == (direction == stockade_forward ? 0 : 1);
  return !has(stockade_axis_complex);
}

size_t AxesProblem::extent(int side, size_t axis) const { return range(side, axis).count; }

stockade_problem AxesProblem::stated() const {
  return {axes.size(), axes.data(), placement, direction, formats[0], formats[1], scaling};
}

std::ostream& operator<<(std::ostream& out, const AxesProblem& problem) {
  for (const auto& [kind, length, in, to] : problem.axes)
    out << "{kind " << kind << ", " << length << ", " << in << ", " << to << "} ";
  for (const auto& [axis, ends] : problem.ends) {
    out << "{axis " << axis;
    for (const auto [first, count] : ends.ranges) out << ", " << count << " from " << first;
    out << (ends.window.empty() ? "} " : ", window} ");
  }
  return out << "result " << problem.result << ", formats " << problem.formats[0] << ' '
             << problem.formats[1] << ", placement " << problem.placement << ", direction "
             << problem.direction << ", scaling " << problem.scaling << ", planar "
             << problem.planar[0] << ' ' << problem.planar[1] << ", scale " << problem.scale;
}

AxesProblem packed(AxesProblem problem) {
  for (const int side : {0, 1}) {
    size_t stride = 1;
    for (size_t i = 0; i < problem.axes.size(); ++i) {
      stockade_axis& axis = problem.axes[i];
      (side == 0 ? axis.in_stride : axis.out_stride) = static_cast<ptrdiff_t>(stride);
      const bool padded = axis.kind == stockade_axis_real && problem.placement == in_place &&
                          problem.holds_reals(side);
      stride *= padded ? 2 * (axis.length / 2 + 1) : problem.extent(side, i);
    }
  }
  return problem;
}

void describe(const AxesProblem& problem, rocfft_plan_description description) {
  const auto type = [&](int side) {
    return problem.planar[side] ? rocfft_array_type_complex_planar : rocfft_array_type_unset;
  };
  check(rocfft_plan_description_set_data_layout(description, type(0), type(1), nullptr, nullptr, 0,
                                                nullptr, 0, 0, nullptr, 0),
        "rocfft_plan_description_set_data_layout");
  check(rocfft_plan_description_set_scale_factor(description, problem.scale),
        "rocfft_plan_description_set_scale_factor");
  check(stockade_plan_description_set_result(description, problem.result),
        "stockade_plan_description_set_result");
  for (const auto& [axis, ends] : problem.ends) {
    const auto& [in, out] = ends.ranges;
    check(stockade_plan_description_set_input_range(description, axis, in.first, in.count),
          "stockade_plan_description_set_input_range");
    check(stockade_plan_description_set_output_range(description, axis, out.first, out.count),
          "stockade_plan_description_set_output_range");
    check(stockade_plan_description_set_window(description, axis, ends.window.data(),
                                               ends.window.size()),
          "stockade_plan_description_set_window");
  }
}

Plan plan_of(const AxesProblem& problem, const Describe& more) {
  const auto description = create(rocfft_plan_description_create, rocfft_plan_description_destroy,
                                  "rocfft_plan_description_create");
  describe(problem, description.get());
  if (more) more(description.get());
  const stockade_problem stated = problem.stated();
  rocfft_plan made = nullptr;
  check(stockade_plan_create(&made, &stated, description.get()), "stockade_plan_create");
  Plan plan(made);
  size_t bytes = 1;
  check(stockade_problem_get_work_buffer_size(&bytes, &stated, description.get()),
        "stockade_problem_get_work_buffer_size");
  EXPECT_EQ(bytes, plan.work_bytes()) << problem;
  return plan;
}

Values kept_first(const Values& values, const Extents& extents,
                  const std::vector<IndexRange>& ranges) {
  Values kept;
  Values dropped;
  for (size_t i = 0; i < values.size(); ++i) {
    bool inside = true;
    for (size_t axis = 0, rest = i; axis < extents.size(); rest /= extents[axis++])
      inside = inside && rest % extents[axis] - ranges[axis].first < ranges[axis].count;
    (inside ? kept : dropped).push_back(values[i]);
  }
  kept.insert(kept.end(), dropped.begin(), dropped.end());
  return kept;
}

// A real axis goes first on the way forward and last on the way back.
Values reference(const AxesProblem& problem, Values input) {
  AxesProblem whole = problem;
  whole.ends = {};
  Extents extents;
  std::vector<IndexRange> kept;
  for (size_t i = 0; i < problem.axes.size(); ++i) {
    extents.push_back(whole.extent(0, i));
    kept.push_back(problem.range(1, i));
  }
  input = windowed_and_padded(problem, extents, input);
  for (const bool early : {true, false}) {
    for (size_t i = 0; i < problem.axes.size(); ++i) {
      const stockade_axis_kind kind = problem.axes[i].kind;
      const bool is_early = (kind == stockade_axis_real) == (problem.direction == stockade_forward);
      if (kind != stockade_axis_batch && is_early == early)
        transform_axis(whole, i, extents, input);
    }
  }
  for (Value& value : input) {
    value *= problem.scale;
    if (problem.result == stockade_result_magnitude) value = std::abs(value);
    if (problem.result == stockade_result_power) value = std::norm(value);
  }
  return kept_first(input, extents, kept);
}

testing::AssertionResult executes_correctly(const AxesProblem& problem, size_t work_bytes,
                                            const ExecuteWith& execute, Values* result,
                                            const Expect& expect) try {
  Arrays arrays(problem);
  const Values input = arrays.upload_random_input();
  GuardedMemory work(work_bytes, nan_poison);
  execute({arrays.pointers(), arrays.all(), work.device()});
  Values output = arrays.download_output();
  work.download();
  work.allow_writes(0, work_bytes);
  if (work.first_stray_write()) throw std::runtime_error("a write missed the work buffer");
  if (result != nullptr) *result = output;
  const Values expected = expect ? expect(input) : reference(problem, input);
  output.insert(output.end(), expected.begin() + std::ssize(output), expected.end());
  testing::AssertionResult accurate = is_accurate(as_accurate(problem), output, expected);
  return accurate ? accurate : accurate << '\n' << problem;
} catch (const std::exception& error) {
  return testing::AssertionFailure() << error.what() << '\n' << problem;
}

testing::AssertionResult axes_are_right(const AxesProblem& problem,
                                        const std::function<Plan()>& make_plan,
                                        const Expect& expect) try {
  const auto run = [&](Values& result) {
    const Plan plan = make_plan ? make_plan() : plan_of(problem);
    const auto execute = [&](const Memory& memory) { plan.execute(memory.pointers, memory.work); };
    return executes_correctly(problem, plan.work_bytes(), execute, &result, expect);
  };
  Values own;
  const testing::AssertionResult right = run(own);
  if (!right || std::string_view(std::getenv("STOCKADE_KERNELS")) == "generic") return right;
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  Values built_in;
  if (testing::AssertionResult too = run(built_in); !too) return too << "\non the built-in kernels";
  return identical(own, built_in) ? right
                                  : testing::AssertionFailure()
                                        << "the built-in kernels give other bits\n"
                                        << problem;
} catch (const std::exception& error) {
  return testing::AssertionFailure() << error.what() << '\n' << problem;
}

}  // namespace stockade::clients
