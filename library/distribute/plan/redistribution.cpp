#include "distribute/plan/redistribution.hpp"

#include <tuple>

#include "plan/factors.hpp"

namespace stockade::distribute {
namespace {

// More rounds would save little more memory and waiting, and each costs launches.
constexpr int64_t most_rounds = 16;

int64_t round_count(const Stage& stage, int64_t chunk_bytes) {
  int64_t largest = 0;
  for (const Part& part : stage.parts) largest = std::max(largest, part.leaving.volume());
  return std::min(most_rounds, ceil_div(largest * stage.output.bytes(), chunk_bytes));
}

// Cutting an axis that the targets leave whole gives each of them the same load in every round.
// The slowest such axis keeps rows long.
size_t chunk_axis(const Box& source, AxisSet transformed, const Box& target, int64_t rounds) {
  const auto merit = [&](size_t axis) {
    const bool whole = intersection(source, target).extent(axis) == source.extent(axis);
    return std::tuple(!transformed[axis], std::min(rounds, 2 * source.extent(axis)), whole, axis);
  };
  return std::ranges::max(std::array<size_t, field_rank>{0, 1, 2, 3}, {}, merit);
}

class RoundPlanner : Redistribution {
 public:
  RoundPlanner(const Redistribution& redistribution, Schedule& schedule)
      : Redistribution(redistribution),
        schedule_(schedule),
        rounds_(round_count(from, chunk_bytes)),
        partners_(from.parts.size()) {
    for (size_t source = 0; source < from.parts.size(); ++source) {
      for (size_t target = 0; target < to.parts.size(); ++target) {
        if (!intersection(from.parts[source].leaving, to.parts[target].arriving).empty()) {
          partners_[source].push_back(target);
        }
      }
    }
  }

  std::vector<Round> plan() {
    std::vector<Round> rounds;
    for (number_ = 0; number_ < rounds_; ++number_) {
      round_ = {};
      used_.clear();
      for (size_t source = 0; source < from.parts.size(); ++source) plan_source(source);
      rounds.push_back(std::move(round_));
    }
    return rounds;
  }

 private:
  void plan_source(size_t source) {
    if (partners_[source].empty()) return;
    const Box& whole = from.parts[source].leaving;
    const size_t first = partners_[source].front();
    std::optional<Array> data = sources[source];
    if (data && number_ == 0) apply(from.before, *data);

    // A part that stays whole on its device is transformed straight into its next place.
    if (data && targets[first] && targets[first]->device() == data->device() &&
        targets[first]->element == from.output &&
        intersection(whole, targets[first]->box) == whole) {
      if (number_ == 0) transform(*data, targets[first]->part(whole));
      return;
    }

    const size_t axis = chunk_axis(whole, from.axes, to.parts[first].arriving, rounds_);
    const Box chunk = whole.slice(axis, number_, rounds_);
    if (chunk.empty()) return;
    if (data && from.axes.any()) {
      const Array result = in_slot(data->device(), chunk, from.output);
      transform(data->part(data->box.with_range(axis, chunk.lower[axis], chunk.upper[axis])),
                result);
      data = result;
    }
    for (const size_t target : partners_[source]) {
      if (!data && !targets[target]) continue;
      const Box piece = intersection(chunk, to.parts[target].arriving);
      if (piece.empty()) continue;
      if (!data) {
        receive(from.parts[source].site.process, view(*targets[target], piece));
      } else if (!targets[target]) {
        send(view(*data, piece), to.parts[target].site.process);
      } else {
        move(view(*data, piece), view(*targets[target], piece));
      }
    }
  }

  // What travels. If only one end is real, that is the real parts of the other.
  [[nodiscard]] Element form() const {
    return {from.output.storage, from.output.real || to.input.real};
  }

  [[nodiscard]] Array view(const Array& array, const Box& piece) const {
    return form().real && !array.element.real ? array.part(piece).real_parts() : array.part(piece);
  }

  void transform(const Array& input, const Array& output) {
    round_.produce[input.device()].emplace_back(
        compute(schedule_, stage_problem(from, input, output, Placement::separate), input, output));
    apply(from.after, output);
  }

  void apply(const std::vector<Pointwise>& rules, const Array& array) {
    for (const Pointwise& pointwise : rules) {
      const Box box = intersection(
          array.box, array.box.with_range(batch_axis, pointwise.entry, pointwise.entry + 1));
      if (box.empty()) continue;
      round_.produce[array.device()].emplace_back(
          Apply{pointwise, box, array.strides, array.part(box).origin});
    }
  }

  void copy(std::map<int, Operations>& phase, const Array& source, const Array& target) {
    phase[source.device()].emplace_back(
        compute(schedule_, copy_problem(source, target), source, target));
  }

  Address allocate(int device, Area area, int64_t bytes) {
    const Region region{device, area, static_cast<int>(number_ % 2)};
    const Address address{region, used_[region]};
    used_[region] = reserve(schedule_, region, address.offset + bytes);
    return address;
  }

  Array in_slot(int device, const Box& box, const Element& element) {
    return packed_array(box, element, allocate(device, Area::slot, box.volume() * element.bytes()));
  }

  Array packed(const Array& source) {
    if (source.is_packed(form())) return source;
    const Array outgoing = in_slot(source.device(), source.box, form());
    copy(round_.produce, source, outgoing);
    return outgoing;
  }

  // Where packed data must land to reach `target`.
  Array landing(const Array& target) {
    if (target.is_packed(form())) return target;
    const Array incoming = in_slot(target.device(), target.box, form());
    copy(round_.consume, incoming, target);
    return incoming;
  }

  void move(const Array& source, const Array& target) {
    if (source.device() == target.device()) return copy(round_.produce, source, target);
    const Array outgoing = packed(source);
    round_.send[source.device()].emplace_back(
        Copy{outgoing.origin, landing(target).origin, outgoing.bytes()});
  }

  void send(const Array& source, int process) {
    const Array outgoing = packed(source);
    Address data = outgoing.origin;
    if (network == Network::needs_staging) {
      data = allocate(source.device(), Area::staging, outgoing.bytes());
      round_.send[source.device()].emplace_back(Copy{outgoing.origin, data, outgoing.bytes()});
    }
    post({Message::Way::send, process, data, outgoing.bytes()});
  }

  void receive(int process, const Array& target) {
    const Array incoming = landing(target);
    Address data = incoming.origin;
    if (network == Network::needs_staging) {
      data = allocate(target.device(), Area::staging, incoming.bytes());
      round_.deliver[target.device()].emplace_back(Copy{data, incoming.origin, incoming.bytes()});
    }
    post({Message::Way::receive, process, data, incoming.bytes()});
  }

  void post(const Message& whole) {
    for (int64_t sent = 0; sent < whole.bytes; sent += max_message_bytes) {
      round_.messages.emplace_back(Message{whole.way, whole.partner, whole.data + sent,
                                           std::min(max_message_bytes, whole.bytes - sent)});
    }
  }

  Schedule& schedule_;
  int64_t rounds_;
  std::vector<std::vector<size_t>> partners_;  // the targets that each source overlaps
  int64_t number_ = 0;                         // of the round being planned
  Round round_;
  std::map<Region, int64_t> used_;
};

}  // namespace

Compute compute(Schedule& schedule, const Problem& problem, const Array& from, const Array& to) {
  const LocalProblem local{from.device(), problem};
  const size_t number = std::ranges::find(schedule.problems, local) - schedule.problems.begin();
  if (number == schedule.problems.size()) schedule.problems.push_back(local);
  return {number, from.origin, to.origin};
}

int64_t reserve(Schedule& schedule, const Region& region, int64_t bytes) {
  const int64_t end = round_up(bytes, 256);
  schedule.region_bytes[region] = std::max(schedule.region_bytes[region], end);
  return end;
}

std::vector<Round> plan_rounds(const Redistribution& redistribution, Schedule& schedule) {
  return RoundPlanner(redistribution, schedule).plan();
}

}  // namespace stockade::distribute
