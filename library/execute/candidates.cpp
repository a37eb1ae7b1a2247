#include "execute/candidates.hpp"

#include <algorithm>
#include <atomic>
#include <set>

#include "common/threads.hpp"
#include "plan/factors.hpp"
#include "plan/planner.hpp"
#include "plan/tile/search.hpp"
#include "tuning/tuning.hpp"

namespace stockade {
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

std::vector<KernelName> distinct_kernels(std::span<const Candidate> candidates) {
  std::set<std::string> seen;
  std::vector<KernelName> names;
  for (const Candidate& candidate : candidates) {
    for (const ModuleRequest& module : candidate->modules) {
      if (seen.insert(instantiation(module.name)).second) names.push_back(module.name);
    }
  }
  return names;
}

Candidate fastest(const std::vector<Timed>& results) {
  return std::ranges::min(results, {}, &Timed::ms).candidate;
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

std::vector<Candidate> candidates_of(std::span<const Family> families) {
  std::vector<Candidate> all;
  for (const Family& family : families) {
    all.push_back(family.planned);
    for (const auto& variants : family.variants)
      all.insert(all.end(), variants.begin(), variants.end());
  }
  // Each tree gets its turn before any variant, since estimates compare those less well.
  std::ranges::stable_sort(all.begin() + 1, all.end(), {}, [&](const Candidate& candidate) {
    const bool is_variant = std::ranges::count(families, candidate, &Family::planned) == 0;
    return std::pair(is_variant, estimated_cycles(candidate->tree));
  });
  return all;
}

std::vector<Code> compile_all(std::span<const Candidate> candidates, const platform::Target& target,
                              unsigned jobs, Deadline deadline) {
  const std::vector<KernelName> names = distinct_kernels(candidates);
  std::vector<Code> codes(names.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < names.size() && Deadline::clock::now() < deadline; i = next++)
      codes[i] = kernel_code(names[i], target);
  };
  std::vector<std::future<void>> workers(jobs);
  for (auto& worker : workers) worker = std::async(in_parallel, work);
  for (auto& worker : workers) worker.get();
  return codes;
}

Verdict find_fastest(std::span<const Family> families, size_t trials, const Timer& time) {
  Verdict verdict;
  std::vector<Candidate> champions;
  for (const Family& family : families) {
    Node tree = family.planned->tree;
    const std::vector<Kernel*> kernels = kernels_of(tree);
    for (size_t i = 0; i < kernels.size(); ++i) {
      std::vector<Candidate> candidates = family.variants[i];
      candidates.insert(candidates.begin(), family.planned);
      const std::vector<Timed> results = time(candidates, trials);
      kernels[i]->design = fastest(results)->kernels[i]->design;
      verdict.all.insert(verdict.all.end(), results.begin() + (i > 0 ? 1 : 0), results.end());
    }
    champions.push_back(std::make_shared<EmittedTree>(std::move(tree), family.planned->limits));
  }

  std::vector<Candidate> finalists{families.front().planned};
  const Candidate champion = fastest(time(champions, trials));
  if (to_string(champion->tree) != to_string(finalists[0]->tree)) finalists.push_back(champion);
  const std::vector<Timed> results = time(finalists, 3 * trials);
  verdict.planned = results.front();
  verdict.best = std::ranges::min(results, {}, &Timed::ms);
  return verdict;
}

}  // namespace stockade
