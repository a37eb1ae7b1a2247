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
  Scheduler(const Route& route, int process) : route_(route), process_(process) {
    for (const Site site : sites_of(route.problem)) {
      if (site.process == process) devices_.push_back(site.device);
    }
  }

  Schedule schedule(Network network, Phases phases) && {
    const HomeAssignment assignment = assign_homes(route_, process_, phases, schedule_);
    for (phase_ = 0; phase_ + 1 < route_.phases.size(); ++phase_) {
      issue(
          plan_rounds({route_.phases[phase_], route_.phases[phase_ + 1], assignment.phases[phase_],
                       assignment.phases[phase_ + 1], route_.problem.chunk_bytes, network},
                      schedule_));
    }
    finish(assignment);
    return std::move(schedule_);
  }

 private:
  size_t add(Queue queue, std::vector<size_t> after, Commands commands) {
    schedule_.tasks.push_back({queue, std::move(after), std::move(commands), phase_});
    return schedule_.tasks.size() - 1;
  }

  // Returns the tasks that the rest of the round waits for.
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
    if (sent.empty() && round.consume.empty()) return;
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

  void finish(const HomeAssignment& assignment) {
    const FieldProblem& problem = route_.problem;
    const Phase& phase = route_.phases.back();
    if (assignment.arrives_in_output && phase.axes.none()) return;
    const Placement placement = phase_ == 0                    ? problem.placement
                                : assignment.arrives_in_output ? Placement::in_place
                                                               : Placement::separate;
    for (size_t i = 0; i < phase.parts.size(); ++i) {
      if (phase.parts[i].site.process != process_) continue;
      const Array to = brick_array(problem.output_field[i], Area::output, output_element(problem));
      const Array from =
          assignment.arrives_in_output ? to : assignment.phases.back()[i].segments.front();
      add({Queue::Kind::kernels, to.device()}, {},
          {compute(schedule_, phase_problem(phase, from, to, placement), from, to)});
    }
  }

  const Route& route_;
  int process_;
  std::vector<int> devices_;
  size_t phase_ = 0;
  Schedule schedule_;
};

int64_t bytes_of(const Field& field, int process, const ElementType& element) {
  int64_t elements = 0;
  for (const Brick& brick : field) {
    if (brick.site.process == process) elements += brick.box.volume();
  }
  return elements * element.interleaved().bytes();
}

// Of all the process's devices. The engine seldom needs any, except to keep the input of a
// complex-to-real transform of several axes.
int64_t likely_work_bytes(const Schedule& schedule) {
  std::map<int, int64_t> engine;
  for (const auto& [device, problem] : schedule.problems) {
    const bool keeps_input =
        problem.to_reals() && problem.axes.size() > 1 && problem.placement == Placement::separate;
    engine[device] = std::max(engine[device], keeps_input ? data_bytes(problem) : 0);
  }
  int64_t total = 0;
  for (const auto& [device, bytes] : engine) total += own_bytes(schedule, device) + bytes;
  return total;
}

}  // namespace

Schedule make_schedule(const Route& route, int process, Network network, Phases phases) {
  const Route followed = phases == Phases::whole ? route : ending_in_output(route);
  return Scheduler(followed, process).schedule(network, phases);
}

Schedule make_schedule(const Route& route, int process, Network network) {
  const FieldProblem& problem = route.problem;
  const int64_t input = bytes_of(problem.input_field, process, input_element(problem));
  const int64_t output = bytes_of(problem.output_field, process, output_element(problem));
  const int64_t share = std::max(input, output);
  const int64_t users = problem.placement == Placement::separate ? input + output : share;

  Schedule best = make_schedule(route, process, network, Phases::whole);
  // The extra copies are worth it only for much data, and where there are transfers to hide them.
  const bool is_worth_it = share / 16 >= problem.chunk_bytes && sites_of(problem).size() > 1;
  if (!is_worth_it || !can_halve(route)) return best;
  for (const Phases phases : {Phases::halved, Phases::quartered}) {
    if (users + likely_work_bytes(best) <= 3 * share) break;
    Schedule finer = make_schedule(route, process, network, phases);
    if (likely_work_bytes(finer) < likely_work_bytes(best)) best = std::move(finer);
  }
  return best;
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
