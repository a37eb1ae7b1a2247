// While a tile computes, memory would idle. So its stages ask for what the moves will touch next:
// this block's output and the next block's input.
#pragma once

#include "kernels/arguments.hpp"

namespace stockade::kernels {

// It lies just before the slots of a tile in lanes.
struct Lookahead {
  static constexpr int cache_line = 64;

  const Byte* input;
  const Byte* output;
  int done;  // bytes of each
  int bytes;
  int pace;  // bytes for each value of a stage

  template <class Value>
  static Lookahead& before(Value* slots) {
    return reinterpret_cast<Lookahead*>(slots)[-1];
  }

  void advance(int values) {
    if (done >= bytes) return;
    const int end = done + values * pace;
    int at = done;
    for (; at < end; at += cache_line) {
      __builtin_prefetch(input + at, 0, 2);
      __builtin_prefetch(output + at, 0, 2);
    }
    done = at;
  }
};

}  // namespace stockade::kernels
