// What both GPU targets share: each thread runs a phase for itself.
#pragma once

#include "kernels/arguments.hpp"

#define STOCKADE_INLINE __device__ inline __attribute__((always_inline))
#define STOCKADE_CONSTANT constexpr
#define STOCKADE_UNROLL _Pragma("unroll")
#define STOCKADE_KEEP_LOOP _Pragma("unroll 1")

namespace stockade::kernels {

extern __shared__ __attribute__((aligned(16))) Byte shared_memory[];

// Exchanges between the blocks of a cluster, which only some targets have.
template <class Kernel>
struct Transport;

template <class K>
struct Thread {
  using Kernel = K;
  using Value = typename K::Value;

  const Arguments& arguments;
  Int64 cluster;
  int block;  // within the cluster
  int id;     // within the block

  static STOCKADE_INLINE Value* slots() { return reinterpret_cast<Value*>(shared_memory); }
  STOCKADE_INLINE Value read(int slot) const { return slots()[slot]; }
  STOCKADE_INLINE void write(int slot, Value value) const { slots()[slot] = value; }
  STOCKADE_INLINE void send(int other_block, int slot, int counter, Value value) const {
    Transport<K>::send(other_block, slot, counter, value);
  }
};

template <class Kernel>
struct Cluster {
  const Arguments& arguments;

  template <class Phase>
  STOCKADE_INLINE void each(Phase phase) const {
    const unsigned block = blockIdx.x;
    const unsigned id = threadIdx.x;
    __builtin_assume(id < Kernel::threads);
    phase(Thread<Kernel>{arguments, arguments.first_cluster + block / Kernel::blocks,
                         static_cast<int>(block % Kernel::blocks), static_cast<int>(id)});
  }
  STOCKADE_INLINE void sync_block() const { __syncthreads(); }

  template <class Scatter>
  STOCKADE_INLINE void offer_slots() const {
    Transport<Kernel>::offer(Scatter::counter);
  }
  STOCKADE_INLINE void await_offers() const { Transport<Kernel>::await_offers(); }
  template <class Scatter>
  STOCKADE_INLINE void await_values() const {
    Transport<Kernel>::await_values(Scatter::counter,
                                    Scatter::values_sent_to(blockIdx.x % Kernel::blocks));
  }
};

template <class Kernel, class T>
struct Registers {
  T mine;
  STOCKADE_INLINE T& operator[](const Thread<Kernel>& /*thread*/) { return mine; }
};

}  // namespace stockade::kernels
