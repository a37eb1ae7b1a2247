/* Stockade's additions to the rocFFT interface. librocfft exports them. */
#ifndef STOCKADE_H_
#define STOCKADE_H_

#include "../rocfft/rocfft.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Sets aside `bytes` of automatic work memory on the current device, so that a shortage shows now.
 *  Executions with this info use it if they are lent no work buffer and need no more. The library
 *  orders those uses, on any streams. It replaces an earlier reservation; 0 bytes ends one. */
ROCFFT_EXPORT rocfft_status stockade_execution_info_reserve_work_memory(rocfft_execution_info info,
                                                                        size_t bytes);

#ifdef __cplusplus
}
#endif

#endif
