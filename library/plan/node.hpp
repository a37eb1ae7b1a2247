// A plan is a tree: its leaves are kernels, its inner nodes say what memory each one uses.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "plan/kernel/design.hpp"

namespace stockade {

// What a plan of several passes may take beyond any limit on its work memory.
inline constexpr int64_t work_allowance = int64_t{16} << 20;

// One launch. Pass::joint says how several passes share it.
struct Kernel {
  std::vector<Pass> passes;
  Design design;

  [[nodiscard]] bool has_pointer_callback() const {
    return passes.front().load.storage.has_pointer_callback() ||
           passes.back().store.storage.has_pointer_callback();
  }
};

struct Child;
struct Node;

struct Sequence {
  std::string algorithm;
  int64_t temporary_bytes = 0;  // the work memory of the children comes after it
  std::vector<Child> children;
  bool spare = false;  // the temporary is no part of the work memory; see built_in_tree()
};

// Works through a batch in parts that take turns with the work memory.
struct Chunks {
  int64_t count = 0;
  int64_t in_step_bytes = 0;
  int64_t out_step_bytes = 0;
  std::vector<Node> bodies;  // the first runs `count` times; a second takes the remainder
  int64_t filter_step_bytes = 0;
  bool side_by_side = false;  // they are so small that each thread of a CPU may take its own
};

struct Node {
  std::variant<Kernel, Sequence, Chunks> value;
};

// Where in a buffer a child works.
struct BufferPart {
  int64_t offset_bytes = 0;
  std::optional<int64_t> plane_gap_bytes{};  // if the one buffer holds both planes of planar data
  bool imaginary = false;  // it is the second plane of planar data, as an array of reals
};

struct Child {
  Role from;
  Role to;
  Node node;
  BufferPart from_part{};
  BufferPart to_part{};
};

template <class MaybeConstNode>
std::vector<MaybeConstNode*> nodes_below(MaybeConstNode& node) {
  std::vector<MaybeConstNode*> found;
  if (auto* sequence = std::get_if<Sequence>(&node.value)) {
    for (auto& child : sequence->children) found.push_back(&child.node);
  } else if (auto* chunks = std::get_if<Chunks>(&node.value)) {
    for (auto& body : chunks->bodies) found.push_back(&body);
  }
  return found;
}

// A multiple of 16.
int64_t work_bytes(const Node& node);

// The same without what pipelines take within the allowance.
int64_t bulk_work_bytes(const Node& node);

int64_t spare_bytes(const Node& node);

double estimated_cycles(const Node& node);

// The leaves, in the order they run.
std::vector<Kernel*> kernels_of(Node& node);

// One line for each node, indented by its depth.
std::string to_string(const Node& node);

// Tells the candidate trees of a problem apart, whatever the designs of their kernels.
std::string outline(const Node& tree);

}  // namespace stockade
