// On the host, work is complete when a call returns, which would hide a missing wait. So these
// tests read the schedule itself: two tasks that touch one byte, and not only to read it, must be
// ordered.
#include <map>
#include <set>

#include "clients/tests/distribute/planned.hpp"
#include "common/overloaded.hpp"
#include "distribute/plan/homes.hpp"
#include "plan/strategies/intermediate.hpp"

namespace stockade::distribute {
namespace {

// For each task, those that are certain to be complete before it starts.
std::vector<std::set<size_t>> predecessors(const Schedule& schedule) {
  std::vector<std::set<size_t>> before(schedule.tasks.size());
  std::map<Queue, size_t> latest;
  for (size_t i = 0; i < before.size(); ++i) {
    const Task& task = schedule.tasks[i];
    std::vector<size_t> direct = task.after;
    if (latest.contains(task.queue)) direct.push_back(latest[task.queue]);
    latest[task.queue] = i;
    for (const size_t earlier : direct) {
      EXPECT_LT(earlier, i) << "an event must be recorded before it is waited for";
      before[i].insert(earlier);
      before[i].insert(before[earlier].begin(), before[earlier].end());
    }
  }
  return before;
}

class RaceFinder {
 public:
  RaceFinder(const Schedule& schedule, bool in_place)
      : schedule_(schedule), before_(predecessors(schedule)), in_place_(in_place) {
    for (task_ = 0; task_ < schedule.tasks.size(); ++task_) {
      for (const Command& command : schedule.tasks[task_].commands) visit(command);
    }
  }

  [[nodiscard]] bool found() const { return found_; }

 private:
  enum class Use { read, write };

  struct History {
    std::optional<size_t> writer;
    std::set<size_t> readers;
  };

  void visit(const Command& command) {
    const auto compute = [&](const Compute& compute) {
      const Problem& problem = schedule_.problems[compute.problem].problem;
      touch(compute.from, input_extents(problem), input_element_bytes(problem), Use::read);
      touch(compute.to, output_extents(problem), output_element_bytes(problem), Use::write);
    };
    const auto apply = [&](const Apply& apply) {
      touch(apply.data,
            {{apply.box.extent(0), apply.strides[0]}, {apply.box.extent(1), apply.strides[1]}},
            complex_bytes(Precision::f32), Use::write);
    };
    const auto copy = [&](const Copy& copy) {
      touch(copy.from, {}, copy.bytes, Use::read);
      touch(copy.to, {}, copy.bytes, Use::write);
    };
    const auto message = [&](const Message& message) {
      touch(message.data, {}, message.bytes,
            message.way == Message::Way::send ? Use::read : Use::write);
    };
    std::visit(Overloaded{compute, apply, copy, message}, command);
  }

  void touch(Address start, std::vector<Extent> extents, int64_t element_bytes, Use use) {
    if (!extents.empty()) {
      const Extent outer = extents.back();
      extents.pop_back();
      for (int64_t i = 0; i < outer.length; ++i) {
        touch(start + i * outer.stride * element_bytes, extents, element_bytes, use);
      }
      return;
    }
    if (start.region.area == Area::input) {
      EXPECT_EQ(use, Use::read);
      if (in_place_) start.region.area = Area::output;
    } else if (start.region.area != Area::output) {
      EXPECT_LE(start.offset + element_bytes, schedule_.region_bytes.at(start.region));
    }
    std::vector<History>& words = memory_[start.region];
    const auto end = static_cast<size_t>((start.offset + element_bytes) / word_bytes);
    words.resize(std::max(words.size(), end));
    for (size_t word = start.offset / word_bytes; word < end; ++word) touch(words[word], use);
  }

  void touch(History& history, Use use) {
    const auto follow = [&](size_t other) {
      found_ = found_ || (other != task_ && !before_[task_].contains(other));
    };
    if (history.writer) follow(*history.writer);
    if (use == Use::read) {
      history.readers.insert(task_);
    } else {
      std::ranges::for_each(history.readers, follow);
      history = {task_, {}};
    }
  }

  static constexpr int64_t word_bytes = 2;

  const Schedule& schedule_;
  std::vector<std::set<size_t>> before_;
  bool in_place_;
  size_t task_ = 0;
  std::map<Region, std::vector<History>> memory_;
  bool found_ = false;
};

// A kernel may touch only its own device.
void expect_local_kernels(const Schedule& schedule) {
  for (const Task& task : schedule.tasks) {
    for (const Command& command : task.commands) {
      if (const auto* compute = std::get_if<Compute>(&command)) {
        EXPECT_EQ(compute->from.region.device, task.queue.device);
        EXPECT_EQ(compute->to.region.device, task.queue.device);
      }
    }
  }
}

void check_random_schedules(int first_seed, int count) {
  for (int seed = first_seed; seed < first_seed + count; ++seed) {
    const clients::Case test = clients::random_case(seed, 1 + seed % 8, clients::long_menu);
    const int ranks = 1 + seed / 8 % 4;
    const Route route = find_route(field_problem(test, ranks));
    // The sizes of the messages of each phase from one rank to another, as each end has them.
    std::map<std::tuple<size_t, int, int>, std::vector<int64_t>> sent, received;
    for (int rank = 0; rank < ranks; ++rank) {
      const Network network =
          (seed / 32 + rank) % 2 == 0 ? Network::needs_staging : Network::reads_devices;
      constexpr std::array choices{Phases::whole, Phases::halved, Phases::quartered};
      const Phases phases = can_halve(route) ? choices.at((seed + rank) % 3) : Phases::whole;
      const Schedule schedule = make_schedule(route, rank, network, phases);
      ASSERT_FALSE(RaceFinder(schedule, test.problem.placement == clients::in_place).found())
          << "seed " << seed << '\n'
          << test;
      expect_local_kernels(schedule);
      for_each_message(schedule, [&](const Task& task, const Message& message) {
        (message.way == Message::Way::send ? sent[{task.phase, rank, message.partner}]
                                           : received[{task.phase, message.partner, rank}])
            .push_back(message.bytes);
      });
    }
    ASSERT_EQ(sent, received) << "seed " << seed << '\n' << test;
  }
}

TEST(Order, RandomSchedulesHaveNoRace) { check_random_schedules(0, 400); }

// In these, a target overlaps a real source only in the padding of its last row.
TEST(Order, ATargetWaitsForTheSpectraThatReplaceRealRows) {
  for (const int seed : {949, 1646, 9890}) check_random_schedules(seed, 1);
}

class OrderSweep : public testing::TestWithParam<int> {};

TEST_P(OrderSweep, RandomSchedulesHaveNoRace) {
  check_random_schedules(400 + 1000 * GetParam(), 1000);
}

INSTANTIATE_TEST_SUITE_P(Long, OrderSweep, testing::Range(0, 10));

Schedule slab_schedule(int ranks, Phases phases = Phases::whole) {
  clients::Case test = clients::grid_case({.lengths = {8, 8, 8}}, {1, 1, 2, 1}, {1, 1, 2, 1});
  test.chunk_bytes = 512;
  return make_schedule(find_route(field_problem(test, ranks)), 0, Network::needs_staging, phases);
}

TEST(Order, AMissingWaitIsFound) {
  for (const auto kind : {Queue::Kind::kernels, Queue::Kind::copies, Queue::Kind::network}) {
    Schedule schedule = slab_schedule(2);
    ASSERT_FALSE(RaceFinder(schedule, false).found());
    for (Task& task : schedule.tasks) {
      if (task.queue.kind == kind) task.after.clear();
    }
    EXPECT_TRUE(RaceFinder(schedule, false).found());
  }
}

// Those beside which kernels run: issued before and not waited for, or issued after and not
// waiting.
int overlapped_transfers(const Schedule& schedule, size_t phase, Queue::Kind transfers) {
  const auto before = predecessors(schedule);
  const auto is_busy = [&](size_t i, Queue::Kind kind) {
    const Task& task = schedule.tasks[i];
    return task.phase == phase && task.queue == Queue{kind, 0} && !task.commands.empty();
  };
  int overlapped = 0;
  for (size_t i = 0; i < before.size(); ++i) {
    // The network holds up the thread, so only what is already issued runs beside it.
    const size_t issued = transfers == Queue::Kind::network ? i : before.size();
    for (size_t j = 0; j < issued && is_busy(i, transfers); ++j) {
      if (!is_busy(j, Queue::Kind::kernels) || before[i].contains(j) || before[j].contains(i))
        continue;
      ++overlapped;
      break;
    }
  }
  return overlapped;
}

TEST(Order, ExchangeOverlapsComputation) {
  for (const int ranks : {1, 2}) {
    const Queue::Kind transfers = ranks == 1 ? Queue::Kind::copies : Queue::Kind::network;
    for (const Phases phases : {Phases::whole, Phases::halved, Phases::quartered}) {
      for (const size_t phase : {0, 1}) {
        EXPECT_GE(overlapped_transfers(slab_schedule(ranks, phases), phase, transfers), 3)
            << "of 4 rounds, on " << ranks << " ranks, in phase " << phase;
      }
    }
  }
}

}  // namespace
}  // namespace stockade::distribute
