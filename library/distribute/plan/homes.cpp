// Whole phases take turns between the output brick and work memory, so they need a share of it.
// Halved phases need half a share, since each also borrows one end of the output brick:
//
//                    leaves first    leaves second
//   third to last    work memory     low end
//   second to last   high end        work memory
//   last             the output brick itself
//
// Quartered phases need a quarter of a share. Each borrows three quarters of the brick, so the ends
// overlap, and the quarter nearest the other end leaves first.
//
// A brick lends its memory only if it has no gaps.
#include "distribute/plan/homes.hpp"

#include <numeric>
#include <optional>
#include <utility>

#include "distribute/plan/chunks.hpp"
#include "distribute/plan/split.hpp"
#include "plan/factors.hpp"

namespace stockade::distribute {
namespace {

constexpr int64_t alignment = 256;

Homes user_homes(const Field& field, int process, Area area, const ElementType& element) {
  Homes homes(field.size());
  for (size_t i = 0; i < field.size(); ++i) {
    if (field[i].site.process == process) homes[i] = {{brick_array(field[i], area, element)}};
  }
  return homes;
}

bool is_in_place(const Route& route) { return route.problem.placement != Placement::separate; }

bool ends_with_output_elements(const Route& route) {
  return route.phases.back().input == output_element(route.problem).interleaved();
}

class HomeFinder {
 public:
  HomeFinder(const Route& route, int process, Phases phases, Schedule& schedule)
      : route_(route),
        process_(process),
        in_quarters_(phases == Phases::quartered),
        schedule_(schedule),
        last_(route.phases.size() - 1),
        outputs_(user_homes(route.problem.output_field, process, Area::output,
                            output_element(route.problem))) {
    for (const Phase& phase : route.phases) assignment_.phases.emplace_back(phase.parts.size());
    assignment_.phases.front() =
        user_homes(route.problem.input_field, process, Area::input, input_element(route.problem));
  }

  // In place, the turns work out only after an even number of redistributions.
  HomeAssignment whole() && {
    const bool in_place = is_in_place(route_);
    const bool arrives =
        ends_with_output_elements(route_) && last_ > 0 && (!in_place || last_ % 2 == 0);
    for (size_t phase = 1; phase < last_ + (arrives ? 0 : 1); ++phase) {
      const bool outputs_turn = in_place ? phase % 2 == 0 : ((last_ - phase) % 2 == 0) == arrives;
      for_each_part(phase, [&](const Part& part) {
        return whole_home(phase, part, outputs_turn && phase < last_);
      });
    }
    if (arrives) arrive_in_output();
    return std::move(assignment_);
  }

  HomeAssignment overlapping() && {
    arrive_in_output();
    // If two halves do not quite fit a brick, the phase with the smaller chunks gives one up.
    std::vector<size_t> phases(last_ - 1);
    std::iota(phases.begin(), phases.end(), 1);
    std::ranges::stable_sort(phases, {}, [&](size_t phase) {
      return chunks_at(phase, route_.phases[phase].parts.front()).count;
    });
    for (const size_t phase : phases) {
      for_each_part(phase, [&](const Part& part) { return overlapping_home(phase, part); });
    }
    return std::move(assignment_);
  }

 private:
  void arrive_in_output() {
    assignment_.phases.back() = outputs_;
    assignment_.arrives_in_output = true;
  }

  template <class MakeHome>
  void for_each_part(size_t phase, MakeHome make_home) {
    used_.clear();
    const std::vector<Part>& parts = route_.phases[phase].parts;
    for (size_t i = 0; i < parts.size(); ++i) {
      if (parts[i].site.process == process_) assignment_.phases[phase][i] = make_home(parts[i]);
    }
  }

  [[nodiscard]] const Array& output(size_t brick) const { return outputs_[brick].segments.front(); }

  // The largest output brick on the device that can lend its memory.
  [[nodiscard]] std::optional<size_t> lender(int device, const ElementType& element) const {
    std::optional<size_t> best;
    for (size_t i = 0; i < outputs_.size(); ++i) {
      if (outputs_[i].segments.empty() || output(i).device() != device) continue;
      if (!output(i).is_dense() || output(i).element.storage != element.storage) continue;
      if (!best || output(i).bytes() > output(*best).bytes()) best = i;
    }
    return best;
  }

  Address in_work_memory(int device, size_t number, int64_t bytes) {
    const Region region{device, Area::home, static_cast<int>(number)};
    const Address address{region, used_[region]};
    used_[region] = reserve(schedule_, region, address.offset + bytes);
    return address;
  }

  Home whole_home(size_t phase, const Part& part, bool may_borrow) {
    Array array = packed_array(part.arriving, route_.phases[phase].input, {});
    const auto brick = lender(part.site.device, array.element);
    array.origin = may_borrow && brick && output(*brick).bytes() >= array.bytes()
                       ? output(*brick).origin
                       : in_work_memory(part.site.device, phase % 2, array.bytes());
    return {{array}};
  }

  [[nodiscard]] ChunkGrid chunks_at(size_t phase, const Part& part) const {
    const Phase& from = route_.phases[phase];
    const Phase& to = route_.phases[phase + 1];
    return chunks_of(part, from, to, round_count(from, to, route_.problem.chunk_bytes));
  }

  Home overlapping_home(size_t number, const Part& part) {
    const Phase& phase = route_.phases[number];
    const ChunkGrid chunks = chunks_at(number, part);
    const int device = part.site.device;
    const bool before_output = number + 1 == last_;
    const auto segment = [&](int64_t first, int64_t end) {
      return in_place_array(chunks.range(part.arriving, first, end), phase.input,
                            chunks.range(part.leaving, first, end), phase.output);
    };
    const auto bytes = [&](int64_t count) {
      return (before_output ? segment(0, count) : segment(chunks.count - count, chunks.count))
          .room();
    };

    // In place, the input fills the user's buffer until the first redistribution is over.
    const bool may_borrow = (number > 1 || !is_in_place(route_)) && lent_[{number, device}] == 0;
    const auto brick = may_borrow ? lender(device, phase.input) : std::nullopt;
    // The chunks that lie outside the work memory that all phases use. Without a brick to lie in,
    // they cost memory of their own.
    const int64_t quarters_outside = !in_quarters_ ? 2 : brick ? 3 : 1;
    int64_t count = ceil_div(chunks.count * quarters_outside, 4);
    Address outside;
    if (brick) {
      const int64_t other_end = std::max(lent_[{number - 1, device}], lent_[{number + 1, device}]);
      const int64_t room = output(*brick).bytes() - (in_quarters_ ? 0 : other_end);
      while (count > 0 && bytes(count) > room) --count;
      if (count > 0) outside = borrow(*brick, number, bytes(count));
    } else if (count > 0) {
      outside = in_work_memory(device, 1 + number % 2, bytes(count));
    }

    Home home{.segments = {}, .transforms_in_place = true};
    const int64_t step = in_quarters_ ? std::max<int64_t>(1, chunks.count / 4) : chunks.count;
    const auto lay_out = [&](int64_t first, int64_t end, const Address& start, bool downwards) {
      for (int64_t from = first; from < end; from += step) {
        const int64_t to = std::min(from + step, end);
        home.segments.emplace_back(segment(from, to)).origin =
            start + (downwards ? segment(to, end) : segment(first, from)).room();
      }
    };
    if (count > 0) {
      const int64_t first = before_output ? 0 : chunks.count - count;
      lay_out(first, first + count, outside, brick && !takes_high_end(number));
    }
    if (count < chunks.count) {
      const int64_t first = before_output ? count : 0;
      const int64_t end = first + chunks.count - count;
      lay_out(first, end, in_work_memory(device, 0, segment(first, end).room()), false);
    }
    return home;
  }

  [[nodiscard]] bool takes_high_end(size_t phase) const { return (last_ - phase) % 2 == 1; }

  Address borrow(size_t brick, size_t phase, int64_t bytes) {
    const Array& array = output(brick);
    const bool high_end = takes_high_end(phase);
    const int64_t offset = high_end ? (array.bytes() - bytes) / alignment * alignment : 0;
    lent_[{phase, array.device()}] = high_end ? array.bytes() - offset : round_up(bytes, alignment);
    return array.origin + offset;
  }

  const Route& route_;
  int process_;
  bool in_quarters_;
  Schedule& schedule_;
  size_t last_;
  Homes outputs_;
  HomeAssignment assignment_;
  std::map<Region, int64_t> used_;                  // by the phase being housed
  std::map<std::pair<size_t, int>, int64_t> lent_;  // to a phase by a device's output brick
};

}  // namespace

int64_t reserve(Schedule& schedule, const Region& region, int64_t bytes) {
  const int64_t end = round_up(bytes, alignment);
  schedule.region_bytes[region] = std::max(schedule.region_bytes[region], end);
  return end;
}

bool can_halve(const Route& route) {
  const auto keeps_its_size = [](const Phase& phase) {
    return phase.input.storage.precision == phase.output.storage.precision &&
           phase.before.empty() && phase.after.empty();
  };
  return route.phases.size() > 1 && std::ranges::all_of(route.phases, keeps_its_size);
}

Route ending_in_output(Route route) {
  const bool overwrites_input = is_in_place(route) && route.phases.size() == 2;
  if (ends_with_output_elements(route) && !overwrites_input) return route;
  Phase& copy = route.phases.emplace_back();
  copy.input = copy.output = output_element(route.problem).interleaved();
  copy.parts = parts_of(route.problem.output_field);
  return route;
}

HomeAssignment assign_homes(const Route& route, int process, Phases phases, Schedule& schedule) {
  HomeFinder houser(route, process, phases, schedule);
  return phases == Phases::whole ? std::move(houser).whole() : std::move(houser).overlapping();
}

}  // namespace stockade::distribute
