#include "plan/node.hpp"

#include <algorithm>

#include "plan/kernel/pipeline.hpp"

namespace stockade {
namespace {

int64_t work_beyond(const Node& node, int64_t negligible) {
  if (const auto* kernel = std::get_if<Kernel>(&node.value)) {
    const int64_t bytes = counter_bytes(kernel->passes) + ring_bytes(*kernel);
    return bytes > negligible ? bytes : 0;
  }
  int64_t below = 0;
  for (const Node* child : nodes_below(node))
    below = std::max(below, work_beyond(*child, negligible));
  const auto* sequence = std::get_if<Sequence>(&node.value);
  return below + (sequence == nullptr || sequence->spare ? 0 : sequence->temporary_bytes);
}

}  // namespace

int64_t work_bytes(const Node& node) { return work_beyond(node, 0); }

int64_t bulk_work_bytes(const Node& node) { return work_beyond(node, work_allowance); }

int64_t spare_bytes(const Node& node) {
  const auto* sequence = std::get_if<Sequence>(&node.value);
  int64_t bytes = sequence != nullptr && sequence->spare ? sequence->temporary_bytes : 0;
  for (const Node* child : nodes_below(node)) bytes = std::max(bytes, spare_bytes(*child));
  return bytes;
}

double estimated_cycles(const Node& node) {
  if (const auto* kernel = std::get_if<Kernel>(&node.value)) return kernel->design.cycles;
  double cycles = 0;
  for (const Node* child : nodes_below(node)) cycles += estimated_cycles(*child);
  if (const auto* chunks = std::get_if<Chunks>(&node.value)) {
    cycles += static_cast<double>(chunks->count - 1) * estimated_cycles(chunks->bodies[0]);
  }
  return cycles;
}

std::vector<Kernel*> kernels_of(Node& node) {
  if (auto* kernel = std::get_if<Kernel>(&node.value)) return {kernel};
  std::vector<Kernel*> found;
  for (Node* child : nodes_below(node)) {
    const std::vector<Kernel*> below = kernels_of(*child);
    found.insert(found.end(), below.begin(), below.end());
  }
  return found;
}

}  // namespace stockade
