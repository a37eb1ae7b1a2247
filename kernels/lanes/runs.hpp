// Hermitian and Chirped for a whole vector, where its lanes hold a run of consecutive indices that
// those treat alike. That is nearly everywhere.
#pragma once

#include "kernels/built_in/ends.hpp"
#include "kernels/lanes/formats.hpp"
#include "kernels/lanes/lines.hpp"

namespace stockade::kernels {

template <class Vector, bool Loads>
class RunMoves {
 public:
  RunMoves(const ScriptArguments& arguments, const EndArguments& memory, const ScriptEnd& end,
           const ImageShape& shape, const BlockLines& lines)
      : lines_(lines),
        data_{memory.data},
        chirp_{const_cast<Byte*>(arguments.chirp)},
        stride_(memory.axis_stride[0]),
        weight_(memory.axis_weight),
        chirp_length_(end.chirp.length),
        fold_length_(end.fold.length),
        factor_(static_cast<Int64>(end.fold_factor.value)),
        parts_(end.access == AccessKind::real_part ? 1 : 2),
        scale_{static_cast<Number>(memory.real_scale),
               static_cast<Number>(memory.imaginary_scale)} {
    const bool plain = (end.access == AccessKind::planar || end.access == AccessKind::real_part) &&
                       !shape.planar && !is_unusual(end) && shape.parts == 2;
    for (int line = 0; line < lines.count; ++line) {
      const int residue = residues_[line] =
          factor_ > 1 ? static_cast<int>(lines.origins[line] % factor_) : 0;
      const bool first = line % lanes == 0;
      const bool follows = first ? plain && line + lanes <= lines.count
                                 : is_run_[line / lanes] &&
                                       lines.origins[line] == lines.origins[line - 1] + 1 &&
                                       lines.offsets[line] == lines.offsets[line - 1] + parts_;
      is_run_[line / lanes] = follows && (factor_ <= 1 || (residue != 0 && 2 * residue != factor_));
    }
  }

  // Of each line's origin, modulo the real factor.
  [[nodiscard]] const int* residues() const { return residues_; }

  // Returns false if the lanes must go one by one.
  bool move(int group, int position, Vector* element) const {
    if (!is_run_[group]) return false;
    const Int64 first = lines_.origins[group * lanes] + position * weight_;
    const Int64 last = first + lanes - 1;
    const bool past = fold_length_ != 0 && 2 * first > fold_length_;
    if ((chirp_length_ != 0 && first >= chirp_length_) || (past && factor_ == 1)) {
      if (Loads) element[0] = element[1] = Vector{};
      return true;
    }
    if (chirp_length_ != 0 && last >= chirp_length_) return false;
    if (fold_length_ != 0 && !past && (first == 0 || 2 * last >= fold_length_)) return false;

    Array at = data_.from(lines_.offsets[group * lanes] + position * stride_);
    if (past) at = at.from(2 * (fold_length_ - last - first));
    __builtin_prefetch(at.from((past ? -rows_ahead : rows_ahead) * stride_).data);
    if constexpr (Loads) {
      Value x = parts_ == 2 ? load_values(at) : Value{at.load(), Vector{}};
      x = mirrored(past, scaled_parts(x, 1, scale_.im)) * (factor_ == 1 ? 2 : 1);
      assign(*reinterpret_cast<Value*>(element), chirp_length_ != 0 ? x * chirp(first) : x);
    } else {
      Value x{element[0], element[1]};
      if (chirp_length_ != 0) x = conj(x) * chirp(first);
      x = scaled_parts(mirrored(past, x), scale_.re, scale_.im);
      parts_ == 2 ? store_values(at, x) : at.store(x.re);
    }
    return true;
  }

 private:
  using Number = NumberOf<Vector>;
  using Value = Complex<Vector>;
  using Array = PlainArray<Vector>;
  static constexpr int lanes = lanes_of<Vector>;

  [[nodiscard]] Value chirp(Int64 first) const {
    __builtin_prefetch(chirp_.from(2 * (first + rows_ahead * weight_)).data);
    return load_values(chirp_.from(2 * first));
  }

  static Value mirrored(bool past, Value x) {
    if (!past) return x;
    return {shuffled<Backwards<lanes>, lanes>(x.re, x.re),
            -shuffled<Backwards<lanes>, lanes>(x.im, x.im)};
  }

  const BlockLines& lines_;
  Array data_;
  Array chirp_;
  Int64 stride_;
  Int64 weight_;
  Int64 chirp_length_;
  Int64 fold_length_;
  Int64 factor_;  // 0 without a fold
  int parts_;     // in memory
  Complex<Number> scale_;
  bool is_run_[max_image_lines / lanes];
  int residues_[max_image_lines];
};

}  // namespace stockade::kernels
