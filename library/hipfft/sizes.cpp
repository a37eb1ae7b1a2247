// The calls that ask for the work size of a plan without making it.
#include <hipfft/hipfftXt.h>

#include "hipfft/handle.hpp"
#include "hipfft/shape.hpp"

using namespace stockade::shim;

namespace {

template <class Describe>
hipfftResult report_size(const Call& call, hipfftHandle plan, size_t* work_size,
                         Describe describe) {
  const auto body = [&] {
    require_value(work_size != nullptr, "work_size is null");
    if (plan == nullptr) {
      *work_size = shared_work_bytes(describe());
      return;
    }
    const Reading handle(plan);
    const auto completed = [&] { return handle->completed(describe()); };
    if (handle->is_spread()) return handle->estimate_work_sizes(completed, work_size);
    *work_size = shared_work_bytes(completed());
  };
  return to_result(call, body, HIPFFT_PARSE_ERROR);
}

}  // namespace

hipfftResult hipfftEstimate1d(int nx, hipfftType type, int batch, size_t* work_size) {
  return report_size(STOCKADE_CALL(nx, type, batch, work_size), nullptr, work_size,
                     [&] { return packed_shape({nx}, to_kind(type), batch); });
}

hipfftResult hipfftEstimate2d(int nx, int ny, hipfftType type, size_t* work_size) {
  return report_size(STOCKADE_CALL(nx, ny, type, work_size), nullptr, work_size, [&] {
    return packed_shape({nx, ny}, to_kind(type));
  });
}

hipfftResult hipfftEstimate3d(int nx, int ny, int nz, hipfftType type, size_t* work_size) {
  return report_size(STOCKADE_CALL(nx, ny, nz, type, work_size), nullptr, work_size, [&] {
    return packed_shape({nx, ny, nz}, to_kind(type));
  });
}

hipfftResult hipfftEstimateMany(int rank, int* n, int* inembed, int istride, int idist,
                                int* onembed, int ostride, int odist, hipfftType type, int batch,
                                size_t* work_size) {
  return report_size(STOCKADE_CALL(rank, n, inembed, istride, idist, onembed, ostride, odist, type,
                                   batch, work_size),
                     nullptr, work_size, [&] {
                       return embedded_shape(rank, n, {inembed, istride, idist},
                                             {onembed, ostride, odist}, to_kind(type), batch);
                     });
}

hipfftResult hipfftGetSize1d(hipfftHandle plan, int nx, hipfftType type, int batch,
                             size_t* work_size) {
  return report_size(STOCKADE_CALL(plan, nx, type, batch, work_size), plan, work_size,
                     [&] { return packed_shape({nx}, to_kind(type), batch); });
}

hipfftResult hipfftGetSize2d(hipfftHandle plan, int nx, int ny, hipfftType type,
                             size_t* work_size) {
  return report_size(STOCKADE_CALL(plan, nx, ny, type, work_size), plan, work_size, [&] {
    return packed_shape({nx, ny}, to_kind(type));
  });
}

hipfftResult hipfftGetSize3d(hipfftHandle plan, int nx, int ny, int nz, hipfftType type,
                             size_t* work_size) {
  return report_size(STOCKADE_CALL(plan, nx, ny, nz, type, work_size), plan, work_size, [&] {
    return packed_shape({nx, ny, nz}, to_kind(type));
  });
}

hipfftResult hipfftGetSizeMany(hipfftHandle plan, int rank, int* n, int* inembed, int istride,
                               int idist, int* onembed, int ostride, int odist, hipfftType type,
                               int batch, size_t* work_size) {
  return report_size(STOCKADE_CALL(plan, rank, n, inembed, istride, idist, onembed, ostride, odist,
                                   type, batch, work_size),
                     plan, work_size, [&] {
                       return embedded_shape(rank, n, {inembed, istride, idist},
                                             {onembed, ostride, odist}, to_kind(type), batch);
                     });
}

hipfftResult hipfftGetSizeMany64(hipfftHandle plan, int rank, long long* n, long long* inembed,
                                 long long istride, long long idist, long long* onembed,
                                 long long ostride, long long odist, hipfftType type,
                                 long long batch, size_t* work_size) {
  return report_size(STOCKADE_CALL(plan, rank, n, inembed, istride, idist, onembed, ostride, odist,
                                   type, batch, work_size),
                     plan, work_size, [&] {
                       return embedded_shape(rank, n, {inembed, istride, idist},
                                             {onembed, ostride, odist}, to_kind(type), batch);
                     });
}

hipfftResult hipfftXtGetSizeMany(hipfftHandle plan, int rank, long long* n, long long* inembed,
                                 long long istride, long long idist, hipDataType input_type,
                                 long long* onembed, long long ostride, long long odist,
                                 hipDataType output_type, long long batch, size_t* work_size,
                                 hipDataType execution_type) {
  return report_size(STOCKADE_CALL(plan, rank, n, inembed, istride, idist, input_type, onembed,
                                   ostride, odist, output_type, batch, work_size, execution_type),
                     plan, work_size, [&] {
                       return embedded_shape(
                           rank, n, {inembed, istride, idist}, {onembed, ostride, odist},
                           to_kind(input_type, output_type, execution_type), batch);
                     });
}
