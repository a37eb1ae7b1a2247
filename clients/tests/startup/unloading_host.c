/* Opens the libhipfft that it is given, runs a transform and closes the library, three times. */
#include <dlfcn.h>
#include <hipfft/hipfft.h>

#define FIND(library, name, pointer) (*(void**)&(pointer) = dlsym(library, name))

static int transforms(void* library) {
  hipfftResult (*make)(hipfftHandle*, int, hipfftType, int) = NULL;
  hipfftResult (*execute)(hipfftHandle, hipfftComplex*, hipfftComplex*, int) = NULL;
  hipfftResult (*destroy)(hipfftHandle) = NULL;
  hipfftHandle plan = NULL;
  hipfftComplex data[52] = {{3, 0}};
  return FIND(library, "hipfftPlan1d", make) && FIND(library, "hipfftExecC2C", execute) &&
         FIND(library, "hipfftDestroy", destroy) &&
         make(&plan, 52, HIPFFT_C2C, 1) == HIPFFT_SUCCESS &&
         execute(plan, data, data, HIPFFT_FORWARD) == HIPFFT_SUCCESS &&
         destroy(plan) == HIPFFT_SUCCESS && data[51].x == 3;
}

int main(int argc, char** argv) {
  for (int i = 0; i < 3; ++i) {
    void* library = dlopen(argv[argc - 1], RTLD_NOW);
    if (library == NULL || !transforms(library) || dlclose(library) != 0) return 1;
  }
  return 0;
}
