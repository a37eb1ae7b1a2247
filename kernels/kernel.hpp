// A kernel is a list of steps. Most sweep the tile: the threads share out a nest of items, and
// a body reads the values of one item into registers, changes them and writes them.
#pragma once

#include "kernels/arguments.hpp"
#include "kernels/complex.hpp"
#include "kernels/digits.hpp"
#include "kernels/target.hpp"

namespace stockade::kernels {

template <class Told, class RealType, class IndexType, int Threads, int Blocks, int Slots,
          class... Steps>
struct KernelWith {
  using Launched = Told;   // what the launch passes
  using Arguments = Told;  // what its steps see
  using Real = RealType;
  using Value = Complex<Real>;
  using Index = IndexType;
  static constexpr int threads = Threads;
  static constexpr int blocks = Blocks;          // in a cluster
  static constexpr int slots = Slots;            // values in each block's shared memory
  static constexpr bool tile_in_memory = false;  // see BuiltIn

  // A built-in kernel learns these at launch, and has its most threads in `threads`.
  static STOCKADE_INLINE int threads_in(const Launched& /*arguments*/) { return Threads; }
  static STOCKADE_INLINE int slots_in(const Launched& /*arguments*/) { return Slots; }

  // `Named` derives from this kernel, or is it.
  template <class Named>
  static STOCKADE_INLINE void run(Cluster<Named>& cluster, const Launched& arguments) {
    cluster.use(arguments);
    (Steps::run(cluster), ...);
  }
};

template <class Real, class Index, int Threads, int Blocks, int Slots, class... Steps>
using Kernel = KernelWith<PassArguments, Real, Index, Threads, Blocks, Slots, Steps...>;

template <class T>
using RealOf = typename T::Kernel::Real;
template <class T>
using ValueOf = typename T::Kernel::Value;
template <class T>
using IndexOf = typename T::Kernel::Index;

template <class T>
using EntryOf = Complex<NumberOf<RealOf<T>>>;

// Entry `index + offset` of a table made at plan time. A constant offset costs no instruction.
template <class T, TableRead reading = TableRead::first, class Index>
STOCKADE_INLINE ValueOf<T> table_entry(const Byte* table, Index index, int offset = 0) {
  return in_all_lanes<RealOf<T>>(
      read_constant<reading>(reinterpret_cast<const EntryOf<T>*>(table) + index + offset));
}

// The same for a table that differs from line to line, and so has a value for each lane.
template <class T, class Index>
STOCKADE_INLINE ValueOf<T> line_entry(const Byte* table, Index index) {
  return read_constant<TableRead::first>(reinterpret_cast<const ValueOf<T>*>(table) + index);
}

// The two entries whose product is w^exponent.
template <class T, class Index>
STOCKADE_INLINE void root_factors(const RootTable& roots, Index exponent,
                                  ValueOf<T> (&factors)[2]) {
  const int bits = static_cast<int>(roots.bits);
  factors[0] = table_entry<T>(roots.entries, exponent & ((1 << bits) - 1));
  factors[1] = table_entry<T>(roots.entries, (exponent >> bits) + (1 << bits));
}

template <class T, class Index>
STOCKADE_INLINE ValueOf<T> root_power(const RootTable& roots, Index exponent) {
  ValueOf<T> factors[2];
  root_factors<T>(roots, exponent, factors);
  return factors[0] * factors[1];
}

template <class Value, int Size>
STOCKADE_INLINE void clear(Value (&values)[Size]) {
  STOCKADE_UNROLL
  for (int i = 0; i < Size; ++i) values[i] = Value{};
}

// What the bodies of sweeps have in common: an item is `Size` values.
template <int Size>
struct Holds {
  static constexpr bool reads_first = false;  // no arithmetic may come between its reads

  template <class Value>
  using Item = Value[Size];

  // What read() has put in the item.
  template <class Value>
  static STOCKADE_INLINE Value* fetched(Value (&item)[Size]) {
    return item;
  }
};

// `Width` items for every thread, so that all their reads are in flight together.
template <class Items, int Width, class Body, class Kernel>
struct Round {
  static constexpr int items = Width * Kernel::threads;
  static constexpr int count = (Items::count + items - 1) / items;

  typename Body::template Item<typename Kernel::Value> values[Width];

  // A thread past the last item skips its turn, or repeats that item: loads that are not behind
  // a branch do not wait for each other.
  template <bool repeat = false, class Action>
  STOCKADE_INLINE void each_item(const Thread<Kernel>& thread, int round, Action act) {
    STOCKADE_UNROLL
    for (int i = 0; i < Width; ++i) {
      const int item = round * items + i * Kernel::threads + thread.id;
      const bool always = (count - 1) * items + (i + 1) * Kernel::threads <= Items::count;
      const bool exists = always || item < Items::count;
      if (exists || repeat) act(Items::point(exists ? item : Items::count - 1), values[i]);
    }
  }

  STOCKADE_INLINE void read(const Thread<Kernel>& thread, int round) {
    each_item<(Width > 1 && Body::repeatable)>(
        thread, round, [&](const Point& at, auto& x) { Body::read(thread, at, x); });
    if constexpr (Body::reads_first) keep_order();
  }
};

template <class Items, int Width, class Body>
struct Sweep {
  using Action = Body;
  template <class Kernel>
  using Work = Round<Items, Width, Body, Kernel>;

  template <class Kernel>
  static STOCKADE_INLINE void run(Cluster<Kernel>& cluster) {
    cluster.each([](const Thread<Kernel>& thread) {
      STOCKADE_KEEP_LOOP
      for (int round = 0; round < Work<Kernel>::count; ++round) {
        Work<Kernel> work;
        if constexpr (Width > 1) work.read(thread, round);
        work.each_item(thread, round, [&](const Point& at, auto& x) {
          if constexpr (Width == 1) Body::read(thread, at, x);
          if constexpr (Width == 1 && Body::reads_first) keep_order();
          Body::change(thread, at, x);
          Body::write(thread, at, x);
        });
      }
    });
  }
};

// For stores that fill parts of sectors. The cache fetches the rest of such a sector from memory
// unless it comes soon, so no arithmetic may come between them.
template <class Body>
struct StoresTogether : Body {
  template <class T, class Item>
  static STOCKADE_INLINE void write(const T& thread, const Point& point, Item& item) {
    keep_order();
    Body::write(thread, point, item);
  }
};

// A sweep of one round, whose items wait in registers from one phase to the next.
template <class Items, int Width, class Body, class Kernel>
class HeldRound {
 public:
  STOCKADE_INLINE void read(Cluster<Kernel>& cluster) {
    cluster.each([&](const Thread<Kernel>& thread) { work_[thread].read(thread, 0); });
  }

  STOCKADE_INLINE void change(Cluster<Kernel>& cluster) {
    each_item(cluster, [](auto& thread, const Point& at, auto& x) { Body::change(thread, at, x); });
  }

  STOCKADE_INLINE void write(Cluster<Kernel>& cluster) {
    each_item(cluster, [](auto& thread, const Point& at, auto& x) { Body::write(thread, at, x); });
  }

 private:
  using Work = Round<Items, Width, Body, Kernel>;
  static_assert(Work::count == 1);

  template <class Phase>
  STOCKADE_INLINE void each_item(Cluster<Kernel>& cluster, Phase phase) {
    cluster.each([&](const Thread<Kernel>& thread) {
      work_[thread].each_item(thread, 0, [&](const Point& at, auto& x) { phase(thread, at, x); });
    });
  }

  Registers<Kernel, Work> work_;
};

// A sweep that writes other slots than it reads, and so waits for all its reads.
template <class Items, int Width, class Body>
struct Rearrange {
  template <class Kernel>
  static STOCKADE_INLINE void run(Cluster<Kernel>& cluster) {
    HeldRound<Items, Width, Body, Kernel> round;
    round.read(cluster);
    round.change(cluster);
    cluster.sync_block();
    round.write(cluster);
  }
};

// A sweep that writes into other blocks of the cluster. The whole tile waits in registers until
// every block has finished with its shared memory.
template <class Items, int Width, class Body, class Scatter>
struct Exchange {
  template <class Kernel>
  static STOCKADE_INLINE void run(Cluster<Kernel>& cluster) {
    HeldRound<Items, Width, Body, Kernel> round;
    round.read(cluster);
    cluster.template offer_slots<Scatter>();
    round.change(cluster);
    cluster.await_offers();
    round.write(cluster);
    cluster.template await_values<Scatter>();
  }
};

struct Barrier {
  template <class Kernel>
  static STOCKADE_INLINE void run(Cluster<Kernel>& cluster) {
    cluster.sync_block();
  }
};

}  // namespace stockade::kernels
