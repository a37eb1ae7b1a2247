// What a block does for one pass, as a list of steps. The cost model prices this list, the plan log
// prints it, and the emitters turn it into a template's name or into a script.
#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "plan/kernel/design.hpp"

namespace stockade {

// What a sweep does with the values of one item; each is a type in kernels/.
enum class Body {
  copy,
  butterfly,
  dif,
  dit,
  convolve,
  correlate,
  direct,
  pre_process,
  post_process,
  real_product
};

// Whether digits count in a position as they do before the transform, or after it.
enum class DigitOrder { input, output };

// Where a sweep reads or writes.
enum class Place {
  shared,
  pruned,    // shared memory, which has room for only half of the sweep's digit
  permuted,  // shared memory, through Rader's permutation
  picked,    // shared memory, through a Pick
  cluster,   // the shared memory in which two passes of a cluster meet
  global,
};

struct Port {
  Place place = Place::shared;
  // The sweep applies `count` of that end's operations, from number `first` on.
  int first = 0;
  int count = 0;

  [[nodiscard]] bool is_end() const { return place == Place::cluster || place == Place::global; }
};

// How a sweep's items are dealt out: each thread takes `width` at once, `rounds` times.
struct Deal {
  int width;
  int rounds;
};

// The axes of Rader's cycle are numbered from here.
inline constexpr int first_cycle_axis = kernels::no_axis + 1;
constexpr bool in_cycle(int axis) { return axis >= first_cycle_axis; }

// The threads share out the tile's items. An item is `size` values along one digit, its leg.
struct Sweep {
  Body body = Body::copy;
  int axis = 0;
  int digit = 0;  // among the radices of that axis
  int size = 1;
  int64_t items = 0;  // for each line
  int span = 1;       // the positions over which its twiddles differ
  int settled = 1;    // see kernels::Dit
  int kept = 0;       // not 0: a copy that takes only this many values of its digit
  DigitOrder order = DigitOrder::input;
  Port source{};
  Port sink{};
  int lines = 1;
  int held = 0;               // the values that a thread has registers for
  bool in_registers = false;  // as its tile
  bool on_cpu = false;
  bool rearranges = false;  // it writes other slots than it reads

  [[nodiscard]] bool is_mirror() const {
    return body == Body::pre_process || body == Body::post_process || body == Body::real_product;
  }
  [[nodiscard]] bool is_turning_point() const {
    return body == Body::convolve || body == Body::correlate;
  }
  [[nodiscard]] bool is_permuted() const {
    return source.place == Place::permuted || sink.place == Place::permuted;
  }
  // Whether operations in shared memory need to know where its results belong.
  [[nodiscard]] bool places_results() const {
    return body == Body::butterfly && order == DigitOrder::output && sink.count > 0;
  }
  [[nodiscard]] bool has_leg() const { return size > (is_mirror() ? 2 : 1); }
  [[nodiscard]] bool has_twiddles() const { return body == Body::dif || body == Body::dit; }
  [[nodiscard]] bool is_plain_stage() const { return body == Body::butterfly || has_twiddles(); }
  [[nodiscard]] kernels::TwiddleShape twiddles() const;
  // For one item.
  [[nodiscard]] double flops() const;
  [[nodiscard]] double table_loads() const;
  [[nodiscard]] Deal deal(int threads) const;

  // Whether it gains from being a kernels::EagerDif, and a thread's `registers` allow that.
  [[nodiscard]] bool is_eager(int threads, int registers, Precision arithmetic) const;
};

// Fills the shared slots of a Twiddle, which is this one of the store's operations.
struct MakeFactors {
  int operation;
};

// These three are types in kernels/ too.
struct Barrier {};
struct AwaitRoom {};
struct FreeRoom {};

using Step = std::variant<Sweep, MakeFactors, Barrier, AwaitRoom, FreeRoom>;

struct LoweredPass {
  // The pass's operations, then those that its tile adds, from memory inwards.
  std::vector<Operation> load;
  std::vector<Operation> store;
  std::vector<Step> steps;

  [[nodiscard]] const std::vector<Operation>& at(End end) const {
    return end == End::load ? load : store;
  }
  // The first loads the tile and the last stores it.
  [[nodiscard]] std::vector<Sweep> sweeps() const;
  // What the operations keep in shared memory.
  [[nodiscard]] int operation_slots() const;
};

LoweredPass lower(const Pass& pass, const Tile& tile);

// Every design must run on the built-in kernels too.
bool fits_script(const std::vector<Sweep>& sweeps);

// Whether the tile could be Tile::in_registers.
bool may_wait_in_registers(const Pass& pass, const Tile& tile);

// The slots that a pass needs besides its tile: those of its operations, and one to count an
// exchange or to hold a pipeline's ticket.
int slots_beside_tile(const Pass& pass, const LoweredPass& lowered);

// What methods are made of. A stage is a Dif, or a plain butterfly on the last digit of its axis.
Sweep copy(const Tile& tile);
Sweep stage(const Tile& tile, int axis, int digit);
Sweep stage(const std::vector<int>& radices, int axis, int digit, int64_t points);
void add_convolution(const Tile& tile, std::vector<Sweep>& sweeps);

// The sweep over the pairs of bins of paired reals, with one of the mirrors' bodies.
Sweep mirror(const Pass& pass, const Tile& tile, Body body);

// Makes the last sweep a turning point with that body, and undoes the others from number `first`
// on, in reverse.
void turn_back(Body turning_point, size_t first, std::vector<Sweep>& sweeps);

}  // namespace stockade
