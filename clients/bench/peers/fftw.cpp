#include <fftw3.h>

#include <memory>
#include <thread>
#include <type_traits>

#include "clients/bench/peer.hpp"

namespace stockade::bench {
namespace {

using namespace clients;

struct SingleApi {
  using Real = float;
  using Complex = fftwf_complex;
  static constexpr auto init_threads = fftwf_init_threads;
  static constexpr auto plan_with_nthreads = fftwf_plan_with_nthreads;
  static constexpr auto set_timelimit = fftwf_set_timelimit;
  static constexpr auto plan_c2c = fftwf_plan_guru64_dft;
  static constexpr auto plan_r2c = fftwf_plan_guru64_dft_r2c;
  static constexpr auto plan_c2r = fftwf_plan_guru64_dft_c2r;
  static constexpr auto execute = fftwf_execute;
  static constexpr auto destroy_plan = fftwf_destroy_plan;
};

struct DoubleApi {
  using Real = double;
  using Complex = fftw_complex;
  static constexpr auto init_threads = fftw_init_threads;
  static constexpr auto plan_with_nthreads = fftw_plan_with_nthreads;
  static constexpr auto set_timelimit = fftw_set_timelimit;
  static constexpr auto plan_c2c = fftw_plan_guru64_dft;
  static constexpr auto plan_r2c = fftw_plan_guru64_dft_r2c;
  static constexpr auto plan_c2r = fftw_plan_guru64_dft_c2r;
  static constexpr auto execute = fftw_execute;
  static constexpr auto destroy_plan = fftw_destroy_plan;
};

fftw_iodim64 dimension(size_t length, size_t in_stride, size_t out_stride) {
  return {static_cast<ptrdiff_t>(length), static_cast<ptrdiff_t>(in_stride),
          static_cast<ptrdiff_t>(out_stride)};
}

template <class Api>
auto make_plan(const Problem& problem, const Pointers& pointers) {
  const Side input = input_side(problem);
  const Side output = output_side(problem);
  const size_t rank = problem.lengths.size();
  std::vector<fftw_iodim64> axes;  // slowest first
  for (size_t axis = rank; axis-- > 0;) {
    axes.push_back(dimension(problem.lengths[axis], input.strides[axis], output.strides[axis]));
  }
  const auto batch = dimension(problem.batch, input.grid.strides.batch, output.grid.strides.batch);
  const auto plan = [&](auto planner, auto* in, auto* out, auto... sign) {
    return planner(static_cast<int>(rank), axes.data(), 1, &batch, in, out, sign..., FFTW_MEASURE);
  };

  const auto reals = [](const Planes& at) { return reinterpret_cast<typename Api::Real*>(at[0]); };
  const auto pairs = [](const Planes& at) {
    return reinterpret_cast<typename Api::Complex*>(at[0]);
  };
  if (problem.type == r2c)
    return plan(Api::plan_r2c, reals(pointers.input), pairs(pointers.output));
  if (problem.type == c2r)
    return plan(Api::plan_c2r, pairs(pointers.input), reals(pointers.output));
  return plan(Api::plan_c2c, pairs(pointers.input), pairs(pointers.output),
              is_inverse(problem.type) ? FFTW_BACKWARD : FFTW_FORWARD);
}

template <class Api>
Launch make_launch(const Problem& problem, const Pointers& pointers) {
  // FFTW gets every core, as our kernels do, unless waking its threads would take the longer. It
  // also gets time enough: a search that it cannot finish leaves it with an estimated plan.
  const bool small = points(problem) * problem.batch < (1 << 16);
  Api::init_threads();
  Api::plan_with_nthreads(small ? 1 : static_cast<int>(std::thread::hardware_concurrency()));
  Api::set_timelimit(60);
  auto* plan = make_plan<Api>(problem, pointers);
  if (plan == nullptr) return {};
  return [owner = std::shared_ptr<std::remove_pointer_t<decltype(plan)>>(plan, Api::destroy_plan)] {
    Api::execute(owner.get());
  };
}

}  // namespace

std::string_view peer_name() { return "FFTW"; }

Launch plan_peer(const Problem& problem, const Pointers& pointers) {
  if (problem.precision == f16) return {};
  return problem.precision == f32 ? make_launch<SingleApi>(problem, pointers)
                                  : make_launch<DoubleApi>(problem, pointers);
}

Launch plan_peer_convolution(const Problem& /*problem*/, const Pointers& /*pointers*/) {
  return {};
}

}  // namespace stockade::bench
