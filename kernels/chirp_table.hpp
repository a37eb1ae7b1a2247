// The step that writes a table of exp(-pi i j^2 / n) at plan time, from about 3 sqrt(2n) factors.
#pragma once

#include "kernels/kernel.hpp"

namespace stockade::kernels {

// See ChirpArguments.
template <class Scalar>
struct WriteChirp {
  template <class Kernel>
  static STOCKADE_INLINE void run(Cluster<Kernel>& cluster) {
    cluster.each([](const Thread<Kernel>& thread) {
      const ChirpArguments& chirp = thread.arguments;
      const Int64 n = chirp.length;
      STOCKADE_KEEP_LOOP
      for (int turn = 0; turn < chirp_entries_per_thread; ++turn) {
        const Int64 i =
            (thread.cluster * chirp_entries_per_thread + turn) * Kernel::threads + thread.id;
        if (i >= chirp.entries) return;
        const Int64 j = 2 * i <= chirp.period ? i : chirp.period - i;
        const Complex<double> value = j < n ? root(thread, square(j, 2 * n)) : Complex<double>{};
        reinterpret_cast<Complex<Scalar>*>(chirp.table)[i] = {
            static_cast<Scalar>(value.re), static_cast<Scalar>(value.im * chirp.imaginary_sign)};
      }
    });
  }

  // Neither product passes 2^62 while j < 2^40 and the modulus is at most 2^41.
  static STOCKADE_INLINE Int64 square(Int64 j, Int64 modulus) {
    constexpr Int64 part = 1 << 20;
    return (j / part * j % modulus * part + j % part * j) % modulus;
  }

  // The factors are w^low - 1 for the low bits, then each w^high as a double and the rest of it.
  // All errors but that of the last sum are small against the result.
  template <class T>
  static STOCKADE_INLINE Complex<double> root(const T& thread, Int64 exponent) {
    const Byte* factors = thread.arguments.factors.entries;
    const Int64 bits = thread.arguments.factors.bits;
    const Int64 high = (Int64{1} << bits) + 2 * (exponent >> bits);
    const Complex<double> start = table_entry<T>(factors, high);
    const Complex<double> step = table_entry<T>(factors, exponent & ((1 << bits) - 1));
    return start + (table_entry<T>(factors, high + 1) + start * step);
  }
};

template <class Scalar>
using ChirpKernel =
    KernelWith<ChirpArguments, double, Int64, chirp_threads, 1, 0, WriteChirp<Scalar>>;

}  // namespace stockade::kernels
