// Rounds are issued one ahead, so that a chunk is computed while the one before it travels:
//   kernels   produce 0   produce 1   consume 0   produce 2   consume 1 ...
//   copies                send 0      send 1                  send 2 ...
// A send waits for that round's produce on every device, and a consume for all of its transfers.
// So when round r + 2 starts to use the slots of round r, on any device, they are free.
#include "distribute/plan/schedule.hpp"

#include <utility>

#include "distribute/plan/redistribution.hpp"
#include "distribute/plan/split.hpp"
#include "plan/planner.hpp"

namespace stockade::distribute {
namespace {

class Scheduler {
 public:
  Scheduler(const Route& route, int process, Network network)
      : route_(route),
        process_(process),
        network_(network),
        last_(route.stages.size() - 1),
        in_place_(route.problem.placement != Placement::separate),
        outputs_(
            user_arrays(route.problem.output_field, Area::output, output_element(route.problem))) {
    for (const Site site : sites_of(route.problem)) {
      if (site.process == process) devices_.push_back(site.device);
    }
  }

  Schedule schedule() && {
    const FieldProblem& problem = route_.problem;
    Arrays arrays = user_arrays(problem.input_field, Area::input, input_element(problem));
    for (stage_ = 0; stage_ < last_; ++stage_) {
      Arrays next = stage_ + 1 == last_ && arrives_in_output() ? outputs_ : homes(stage_ + 1);
      issue(plan_rounds({route_.stages[stage_], route_.stages[stage_ + 1], arrays, next,
                         problem.chunk_bytes, network_},
                        schedule_));
      arrays = std::move(next);
    }
    finish(arrays);
    return std::move(schedule_);
  }

 private:
  [[nodiscard]] Arrays user_arrays(const Field& field, Area area, const Element& element) const {
    Arrays arrays(field.size());
    for (size_t i = 0; i < field.size(); ++i) {
      if (field[i].site.process == process_) arrays[i] = brick_array(field[i], area, element);
    }
    return arrays;
  }

  // Whether the last redistribution fills the output bricks themselves. In place, the user's
  // buffers and a home take turns, which works out only after an even number of them.
  [[nodiscard]] bool arrives_in_output() const {
    return route_.stages[last_].input == output_element(route_.problem).interleaved() &&
           last_ > 0 && (!in_place_ || last_ % 2 == 0);
  }

  // The output may hold a stage if the stages before and after it lie elsewhere.
  [[nodiscard]] bool may_borrow_output(size_t stage) const {
    if (stage == last_) return false;
    return in_place_ ? stage % 2 == 0 : ((last_ - stage) % 2 == 0) == arrives_in_output();
  }

  [[nodiscard]] std::optional<Address> room_in_output(const Array& array) const {
    for (const std::optional<Array>& output : outputs_) {
      if (output && output->device() == array.device() && output->is_dense() &&
          output->element.storage == array.element.storage && output->bytes() >= array.bytes()) {
        return output->origin;
      }
    }
    return std::nullopt;
  }

  Arrays homes(size_t number) {
    const Stage& stage = route_.stages[number];
    Arrays arrays(stage.parts.size());
    std::map<int, int64_t> used;
    for (size_t i = 0; i < arrays.size(); ++i) {
      const auto [process, device] = stage.parts[i].site;
      if (process != process_) continue;
      const Region home{device, Area::home, static_cast<int>(number % 2)};
      Array& array = arrays[i].emplace(
          packed_array(stage.parts[i].arriving, stage.input, {home, used[device]}));
      if (const auto room = may_borrow_output(number) ? room_in_output(array) : std::nullopt) {
        array.origin = *room;
      } else {
        used[device] = reserve(schedule_, home, used[device] + array.bytes());
      }
    }
    return arrays;
  }

  size_t add(Queue queue, std::vector<size_t> after, Operations operations) {
    schedule_.steps.push_back({queue, std::move(after), std::move(operations), stage_});
    return schedule_.steps.size() - 1;
  }

  // Returns the steps that the rest of the round waits for.
  std::vector<size_t> start(Round& round) {
    std::vector<size_t> produced;
    produced.reserve(devices_.size());
    for (const int device : devices_) {
      produced.push_back(add({Queue::Kind::kernels, device}, {}, std::move(round.produce[device])));
    }
    std::vector<size_t> sent;
    if (round.send.empty() && round.messages.empty()) return sent;
    for (const int device : devices_) {
      sent.push_back(add({Queue::Kind::copies, device}, produced, std::move(round.send[device])));
    }
    return sent;
  }

  void complete(Round& round, std::vector<size_t> sent) {
    if (sent.empty()) return;
    if (!round.messages.empty()) {
      sent.push_back(add({Queue::Kind::network}, sent, std::move(round.messages)));
    }
    for (const int device : devices_) {
      std::vector<size_t> arrived = sent;
      if (round.deliver.contains(device)) {
        arrived = {add({Queue::Kind::copies, device}, sent, std::move(round.deliver[device]))};
      }
      add({Queue::Kind::kernels, device}, arrived, std::move(round.consume[device]));
    }
  }

  void issue(std::vector<Round> rounds) {
    std::vector<size_t> sent = start(rounds.front());
    for (size_t i = 0; i < rounds.size(); ++i) {
      std::vector<size_t> next;
      if (i + 1 < rounds.size()) next = start(rounds[i + 1]);
      complete(rounds[i], std::exchange(sent, next));
    }
  }

  void finish(const Arrays& arrays) {
    const Stage& stage = route_.stages[last_];
    if (arrives_in_output() && stage.axes.none()) return;
    const Placement placement = last_ == 0            ? route_.problem.placement
                                : arrives_in_output() ? Placement::in_place
                                                      : Placement::separate;
    for (size_t i = 0; i < arrays.size(); ++i) {
      if (!arrays[i]) continue;
      const Problem problem = stage_problem(stage, *arrays[i], *outputs_[i], placement);
      add({Queue::Kind::kernels, arrays[i]->device()}, {},
          {compute(schedule_, problem, *arrays[i], *outputs_[i])});
    }
  }

  const Route& route_;
  int process_;
  Network network_;
  size_t last_;
  bool in_place_;
  Arrays outputs_;
  std::vector<int> devices_;
  size_t stage_ = 0;
  Schedule schedule_;
};

}  // namespace

Schedule make_schedule(const Route& route, int process, Network network) {
  return Scheduler(route, process, network).schedule();
}

int64_t own_bytes(const Schedule& schedule, int device) {
  int64_t total = 0;
  for (const auto& [region, bytes] : schedule.region_bytes) {
    if (region.device == device && region.area != Area::staging) total += bytes;
  }
  return total;
}

int64_t work_bytes(const Schedule& schedule, int device, const DeviceLimits& limits) {
  int64_t engine = 0;
  for (const LocalProblem& local : schedule.problems) {
    if (local.device != device) continue;
    engine = std::max(engine, stockade::work_bytes(plan_tree(local.problem, limits)));
  }
  return own_bytes(schedule, device) + engine;
}

}  // namespace stockade::distribute
