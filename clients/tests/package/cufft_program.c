// A program for cuFFT, with the names that its headers take from the rest of CUDA.
#include <cuda_runtime.h>
#include <cufft.h>
#include <cufftXt.h>

cufftResult major_version(int* version) {
  const libraryPropertyType property = MAJOR_VERSION;
  return cufftGetProperty(property, version);
}

cufftResult minor_version_and_patch(int* minor, int* patch) {
  cufftGetProperty(MINOR_VERSION, minor);
  return cufftGetProperty(PATCH_LEVEL, patch);
}

cufftResult plan_real(cufftHandle plan, long long length, cudaStream_t stream, size_t* bytes) {
  const cudaDataType input = CUDA_R_32F;
  const cudaDataType_t output = CUDA_C_32F;
  cufftSetStream(plan, stream);
  return cufftXtMakePlanMany(plan, 1, &length, NULL, 1, 1, input, NULL, 1, 1, output, 1, bytes,
                             output);
}

cufftResult invert_on_several_devices(cufftHandle plan, cufftComplex* values) {
  cudaLibXtDesc* array = NULL;
  const cuComplex one = make_cuComplex(1, 0);
  values[0] = cuCaddf(values[0], one);
  cufftXtMalloc(plan, &array, CUFFT_XT_FORMAT_INPLACE);
  const cudaXtDesc* pieces = array->descriptor;
  const libFormat format = array->library;
  if (pieces->nGPUs > MAX_CUDA_DESCRIPTOR_GPUS || format != LIB_FORMAT_CUFFT)
    return CUFFT_INTERNAL_ERROR;
  cufftXtMemcpy(plan, array, values, CUFFT_COPY_HOST_TO_DEVICE);
  return cufftXtExecDescriptorC2C(plan, array, array, CUFFT_INVERSE);
}
