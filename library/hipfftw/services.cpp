// Memory, and the settings of FFTW's planner and threads, which change nothing here.
#include <algorithm>
#include <atomic>

#include "hipfftw/allocation.hpp"
#include "hipfftw/calls.hpp"
#include "hipfftw/precision.hpp"

using namespace stockade::fftw;

namespace {

std::atomic<int> planner_threads = 1;

}  // namespace

const char FFTW(version)[] = "fftw-3.3.10-stockade";
const char FFTW(cc)[] = "";
const char FFTW(codelet_optim)[] = "";

void* FFTW(malloc)(size_t bytes) {
  return or_zero(STOCKADE_CALL(bytes), [&] { return allocate(bytes, 1); });
}

Real* FFTW(alloc_real)(size_t count) {
  return or_zero(STOCKADE_CALL(count),
                 [&] { return static_cast<Real*>(allocate(count, sizeof(Real))); });
}

Complex* FFTW(alloc_complex)(size_t count) {
  return or_zero(STOCKADE_CALL(count),
                 [&] { return static_cast<Complex*>(allocate(count, sizeof(Complex))); });
}

void FFTW(free)(void* memory) {
  or_zero(STOCKADE_CALL(memory), [&] { deallocate(memory); });
}

int FFTW(alignment_of)(Real* pointer) {
  return static_cast<int>(reinterpret_cast<uintptr_t>(pointer) % 16);
}

void FFTW(cleanup)() { FFTW(forget_wisdom)(); }

void FFTW(set_timelimit)(double /*seconds*/) {}

int FFTW(init_threads)() { return 1; }

void FFTW(cleanup_threads)() {
  planner_threads = 1;
  FFTW(cleanup)();
}

void FFTW(plan_with_nthreads)(int threads) { planner_threads = std::max(threads, 1); }

int FFTW(planner_nthreads)() { return planner_threads; }

void FFTW(make_planner_thread_safe)() {}

void FFTW(threads_set_callback)(void (* /*loop*/)(void* (*)(char*), char*, size_t, int, void*),
                                void* /*data*/) {}
