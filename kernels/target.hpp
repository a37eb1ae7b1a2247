// What kernels need from the machine. Each target defines:
//   STOCKADE_INLINE, STOCKADE_ASSUME, STOCKADE_CONSTANT, STOCKADE_UNROLL, STOCKADE_KEEP_LOOP
//   Half                    IEEE binary16, convertible to and from float
//   half_pairs_have_copy_constructor, which decides how callbacks pass them
//   multiply_add(a, b, c)   a * b + c, rounded in the same way in every kernel
//   square_root(x)          correctly rounded
//   packs_floats, Pair      whether one instruction takes both parts of a Complex<float>, as a Pair
//   bits_of, float_of       between a float and its bits
//   read_constant(pointer)  a load from a table that no kernel writes
//   read_slot(pointer)      the same for a table of slots
//   load_if, store_if       accesses to the user's data, where wanted
//   keep_order()            asks the compiler to move no instruction past it
//   count_up(counter)       adds 1 atomically and returns the old count; it orders no other memory
//   complete_stores()       every thread calls it before the barrier ahead of announce_stores
//   announce_stores         count_up, once the block's stores are visible to the device
//   await_loads             waits for a count from count_up
//   await_stores            waits for a count from announce_stores, and then sees those stores
//   Thread<Kernel>          its numbers, the arguments, and access to shared memory
//   Cluster<Kernel>         each(f), which runs f for every thread, and the barriers
//   Registers<Kernel, T>    a T for every thread, which lasts from one each() to the next
//   STOCKADE_ENTRY(Kernel, resident blocks), which defines the function `stockade_kernel`
// A cluster is a single block unless the kernel asks for more.
#pragma once

#if defined(__CUDACC_RTC__)
#include "kernels/targets/nvidia.hpp"
#elif defined(__HIPCC_RTC__)
#include "kernels/targets/amd.hpp"
#else
#include "kernels/targets/host.hpp"
#endif
