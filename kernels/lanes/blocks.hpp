// What the blocks of a kernel in lanes do around their tiles. It is the same for all of them, so it
// is part of the library.
#pragma once

#include "kernels/lanes/copies.hpp"
#include "kernels/lanes/lookahead.hpp"
#include "kernels/lanes/twiddle.hpp"
#include "kernels/lanes/values.hpp"

namespace stockade::kernels {

template <class End, class Vector>
void move_image(const LaneArguments& arguments, const BlockLines& lines, Image<Vector> image) {
  constexpr bool loads = __is_same(End, Input);
  const ImageShape& shape = loads ? arguments.loaded : arguments.stored;
  if (shape.by_value) return ValueMoves<Vector, End>{arguments, shape, lines, image}.run();
  const EndArguments& memory = End::of(arguments);
  const Narrow format = end_in(arguments.script, End{}).narrow;
  if (format == Narrow::no)
    return copy_image<loads, PlainArray<Vector>>(memory, {memory.data}, {memory.imaginary}, shape,
                                                 lines, image);
  copy_image<loads, NarrowArray<Vector>>(memory, {memory.data, format}, {memory.imaginary, format},
                                         shape, lines, image);
}

// The rows of a spectrum that these lines convolve with; see Spectrum.
template <class Vector>
void load_spectrum(const LaneArguments& arguments, BlockLines lines, Image<Vector> image) {
  const int pitch = arguments.script.spectrum_pitch;
  for (int line = 0; line < lines.count || line % lanes_of<Vector> != 0; ++line)
    lines.offsets[line] = 2 * lines.origins[line];
  const PlainArray<Vector> table{const_cast<Byte*>(arguments.spectrum)};
  StripCopy<Vector, PlainArray<Vector>, 2, 1, true>{lines, table, 2 * arguments.load.axis_weight,
                                                    pitch, image, {1, 1}}
      .run();
}

// For a block that starts at these offsets. An end whose lines are scattered has nothing to ask
// for.
template <class Vector>
Lookahead lookahead(const LaneArguments& arguments, Int64 loaded, Int64 stored,
                    Image<Vector> image) {
  if (arguments.staged_values == 0) return {};
  constexpr Int64 real_bytes = sizeof(NumberOf<Vector>);
  const auto* nothing = reinterpret_cast<const Byte*>(image.vectors);
  const int in = arguments.loaded.line_bytes;
  const int out = arguments.stored.line_bytes;
  const int lines = arguments.script.lines;
  const int most = in > out ? in : out;
  return {in != 0 ? arguments.load.data + loaded * real_bytes + Int64{in} * lines : nothing,
          out != 0 ? arguments.store.data + stored * real_bytes : nothing, 0, most * lines,
          (most * lanes_of<Vector> + arguments.staged_values - 1) / arguments.staged_values};
}

// As a HostEntry, for a Launch of LaneArguments. `shared` holds the image, the spectrum's, a
// value's room for the Lookahead, and the slots of one group's tile.
template <class Vector>
void run_blocks(HostEntry* transform, const Byte* bytes, Int64 first, Int64 last, Byte* shared) {
  constexpr int lanes = lanes_of<Vector>;
  const auto& [first_block, arguments] = *reinterpret_cast<const Launch<LaneArguments>*>(bytes);
  const Script& script = arguments.script;
  const Image<Vector> image{reinterpret_cast<Vector*>(shared), arguments.image_pitch};
  const Image<Vector> spectrum{image.of_group(script.lines / lanes), 2 * script.spectrum_pitch};
  Vector* const slots = spectrum.of_group(script.lines / lanes) + 2;

  Launch<ScriptArguments> tile{0, arguments.tile};
  tile.arguments.load.data = tile.arguments.store.data = shared;
  tile.arguments.load.imaginary = tile.arguments.store.imaginary = shared + sizeof(Vector);
  if (spectrum.pitch > 0) tile.arguments.spectrum = reinterpret_cast<Byte*>(spectrum.vectors);

  BlockLines lines;
  for (Int64 block = first_block + first; block < first_block + last; ++block) {
    const Int64 left = arguments.load.lines - block * script.lines;
    const int count = left < script.lines ? static_cast<int>(left) : script.lines;
    lines.find(arguments.load, script.batch_rank, block * script.lines, count, lanes);
    move_image<Input>(arguments, lines, image);
    if (spectrum.pitch > 0) load_spectrum(arguments, lines, spectrum);
    const Int64 loaded = lines.offsets[0];
    lines.find(arguments.store, script.batch_rank, block * script.lines, count, lanes);
    Lookahead::before(slots) = lookahead(arguments, loaded, lines.offsets[0], image);
    transform(reinterpret_cast<const Byte*>(&tile), 0, (count + lanes - 1) / lanes,
              reinterpret_cast<Byte*>(slots));
    if (script.twiddle.split > 0)
      twiddle_image(arguments, lines, image, reinterpret_cast<Complex<Vector>*>(slots));
    move_image<Output>(arguments, lines, image);
  }
}

}  // namespace stockade::kernels
