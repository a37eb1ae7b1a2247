// The code that the library holds for each instruction set. Its types are all fundamental, because
// each copy of kernels/ has a namespace of its own.
#pragma once

namespace stockade::platform {

struct LaneCode {
  using Entry = const char*(const unsigned char*, long long, long long, unsigned char*);

  struct Functions {
    Entry* transform;  // the built-in kernel
    void (*run_blocks)(Entry*, const unsigned char*, long long, long long, unsigned char*);
  };

  Functions floats;
  Functions doubles;
};

extern const LaneCode sse2_code, avx2_code, avx512_code, neon_code;

}  // namespace stockade::platform
