// An ordinary FFTW program. It prints its results, which must not depend on the library it is
// linked to. With SINGLE defined it uses single precision.
#include <fftw3.h>
#include <stdlib.h>
#include <string.h>

#ifdef SINGLE
#define X(name) fftwf_##name
typedef float Real;
#else
#define X(name) fftw_##name
typedef double Real;
#endif

enum { count = 1500 };
static Real* a;
static Real* b;

#define PAIRS(array) ((X(complex)*)(array))

static void fill(void) {
  for (int i = 0; i < count; ++i) {
    a[i] = (Real)(i * i % 101) / 101 - (Real)0.5;
    b[i] = 7;
  }
}

// All of `result` is printed, so that a write between its elements shows too.
static void show(X(plan) plan, const Real* result, int reals) {
  if (plan == NULL) exit(EXIT_FAILURE);
  for (int i = 0; i < reals; ++i) printf("%.17g\n", result[i]);
  X(destroy_plan)(plan);
}

static void run(X(plan) plan, const Real* result, int reals) {
  fill();
  X(execute)(plan);
  show(plan, result, reals);
}

static void basic_and_many(void) {
  const int n[] = {3, 2, 5, 4};
  const int embed[] = {4, 3, 6, 4};
  run(X(plan_dft_1d)(101, PAIRS(a), PAIRS(b), FFTW_FORWARD, FFTW_MEASURE), b, count);
  run(X(plan_dft_3d)(5, 6, 7, PAIRS(a), PAIRS(a), FFTW_BACKWARD, FFTW_ESTIMATE), a, count);
  run(X(plan_dft)(0, NULL, PAIRS(a), PAIRS(b), FFTW_FORWARD, FFTW_ESTIMATE), b, 9);
  run(X(plan_dft_r2c_2d)(9, 14, a, PAIRS(a), FFTW_ESTIMATE), a, count);
  run(X(plan_dft_r2c)(4, n, a, PAIRS(b), FFTW_ESTIMATE), b, count);
  run(X(plan_dft_c2r_1d)(45, PAIRS(a), b, FFTW_PRESERVE_INPUT), b, count);
  run(X(plan_many_dft)(4, n, 2, PAIRS(a), embed, 2, 1, PAIRS(b), NULL, 3, 360, FFTW_FORWARD,
                       FFTW_ESTIMATE),
      b, count);
  run(X(plan_many_dft_r2c)(2, n + 2, 3, a, NULL, 3, 1, PAIRS(b), embed + 2, 1, 30, FFTW_ESTIMATE),
      b, count);
  run(X(plan_many_dft)(1, n, 0, PAIRS(a), NULL, 1, 3, PAIRS(b), NULL, 1, 3, FFTW_FORWARD,
                       FFTW_ESTIMATE),
      b, 9);
  for (int kind = FFTW_R2HC; kind <= FFTW_RODFT11; ++kind) {
    run(X(plan_r2r_2d)(5, 36 + kind, a, b, (X(r2r_kind))(FFTW_RODFT11 - kind), (X(r2r_kind))kind,
                       FFTW_ESTIMATE),
        b, 250);
  }
}

static void guru(void) {
  const X(iodim) dims[] = {{6, -40, 10}, {9, 2, 1}};
  const X(iodim) batch[] = {{2, 1, 70}, {3, 300, -150}};
  const X(iodim64) transposed[] = {{20, 1, 30}, {30, 20, 1}};
  const X(iodim) pairs = {50, 2, 2};
  run(X(plan_guru_split_dft)(2, dims, 2, batch, a + 200, a + 220, b + 300, b + 900, FFTW_ESTIMATE),
      b, count);
  run(X(plan_guru_split_dft_r2c)(2, dims, 2, batch, a + 200, b + 300, b + 900, FFTW_ESTIMATE), b,
      count);
  run(X(plan_guru_split_dft_c2r)(1, dims + 1, 2, batch, a, a + 20, b + 300, FFTW_ESTIMATE), b,
      count);
  // With its parts swapped, an interleaved array gets the inverse transform.
  run(X(plan_guru_split_dft)(1, &pairs, 0, NULL, a + 1, a, a + 1, a, FFTW_ESTIMATE), a, 200);
  run(X(plan_guru64_r2r)(0, NULL, 2, transposed, a, a, NULL, FFTW_ESTIMATE), a, count);
}

static void wisdom_and_new_arrays(void) {
  const unsigned flags = FFTW_MEASURE | FFTW_UNALIGNED;
  X(destroy_plan)(X(plan_r2r_1d)(64, a, b, FFTW_REDFT10, flags));
  char* const wisdom = X(export_wisdom_to_string)();
  X(forget_wisdom)();
  printf("%d\n%d\n", X(import_wisdom_from_string)(wisdom),
         X(import_wisdom_from_string)("nonsense"));
  free(wisdom);
  X(plan) plan = X(plan_r2r_1d)(64, a, b, FFTW_REDFT10, flags | FFTW_WISDOM_ONLY);
  fill();
  X(execute_r2r)(plan, a + 3, b + 101);
  show(plan, b, 200);
}

int main(void) {
  printf("%d\n%d\n", X(init_threads)(), strncmp(X(version), "fftw-3.3", 8));
  X(plan_with_nthreads)(2);
  a = X(alloc_real)(count);
  b = malloc(count * sizeof *b);
  printf("%d\n%d\n", X(planner_nthreads)(), X(alignment_of)(a));
  basic_and_many();
  guru();
  wisdom_and_new_arrays();
  X(free)(a);
  free(b);
  X(cleanup_threads)();
  return EXIT_SUCCESS;
}
