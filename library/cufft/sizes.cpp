// The calls that ask for a work size. All are exact, and none compiles or allocates.
#include "cufft/plan.hpp"

using namespace stockade::cufft;

namespace {

template <class Describe>
void write_size(hipfftHandle engine, size_t* work_size, Describe describe) {
  require_value(work_size != nullptr, "work_size is null");
  const Request request = describe();
  check(request.pass_to(STOCKADE_ENGINE(hipfftXtGetSizeMany), engine, work_size));
}

template <class Describe>
Result estimate(const Call& call, size_t* work_size, Describe describe) {
  return to_result(call, [&] { write_size(nullptr, work_size, describe); });
}

template <class Describe>
Result get_size(const Call& call, Handle handle, size_t* work_size, Describe describe) {
  return with_plan(call, handle, [&](Plan& plan) { write_size(plan.engine, work_size, describe); });
}

void write_planned_size(const Plan& plan, size_t* work_size) {
  static_cast<void>(plan.planned());
  check(STOCKADE_ENGINE(hipfftGetSize)(plan.engine, work_size));
}

enum class WorkAreaPolicy { minimal = 0, user = 1, performance = 2 };

}  // namespace

STOCKADE_CUFFT cufftEstimate1d(int nx, hipfftType type, int batch, size_t* work_size) {
  return estimate(STOCKADE_CALL(nx, type, batch, work_size), work_size,
                  [&] { return packed_request({nx}, type, batch); });
}

STOCKADE_CUFFT cufftEstimate2d(int nx, int ny, hipfftType type, size_t* work_size) {
  return estimate(STOCKADE_CALL(nx, ny, type, work_size), work_size, [&] {
    return packed_request({nx, ny}, type);
  });
}

STOCKADE_CUFFT cufftEstimate3d(int nx, int ny, int nz, hipfftType type, size_t* work_size) {
  return estimate(STOCKADE_CALL(nx, ny, nz, type, work_size), work_size, [&] {
    return packed_request({nx, ny, nz}, type);
  });
}

STOCKADE_CUFFT cufftEstimateMany(int rank, int* n, int* inembed, int istride, int idist,
                                 int* onembed, int ostride, int odist, hipfftType type, int batch,
                                 size_t* work_size) {
  return estimate(STOCKADE_CALL(rank, n, inembed, istride, idist, onembed, ostride, odist, type,
                                batch, work_size),
                  work_size, [&] {
                    return embedded_request(rank, n, {inembed, istride, idist},
                                            {onembed, ostride, odist}, to_kind(type), batch);
                  });
}

STOCKADE_CUFFT cufftGetSize1d(Handle plan, int nx, hipfftType type, int batch, size_t* work_size) {
  return get_size(STOCKADE_CALL(plan, nx, type, batch, work_size), plan, work_size,
                  [&] { return packed_request({nx}, type, batch); });
}

STOCKADE_CUFFT cufftGetSize2d(Handle plan, int nx, int ny, hipfftType type, size_t* work_size) {
  return get_size(STOCKADE_CALL(plan, nx, ny, type, work_size), plan, work_size, [&] {
    return packed_request({nx, ny}, type);
  });
}

STOCKADE_CUFFT cufftGetSize3d(Handle plan, int nx, int ny, int nz, hipfftType type,
                              size_t* work_size) {
  return get_size(STOCKADE_CALL(plan, nx, ny, nz, type, work_size), plan, work_size, [&] {
    return packed_request({nx, ny, nz}, type);
  });
}

STOCKADE_CUFFT cufftGetSizeMany(Handle plan, int rank, int* n, int* inembed, int istride, int idist,
                                int* onembed, int ostride, int odist, hipfftType type, int batch,
                                size_t* work_size) {
  return get_size(STOCKADE_CALL(plan, rank, n, inembed, istride, idist, onembed, ostride, odist,
                                type, batch, work_size),
                  plan, work_size, [&] {
                    return embedded_request(rank, n, {inembed, istride, idist},
                                            {onembed, ostride, odist}, to_kind(type), batch);
                  });
}

STOCKADE_CUFFT cufftGetSizeMany64(Handle plan, int rank, long long* n, long long* inembed,
                                  long long istride, long long idist, long long* onembed,
                                  long long ostride, long long odist, hipfftType type,
                                  long long batch, size_t* work_size) {
  return get_size(STOCKADE_CALL(plan, rank, n, inembed, istride, idist, onembed, ostride, odist,
                                type, batch, work_size),
                  plan, work_size, [&] {
                    return embedded_request(rank, n, {inembed, istride, idist},
                                            {onembed, ostride, odist}, to_kind(type), batch);
                  });
}

STOCKADE_CUFFT cufftXtGetSizeMany(Handle plan, int rank, long long* n, long long* inembed,
                                  long long istride, long long idist, hipDataType input_type,
                                  long long* onembed, long long ostride, long long odist,
                                  hipDataType output_type, long long batch, size_t* work_size,
                                  hipDataType execution_type) {
  return get_size(STOCKADE_CALL(plan, rank, n, inembed, istride, idist, input_type, onembed,
                                ostride, odist, output_type, batch, work_size, execution_type),
                  plan, work_size, [&] {
                    return embedded_request(
                        rank, n, {inembed, istride, idist}, {onembed, ostride, odist},
                        to_kind(input_type, output_type, execution_type), batch);
                  });
}

STOCKADE_CUFFT cufftGetSize(Handle plan, size_t* work_size) {
  return to_result(STOCKADE_CALL(plan, work_size), [&] {
    require_value(work_size != nullptr, "work_size is null");
    const std::shared_ptr<Plan> found = find_plan(plan);
    const std::lock_guard turn(found->mutex);
    write_planned_size(*found, work_size);
  });
}

// The plan stays as it is: most that cuFFT can shrink need no work area here.
STOCKADE_CUFFT cufftXtSetWorkAreaPolicy(Handle plan, int policy, size_t* work_size) {
  return with_plan(STOCKADE_CALL(plan, policy, work_size), plan, [&](Plan& found) {
    require(WorkAreaPolicy{policy} == WorkAreaPolicy::minimal && found.devices == 1,
            Result::invalid_plan, "only a plan on one device has a policy, the minimal one");
    size_t bytes = 0;
    write_planned_size(found, &bytes);
    if (work_size != nullptr) *work_size = bytes;
  });
}
