// The calls that make a plan. They differ only in how they name the transform.
#include "cufft/plan.hpp"

using namespace stockade::cufft;

namespace {

template <class Describe>
Result make_plan(const Call& call, Handle handle, size_t* work_size, Describe describe) {
  return with_plan(call, handle, [&](Plan& plan) {
    require_value(work_size != nullptr, "work_size is null");
    plan.make(describe(), work_size);
  });
}

// A failure leaves 0 in *handle, and nothing to destroy.
template <class Describe>
Result create_and_plan(const Call& call, Handle* handle, Describe describe) {
  return to_result(call, [&] {
    require_value(handle != nullptr, "plan is null");
    *handle = 0;
    const Request request = describe();
    auto plan = std::make_shared<Plan>();
    plan->make(request, nullptr);
    *handle = add_plan(std::move(plan));
  });
}

}  // namespace

STOCKADE_CUFFT cufftPlan1d(Handle* plan, int nx, hipfftType type, int batch) {
  return create_and_plan(STOCKADE_CALL(plan, nx, type, batch), plan,
                         [&] { return packed_request({nx}, type, batch); });
}

STOCKADE_CUFFT cufftPlan2d(Handle* plan, int nx, int ny, hipfftType type) {
  return create_and_plan(STOCKADE_CALL(plan, nx, ny, type), plan, [&] {
    return packed_request({nx, ny}, type);
  });
}

STOCKADE_CUFFT cufftPlan3d(Handle* plan, int nx, int ny, int nz, hipfftType type) {
  return create_and_plan(STOCKADE_CALL(plan, nx, ny, nz, type), plan, [&] {
    return packed_request({nx, ny, nz}, type);
  });
}

STOCKADE_CUFFT cufftPlanMany(Handle* plan, int rank, int* n, int* inembed, int istride, int idist,
                             int* onembed, int ostride, int odist, hipfftType type, int batch) {
  return create_and_plan(
      STOCKADE_CALL(plan, rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch),
      plan, [&] {
        return embedded_request(rank, n, {inembed, istride, idist}, {onembed, ostride, odist},
                                to_kind(type), batch);
      });
}

STOCKADE_CUFFT cufftMakePlan1d(Handle plan, int nx, hipfftType type, int batch, size_t* work_size) {
  return make_plan(STOCKADE_CALL(plan, nx, type, batch, work_size), plan, work_size,
                   [&] { return packed_request({nx}, type, batch); });
}

STOCKADE_CUFFT cufftMakePlan2d(Handle plan, int nx, int ny, hipfftType type, size_t* work_size) {
  return make_plan(STOCKADE_CALL(plan, nx, ny, type, work_size), plan, work_size, [&] {
    return packed_request({nx, ny}, type);
  });
}

STOCKADE_CUFFT cufftMakePlan3d(Handle plan, int nx, int ny, int nz, hipfftType type,
                               size_t* work_size) {
  return make_plan(STOCKADE_CALL(plan, nx, ny, nz, type, work_size), plan, work_size, [&] {
    return packed_request({nx, ny, nz}, type);
  });
}

STOCKADE_CUFFT cufftMakePlanMany(Handle plan, int rank, int* n, int* inembed, int istride,
                                 int idist, int* onembed, int ostride, int odist, hipfftType type,
                                 int batch, size_t* work_size) {
  return make_plan(STOCKADE_CALL(plan, rank, n, inembed, istride, idist, onembed, ostride, odist,
                                 type, batch, work_size),
                   plan, work_size, [&] {
                     return embedded_request(rank, n, {inembed, istride, idist},
                                             {onembed, ostride, odist}, to_kind(type), batch);
                   });
}

STOCKADE_CUFFT cufftMakePlanMany64(Handle plan, int rank, long long* n, long long* inembed,
                                   long long istride, long long idist, long long* onembed,
                                   long long ostride, long long odist, hipfftType type,
                                   long long batch, size_t* work_size) {
  return make_plan(STOCKADE_CALL(plan, rank, n, inembed, istride, idist, onembed, ostride, odist,
                                 type, batch, work_size),
                   plan, work_size, [&] {
                     return embedded_request(rank, n, {inembed, istride, idist},
                                             {onembed, ostride, odist}, to_kind(type), batch);
                   });
}

STOCKADE_CUFFT cufftXtMakePlanMany(Handle plan, int rank, long long* n, long long* inembed,
                                   long long istride, long long idist, hipDataType input_type,
                                   long long* onembed, long long ostride, long long odist,
                                   hipDataType output_type, long long batch, size_t* work_size,
                                   hipDataType execution_type) {
  return make_plan(STOCKADE_CALL(plan, rank, n, inembed, istride, idist, input_type, onembed,
                                 ostride, odist, output_type, batch, work_size, execution_type),
                   plan, work_size, [&] {
                     return embedded_request(
                         rank, n, {inembed, istride, idist}, {onembed, ostride, odist},
                         to_kind(input_type, output_type, execution_type), batch);
                   });
}

// No header declares it, but libcufftw calls it. Its arguments are unknown, and go unread.
STOCKADE_CUFFT cufftXtMakePlanGuru64(Handle plan) {
  return to_result(STOCKADE_CALL(plan), [] {
    cannot_serve(Result::not_supported, "this plan of libcufftw's needs libhipfftw instead");
  });
}
