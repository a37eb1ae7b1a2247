// Writes a tree for people to read, and as its outline.
#include "common/overloaded.hpp"
#include "plan/kernel/steps.hpp"
#include "plan/node.hpp"

namespace stockade {
namespace {

const char* name_of(Role role) {
  return role == Role::input ? "input" : role == Role::output ? "output" : "work";
}

// In the order in which the data meets them.
std::string steps_of(const Pass& pass, const Tile& tile) {
  const LoweredPass lowered = lower(pass, tile);
  std::string text =
      std::visit([&](const auto& method) { return method.name(pass, tile); }, tile.method);
  if (pass.twins() != 0) text += " of twins";
  for (const End end : {End::load, End::store}) {
    std::vector<std::string> names{pass.at(end).storage.callback ? "callback" : ""};
    for_each(lowered.at(end),
             [&](const auto& operation) { names.emplace_back(operation.name(end)); });
    std::erase(names, "");
    for (; !names.empty(); names.pop_back()) {
      end == End::load ? text.insert(0, names.back() + ", ")
                       : text.append(", ").append(names.back());
    }
  }
  return text;
}

void print(const Node& node, const std::string& indent, const std::string& label,
           std::string& text) {
  text += indent + label;
  const auto print_kernel = [&](const Kernel& kernel) {
    const Pass& first = kernel.passes[0];
    const InPipeline* pipeline = first.pipeline();
    const std::string joint = pipeline != nullptr
                                  ? std::string(", cached in ") + name_of(pipeline->between)
                                  : ", exchange";
    for (size_t i = 0; i < kernel.passes.size(); ++i) {
      text +=
          (i == 0 ? "kernel: " : joint + ", ") + steps_of(kernel.passes[i], kernel.design.tiles[i]);
    }
    text += "; ";
    if (pipeline != nullptr) text += std::to_string(pipeline->chunks.length) + " chunks of ";
    text += std::to_string(volume(first.batch)) + " lines [" + to_string(kernel.design) + "]\n";
  };
  const auto print_sequence = [&](const Sequence& sequence) {
    text += sequence.algorithm;
    if (sequence.temporary_bytes > 0) {
      text += "; " + std::to_string(sequence.temporary_bytes) +
              (sequence.spare ? " bytes of spare memory" : " bytes of work memory");
    }
    text += '\n';
    for (const Child& child : sequence.children) {
      print(child.node, indent + "  ",
            std::string(name_of(child.from)) + " -> " + name_of(child.to) + ", ", text);
    }
  };
  const auto print_chunks = [&](const Chunks& chunks) {
    text += "chunks of the batch\n";
    print(chunks.bodies[0], indent + "  ", std::to_string(chunks.count) + " times, ", text);
    if (chunks.bodies.size() > 1) print(chunks.bodies[1], indent + "  ", "the rest, ", text);
  };
  std::visit(Overloaded{print_kernel, print_sequence, print_chunks}, node.value);
}

}  // namespace

std::string outline(const Node& tree) {
  const auto of_kernel = [](const Kernel& kernel) {
    std::string text;
    for (const Pass& pass : kernel.passes) {
      for (const PassAxis& axis : pass.axes) text += std::to_string(axis.length) + 'x';
      text.pop_back();
      text += pass.twins() != 0 ? " twins+" : "+";
    }
    text.pop_back();
    if (kernel.passes[0].pipeline() != nullptr) return text + " pipeline";
    const int group = kernel.passes[0].group();
    return group > 1 ? text + " group " + std::to_string(group) : text;
  };
  const auto of_sequence = [](const Sequence& sequence) {
    std::string text = sequence.algorithm;
    for (const Child& child : sequence.children) text += " (" + outline(child.node) + ')';
    return text;
  };
  const auto of_chunks = [](const Chunks& chunks) {
    std::string text = "chunks " + std::to_string(chunks.count);
    for (const Node& body : chunks.bodies) text += " (" + outline(body) + ')';
    return text;
  };
  return std::visit(Overloaded{of_kernel, of_sequence, of_chunks}, tree.value);
}

std::string to_string(const Node& node) {
  std::string text;
  print(node, "", "", text);
  return text;
}

}  // namespace stockade
