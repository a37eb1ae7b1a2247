// The host's checked mode must notice what would go wrong only now and then on a GPU.
#define STOCKADE_CHECKED true

#include <gtest/gtest.h>

#include <string>

#include "clients/tests/engine/run_tree.hpp"
#include "kernels/kernel.hpp"
#include "plan/planner.hpp"

namespace stockade::kernels {
namespace {

constexpr int threads = 32;
using EachThread = Digits<Digit<threads, 1, 0, 1>>;

// The body of a sweep that does nothing.
struct Idle : Holds<1> {
  static constexpr bool repeatable = false;

  static void read(const auto& /*thread*/, const Point& /*point*/, auto& /*x*/) {}
  static void change(const auto& /*thread*/, const Point& /*point*/, auto& /*x*/) {}
  static void write(const auto& /*thread*/, const Point& /*point*/, auto& /*x*/) {}
};

// Each thread touches the slot `Shift` past its own.
template <int Shift, bool writes>
struct Touch : Idle {
  static void read(const auto& thread, const Point& point, auto& x) {
    if (writes) {
      thread.write(point.slot + Shift, {});
    } else {
      x[0] = thread.read(point.slot + Shift);
    }
  }
};

template <int Shift>
using Read = Sweep<EachThread, 1, Touch<Shift, false>>;
template <int Shift>
using Write = Sweep<EachThread, 1, Touch<Shift, true>>;

// Each thread sends its value to the other block, which waits for `Expected` of them.
template <int Expected>
struct Swap : Touch<0, false> {
  static int values_sent_to(int /*block*/) { return Expected; }

  static void write(const auto& thread, const Point& point, auto& x) {
    thread.send(1 - thread.block, point.slot, threads, x[0]);
  }
};

template <int Expected>
using Exchanged = Exchange<EachThread, 1, Swap<Expected>, Swap<Expected>>;

template <class... Steps>
std::string fault_of() {
  const Launch<PassArguments> launch{};
  const char* fault = run_clusters<Kernel<float, int, threads, 2, threads + 1, Steps...>>(
      reinterpret_cast<const Byte*>(&launch), 0, 1, nullptr);
  return fault != nullptr ? fault : "none";
}

TEST(RaceCheck, PassesSoundKernels) {
  EXPECT_EQ((fault_of<Write<0>, Read<0>, Write<0>>()), "none");
  EXPECT_EQ((fault_of<Write<0>, Barrier, Read<1>, Barrier, Write<0>, Barrier, Write<1>>()), "none");
  EXPECT_EQ((fault_of<Write<0>, Exchanged<threads>, Read<1>>()), "none");
}

TEST(RaceCheck, FindsAMissingBarrier) {
  EXPECT_EQ((fault_of<Write<0>, Read<1>>()), "a race: a read with no barrier after a write");
  EXPECT_EQ((fault_of<Read<1>, Write<0>>()), "a race: a write with no barrier after a read");
  EXPECT_EQ((fault_of<Write<0>, Write<1>>()), "a race: two writes with no barrier between");
  EXPECT_EQ((fault_of<Read<1>, Read<0>, Write<0>>()),
            "a race: a write with no barrier after a read");
}

TEST(RaceCheck, FindsASlotOutOfRange) {
  EXPECT_EQ(fault_of<Read<2>>(), "a read outside shared memory");
  EXPECT_EQ(fault_of<Read<-1>>(), "a read outside shared memory");
  EXPECT_EQ(fault_of<Write<2>>(), "a write outside shared memory");
}

TEST(RaceCheck, FindsAWrongExchange) {
  const std::string miscounted = "an exchange that waits for other values than are sent";
  EXPECT_EQ(fault_of<Exchanged<threads - 1>>(), miscounted);
  EXPECT_EQ(fault_of<Exchanged<threads + 1>>(), miscounted);
  EXPECT_EQ((fault_of<Sweep<EachThread, 1, Swap<threads>>>()),
            "a race: a write to a block not on offer");
}

TEST(RaceCheck, FailsAPlannedKernelThatLosesABarrier) {
  const clients::ScopedVariable checked("STOCKADE_HOST_CHECK", "1");
  const clients::Problem problem{.lengths = {1024}, .batch = 2};
  const DeviceLimits limits = named_limits("host").value();
  const auto emitted =
      std::make_shared<EmittedTree>(plan_tree(engine_problem(problem), limits), limits);
  EXPECT_TRUE(test::runs_correctly(problem, emitted));

  const std::string barrier = "Barrier, ";
  std::string& name = emitted->modules.at(0).name.type;
  name.erase(name.rfind(barrier), barrier.size());
  const std::string message = test::runs_correctly(problem, emitted).message();
  EXPECT_NE(message.find("a race"), std::string::npos) << message;
}

}  // namespace
}  // namespace stockade::kernels
