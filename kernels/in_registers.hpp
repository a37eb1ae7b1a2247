// A tile that waits in registers between its sweeps. Its real parts cross shared memory first and
// its imaginary parts after them, so a slot holds one real and the tile takes half the room.
#pragma once

#include "kernels/kernel.hpp"

namespace stockade::kernels {

// A thread to which shared memory seems to hold whole values, of which it moves one part.
template <class Kernel, bool Imaginary>
struct PartThread : Thread<Kernel> {
  using Value = typename Kernel::Value;

  [[nodiscard]] STOCKADE_INLINE Value read(int slot) const {
    const auto part = this->read_real(slot);
    return {part, part};
  }

  STOCKADE_INLINE void write(int slot, Value value) const {
    this->write_real(slot, Imaginary ? value.im : value.re);
  }
};

// Each of the sweeps takes one round. None may compute on its values while it reads them.
template <class First, class... Later>
struct InRegisters {
  template <class Kernel>
  static STOCKADE_INLINE void run(Cluster<Kernel>& cluster) {
    Held<First, Kernel> work;
    cluster.each([&](const Thread<Kernel>& thread) { work[thread].read(thread, 0); });
    finish<First, Later...>(cluster, work);
  }

 private:
  template <class Step, class Kernel>
  using Held = Registers<Kernel, typename Step::template Work<Kernel>>;

  template <class Kernel, class Work, class Action>
  static STOCKADE_INLINE void each_item(Cluster<Kernel>& cluster, Work& work, Action act) {
    cluster.each([&](const Thread<Kernel>& thread) {
      work[thread].each_item(thread, 0, [&](const Point& at, auto& x) { act(thread, at, x); });
    });
  }

  template <class This, class Kernel>
  static STOCKADE_INLINE void finish(Cluster<Kernel>& cluster, Held<This, Kernel>& work) {
    each_item(cluster, work, [](const auto& thread, const Point& at, auto& x) {
      This::Action::change(thread, at, x);
      This::Action::write(thread, at, x);
    });
  }

  // A sweep writes only the slots that it read, so nothing has to wait before the first writes.
  template <class This, class Next, class... Rest, class Kernel>
  static STOCKADE_INLINE void finish(Cluster<Kernel>& cluster, Held<This, Kernel>& work) {
    using Reader = typename Next::Action;
    static_assert(This::template Work<Kernel>::count == 1 &&
                  Next::template Work<Kernel>::count == 1);
    Held<Next, Kernel> next;
    each_item(cluster, work, [](const auto& thread, const Point& at, auto& x) {
      This::Action::change(thread, at, x);
      This::Action::write(PartThread<Kernel, false>{thread}, at, x);
    });
    cluster.sync_block();
    each_item(cluster, next, [](const auto& thread, const Point& at, auto& x) {
      Reader::read(PartThread<Kernel, false>{thread}, at, x);
    });
    cluster.sync_block();
    each_item(cluster, work, [](const auto& thread, const Point& at, auto& x) {
      This::Action::write(PartThread<Kernel, true>{thread}, at, x);
    });
    cluster.sync_block();
    each_item(cluster, next, [](const auto& thread, const Point& at, auto& x) {
      typename Reader::template Item<typename Kernel::Value> parts;
      Reader::read(PartThread<Kernel, true>{thread}, at, parts);
      STOCKADE_UNROLL
      for (int r = 0; r < Reader::size; ++r)
        Reader::fetched(x)[r].im = Reader::fetched(parts)[r].im;
    });
    finish<Next, Rest...>(cluster, next);
  }
};

}  // namespace stockade::kernels
