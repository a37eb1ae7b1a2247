// The sweeps that a block makes over its tile, in order. The cost model prices this list and the
// recipe spells it out as a kernel.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/arguments.hpp"
#include "plan/pass.hpp"
#include "plan/tile/design.hpp"

namespace stockade {

enum class StepKind { copy, dif, butterfly, convolve, correlate, dit, real_pre, real_post };

// The axes of Rader's cycle are numbered from here.
inline constexpr int first_cycle_axis = kernels::no_axis + 1;
constexpr bool in_cycle(int axis) { return axis >= first_cycle_axis; }

struct Step {
  StepKind kind = StepKind::copy;
  int axis = 0;
  int digit = 0;      // among the radices of that axis
  int size = 1;       // values that one item holds
  int64_t items = 0;  // for each line
  int kept = 0;       // not 0: a copy that takes only this many values of its digit

  [[nodiscard]] bool has_leg() const { return size > (is_mirror() ? 2 : 1); }
  [[nodiscard]] bool has_twiddles() const { return kind == StepKind::dif || kind == StepKind::dit; }
  [[nodiscard]] bool is_turning_point() const {
    return kind == StepKind::convolve || kind == StepKind::correlate;
  }
  [[nodiscard]] bool is_mirror() const {
    return kind == StepKind::real_pre || kind == StepKind::real_post;
  }
};

// Whether the step finds its slots through Rader's permutation, and whether it does so after the
// cycle.
inline bool is_permuted(const Tile& tile, const Step& step) {
  return tile.is_rader() && !in_cycle(step.axis);
}

inline bool follows_cycle(const Tile& tile, const Step& step) {
  return is_permuted(tile, step) && (step.digit > prime_digit || step.kind == StepKind::real_post);
}

// The first step loads the tile and the last stores it.
std::vector<Step> steps_of(const Pass& pass, const Tile& tile);

// How a step's items are dealt out: each thread takes `width` at once, `rounds` times.
struct Deal {
  int width;
  int rounds;
};

// `held` values fit a thread's registers; an exchange within a cluster must hold all it is dealt.
Deal deal(const Step& step, int lines, int threads, int held, bool exchange);

// The values that a thread holds in the widest step, or more if registers are to spare.
int values_held(const std::vector<Step>& steps, Precision arithmetic);

// See kernels::Twiddles.
int twiddle_split(int radix);
int twiddle_rows(int radix);

// Whether the step gains from being a kernels::EagerDif, and a thread's `registers` allow it.
bool is_eager(const Step& step, bool loads, int width, int64_t value_bytes, int registers);

// See kernels::Twiddled.
struct TwiddleFactors {
  int split = 1;
  int count = 0;  // for each line; 0 if the pass has no twiddles
  int lines = 0;  // that have factors of their own

  [[nodiscard]] int pitch() const { return count | 1; }
  [[nodiscard]] int slots() const { return pitch() * lines; }
};

TwiddleFactors twiddle_factors(const Pass& pass, const Tile& tile);

// The slots that a block needs besides its tile: those factors, a counter for each exchange, and a
// pipeline's ticket.
int64_t slots_beside_tile(std::span<const Pass> passes, std::span<const Tile> tiles);

}  // namespace stockade
