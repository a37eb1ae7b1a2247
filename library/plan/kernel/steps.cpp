#include "plan/kernel/steps.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/butterfly_shape.hpp"
#include "plan/factors.hpp"
#include "plan/kernel/access.hpp"

namespace stockade {
namespace {

// The bins of a convolution come out in natural order, and all others with their digits reversed.
bool convolves(const Pass& pass, const Tile& tile) {
  return tile.uses<Bluestein>() || pass.convolution() != nullptr;
}

// The bins up to the middle are those in the lower half of the top digit.
Sweep copy_of_half(const Tile& tile) {
  const int radix = tile.radices[0].back();
  return {.digit = static_cast<int>(tile.radices[0].size()) - 1,
          .items = line_points(tile) / radix * (radix / 2 + 1),
          .kept = radix / 2 + 1};
}

// A real axis is either paired, or transformed as a complex one of which half the bins are stored.
Operation real_operation(const Pass& pass, const Tile& tile) {
  if (tile.paired) return RealPairs{{}, volume(pass.axes) / 2};
  const int factor = tile.pruned_digit < 0 ? 0 : tile.radices[0][tile.pruned_digit];
  return Hermitian{{}, {pass.axes[0].length}, factor, 0, 0, pass.axes.size() == 1};
}

// The outputs of one butterfly share a factor if the split divides the distance between them.
void split_twiddle(const Pass& pass, const Tile& tile, Twiddle& twiddle) {
  const int64_t positions = length_at(pass, End::store, 0);
  const std::vector<int>& radices = tile.radices[0];
  int split = pass.convolution() != nullptr ? radices.back() : radices.front();
  if (radices.size() == 1 || tile.paired || tile.uses<Rader>()) {
    for (split = 2; int64_t{split} * split < positions;) split *= 2;
  }
  twiddle.split = static_cast<int>(std::min<int64_t>(split, positions));
  twiddle.factors = twiddle.split + static_cast<int>(ceil_div(positions, twiddle.split));
  twiddle.group = pass.group();
  twiddle.groups = tile.lines / pass.group();
}

std::vector<Sweep> sweeps_of(const Pass& pass, const Tile& tile, LoweredPass& lowered) {
  std::vector<Sweep> sweeps;
  sweeps.reserve(8);
  if (tile.paired && pass.halved() == End::load) {
    sweeps.push_back(mirror(pass, tile, Body::pre_process));
  } else if (tile.staged_load) {
    sweeps.push_back(copy(tile));
  }
  std::visit([&](const auto& method) { method.lower(pass, tile, lowered, sweeps); }, tile.method);
  if (pass.halved() == End::store && (tile.paired || tile.staged_store)) {
    sweeps.push_back(tile.paired ? mirror(pass, tile, Body::post_process) : copy_of_half(tile));
  } else if (tile.staged_store || sweeps.empty()) {
    sweeps.push_back(copy(tile));
  }
  if (!convolves(pass, tile)) sweeps.back().order = DigitOrder::output;

  const int spare = pass.arithmetic == Precision::f64 ? 8 : 16;
  const int held = std::max(spare, std::ranges::max_element(sweeps, {}, &Sweep::size)->size);
  for (Sweep& sweep : sweeps) {
    sweep.lines = tile.lines;
    sweep.held = held;
    sweep.in_registers = tile.in_registers;
    sweep.on_cpu = tile.lanes > 0;
    if (sweep.digit == tile.pruned_digit) sweep.source.place = Place::pruned;
    if (tile.uses<Rader>() && !in_cycle(sweep.axis)) sweep.source.place = Place::permuted;
    sweep.sink.place = sweep.source.place;
  }
  sweeps[0].rearranges = sweeps.size() > 1 && arrives_in_rows(pass);
  return sweeps;
}

// The outermost sweep applies an end's operations as far as RealPairs, or as a Pick in the tile,
// and the next one the rest.
void connect(const Pass& pass, End end, const std::vector<Operation>& operations,
             std::vector<Sweep>& sweeps) {
  const auto port = [&](size_t depth) -> Port& {
    return end == End::load ? sweeps[depth].source : sweeps[sweeps.size() - 1 - depth].sink;
  };
  port(0).place = pass.at(end).residence == Residence::cluster ? Place::cluster : Place::global;
  size_t depth = 0;
  for (int i = 0; i < std::ssize(operations); ++i) {
    ++port(depth).count;
    const Pick* pick = std::get_if<Pick>(&operations[i]);
    const bool in_tile = pick != nullptr && pick->in_tile;
    if (in_tile)
      (end == End::load ? sweeps.front().sink : sweeps.back().source).place = Place::picked;
    if (in_tile || std::holds_alternative<RealPairs>(operations[i])) port(++depth).first = i + 1;
  }
  // What is left to the last stage depends on the positions of its results.
  if (end == End::store && sweeps.back().source.place == Place::picked && port(1).count > 0)
    sweeps[sweeps.size() - 2].order = DigitOrder::output;
}

// A place in the ring is needed only from the first store to the last load.
void add_steps(const Pass& pass, const std::vector<Sweep>& sweeps, std::vector<Step>& steps) {
  const bool fills =
      pass.store.residence == Residence::ring && pass.load.residence != Residence::ring;
  const bool empties =
      pass.load.residence == Residence::ring && pass.store.residence != Residence::ring;
  for (size_t i = 0; i < sweeps.size(); ++i) {
    const bool last = i + 1 == sweeps.size();
    if (last && fills) steps.emplace_back(AwaitRoom{});
    if (i > 0 || (last && !steps.empty())) steps.emplace_back(Barrier{});
    if (i == 1 && empties) steps.emplace_back(FreeRoom{});
    steps.emplace_back(sweeps[i]);
  }
  if (sweeps.size() == 1 && empties) steps.insert(steps.end(), {Barrier{}, FreeRoom{}});
}

}  // namespace

LoweredPass lower(const Pass& pass, const Tile& tile) {
  LoweredPass lowered{pass.load.operations, pass.store.operations, {}};
  if (const std::optional<End> end = pass.halved()) {
    (end == End::load ? lowered.load : lowered.store).push_back(real_operation(pass, tile));
  }
  for (const End end : {End::load, End::store}) {
    if (pass.at(end).cut() != nullptr)
      std::get<Cut>((end == End::load ? lowered.load : lowered.store)[0]).paired =
          holds_pairs(pass, tile, end);
    if (pass.at(end).pick() == nullptr) continue;
    Pick& pick = std::get<Pick>((end == End::load ? lowered.load : lowered.store)[0]);
    pick.paired = tile.paired;
    pick.in_tile = !picks_in_memory(pass, tile, end);
  }
  std::vector<Sweep> sweeps = sweeps_of(pass, tile, lowered);
  for (const End end : {End::load, End::store}) connect(pass, end, lowered.at(end), sweeps);
  lowered.steps.reserve(2 * sweeps.size() + 2);
  for (int i = 0; i < std::ssize(lowered.store); ++i) {
    if (auto* twiddle = std::get_if<Twiddle>(&lowered.store[i])) {
      split_twiddle(pass, tile, *twiddle);
      lowered.steps.emplace_back(MakeFactors{i});
    }
  }
  add_steps(pass, sweeps, lowered.steps);
  return lowered;
}

std::vector<Sweep> LoweredPass::sweeps() const {
  std::vector<Sweep> found;
  found.reserve(steps.size());
  for (const Step& step : steps) {
    if (const auto* sweep = std::get_if<Sweep>(&step)) found.push_back(*sweep);
  }
  return found;
}

int LoweredPass::operation_slots() const {
  int slots = 0;
  for_each(store, [&](const auto& operation) { slots += operation.shared_slots(); });
  return slots;
}

// Those add up to five sweeps of their own.
bool fits_script(const std::vector<Sweep>& sweeps) {
  return std::ssize(sweeps) + 5 <= kernels::max_script_sweeps;
}

// Each sweep must read plain values from shared memory, and write only where it read.
bool may_wait_in_registers(const Pass& pass, const Tile& tile) {
  if (!std::holds_alternative<Alone>(pass.joint) || tile.uses<Rader>() || tile.uses<Direct>() ||
      (tile.paired && pass.convolves_reals()))
    return false;
  const std::vector<Sweep> sweeps = lower(pass, tile).sweeps();
  return sweeps.size() > 1 &&
         std::none_of(sweeps.begin() + 1, sweeps.end(),
                      [](const Sweep& sweep) {
                        return sweep.source.count > 0 || sweep.source.place == Place::picked;
                      }) &&
         sweeps[0].sink.place != Place::picked;
}

int slots_beside_tile(const Pass& pass, const LoweredPass& lowered) {
  const bool counts = pass.store.residence == Residence::cluster || pass.pipeline() != nullptr;
  return lowered.operation_slots() + (counts ? 1 : 0);
}

kernels::TwiddleShape Sweep::twiddles() const {
  return {size, on_cpu ? size : kernels::twiddle_split(size)};
}

double Sweep::flops() const {
  if (is_mirror()) return (body == Body::real_product ? 16.0 : 6.0) * size;
  if (body == Body::direct) return size * size;
  const double butterfly = kernels::butterfly_flops(size);
  if (is_turning_point()) return 2 * butterfly + 4.0 * size;
  if (!has_twiddles()) return butterfly;
  return butterfly + 8.0 * (size - 1) - 4.0 * twiddles().rows();
}

double Sweep::table_loads() const {
  if (has_twiddles()) return twiddles().rows();
  if (is_turning_point()) return size;
  return body == Body::real_product ? 1.5 * size : is_mirror() ? size / 2.0 : 0;
}

// Both sides of an exchange may have to hold all that they are dealt, like a tile in registers.
Deal Sweep::deal(int threads) const {
  if (items * lines <= threads) return {1, 1};
  const auto turns = static_cast<int>(ceil_div(items * lines, threads));
  if (on_cpu) return {1, turns};
  // Besides its values, each item of a narrow sweep keeps indices of its own.
  const int each = std::max(size, 2);
  if (sink.place == Place::cluster || rearranges || in_registers || turns * each <= held)
    return {turns, 1};
  if (2 * each > held) return {1, turns};
  const int most = held / each;
  const int64_t rounds = ceil_div(turns, most);
  return {static_cast<int>(ceil_div(turns, rounds)), static_cast<int>(rounds)};
}

bool Sweep::is_eager(int threads, int registers, Precision arithmetic) const {
  const int width = deal(threads).width;
  // Away from global memory, only several items of double precision wait long for their twiddles.
  const bool waits = source.place == Place::global || (width > 1 && arithmetic == Precision::f64 &&
                                                       !in_cycle(axis) && !in_registers);
  if (body != Body::dif || !waits) return false;
  // The values that a butterfly holds besides its own, fitted to where NVRTC begins to spill.
  const int temporaries = largest_prime_factor(size) > 19 ? 14 : size < 20 ? 5 : size < 25 ? 8 : 9;
  const int values = width * (size + twiddles().rows()) + temporaries;
  return values * complex_bytes(arithmetic) / 4 + 4 <= registers;
}

Sweep copy(const Tile& tile) { return {.items = line_points(tile)}; }

Sweep stage(const Tile& tile, int axis, int digit) {
  const int64_t points = digit == tile.pruned_digit ? line_points(tile) : line_slots(tile);
  return stage(tile.radices[axis], axis, digit, points);
}

Sweep stage(const std::vector<int>& radices, int axis, int digit, int64_t points) {
  const int span = std::reduce(radices.begin() + digit + 1, radices.end(), 1, std::multiplies());
  return {span > 1 ? Body::dif : Body::butterfly,
          axis,
          digit,
          radices[digit],
          points / radices[digit],
          span};
}

// An item takes the pairs of bins along the top digit of their position, or else a single pair.
Sweep mirror(const Pass& pass, const Tile& tile, Body body) {
  const End end = body == Body::pre_process ? End::load : End::store;
  const int64_t length = complex_length(pass, tile, 0);
  const int64_t rows = volume(pass.axes) / pass.axes[0].length;
  const int digit = end == End::load ? 0 : static_cast<int>(tile.radices[0].size()) - 1;
  const int radix = tile.radices[0][digit];
  const bool staged = end == End::load ? tile.staged_load : tile.staged_store;
  if (radix == 1 || (body != Body::real_product && (convolves(pass, tile) || staged))) {
    return {body, 0, 0, 2, rows * (length / 2 + 1)};
  }
  return {body, 0, digit, 2 * (radix / 2 + 1), rows * length / radix};
}

void add_convolution(const Tile& tile, std::vector<Sweep>& sweeps) {
  const size_t first = sweeps.size();
  for (int digit = 0; digit < std::ssize(tile.radices[0]); ++digit)
    sweeps.push_back(stage(tile, 0, digit));
  turn_back(Body::convolve, first, sweeps);
}

void turn_back(Body turning_point, size_t first, std::vector<Sweep>& sweeps) {
  sweeps.back().body = turning_point;
  sweeps.back().order = DigitOrder::output;
  for (size_t i = sweeps.size() - 1; i-- > first;) {
    sweeps.push_back(sweeps[i]);
    if (sweeps.back().body == Body::dif) sweeps.back().body = Body::dit;
  }
}

}  // namespace stockade
