// The CPU as a target: a step is a loop over the threads of a cluster. No standard header is
// included, because parsing one would double the time that a kernel takes to compile.
#pragma once

#include "kernels/arguments.hpp"
#include "kernels/targets/race_detector.hpp"
#include "kernels/targets/vectors.hpp"

// The kernels of GPUs are here only to be tested, and compile faster as plain loops and calls.
// Otherwise a STOCKADE_SECTION is a function with all that it calls inlined.
#ifdef STOCKADE_VECTOR_BYTES
#define STOCKADE_SECTION __attribute__((noinline, flatten))
#define STOCKADE_UNROLL _Pragma("GCC unroll 64")
#else
#define STOCKADE_SECTION
#define STOCKADE_UNROLL
#endif
#define STOCKADE_INLINE inline
#define STOCKADE_ASSUME(fact) ((fact) ? void() : __builtin_unreachable())
#define STOCKADE_CONSTANT static constexpr
#define STOCKADE_KEEP_LOOP

#ifndef STOCKADE_CHECKED
#define STOCKADE_CHECKED false
#endif

namespace stockade::kernels {

#ifdef __FLT16_MAX__
using Half = _Float16;
#endif
constexpr bool half_pairs_have_copy_constructor = false;

inline float square_root(float x) { return __builtin_sqrtf(x); }
inline double square_root(double x) { return __builtin_sqrt(x); }

constexpr bool packs_floats = true;

inline unsigned bits_of(float x) { return __builtin_bit_cast(unsigned, x); }
inline float float_of(unsigned bits) { return __builtin_bit_cast(float, bits); }

inline Unsigned64 high_product(Unsigned64 a, Unsigned64 b) { return __uint128_t{a} * b >> 64; }

template <TableRead reading, class Value>
Value read_constant(const Value* entry) {
  return copy_of(*entry);
}

inline int read_slot(const unsigned short* entry) { return *entry; }

template <Caching caching, class T>
T load_if(bool wanted, const T* from) {
  return wanted ? copy_of(*from) : T{};
}

template <Caching caching = Caching::normal, class T>
void store_if(bool wanted, T* to, T value) {
  if (wanted) assign(*to, value);
}

template <Caching caching>
Byte* with_caching(Byte* pointer) {
  return pointer;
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
    if (is_checked() && !detector.allows_read({block, id}, slot)) return Value{};
    return copy_of(slots[block * slot_count + slot]);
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
      return typename K::Real{};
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
    assign(slots[owner * slot_count + slot], value);
  }
};

template <class Kernel>
class Cluster {
 public:
  using Arguments = typename Kernel::Arguments;

  Cluster(Int64 number, int threads, typename Kernel::Value* slots, int slot_count,
          RaceDetector::History* history)
      : number_(number),
        threads_(threads),
        slot_count_(slot_count),
        slots_(slots),
        detector_(history, Kernel::blocks, slot_count) {}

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
        act(Thread<Kernel>{*arguments_, number_, block, id, slots_, slot_count_, detector_});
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
  typename Kernel::Value* slots_;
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

// No store can change a copy of the arguments, so its values stay in registers. A script is too
// long.
template <class Kernel>
STOCKADE_SECTION const char* run_in_turn(const Byte* bytes, Int64 first, Int64 last, Byte* shared,
                                         RaceDetector::History* history) {
  const auto& given = *reinterpret_cast<const Launch<typename Kernel::Launched>*>(bytes);
  const auto copy = given;
  const auto& launch = sizeof given <= sizeof(Launch<PassArguments>) ? copy : given;
  for (Int64 number = first; number < last; ++number) {
    Cluster<Kernel> cluster(launch.first_cluster + number, Kernel::threads_in(launch.arguments),
                            reinterpret_cast<typename Kernel::Value*>(shared),
                            Kernel::slots_in(launch.arguments), history);
    Kernel::run(cluster, launch.arguments);
    if (STOCKADE_CHECKED && cluster.fault() != nullptr) return cluster.fault();
  }
  return nullptr;
}

// A HostEntry.
template <class Kernel>
const char* run_clusters(const Byte* bytes, Int64 first, Int64 last, Byte* shared) {
  if (!STOCKADE_CHECKED || shared != nullptr)
    return run_in_turn<Kernel>(bytes, first, last, shared, nullptr);
  const auto& launch = *reinterpret_cast<const Launch<typename Kernel::Launched>*>(bytes);
  const int count = Kernel::blocks * Kernel::slots_in(launch.arguments);
  for (Int64 number = first; number < last; ++number) {
    HeapArray<typename Kernel::Value> slots(count);
    HeapArray<RaceDetector::History> history(count);
    auto* const memory = reinterpret_cast<Byte*>(slots.data());
    // All bits set is a NaN, so that using a slot that nobody wrote spoils the result.
    __builtin_memset(memory, 0xff, sizeof(*slots.data()) * count);
    if (const char* fault = run_in_turn<Kernel>(bytes, number, number + 1, memory, history.data()))
      return fault;
  }
  return nullptr;
}

}  // namespace stockade::kernels

#define STOCKADE_ENTRY(Kernel, resident_blocks)                                              \
  extern "C" __attribute__((visibility("default"))) const char* stockade_kernel(             \
      const unsigned char* launch, long long first, long long last, unsigned char* shared) { \
    return stockade::kernels::run_clusters<Kernel>(launch, first, last, shared);             \
  }
