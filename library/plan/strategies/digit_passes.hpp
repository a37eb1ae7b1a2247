// A long axis of length f0 * f1 * ... is an array of digits, and each pass transforms one.
// Digit 0 is the most significant of an input index and the least significant of an output index.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "plan/strategies/pipeline.hpp"

namespace stockade {

struct LongDigit {
  int64_t length;
  int64_t kept;  // of its values between passes: about half, for the real digit
  int64_t in_weight;
  int64_t out_weight;
  int64_t stride = 0;  // between passes
};

std::vector<LongDigit> long_digits(const std::vector<int64_t>& factors);

// Where the data lies between passes.
struct Between {
  Role role;
  Storage storage;
  std::vector<int64_t> strides;  // of the axis, then of the batch
  int64_t bytes;                 // of work memory
};

// Packed work memory for rows of `length` values.
Between in_work_memory(const Problem& problem, int64_t length);

// The pass over digits[digit], from and to the memory between passes. Its batch is the other
// digits, in order, and then the problem's.
Pass digit_pass(const Problem& problem, const std::vector<LongDigit>& digits, size_t digit,
                const Between& between);

// Makes the pass multiply its results by the twiddles that the less significant digits call for.
// Digits count `weight` in the index that is being transformed.
void add_twiddles(Pass& pass, const std::vector<LongDigit>& digits, size_t digit,
                  int64_t LongDigit::*weight);

// The passes of a convolution: over each digit, and then over all but the last again, backwards.
// The one over the last digit is still to be given its middle, and the outer two to be attached.
std::vector<Pass> there_and_back(const Problem& problem, const std::vector<LongDigit>& digits,
                                 const Between& between);

enum class Chirped : bool { no, yes };

// Turns one end of the pass to the problem's own buffer, where digits count `weight`. If that has
// half a spectrum, `real_factor` is the length of the digit that keeps half its bins.
void attach(Pass& pass, End end, const Problem& problem, const std::vector<LongDigit>& digits,
            size_t digit, int64_t LongDigit::*weight, int64_t real_factor, Chirped chirped);

// Enters one cluster kernel for all passes, which alternate between two digits of `values` values
// in all. Columns go in groups, so that accesses are wide.
void try_cluster(Contest& contest, std::vector<Pass> passes, int64_t values);

// Enters the passes as a kernel each, which take at least `copies`. Those of two digits, with
// `values` values in all, also enter as one kernel: a cluster, and a pipeline.
void enter_passes(Contest& contest, const std::string& algorithm, const ChainOf& chain_of,
                  size_t digits, int64_t values, double copies);

// Whether the problem has one axis, too long for a block of `capacity` values to be at ease.
bool is_long(const Problem& problem, int64_t capacity);

// The factorisations of `length` worth trying, for tiles of at most `largest` points.
std::vector<std::vector<int64_t>> long_splits(int64_t length, int64_t largest, int choices);

}  // namespace stockade
