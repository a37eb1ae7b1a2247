// What both GPU targets share: each thread runs a step for itself.
#pragma once

#include "kernels/arguments.hpp"

#define STOCKADE_INLINE __device__ inline __attribute__((always_inline))
#define STOCKADE_ASSUME(fact) __builtin_assume(fact)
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
  using Real = typename K::Real;
  using Value = typename K::Value;

  const typename K::Arguments& arguments;
  Int64 cluster;
  int block;  // within the cluster
  int id;     // within the block

  STOCKADE_INLINE Value* slots() const {
    if constexpr (K::tile_in_memory) {
      return reinterpret_cast<Value*>(arguments.tiles) + blockIdx.x * K::slots_in(arguments);
    } else {
      return reinterpret_cast<Value*>(shared_memory);
    }
  }
  STOCKADE_INLINE Value read(int slot) const { return slots()[slot]; }
  STOCKADE_INLINE void write(int slot, Value value) const { slots()[slot] = value; }
  // Shared memory as an array of reals.
  STOCKADE_INLINE Real read_real(int number) const {
    return reinterpret_cast<Real*>(slots())[number];
  }
  STOCKADE_INLINE void write_real(int number, Real part) const {
    reinterpret_cast<Real*>(slots())[number] = part;
  }
  STOCKADE_INLINE void send(int other_block, int slot, int counter, Value value) const {
    Transport<K>::send(other_block, slot, counter, value);
  }
};

template <class Kernel>
class Cluster {
 public:
  using Arguments = typename Kernel::Arguments;

  STOCKADE_INLINE explicit Cluster(Int64 first) : number_(first + blockIdx.x / Kernel::blocks) {}

  STOCKADE_INLINE const Arguments& arguments() const { return *arguments_; }
  STOCKADE_INLINE void use(const Arguments& arguments) { arguments_ = &arguments; }
  STOCKADE_INLINE void turn_to(const Arguments& arguments, Int64 number) {
    arguments_ = &arguments;
    number_ = number;
  }

  template <class Action>
  STOCKADE_INLINE void each(Action act) const {
    const unsigned id = threadIdx.x;
    STOCKADE_ASSUME(id < Kernel::threads);
    act(Thread<Kernel>{*arguments_, number_, static_cast<int>(blockIdx.x % Kernel::blocks),
                       static_cast<int>(id)});
  }
  STOCKADE_INLINE void sync_block() const { __syncthreads(); }

  // The last warp often has the least to do.
  template <class Action>
  STOCKADE_INLINE void one_thread(Action act) const {
    if (threadIdx.x == Kernel::threads - 1) act();
  }
  template <class Action>
  STOCKADE_INLINE unsigned found_by_one_thread(Action find) const {
    auto& found = reinterpret_cast<unsigned&>(
        shared_memory[(Kernel::slots - 1) * sizeof(typename Kernel::Value)]);
    one_thread([&] { found = find(); });
    sync_block();
    return found;
  }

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

 private:
  const Arguments* arguments_ = nullptr;
  Int64 number_;
};

template <class Kernel, class T>
struct Registers {
  T mine;
  STOCKADE_INLINE T& operator[](const Thread<Kernel>& /*thread*/) { return mine; }
};

}  // namespace stockade::kernels
