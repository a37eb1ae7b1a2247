#include "hipfft/contents.hpp"

#include <array>

#include "hipfft/result.hpp"

namespace stockade::shim {
namespace {

// hipXtState points to one of these. A descriptor that a program made may have anything there.
std::array<Contents, 4> states{{{false, false}, {false, true}, {true, false}, {true, true}}};

hipfftXtSubFormat format_in(const hipLibXtDesc& descriptor) {
  return static_cast<hipfftXtSubFormat>(descriptor.subFormat);
}

}  // namespace

std::optional<Contents> contents_of(const hipLibXtDesc& descriptor) {
  for (const Contents& state : states) {
    if (descriptor.descriptor->hipXtState == &state) return state;
  }
  return std::nullopt;
}

void set_contents(const hipLibXtDesc& descriptor, Contents contents) {
  descriptor.descriptor->hipXtState =
      &states.at((contents.real ? 2 : 0) + (contents.is_result ? 1 : 0));
}

Operand named_operand(hipfftXtSubFormat format, Operand usual) {
  if (is_in_place(format)) return usual;
  return format == HIPFFT_XT_FORMAT_INPUT ? Operand::input : Operand::output;
}

Operand held_operand(const Shape& shape, const hipLibXtDesc& descriptor) {
  const std::optional<Contents> contents = contents_of(descriptor);
  const bool from_reals = holds_reals(shape, Operand::input);
  if (contents && (from_reals || holds_reals(shape, Operand::output))) {
    return contents->real == from_reals ? Operand::input : Operand::output;
  }
  if (contents && contents->is_result) return Operand::output;
  return named_operand(format_in(descriptor), Operand::output);
}

bool is_only_complex(const Shape& shape, hipfftXtSubFormat format) {
  return format == HIPFFT_XT_FORMAT_INPLACE_SHUFFLED && shape.lengths.size() == 2;
}

bool has_same_bytes(const Shape& shape, hipfftXtSubFormat format) {
  return is_in_place(format) && shape.input.of_axes.empty() &&
         (shape.batch > 1 || shape.lengths.size() > 1);
}

Operand as_copied(const Shape& shape, hipfftXtSubFormat format, Operand operand) {
  const bool as_complex = is_only_complex(shape, format) || has_same_bytes(shape, format);
  if (!as_complex || !holds_reals(shape, operand)) return operand;
  return operand == Operand::input ? Operand::output : Operand::input;
}

void require_input_of(const Shape& shape, const hipLibXtDesc& descriptor) {
  const std::optional<Contents> contents = contents_of(descriptor);
  if (!contents || contents->is_result || has_same_bytes(shape, format_in(descriptor))) return;
  require_value(contents->real == holds_reals(shape, Operand::input),
                contents->real ? "input was filled with reals, but plan takes complex values"
                               : "input was filled with complex values, but plan takes reals");
}

void note_result(const Shape& shape, const hipLibXtDesc& descriptor) {
  set_contents(descriptor, Contents{holds_reals(shape, Operand::output), true});
}

}  // namespace stockade::shim
