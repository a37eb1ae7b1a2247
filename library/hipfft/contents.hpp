// What a descriptor holds. Its format tells only how that is shared out: a transform in place
// leaves its output in a descriptor whose format is INPUT.
#pragma once

#include <hipfft/hipfftXt.h>

#include <optional>

#include "hipfft/pieces.hpp"

namespace stockade::shim {

struct Contents {
  bool real;
  bool is_result;  // of a transform, rather than a copy from the host
};

// Nothing if only the program itself has written the pieces.
std::optional<Contents> contents_of(const hipLibXtDesc& descriptor);
void set_contents(const hipLibXtDesc& descriptor, Contents contents);

// The operand that the name of a format stands for; that of the formats in place is `usual`.
Operand named_operand(hipfftXtSubFormat format, Operand usual);

// The operand of the shape that the descriptor holds.
Operand held_operand(const Shape& shape, const hipLibXtDesc& descriptor);

// Whether reals cannot be in this format, or else fill the same bytes as their spectra do.
bool is_only_complex(const Shape& shape, hipfftXtSubFormat format);
bool has_same_bytes(const Shape& shape, hipfftXtSubFormat format);

// What to copy `operand` as. Where either of the above holds, that is the complex side.
Operand as_copied(const Shape& shape, hipfftXtSubFormat format, Operand operand);

// Refuses a descriptor that was filled from the host with the other side of a real transform.
void require_input_of(const Shape& shape, const hipLibXtDesc& descriptor);
void note_result(const Shape& shape, const hipLibXtDesc& descriptor);

}  // namespace stockade::shim
