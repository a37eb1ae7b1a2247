// The calls of hipfftMp.h, which only a build with MPI has.
#include <hipfft/hipfftMp.h>
#include <mpi.h>

#include "hipfft/handle.hpp"

using namespace stockade::shim;

namespace {

// Fastest axis first, and then the batch.
std::vector<size_t> listed(const long long* values, int rank, size_t of_the_batch) {
  require_value(values != nullptr, "an array of bounds or strides is null");
  std::vector<size_t> list;
  for (int axis = rank; axis-- > 0;) {
    require_value(values[axis] >= 0, "a bound or stride is negative");
    list.push_back(values[axis]);
  }
  list.push_back(of_the_batch);
  return list;
}

}  // namespace

hipfftResult hipfftMpAttachComm(hipfftHandle plan, hipfftMpCommType type, void* comm) {
  return to_result(STOCKADE_CALL(plan, type, comm), [&] {
    const Changing handle(plan);
    Spread& spread = handle->spread();
    require_value(type == HIPFFT_COMM_MPI || type == HIPFFT_COMM_NONE,
                  "type is not a hipfftMpCommType");
    if (type == HIPFFT_COMM_MPI) {
      require_value(comm != nullptr, "comm is null");
      require_value(*static_cast<MPI_Comm*>(comm) != MPI_COMM_NULL, "comm is MPI_COMM_NULL");
    }
    spread.connect = type == HIPFFT_COMM_MPI ? stockade::mpi_connection(comm) : nullptr;
  });
}

hipfftResult hipfftXtSetDistribution(hipfftHandle plan, int rank, const long long* input_lower,
                                     const long long* input_upper, const long long* output_lower,
                                     const long long* output_upper, const long long* input_strides,
                                     const long long* output_strides) {
  const auto body = [&] {
    const Changing handle(plan);
    Bricks& own = handle->spread().own;
    require_value(rank >= 1 && rank <= max_rank, "rank is not 1, 2 or 3");
    const auto brick = [&](const long long* lower, const long long* upper,
                           const long long* strides) {
      return BrickBounds{listed(lower, rank, 0), listed(upper, rank, 1), listed(strides, rank, 1)};
    };
    own = {{brick(input_lower, input_upper, input_strides)},
           {brick(output_lower, output_upper, output_strides)}};
  };
  return to_result(STOCKADE_CALL(plan, rank, input_lower, input_upper, output_lower, output_upper,
                                 input_strides, output_strides),
                   body);
}

hipfftResult hipfftXtSetSubformatDefault(hipfftHandle plan, hipfftXtSubFormat forward,
                                         hipfftXtSubFormat inverse) {
  return to_result(STOCKADE_CALL(plan, forward, inverse), [&] {
    Changing(plan)->spread();
    throw Refusal(HIPFFT_NOT_IMPLEMENTED, "only hipfftXtSetDistribution sets the layout of a rank");
  });
}
