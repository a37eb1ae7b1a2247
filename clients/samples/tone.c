// Plain C and hipFFT: the spectrum of a pure tone is a single spike.
#include <hipfft/hipfft.h>
#include <math.h>

#include "sample.h"

enum { length = 1024, frequency = 5 };

int main(void) {
  require_device();

  hipfftComplex values[length];
  for (int i = 0; i < length; ++i) {
    const double angle = TWO_PI * frequency * i / length;
    values[i] = make_hipComplex((float)cos(angle), (float)sin(angle));
  }

  hipfftComplex* data = NULL;
  CHECK(hipMalloc((void**)&data, sizeof values));
  CHECK(hipMemcpy(data, values, sizeof values, hipMemcpyHostToDevice));

  hipfftHandle plan = NULL;
  CHECK(hipfftPlan1d(&plan, length, HIPFFT_C2C, 1));
  CHECK(hipfftExecC2C(plan, data, data, HIPFFT_FORWARD));

  CHECK(hipMemcpy(values, data, sizeof values, hipMemcpyDeviceToHost));
  CHECK(hipfftDestroy(plan));
  CHECK(hipFree(data));

  // Transforms are not normalised, so the spike's height is the length.
  values[frequency].x -= length;
  double squares = 0;
  for (int k = 0; k < length; ++k) squares += values[k].x * values[k].x + values[k].y * values[k].y;
  return verdict(sqrt(squares) / length, 1e-6);
}
