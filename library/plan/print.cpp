// Writes a tree for people to read.
#include "common/overloaded.hpp"
#include "plan/node.hpp"

namespace stockade {
namespace {

const char* name_of(Role role) {
  return role == Role::input ? "input" : role == Role::output ? "output" : "work";
}

std::string transform_of(const Pass& pass, const Tile& tile) {
  std::string lengths;
  for (size_t axis = 0; axis < pass.axes.size(); ++axis) {
    if (axis > 0) lengths += 'x';
    lengths += std::to_string(complex_length(pass, tile, axis));
  }
  if (lengths == "1") return "copy";
  if (tile.is_rader()) {
    const int prime = tile.radices[0][prime_digit];
    const std::string cycle = "stockham " + std::to_string(prime - 1);
    const std::string rader = "rader " + std::to_string(prime);
    return (prime == line_points(tile) ? rader : "stockham " + lengths + " with " + rader) + " (" +
           cycle + ", multiply, " + cycle + ')';
  }
  if (!tile.bluestein && pass.kind != PassKind::convolution) return "stockham " + lengths;
  const std::string padded = "stockham " + std::to_string(line_points(tile));
  const std::string convolution = padded + ", multiply, " + padded;
  return tile.bluestein ? "bluestein " + lengths + " (chirp, " + convolution + ", chirp)"
                        : convolution;
}

std::string stages_of(const Pass& pass, const Tile& tile) {
  std::string text;
  if (pass.load.storage.callback) text += "callback, ";
  if (pass.load.whole.real_factor != 0) text += "unfold, ";
  if (pass.load.whole.chirped) text += "chirp, ";
  if (pass.kind == PassKind::real_inverse) {
    text += tile.half_length ? "c2r pre-process, " : "unfold, ";
  }
  text += transform_of(pass, tile);
  if (pass.kind == PassKind::real_forward) {
    text += tile.half_length ? ", r2c post-process" : ", fold";
  }
  if (pass.twiddle_order != 0) text += ", twiddle " + std::to_string(pass.twiddle_order);
  if (pass.store.whole.chirped) text += ", chirp";
  if (pass.store.whole.real_factor != 0) text += ", fold";
  if (pass.store.storage.callback) text += ", callback";
  return text;
}

void print(const Node& node, const std::string& indent, const std::string& label,
           std::string& text) {
  text += indent + label;
  const auto print_kernel = [&](const Kernel& kernel) {
    const Pass& first = kernel.passes[0];
    const std::string joint =
        is_pipelined(first) ? std::string(", cached in ") + name_of(kernel.between) : ", exchange";
    for (size_t i = 0; i < kernel.passes.size(); ++i) {
      text += i == 0 ? "kernel: " : joint + ", ";
      text += stages_of(kernel.passes[i], kernel.design.tiles[i]);
    }
    text += "; ";
    if (is_pipelined(first)) text += std::to_string(first.chunks.length) + " chunks of ";
    text += std::to_string(volume(first.batch)) + " lines [" + to_string(kernel.design) + "]\n";
  };
  const auto print_sequence = [&](const Sequence& sequence) {
    text += sequence.algorithm;
    if (sequence.temporary_bytes > 0) {
      text += "; " + std::to_string(sequence.temporary_bytes) + " bytes of work memory";
    }
    text += '\n';
    for (const Stage& stage : sequence.stages) {
      print(stage.node, indent + "  ",
            std::string(name_of(stage.from)) + " -> " + name_of(stage.to) + ", ", text);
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

std::string to_string(const Node& node) {
  std::string text;
  print(node, "", "", text);
  return text;
}

}  // namespace stockade
