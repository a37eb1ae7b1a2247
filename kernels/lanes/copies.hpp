// Copies between memory and an image, and scales on the way.
#pragma once

#include "kernels/lanes/formats.hpp"
#include "kernels/lanes/lines.hpp"

namespace stockade::kernels {

// Copies `length` elements of `Parts` adjacent reals, `stride` apart in memory, for all lines. In
// the image these reals are `Step` vectors apart. Its loops work on copies of it, which no store
// can change.
template <class Vector, class Array, int Parts, int Step, bool Loads>
struct StripCopy {
  using Number = NumberOf<Vector>;
  static constexpr int lanes = lanes_of<Vector>;

  const BlockLines& lines;
  Array memory;
  Int64 stride;
  int length;
  Image<Vector> image;
  Number scales[2];  // of the parts

  void run() const {
    if (stride == Parts && length * Parts >= lanes) return copy_rows(*this);
    for (int group = stride == Parts ? copy_short_rows(*this) : 0; group * lanes < lines.count;) {
      const int neighbours = lines_in_a_run(group, Parts) / lanes;
      if (neighbours > 0) {
        copy_columns(*this, group, neighbours);
        group += neighbours;
      } else {
        copy_singly(*this, group++);
      }
    }
  }

 private:
  // How many lines, from the first of this group on, start `pitch` reals after each other.
  [[nodiscard]] int lines_in_a_run(int group, int pitch) const {
    const Int64* const offsets = lines.offsets + Int64{group} * lanes;
    int run = 1;
    while (group * lanes + run < lines.count && offsets[run] == offsets[run - 1] + pitch) ++run;
    return run;
  }

  [[nodiscard]] Vector scale_of_row() const {
    return shuffled<Zip<lanes, lanes, 1, 0>, lanes>(scales[0] - Vector{},
                                                    scales[Parts - 1] - Vector{});
  }

  // Packed rows that are shorter than a vector also go by squares, which reach into the next rows.
  // What a store spoils there, a later one mends. Returns how many groups had rows to reach into.
  static STOCKADE_SECTION int copy_short_rows(const StripCopy strip) {
    if (strip.length == 1) return 0;  // these are columns
    const int reals = strip.length * Parts;
    const int groups = (strip.lines_in_a_run(0, reals) - (lanes - 1) / reals) / lanes;
    const Vector scale = strip.scale_of_row();
    for (int group = 0; group < groups; ++group) {
      copy_square(strip.memory, strip.lines.offsets + Int64{group} * lanes,
                  strip.image.of_group(group), scale, reals);
    }
    return groups;
  }

  // A square at a time, of which the last may overlap the one before. A spare lane stores the same
  // results as the line that it repeats.
  static STOCKADE_SECTION void copy_rows(const StripCopy strip) {
    const Vector scale = strip.scale_of_row();
    const Int64 last = strip.length * Parts - lanes;
    for (int group = 0; group * lanes < strip.lines.count; ++group) {
      const Int64* const offsets = strip.lines.offsets + Int64{group} * lanes;
      for (Int64 next = 0; next < last + lanes; next += lanes) {
        const Int64 first = next < last ? next : last;
        copy_square(strip.memory.from(first), offsets, strip.image.of_group(group) + first * Step,
                    scale, lanes);
      }
    }
  }

  // The image has only the first `width` reals of each row.
  static STOCKADE_INLINE void copy_square(Array start, const Int64* offsets, Vector* vectors,
                                          Vector scale, int width) {
    Vector x[lanes];
    STOCKADE_UNROLL
    for (int i = 0; i < lanes; ++i)
      x[i] = Loads ? start.from(offsets[i]).load() * scale : vectors[i < width ? i * Step : 0];
    transpose(x);
    STOCKADE_UNROLL
    for (int i = 0; i < lanes; ++i) {
      if constexpr (Loads) {
        if (i < width) vectors[i * Step] = x[i];
      } else {
        start.from(offsets[i]).store(x[i] * scale);
      }
    }
  }

  static STOCKADE_SECTION void copy_columns(const StripCopy strip, int first, int groups) {
    Array row = strip.memory.from(strip.lines.offsets[first * lanes]);
    for (Int64 i = 0; i < strip.length; ++i, row = row.from(strip.stride)) {
      const Int64 ahead = i + rows_ahead < strip.length ? rows_ahead * strip.stride : 0;
      __builtin_prefetch(row.from(ahead).data);
      for (int group = 0; group < groups; ++group) {
        const Array run = row.from(group * lanes * Parts);
        __builtin_prefetch(run.from(ahead + lanes * Parts - 1).data);
        if (sizeof(Vector) * Parts > 64) __builtin_prefetch(run.from(ahead + lanes - 1).data);
        strip.copy_run(run, strip.image.of_group(first + group) + i * Parts * Step);
      }
    }
  }

  void copy_run(Array run, Vector* element) const {
    if constexpr (Parts == 1 && Loads) {
      *element = run.load() * scales[0];
    } else if constexpr (Parts == 1) {
      run.store(*element * scales[0]);
    } else if constexpr (Loads) {
      const Complex<Vector> values = load_values(run);
      element[0] = values.re * scales[0];
      element[1] = values.im * scales[1];
    } else {
      store_values(run, Complex<Vector>{element[0] * scales[0], element[1] * scales[1]});
    }
  }

  static STOCKADE_SECTION void copy_singly(const StripCopy strip, int group) {
    const Int64* const offsets = strip.lines.offsets + Int64{group} * lanes;
    Vector* vector = strip.image.of_group(group);
    for (Int64 i = 0; i < strip.length * Parts; ++i, vector += Step) {
      const Array start = strip.memory.from(i / Parts * strip.stride + i % Parts);
      const Number scale = i % Parts == 0 ? strip.scales[0] : strip.scales[1];
      Vector x = Loads ? Vector{} : *vector * scale;
      STOCKADE_UNROLL
      for (int lane = 0; lane < lanes; ++lane) {
        if constexpr (Loads) {
          x[lane] = start.from(offsets[lane]).load_one();
        } else {
          start.from(offsets[lane]).store_one(x[lane]);
        }
      }
      if constexpr (Loads) *vector = x * scale;
    }
  }
};

// `data` and `imaginary` are those of `memory`.
template <bool Loads, class Array, class Vector>
void copy_image(const EndArguments& memory, Array data, Array imaginary, const ImageShape& shape,
                const BlockLines& lines, Image<Vector> image) {
  using Number = NumberOf<Vector>;
  const Int64 stride = memory.axis_stride[0];
  const int length = shape.extents[0];
  const auto of_re = static_cast<Number>(memory.real_scale);
  const auto of_im = static_cast<Number>(memory.imaginary_scale);
  for (int j = 0; j < shape.extents[2]; ++j) {
    for (int i = 0; i < shape.extents[1]; ++i, image.vectors += length * shape.parts) {
      const Int64 offset = i * memory.axis_stride[1] + j * memory.axis_stride[2];
      if (shape.parts == 1) {
        StripCopy<Vector, Array, 1, 1, Loads>{lines,  data.from(offset), stride, length, image,
                                              {of_re}}
            .run();
      } else if (!shape.planar) {
        StripCopy<Vector, Array, 2, 1, Loads>{lines, data.from(offset), stride, length,
                                              image, {of_re, of_im}}
            .run();
      } else {
        using Plane = StripCopy<Vector, Array, 1, 2, Loads>;
        Plane{lines, data.from(offset), stride, length, image, {of_re}}.run();
        Plane{lines,  imaginary.from(offset),           stride,
              length, {image.vectors + 1, image.pitch}, {of_im}}
            .run();
      }
    }
  }
}

}  // namespace stockade::kernels
