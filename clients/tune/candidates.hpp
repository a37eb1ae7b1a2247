// The plans that are worth timing for a problem.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "compile/kernel_cache.hpp"
#include "execute/emitted_tree.hpp"

namespace stockade::tune {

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

// Compiles in parallel. While the codes are held, loading the candidates compiles nothing.
std::vector<Code> compile_all(std::span<const std::vector<Family>> problems,
                              const platform::Target& target, unsigned jobs);

}  // namespace stockade::tune
