// The calls that make a plan. They differ only in how they name the transform.
#include "hipfft/handle.hpp"
#include "hipfft/shape.hpp"

using namespace stockade::shim;

namespace {

template <class Describe>
hipfftResult make_plan(const Call& call, hipfftHandle plan, size_t* work_size, Describe describe) {
  const auto body = [&] {
    const Changing handle(plan);
    if (handle->is_spread()) {
      handle->plan_spread(describe);
    } else {
      handle->plan(describe());
    }
    if (work_size != nullptr) handle->write_work_sizes(work_size);
  };
  return to_result(call, body, HIPFFT_PARSE_ERROR);
}

template <class Describe>
hipfftResult create_and_plan(const Call& call, hipfftHandle* plan, Describe describe) {
  return to_result(
      call, [&] { Changing(create_handle(plan))->plan(describe()); }, HIPFFT_PARSE_ERROR);
}

}  // namespace

hipfftResult hipfftPlan1d(hipfftHandle* plan, int nx, hipfftType type, int batch) {
  return create_and_plan(STOCKADE_CALL(plan, nx, type, batch), plan,
                         [&] { return packed_shape({nx}, to_kind(type), batch); });
}

hipfftResult hipfftPlan2d(hipfftHandle* plan, int nx, int ny, hipfftType type) {
  return create_and_plan(STOCKADE_CALL(plan, nx, ny, type), plan, [&] {
    return packed_shape({nx, ny}, to_kind(type));
  });
}

hipfftResult hipfftPlan3d(hipfftHandle* plan, int nx, int ny, int nz, hipfftType type) {
  return create_and_plan(STOCKADE_CALL(plan, nx, ny, nz, type), plan, [&] {
    return packed_shape({nx, ny, nz}, to_kind(type));
  });
}

hipfftResult hipfftPlanMany(hipfftHandle* plan, int rank, int* n, int* inembed, int istride,
                            int idist, int* onembed, int ostride, int odist, hipfftType type,
                            int batch) {
  return create_and_plan(
      STOCKADE_CALL(plan, rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch),
      plan, [&] {
        return embedded_shape(rank, n, {inembed, istride, idist}, {onembed, ostride, odist},
                              to_kind(type), batch);
      });
}

hipfftResult hipfftMakePlan1d(hipfftHandle plan, int nx, hipfftType type, int batch,
                              size_t* work_size) {
  return make_plan(STOCKADE_CALL(plan, nx, type, batch, work_size), plan, work_size,
                   [&] { return packed_shape({nx}, to_kind(type), batch); });
}

hipfftResult hipfftMakePlan2d(hipfftHandle plan, int nx, int ny, hipfftType type,
                              size_t* work_size) {
  return make_plan(STOCKADE_CALL(plan, nx, ny, type, work_size), plan, work_size, [&] {
    return packed_shape({nx, ny}, to_kind(type));
  });
}

hipfftResult hipfftMakePlan3d(hipfftHandle plan, int nx, int ny, int nz, hipfftType type,
                              size_t* work_size) {
  return make_plan(STOCKADE_CALL(plan, nx, ny, nz, type, work_size), plan, work_size, [&] {
    return packed_shape({nx, ny, nz}, to_kind(type));
  });
}

hipfftResult hipfftMakePlanMany(hipfftHandle plan, int rank, int* n, int* inembed, int istride,
                                int idist, int* onembed, int ostride, int odist, hipfftType type,
                                int batch, size_t* work_size) {
  return make_plan(STOCKADE_CALL(plan, rank, n, inembed, istride, idist, onembed, ostride, odist,
                                 type, batch, work_size),
                   plan, work_size, [&] {
                     return embedded_shape(rank, n, {inembed, istride, idist},
                                           {onembed, ostride, odist}, to_kind(type), batch);
                   });
}

hipfftResult hipfftMakePlanMany64(hipfftHandle plan, int rank, long long* n, long long* inembed,
                                  long long istride, long long idist, long long* onembed,
                                  long long ostride, long long odist, hipfftType type,
                                  long long batch, size_t* work_size) {
  return make_plan(STOCKADE_CALL(plan, rank, n, inembed, istride, idist, onembed, ostride, odist,
                                 type, batch, work_size),
                   plan, work_size, [&] {
                     return embedded_shape(rank, n, {inembed, istride, idist},
                                           {onembed, ostride, odist}, to_kind(type), batch);
                   });
}

hipfftResult hipfftXtMakePlanMany(hipfftHandle plan, int rank, long long* n, long long* inembed,
                                  long long istride, long long idist, hipDataType input_type,
                                  long long* onembed, long long ostride, long long odist,
                                  hipDataType output_type, long long batch, size_t* work_size,
                                  hipDataType execution_type) {
  return make_plan(STOCKADE_CALL(plan, rank, n, inembed, istride, idist, input_type, onembed,
                                 ostride, odist, output_type, batch, work_size, execution_type),
                   plan, work_size, [&] {
                     return embedded_shape(rank, n, {inembed, istride, idist},
                                           {onembed, ostride, odist},
                                           to_kind(input_type, output_type, execution_type), batch);
                   });
}
