#include "clients/tune/candidates.hpp"

#include <algorithm>
#include <atomic>
#include <set>

#include "common/threads.hpp"
#include "plan/factors.hpp"
#include "plan/planner.hpp"
#include "plan/tile/search.hpp"
#include "tuning/tuning.hpp"

namespace stockade::tune {
namespace {

Family family_of(Node tree, const DeviceLimits& limits, size_t designs) {
  Family family{std::make_shared<EmittedTree>(tree, limits), {}};
  for (Kernel* kernel : kernels_of(tree)) {
    std::vector<Candidate>& variants = family.variants.emplace_back();
    const Design planned = kernel->design;
    for (Design& design : find_designs(kernel->passes, limits, designs)) {
      if (to_string(design) == to_string(planned)) continue;
      kernel->design = std::move(design);
      variants.push_back(std::make_shared<EmittedTree>(tree, limits));
    }
    kernel->design = planned;
  }
  return family;
}

std::vector<KernelName> distinct_kernels(std::span<const std::vector<Family>> problems) {
  std::set<std::string> seen;
  std::vector<KernelName> names;
  const auto add = [&](const Candidate& candidate) {
    for (const ModuleRequest& module : candidate->modules) {
      if (seen.insert(instantiation(module.name)).second) names.push_back(module.name);
    }
  };
  for (const std::vector<Family>& families : problems) {
    for (const Family& family : families) {
      add(family.planned);
      for (const auto& variants : family.variants) std::ranges::for_each(variants, add);
    }
  }
  return names;
}

}  // namespace

std::vector<Family> families_of(const Problem& problem, const DeviceLimits& limits,
                                Breadth breadth) {
  std::vector<Family> families;
  std::set<std::string> seen;
  for (Node& tree : permitted_trees(problem, limits)) {
    if (families.size() == breadth.trees) break;
    if (!seen.insert(outline(tree)).second) continue;
    const int64_t designs = ceil_div(breadth.designs, std::ssize(families) + 1);
    families.push_back(family_of(std::move(tree), limits, designs));
  }
  return families;
}

std::vector<Code> compile_all(std::span<const std::vector<Family>> problems,
                              const platform::Target& target, unsigned jobs) {
  const std::vector<KernelName> names = distinct_kernels(problems);
  std::vector<Code> codes(names.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < names.size(); i = next++) codes[i] = kernel_code(names[i], target);
  };
  std::vector<std::future<void>> workers(jobs);
  for (auto& worker : workers) worker = std::async(in_parallel, work);
  for (auto& worker : workers) worker.get();
  return codes;
}

}  // namespace stockade::tune
