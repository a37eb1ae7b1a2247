// The plans that are worth timing for a problem, and the contest that finds the fastest.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "compile/kernel_cache.hpp"
#include "execute/emitted_tree.hpp"

namespace stockade {

using Deadline = std::chrono::steady_clock::time_point;

struct Breadth {
  size_t trees = 3;
  size_t designs = 12;  // for each kernel of the first tree; the k-th tree gets a k-th as many
};

using Candidate = std::shared_ptr<const EmittedTree>;

// A tree with the designs that the planner gave it, and with other designs for one kernel at a
// time. Kernels run one after another, so the best design of each does not depend on the others.
struct Family {
  Candidate planned;
  std::vector<std::vector<Candidate>> variants;  // for each kernel
};

// The planner's choice leads the first family.
std::vector<Family> families_of(const Problem& problem, const DeviceLimits& limits,
                                Breadth breadth);

// Those of the families, the planner's choice first and then the most promising.
std::vector<Candidate> candidates_of(std::span<const Family> families);

// Compiles in parallel and in order, and starts on no kernel after the deadline. While the codes
// are held, loading their kernels compiles nothing.
std::vector<Code> compile_all(std::span<const Candidate> candidates, const platform::Target& target,
                              unsigned jobs, Deadline deadline = Deadline::max());

struct Timed {
  Candidate candidate;
  double ms = 0;
};

struct Verdict {
  // The fastest of many is partly lucky, so these two come from trials of their own.
  Timed planned;
  Timed best;
  std::vector<Timed> all;
};

// The times of the candidates, which take that many turns each.
using Timer = std::function<std::vector<Timed>(const std::vector<Candidate>&, size_t trials)>;

Verdict find_fastest(std::span<const Family> families, size_t trials, const Timer& time);

}  // namespace stockade
