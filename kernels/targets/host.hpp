// The CPU as a target: a step is a loop over the threads of a cluster. No standard header is
// included, because parsing one would double the time that a kernel takes to compile.
#pragma once

#include "kernels/arguments.hpp"
#include "kernels/targets/race_detector.hpp"

#define STOCKADE_INLINE inline
#define STOCKADE_ASSUME(fact) ((fact) ? void() : __builtin_unreachable())
#define STOCKADE_CONSTANT static constexpr
#define STOCKADE_UNROLL
#define STOCKADE_KEEP_LOOP

#ifndef STOCKADE_CHECKED
#define STOCKADE_CHECKED false
#endif

namespace stockade::kernels {

#ifdef __FLT16_MAX__
using Half = _Float16;
#endif
constexpr bool half_pairs_have_copy_constructor = false;

// Two roundings, since not every CPU can fuse them.
inline float multiply_add(float a, float b, float c) { return a * b + c; }
inline double multiply_add(double a, double b, double c) { return a * b + c; }

constexpr bool packs_floats = true;
using Pair = float __attribute__((vector_size(8)));
inline Pair multiply_add(Pair a, Pair b, Pair c) { return a * b + c; }

inline unsigned bits_of(float x) { return __builtin_bit_cast(unsigned, x); }
inline float float_of(unsigned bits) { return __builtin_bit_cast(float, bits); }

inline Unsigned64 high_product(Unsigned64 a, Unsigned64 b) { return __uint128_t{a} * b >> 64; }

template <TableRead reading, class Value>
Value read_constant(const Value* entry) {
  return *entry;
}

inline int read_slot(const unsigned short* entry) { return *entry; }

template <Origin origin, class T>
T load_if(bool wanted, const T* from) {
  return wanted ? *from : T{};
}

template <class T>
void store_if(bool wanted, T* to, T value) {
  if (wanted) *to = value;
}

inline void keep_order() {}

template <class Integer>
Integer fresh(Integer value) {
  return value;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes it
inline unsigned count_up(unsigned* counter) {
  return __atomic_fetch_add(counter, 1, __ATOMIC_RELEASE);
}

inline void complete_stores() {}
inline void announce_stores(unsigned* counter) { count_up(counter); }

inline void await_stores(const unsigned* counter, unsigned count) {
  while (__atomic_load_n(counter, __ATOMIC_ACQUIRE) < count) {
  }
}

inline void await_loads(const unsigned* counter, unsigned count) { await_stores(counter, count); }

// On the heap, where AddressSanitizer guards it.
template <class T>
class HeapArray {
 public:
  explicit HeapArray(int size) : data_(new T[size]()) {}
  ~HeapArray() { delete[] data_; }
  HeapArray(const HeapArray&) = delete;
  HeapArray& operator=(const HeapArray&) = delete;

  T* data() { return data_; }

 private:
  T* data_;
};

template <class K>
struct Thread {
  using Kernel = K;
  using Value = typename K::Value;

  const typename K::Arguments& arguments;
  Int64 cluster;
  int block;  // within the cluster
  int id;     // within the block
  Value* slots;
  int slot_count;  // of each block
  RaceDetector& detector;

  [[nodiscard]] bool is_checked() const { return STOCKADE_CHECKED && detector.is_on(); }
  [[nodiscard]] Value read(int slot) const {
    if (is_checked() && !detector.allows_read({block, id}, slot)) return {};
    return slots[block * slot_count + slot];
  }
  void write(int slot, Value value) const { put(block, slot, value); }
  // Shared memory as an array of reals.
  void write_real(int number, typename K::Real part) const {
    if (is_checked() &&
        !detector.allows_write({block, id}, block, number >> 1, {number & 1, number & 1}))
      return;
    real_at(number) = part;
  }
  [[nodiscard]] typename K::Real read_real(int number) const {
    if (is_checked() && !detector.allows_read({block, id}, number >> 1, {number & 1, number & 1}))
      return {};
    return real_at(number);
  }
  [[nodiscard]] auto& real_at(int number) const {
    Value& value = slots[block * slot_count + (number >> 1)];
    return (number & 1) != 0 ? value.im : value.re;
  }
  void send(int other_block, int slot, int /*counter*/, Value value) const {
    if (STOCKADE_CHECKED) detector.count_sent(other_block);
    put(other_block, slot, value);
  }
  void put(int owner, int slot, Value value) const {
    if (is_checked() && !detector.allows_write({block, id}, owner, slot)) return;
    slots[owner * slot_count + slot] = value;
  }
};

template <class Kernel>
class Cluster {
 public:
  using Arguments = typename Kernel::Arguments;

  Cluster(Int64 number, int threads, int slots, bool checked)
      : number_(number),
        threads_(threads),
        slot_count_(slots),
        slots_(Kernel::blocks * slots),
        history_(checked ? Kernel::blocks * slots : 0),
        detector_(checked ? history_.data() : nullptr, Kernel::blocks, slots) {
    // All bits set is a NaN, so that using a slot that nobody wrote spoils the result.
    __builtin_memset(slots_.data(), 0xff, sizeof(*slots_.data()) * Kernel::blocks * slots);
  }

  [[nodiscard]] const Arguments& arguments() const { return *arguments_; }
  void use(const Arguments& arguments) { arguments_ = &arguments; }
  void turn_to(const Arguments& arguments, Int64 number) {
    arguments_ = &arguments;
    number_ = number;
  }

  template <class Action>
  void each(Action act) {
    for (int block = 0; block < Kernel::blocks; ++block) {
      for (int id = 0; id < threads_; ++id) {
        act(Thread<Kernel>{*arguments_, number_, block, id, slots_.data(), slot_count_, detector_});
      }
    }
  }
  void sync_block() { detector_.sync_block(); }

  template <class Action>
  void one_thread(Action act) {
    act();
  }
  template <class Action>
  unsigned found_by_one_thread(Action find) {
    return find();
  }

  template <class Scatter>
  void offer_slots() {
    detector_.offer_slots();
  }
  void await_offers() { detector_.await_offers(); }
  template <class Scatter>
  void await_values() {
    for (int block = 0; STOCKADE_CHECKED && block < Kernel::blocks; ++block) {
      detector_.await_values(block, Scatter::values_sent_to(block));
    }
  }

  [[nodiscard]] const char* fault() const { return detector_.fault(); }

 private:
  const Arguments* arguments_ = nullptr;
  Int64 number_;
  int threads_;
  int slot_count_;
  HeapArray<typename Kernel::Value> slots_;
  HeapArray<RaceDetector::History> history_;
  RaceDetector detector_;
};

template <class Kernel, class T>
class Registers {
 public:
  T& operator[](const Thread<Kernel>& thread) {
    return all_.data()[thread.block * Kernel::threads + thread.id];
  }

 private:
  HeapArray<T> all_{Kernel::blocks * Kernel::threads};
};

// Only code that was compiled with STOCKADE_CHECKED can be `checked`.
// Runs clusters first .. last - 1 of a Launch. Returns the first fault found, or null.
template <class Kernel>
const char* run_clusters(const Byte* bytes, Int64 first, Int64 last, bool checked) {
  const auto& launch = *reinterpret_cast<const Launch<typename Kernel::Launched>*>(bytes);
  for (Int64 number = first; number < last; ++number) {
    Cluster<Kernel> cluster(launch.first_cluster + number, Kernel::threads_in(launch.arguments),
                            Kernel::slots_in(launch.arguments), STOCKADE_CHECKED && checked);
    Kernel::run(cluster, launch.arguments);
    if (cluster.fault() != nullptr) return cluster.fault();
  }
  return nullptr;
}

}  // namespace stockade::kernels

#define STOCKADE_ENTRY(Kernel, resident_blocks)                                     \
  extern "C" __attribute__((visibility("default"))) const char* stockade_kernel(    \
      const unsigned char* launch, long long first, long long last, bool checked) { \
    return stockade::kernels::run_clusters<Kernel>(launch, first, last, checked);   \
  }
