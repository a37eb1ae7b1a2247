// Moves an image's values one at a time, through the sources and sinks of the built-in kernels.
// That serves callbacks, and operations that depend on a line's place in a longer
// transform.
#pragma once

#include "kernels/built_in/ends.hpp"
#include "kernels/lanes/runs.hpp"

namespace stockade::kernels {

template <class Vector, class End>
struct ValueMoves {
  using Number = NumberOf<Vector>;
  using Kernel = KernelWith<ScriptArguments, Number, Int64, 1, 1, 0>;  // it stands for a thread
  static constexpr int lanes = lanes_of<Vector>;
  static constexpr bool loads = __is_same(End, Input);

  const ScriptArguments& arguments;
  const ImageShape& shape;
  const BlockLines& lines;
  Image<Vector> image;

  STOCKADE_SECTION void run() const {
    const EndArguments& memory = End::of(arguments);
    const ScriptEnd& end = end_in(arguments.script, End{});
    const int groups = (lines.count + lanes - 1) / lanes;
    const RunMoves<Vector, loads> runs(arguments, memory, end, shape, lines);
    Mover move = nullptr;
    const auto choose = [&](auto through) { move = move_singly<decltype(through)>; };
    if (end.access == AccessKind::planar && !is_unusual(end)) {
      with_operations<End, ScriptGlobal<End, Number, Planar<>>>(end, choose);
    } else {
      with_operations<End, AnyMemory<End, true>>(end, choose);
    }

    Vector* vectors = image.vectors;
    for (int row = 0; row < shape.extents[1] * shape.extents[2]; ++row) {
      const Int64 start = row % shape.extents[1] * memory.axis_stride[1] +
                          row / shape.extents[1] * memory.axis_stride[2];
      for (int position = 0; position < shape.extents[0]; ++position, vectors += shape.parts) {
        for (int group = 0; group < groups; ++group) {
          Vector* const element = vectors + Int64{group} * image.pitch;
          if (!runs.move(group, position, element))
            move(*this, runs.residues(), group * lanes, position,
                 start + position * memory.axis_stride[0], element);
        }
      }
    }
  }

 private:
  using Mover = void (*)(const ValueMoves&, const int*, int, int, Int64, Vector*);

  // One element of the group that starts at line `first`. Spare lanes repeat the last line.
  template <class Memory>
  static void move_singly(const ValueMoves& thread, const int* residues, int first, int position,
                          Int64 offset, Vector* element) {
    const BlockLines& lines = thread.lines;
    const Int64 distance = position * End::of(thread.arguments).axis_weight;
    auto* const re = reinterpret_cast<Number*>(element);
    Number* const im = thread.shape.parts == 2 ? re + lanes : nullptr;
    Complex<Number> value{};
    for (int lane = 0, line = first; lane < lanes; ++lane, ++line) {
      const bool exists = line < lines.count;
      const Int64 origin = lines.origins[line];
      const Element<Int64> at{lines.offsets[line],
                              offset,
                              origin + distance,
                              origin,
                              {0, {position, exists ? residues[line] : 0}},
                              true,
                              false};
      if constexpr (loads) {
        if (exists) value = Memory::load(thread, at);
        re[lane] = value.re;
        if (im != nullptr) im[lane] = value.im;
      } else if (exists) {
        value = {re[lane], im != nullptr ? im[lane] : 0};
        Memory::store(thread, at, Memory::prepare(thread, at, value));
      }
    }
  }
};

}  // namespace stockade::kernels
