// Seeded random calls, valid and not, whose outcome must be the same from both libraries.
#include <random>

#include "clients/tests/cufft/library.hpp"
#include "clients/tests/support/graph.hpp"
#include "clients/tests/support/guarded.hpp"

namespace stockade::clients::cufft {
namespace {

struct Embedding {
  std::vector<long long> embed;  // empty for null
  long long stride = 1;
  long long dist = 1;
};

// The arguments of cufftXtMakePlanMany, and what they mean.
struct Many {
  Problem problem;
  std::vector<long long> n;
  long long batch = 1;
  Embedding input;
  Embedding output;

  int plan(const Handle& handle, size_t* work_size) {
    const auto type = [&](bool real) {
      constexpr std::array<std::array<int, 2>, 4> types{
          {{HIP_C_32F, HIP_R_32F}, {HIP_C_64F, HIP_R_64F}, {HIP_C_16F, HIP_R_16F}, {15, 14}}};
      return types.at(problem.precision).at(real ? 1 : 0);
    };
    const auto embed = [](Embedding& side) {
      return side.embed.empty() ? nullptr : side.embed.data();
    };
    return handle("XtMakePlanMany", static_cast<int>(n.size()), n.data(), embed(input),
                  input.stride, input.dist, type(problem.type == r2c), embed(output), output.stride,
                  output.dist, type(problem.type == c2r), batch, work_size, type(false));
  }
};

class RandomCalls {
 public:
  explicit RandomCalls(uint64_t seed) : random_(seed) {}

  Many valid() {
    Many many;
    Problem& problem = many.problem;
    problem.type = pick({c2c, c2c_inverse, r2c, c2r});
    problem.precision = pick({f32, f32, f32, f64, f64, f16, bf16});
    problem.placement = pick({out_of_place, in_place});
    problem.batch = many.batch = pick({1, 2, 5});
    const int rank = pick({1, 1, 2, 3});
    const bool narrow = scalar_bytes(problem.precision) == 2;  // cuFFT's are powers of two
    for (int axis = 0; axis < rank; ++axis) {
      const long long length =
          narrow ? 2 << below(9 / rank) : 1 + below(rank == 1 ? 700 : 36 / rank);
      many.n.push_back(length);
      problem.lengths.insert(problem.lengths.begin(), length);
    }
    if (!narrow && below(4) != 0) lay_out(many);
    return many;
  }

  // Spoils one argument, and returns the status for that.
  Status spoil(Many& many) {
    Embedding& side = below(2) == 0 ? many.input : many.output;
    const long long bad = -below(2);
    switch (below(side.embed.empty() ? 3 : 6)) {
      case 0: many.n[0] = bad; return invalid_size;
      case 1: many.batch = bad; return invalid_size;
      case 2: many.n.resize(4, 2); break;
      case 3: side.stride = bad; break;
      case 4: side.dist = bad; break;
      default: side.embed.clear();
    }
    return invalid_value;
  }

 private:
  long long below(long long count) { return static_cast<long long>(random_() % count); }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(std::ssize(choices))];
  }

  Embedding embedding(const Many& many, bool halved, bool strided) {
    Embedding side{many.n, strided ? pick({1, 1, 2, 3}) : 1};
    if (halved) side.embed.back() = many.n.back() / 2 + 1;
    side.dist = side.stride;
    for (long long& extent : side.embed) side.dist *= extent += below(3);
    side.dist += below(3);
    if (strided && below(5) == 0) side = {side.embed, many.batch, 1};  // interleaved
    if (below(4) == 0) side.embed[0] = 0;
    return side;
  }

  static Layout layout_of(const Embedding& side) {
    Layout layout{.distance = static_cast<size_t>(side.dist)};
    size_t stride = side.stride;
    for (auto extent = side.embed.rbegin(); extent != side.embed.rend(); stride *= *extent++)
      layout.strides.push_back(stride);
    return layout;
  }

  void lay_out(Many& many) {
    Problem& problem = many.problem;
    const bool shared = problem.placement == in_place;
    const bool real = is_real(problem.type);
    Embedding& spectrum = problem.type == c2r ? many.input : many.output;
    Embedding& signal = problem.type == c2r ? many.output : many.input;
    spectrum = embedding(many, real, !(shared && real));
    signal = shared ? spectrum : embedding(many, false, true);
    if (shared && real) {
      signal.embed.back() *= 2;
      signal.dist *= 2;
    }
    problem.input = layout_of(many.input);
    problem.output = layout_of(many.output);
  }

  std::mt19937_64 random_;
};

// cuFFT does not say what a spectrum that is not Hermitian gives.
Values input_for(const Problem& problem) {
  if (problem.type != c2r) return random_input(problem);
  Problem forward = reversed(problem);
  forward.scale = 1 / std::sqrt(points(problem));
  return reference(forward, random_input(forward));
}

// NVIDIA's library is not held to our bound, and may overwrite its input and the gaps.
testing::AssertionResult is_roughly_right(const Problem& problem, const Execute& execute) {
  GuardedBuffers buffers(problem, input_for(problem));
  execute(buffers.pointers());
  const Values expected = reference(problem, buffers.input());
  const Values actual = buffers.download_output();
  long double error = 0;
  long double size = 0;
  for (size_t i = 0; i < expected.size(); ++i) {
    error += std::norm(actual[i] - expected[i]);
    size += std::norm(expected[i]);
  }
  if (std::sqrt(error / size) <= 8 * error_bound(problem)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << to_token(problem) << ": error " << std::sqrt(error / size);
}

class Results : public OnBoth {
 protected:
  static testing::AssertionResult is_right(const Problem& problem, const Execute& execute) {
    return is_nvidia() ? is_roughly_right(problem, execute)
                       : executes_correctly(problem, execute, {input_for(problem)});
  }
};

STOCKADE_ON_BOTH(Results);

TEST_P(Results, OfRandomCalls) {
  RandomCalls calls(23);
  for (int i = 0; i < 150; ++i) {
    Many many = calls.valid();
    const Problem& problem = many.problem;
    const Handle plan(cufft);
    const bool lends = i % 2 == 0;
    ok(plan("SetAutoAllocation", lends ? 0 : 1));

    Many spoiled = many;
    const Status refusal = calls.spoil(spoiled);
    EXPECT_EQ(spoiled.plan(plan, sizes), refusal) << to_token(problem);

    ASSERT_EQ(many.plan(plan, sizes), success) << to_token(problem);
    const DeviceMemory work(*sizes);
    if (lends) ok(plan("SetWorkArea", work.data()));
    EXPECT_TRUE(is_right(problem, [&](const Pointers& data) {
      ok(plan("XtExec", data.input[0], data.output[0], is_inverse(problem.type) ? 1 : -1));
    }));
  }
}

TEST_P(Results, OfEachWayToPlan) {
  const auto is_right_by = [&](const char* execute, const Problem& problem, const char* planner,
                               auto... arguments) {
    int plan = 0;
    ok(cufft(planner, &plan, arguments..., hipfft_type(problem), static_cast<int>(problem.batch)));
    EXPECT_TRUE(is_right(problem, [&](const Pointers& data) {
      ok(cufft(execute, plan, data.input[0], data.output[0], is_inverse(problem.type) ? 1 : -1));
    }));
    ok(cufft("Destroy", plan));
  };
  std::array n{6, 10};
  is_right_by("ExecC2C", {{12}, 3, c2c_inverse}, "Plan1d", 12);
  is_right_by("ExecR2C", {{10, 6}, 1, r2c, f32, in_place}, "Plan2d", 6, 10);
  is_right_by("ExecC2R", {{10, 6, 4}, 1, c2r}, "Plan3d", 4, 6, 10);
  is_right_by("ExecZ2Z", {{10, 6}, 2, c2c, f64}, "PlanMany", 2, n.data(), nullptr, 9, 9, nullptr, 0,
              0);
  is_right_by("ExecD2Z", {{15}, 2, r2c, f64}, "Plan1d", 15);
  is_right_by("ExecZ2D", {{15}, 2, c2r, f64, in_place}, "Plan1d", 15);
}

TEST_P(Results, OfAGraphOnAStream) {
  const Problem problem{{8}, 2};
  const Stream stream;
  const Handle plan(cufft);
  ok(plan("SetStream", static_cast<hipStream_t>(stream)));
  ok(plan("MakePlan1d", 8, HIPFFT_C2C, 2, sizes));
  EXPECT_TRUE(is_right(problem, [&](const Pointers& data) {
    Graph(stream, [&] { ok(plan("ExecC2C", data.input[0], data.output[0], -1)); }).replay();
  }));
}

}  // namespace
}  // namespace stockade::clients::cufft
