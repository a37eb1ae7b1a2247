// A butterfly for a CPU, whose registers do not hold a leg. Each value is read only when it is
// needed, and written as soon as it is known. All reads still come before the first write.
#pragma once

#include "kernels/butterfly.hpp"

namespace stockade::kernels {

// These two stand for the arrays of a butterfly.
template <class Read>
struct Reads {
  Read read;

  auto operator[](int r) const { return read(r); }
};

template <class Write>
struct Writes {
  struct Place {
    const Write& write;
    int r;

    template <class Value>
    void operator=(Value value) const {  // NOLINT(misc-unconventional-assign-operator)
      write(r, value);
    }
  };

  Write write;

  Place operator[](int r) const { return {write, r}; }
};

template <int N, class Real, class Read, class Write>
void streamed_butterfly(Read read, Write write) {
  using Value = Complex<Real>;
  const Reads<Read> in{read};
  const Writes<Write> out{write};
  if constexpr (splits_coprime(N)) {
    composite_butterfly<first_part(N), N / first_part(N), Value, Real, Value>(in, out);
  } else if constexpr (N > 4 && smallest_factor(N) < N) {
    composite_butterfly<first_part(N), N / first_part(N), Scaled<Real>, Real, Value>(in, out);
  } else {
    Value x[N];
    STOCKADE_UNROLL
    for (int r = 0; r < N; ++r) x[r] = read(r);
    butterfly(x);
    STOCKADE_UNROLL
    for (int r = 0; r < N; ++r) write(r, x[r]);
  }
}

}  // namespace stockade::kernels
