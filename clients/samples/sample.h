// How the samples deal with failure. Valid C and C++.
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

#define TWO_PI 6.283185307179586

// HIP, rocFFT and hipFFT all return 0 for success.
#define CHECK(call) check_status((int)(call), #call)

static inline void check_status(int status, const char* call) {
  if (status == 0) return;
  fprintf(stderr, "%s returned %d\n", call, status);
  exit(EXIT_FAILURE);
}

// Exits with the status that ctest reports as a skipped test.
static inline void require_device(void) {
  int count = 0;
  if (hipGetDeviceCount(&count) == hipSuccess && count > 0) return;
  puts("skipped: no device");
  exit(77);
}

// The exit status for a result whose distance from the exact one is `error`. NaN fails.
static inline int verdict(double error, double tolerance) {
  printf("error %.2g, tolerance %.2g\n", error, tolerance);
  return error <= tolerance ? EXIT_SUCCESS : EXIT_FAILURE;
}
