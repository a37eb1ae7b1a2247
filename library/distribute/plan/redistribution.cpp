// A chunk is transformed, and cut into a piece for each target. A part with too few chunks for the
// rounds sends each in several turns, to some of its targets at a time.
//
// A target's memory may still hold a segment of a source. Pieces for it then wait in the spare
// regions until that segment has left.
#include "distribute/plan/redistribution.hpp"

#include <optional>
#include <utility>

#include "distribute/plan/chunks.hpp"

namespace stockade::distribute {
namespace {

// How finely a target is searched for the ends of the sources' segments.
constexpr int64_t most_slices = 256;

struct Partner {
  size_t target;
  int64_t order;  // differs among the partners of a source, and among those of a target
};

struct Departure {
  ChunkGrid chunks;
  int64_t turns = 1;              // the rounds that a chunk takes
  std::vector<Partner> partners;  // the targets that it overlaps, if either end is this process's
  std::optional<Array> chunk;     // the latest, transformed, if it is this process's
};

class RoundPlanner : Redistribution {
 public:
  RoundPlanner(const Redistribution& redistribution, Schedule& schedule)
      : Redistribution(redistribution),
        schedule_(schedule),
        rounds_(round_count(from, to, chunk_bytes)) {
    std::vector<int64_t> senders(to.parts.size());
    for (size_t source = 0; source < from.parts.size(); ++source) {
      Departure& departure = departures_.emplace_back();
      int64_t receivers = 0;
      for (size_t target = 0; target < to.parts.size(); ++target) {
        if (intersection(from.parts[source].leaving, to.parts[target].arriving).empty()) continue;
        const int64_t order = receivers++ + senders[target]++;
        if (is_here(sources[source]) || is_here(targets[target])) {
          departure.partners.push_back({target, order});
        }
      }
      departure.chunks = chunks_of(from.parts[source], from, to, rounds_);
      departure.turns = std::clamp<int64_t>(receivers, 1, rounds_ / departure.chunks.count);
      note_departures(sources[source], departure, from.parts[source]);
    }
    for (const Home& home : targets) places_.push_back(cut_by_vacancy(home));
  }

  std::vector<Round> plan() {
    std::vector<Round> rounds;
    for (number_ = 0; number_ < rounds_; ++number_) {
      round_ = {};
      std::erase_if(used_, [](const auto& entry) { return entry.first.area != Area::spare; });
      for (size_t source = 0; source < from.parts.size(); ++source) plan_source(source);
      for (const auto& [waiting, home] : waiting_[number_]) copy(round_.consume, waiting, home);
      rounds.push_back(std::move(round_));
    }
    return rounds;
  }

 private:
  static bool is_here(const Home& home) { return !home.segments.empty(); }

  void note_departures(const Home& home, const Departure& departure, const Part& part) {
    const ChunkGrid& chunks = departure.chunks;
    for (const Array& segment : home.segments) {
      int64_t end = chunks.count;
      while (intersection(chunks.range(part.arriving, end - 1, end), segment.box).empty()) --end;
      // Spectra that replace real rows reach into the padding of the last one.
      const bool grows = home.transforms_in_place && segment.element.real && !from.output.real;
      const Box spectra = segment.box.with_range(0, 0, part.leaving.upper[0]);
      occupants_.emplace_back(grows ? overwritten(segment, spectra, from.output) : segment,
                              end * departure.turns - 1);
    }
  }

  // The last round in which nothing may be written to a target's segment, or -1. A round starts
  // while the one before it still travels.
  [[nodiscard]] int64_t occupied_through(const Array& segment) const {
    int64_t last = -1;
    for (const auto& [occupant, leaves] : occupants_) {
      if (overlap(occupant, segment)) last = std::max(last, std::min(leaves + 1, rounds_ - 1));
    }
    return last;
  }

  // The same memory, in segments that each become free at one time.
  [[nodiscard]] Home cut_by_vacancy(const Home& home) const {
    Home places;
    for (const Array& segment : home.segments) {
      const size_t axis = segment.slowest_axis();
      const int64_t slices =
          occupied_through(segment) < 0 ? 1 : std::min(segment.box.extent(axis), most_slices);
      std::optional<int64_t> previous;
      for (int64_t i = 0; i < slices; ++i) {
        const Array slice = segment.part(segment.box.slice(axis, i, slices));
        const int64_t last = occupied_through(slice);
        if (std::exchange(previous, last) != last) places.segments.push_back(slice);
        places.segments.back().box.upper[axis] = slice.box.upper[axis];
      }
    }
    return places;
  }

  // The place of a box in a target, if it lies in one segment and that is free.
  [[nodiscard]] std::optional<Array> free_place(const Home& home, const Box& box) const {
    for (const Array& segment : home.segments) {
      if (intersection(segment.box, box) == box && occupied_through(segment) < number_) {
        return segment;
      }
    }
    return std::nullopt;
  }

  void plan_source(size_t source) {
    Departure& departure = departures_[source];
    const int64_t index = number_ / departure.turns;
    const int64_t turn = number_ % departure.turns;
    if (departure.partners.empty() || index >= departure.chunks.count) return;
    if (is_here(sources[source])) {
      if (number_ == 0) apply(from.before, sources[source].segments.front());
      if (number_ == 0 && transform_straight(source)) return departure.partners.clear();
      if (turn == 0) departure.chunk = transform_chunk(source, index);
    }

    const Box chunk = departure.chunks.range(from.parts[source].leaving, index, index + 1);
    for (const auto& [target, order] : departure.partners) {
      if (order % departure.turns != turn) continue;
      const Box piece = intersection(chunk, to.parts[target].arriving);
      if (piece.empty()) continue;
      if (!departure.chunk) {
        receive(from.parts[source].site.process, piece, places_[target]);
      } else if (!is_here(targets[target])) {
        send(view(*departure.chunk, piece), to.parts[target].site.process);
      } else {
        move(view(*departure.chunk, piece), places_[target]);
      }
    }
  }

  // A part that stays whole on its device is transformed straight into its next place.
  bool transform_straight(size_t source) {
    if (sources[source].transforms_in_place) return false;
    const Array& data = sources[source].segments.front();
    const Box& whole = from.parts[source].leaving;
    const auto next = free_place(places_[departures_[source].partners.front().target], whole);
    if (!next || next->device() != data.device() || next->element != from.output) return false;
    transform(data, next->part(whole));
    return true;
  }

  Array transform_chunk(size_t source, int64_t index) {
    const Home& home = sources[source];
    const ChunkGrid& chunks = departures_[source].chunks;
    const Box arriving = chunks.range(from.parts[source].arriving, index, index + 1);
    const Box leaving = chunks.range(from.parts[source].leaving, index, index + 1);
    const Array input = std::ranges::find_if(home.segments, [&](const Array& segment) {
                          return !intersection(segment.box, arriving).empty();
                        })->part(arriving);
    if (from.axes.none()) return input;
    if (home.transforms_in_place) {
      const Array output = overwritten(input, leaving, from.output);
      transform(input, output, Placement::in_place);
      return output;
    }
    // ChunkGrid never grow, so the later ones fit the places of the first two.
    const auto [place, is_new] = results_.try_emplace({source, index % 2});
    if (is_new) {
      place->second = allocate({input.device(), Area::spare, static_cast<int>(index % 2)},
                               leaving.volume() * from.output.bytes());
    }
    const Array output = packed_array(leaving, from.output, place->second);
    transform(input, output);
    return output;
  }

  // What travels. If only one end is real, that is the real parts of the other.
  [[nodiscard]] ElementType form() const {
    return {from.output.storage, from.output.real || to.input.real};
  }

  [[nodiscard]] Array view(const Array& array, const Box& piece) const {
    return form().real && !array.element.real ? array.part(piece).real_parts() : array.part(piece);
  }

  void transform(const Array& input, const Array& output,
                 Placement placement = Placement::separate) {
    round_.produce[input.device()].emplace_back(
        compute(schedule_, phase_problem(from, input, output, placement), input, output));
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

  void copy(std::map<int, Commands>& phase, const Array& source, const Array& target) {
    phase[source.device()].emplace_back(
        compute(schedule_, copy_problem(source, target), source, target));
  }

  Address allocate(const Region& region, int64_t bytes) {
    const Address address{region, used_[region]};
    used_[region] = reserve(schedule_, region, address.offset + bytes);
    return address;
  }

  // Room for a packed piece, in the region that is this round's turn.
  Array room_for(const Box& piece, int device, Area area) {
    const Region region{device, area, static_cast<int>(number_ % 2)};
    return packed_array(piece, form(), allocate(region, piece.volume() * form().bytes()));
  }

  Array packed(const Array& source) {
    if (source.is_packed(form())) return source;
    const Array outgoing = room_for(source.box, source.device(), Area::slot);
    copy(round_.produce, source, outgoing);
    return outgoing;
  }

  // Copies a piece that has reached the device of its home.
  void unpack(std::map<int, Commands>& phase, const Array& piece, const Home& home) {
    for (const Array& segment : home.segments) {
      const Box box = intersection(piece.box, segment.box);
      if (box.empty()) continue;
      Array next = view(segment, box);
      if (const int64_t last = occupied_through(segment); number_ <= last) {
        next = waiting_[last].emplace_back(room_for(box, piece.device(), Area::spare), next).first;
      }
      copy(phase, piece.part(box), next);
    }
  }

  // Where a packed piece must land to reach its home.
  Array landing(const Box& piece, const Home& home) {
    const std::optional<Array> place = free_place(home, piece);
    if (place && view(*place, piece).is_packed(form())) return view(*place, piece);
    const Array incoming = room_for(piece, home.segments.front().device(), Area::slot);
    unpack(round_.consume, incoming, home);
    return incoming;
  }

  void move(const Array& piece, const Home& home) {
    if (piece.device() == home.segments.front().device())
      return unpack(round_.produce, piece, home);
    const Array outgoing = packed(piece);
    round_.send[piece.device()].emplace_back(
        Copy{outgoing.origin, landing(piece.box, home).origin, outgoing.bytes()});
  }

  void send(const Array& piece, int process) {
    const Array outgoing = packed(piece);
    Address data = outgoing.origin;
    if (network == Network::needs_staging) {
      data = room_for(piece.box, piece.device(), Area::staging).origin;
      round_.send[piece.device()].emplace_back(Copy{outgoing.origin, data, outgoing.bytes()});
    }
    post({Message::Way::send, process, data, outgoing.bytes()});
  }

  void receive(int process, const Box& piece, const Home& home) {
    const Array incoming = landing(piece, home);
    Address data = incoming.origin;
    if (network == Network::needs_staging) {
      data = room_for(piece, incoming.device(), Area::staging).origin;
      round_.deliver[incoming.device()].emplace_back(Copy{data, incoming.origin, incoming.bytes()});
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
  std::vector<Departure> departures_;
  std::vector<std::pair<Array, int64_t>> occupants_;  // the sources' segments and their last rounds
  Homes places_;                                      // the targets, cut by vacancy
  std::map<std::pair<size_t, int64_t>, Address> results_;  // of a source's even and odd chunks
  // By the round that brings them home: pieces, and their places.
  std::map<int64_t, std::vector<std::pair<Array, Array>>> waiting_;
  int64_t number_ = 0;  // of the round being planned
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

std::vector<Round> plan_rounds(const Redistribution& redistribution, Schedule& schedule) {
  return RoundPlanner(redistribution, schedule).plan();
}

}  // namespace stockade::distribute
