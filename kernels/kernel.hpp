// A kernel is a list of steps. Most sweep the tile: the threads share out a nest of items, and
// a body reads the values of one item into registers, changes them and writes them.
#pragma once

#include "kernels/arguments.hpp"
#include "kernels/complex.hpp"
#include "kernels/digits.hpp"
#include "kernels/target.hpp"

namespace stockade::kernels {

template <class RealType, class IndexType, int Threads, int Blocks, int Slots, class... Steps>
struct Kernel {
  using Real = RealType;
  using Value = Complex<Real>;
  using Index = IndexType;
  static constexpr int threads = Threads;
  static constexpr int blocks = Blocks;  // in a cluster
  static constexpr int slots = Slots;    // values in each block's shared memory

  static STOCKADE_INLINE void run(Cluster<Kernel>& cluster) { (Steps::run(cluster), ...); }
};

template <class T>
using RealOf = typename T::Kernel::Real;
template <class T>
using ValueOf = typename T::Kernel::Value;
template <class T>
using IndexOf = typename T::Kernel::Index;

// Entry `index` of a table made at plan time.
template <class T, class Index>
STOCKADE_INLINE ValueOf<T> table_entry(const Byte* table, Index index) {
  return read_constant(reinterpret_cast<const ValueOf<T>*>(table) + index);
}

// `Width` items for every thread, so that all their reads are in flight together.
template <class Items, int Width, class Body, class Kernel>
struct Round {
  static constexpr int items = Width * Kernel::threads;
  static constexpr int count = (Items::count + items - 1) / items;

  typename Kernel::Value values[Width][Body::size];

  static STOCKADE_INLINE bool exists(int item, int i) {
    const bool always = (count - 1) * items + (i + 1) * Kernel::threads <= Items::count;
    return always || item < Items::count;
  }

  STOCKADE_INLINE void read(const Thread<Kernel>& thread, int round) {
    STOCKADE_UNROLL
    for (int i = 0; i < Width; ++i) {
      const int item = round * items + i * Kernel::threads + thread.id;
      if (exists(item, i)) Body::read(thread, Items::point(item), values[i]);
    }
  }

  STOCKADE_INLINE void write(const Thread<Kernel>& thread, int round) {
    STOCKADE_UNROLL
    for (int i = 0; i < Width; ++i) {
      const int item = round * items + i * Kernel::threads + thread.id;
      if (exists(item, i)) Body::write(thread, Items::point(item), values[i]);
    }
  }
};

template <class Items, int Width, class Body>
struct Sweep {
  template <class Kernel>
  static STOCKADE_INLINE void run(Cluster<Kernel>& cluster) {
    using Work = Round<Items, Width, Body, Kernel>;
    cluster.each([](const Thread<Kernel>& thread) {
      STOCKADE_KEEP_LOOP
      for (int round = 0; round < Work::count; ++round) {
        Work work;
        work.read(thread, round);
        work.write(thread, round);
      }
    });
  }
};

// A sweep that writes into other blocks of the cluster. The whole tile waits in registers until
// every block has finished with its shared memory.
template <class Items, int Width, class Body>
struct Exchange {
  template <class Kernel>
  static STOCKADE_INLINE void run(Cluster<Kernel>& cluster) {
    using Work = Round<Items, Width, Body, Kernel>;
    static_assert(Work::count == 1);
    Registers<Kernel, Work> work;
    cluster.each([&](const Thread<Kernel>& thread) { work[thread].read(thread, 0); });
    cluster.sync_cluster();
    cluster.each([&](const Thread<Kernel>& thread) { work[thread].write(thread, 0); });
    cluster.sync_cluster();
  }
};

struct Barrier {
  template <class Kernel>
  static STOCKADE_INLINE void run(Cluster<Kernel>& cluster) {
    cluster.sync_block();
  }
};

}  // namespace stockade::kernels
