// Who keeps tables and automatic work memory alive, and in what order executions use them.
#include <stockade/stockade.h>

#include <deque>
#include <future>
#include <list>

#include "clients/tests/api/helpers.hpp"
#include "clients/tests/support/graph.hpp"
#include "clients/tests/support/guarded.hpp"

#ifdef STOCKADE_PLATFORM_HOST
#include "platform/host/runtime.hpp"
#endif

namespace stockade::clients {
namespace {

using Ownership = DeviceTest;

const Problem with_work{.lengths = {long_length}, .placement = in_place};

// Takes up memory that was just freed, and fills it with NaN.
std::list<DeviceMemory> litter() {
  std::list<DeviceMemory> taken;
  for (size_t bytes = 256; bytes <= size_t{8} << 20; bytes *= 2) {
    for (int i = 0; i < 4; ++i) taken.emplace_back(bytes).fill(nan_poison);
  }
  return taken;
}

TEST_F(Ownership, GraphOutlivesAnyChangeToItsPlan) {
  const Stream stream;
  using Change = std::function<void(std::optional<Handle>&)>;
  for (const Problem& problem : {Problem{{1000}}, with_work}) {
    const Values expected = reference(problem, random_input(problem));
    for (const Change& change :
         std::vector<Change>{[](auto& handle) { handle.reset(); },
                             [](auto& handle) { ok(hipfftExtPlanScaleFactor(*handle, 3)); },
                             [](auto& handle) { make_plan(*handle, {{8}}); }}) {
      GuardedBuffers buffers(problem, random_input(problem));
      std::optional<Handle> handle(std::in_place);
      make_plan(*handle, problem);
      ok(hipfftSetStream(*handle, stream));
      const Graph graph(stream, [&] { ok(execute(*handle, problem, buffers.pointers())); });
      change(handle);
      const std::list<DeviceMemory> taken = litter();
      graph.replay();
      EXPECT_TRUE(is_accurate(problem, buffers.download_output(), expected));
    }
  }
}

// Users of a plan, each with data and a stream of its own.
class Crowd {
 public:
  explicit Crowd(int users) {
    for (int i = 0; i < users; ++i) {
      buffers_.emplace_back(problem, random_input(problem, i));
      streams_.emplace_back();
    }
  }

  void enqueue(hipfftHandle handle, int user) {
    ok(hipfftSetStream(handle, stream(user)));
    ok(execute(handle, problem, buffers_[user].pointers()));
  }
  [[nodiscard]] hipStream_t stream(int user) const { return streams_[user]; }

  void expect_right_results() {
    for (GuardedBuffers& buffers : buffers_) {
      EXPECT_TRUE(
          is_accurate(problem, buffers.download_output(), reference(problem, buffers.input())));
    }
  }

  // A prime too long for a cluster needs work memory out of place too, where a repeated execution
  // gives the same result.
  static inline const Problem problem{{131071}, 1, c2c, f64};

 private:
  std::deque<GuardedBuffers> buffers_;
  std::deque<Stream> streams_;
};

TEST_F(Ownership, OneHandleServesStreamsInTurn) {
  const Handle handle;
  const Problem problem = with_work;
  ASSERT_GT(make_plan(handle, problem), 0U);
  const std::array<Stream, 4> streams;
  std::deque<GuardedBuffers> buffers;
  for (size_t i = 0; i < streams.size(); ++i)
    buffers.emplace_back(problem, random_input(problem, i));
  for (size_t i = 0; i < streams.size(); ++i) {
    ok(hipfftSetStream(handle, streams[i]));
    ok(execute(handle, problem, buffers[i].pointers()));
  }
  for (GuardedBuffers& each : buffers) {
    EXPECT_TRUE(is_accurate(problem, each.download_output(), reference(problem, each.input())));
  }
}

TEST_F(Ownership, OneHandleServesThreadsAtOnce) {
  const Handle handle;
  ASSERT_GT(make_plan(handle, Crowd::problem), 0U);
  Crowd crowd(4);
  std::vector<std::future<void>> threads(4);
  for (int user = 0; std::future<void> & thread : threads) {
    thread = std::async(std::launch::async, [&, user] {
      for (int round = 0; round < 3; ++round) crowd.enqueue(handle, user);
    });
    ++user;
  }
  for (std::future<void>& thread : threads) thread.get();
  crowd.expect_right_results();
}

TEST_F(Ownership, GraphsAndExecutionsOfOneHandleRunSideBySide) {
  const Handle handle;
  make_plan(handle, Crowd::problem);
  Crowd crowd(3);
  const Graph first(crowd.stream(0), [&] { crowd.enqueue(handle, 0); });
  const Graph second(crowd.stream(1), [&] {
    crowd.enqueue(handle, 1);
    crowd.enqueue(handle, 1);
  });
  std::vector<std::future<void>> threads;
  for (const Graph* graph : {&first, &second}) {
    threads.push_back(std::async(std::launch::async, [graph] {
      for (int round = 0; round < 3; ++round) graph->start();
    }));
  }
  for (int round = 0; round < 3; ++round) crowd.enqueue(handle, 2);
  for (std::future<void>& thread : threads) thread.get();
  crowd.expect_right_results();
}

TEST_F(Ownership, ReservingRefusesWhatCannotBeHad) {
  const Info info;
  EXPECT_EQ(stockade_execution_info_reserve_work_memory(nullptr, 16),
            rocfft_status_invalid_arg_value);
  EXPECT_EQ(stockade_execution_info_reserve_work_memory(info, SIZE_MAX),
            rocfft_status_invalid_arg_value);
  EXPECT_EQ(stockade_execution_info_reserve_work_memory(info, size_t{1} << 50),
            rocfft_status_failure);
  EXPECT_EQ(errno, ENOMEM);
  ok(stockade_execution_info_reserve_work_memory(info, 16));
  EXPECT_TRUE(computes(Plan(Crowd::problem).handle(), Crowd::problem, info));
}

#ifdef STOCKADE_PLATFORM_HOST
TEST_F(Ownership, GraphFreesWhatItKept) {
  Crowd crowd(1);
  const size_t before = host::live_allocations();
  std::optional<Graph> graph;
  {
    const Handle handle;
    make_plan(handle, Crowd::problem);
    const size_t planned = host::live_allocations();
    graph.emplace(crowd.stream(0), [&] {
      for (int i = 0; i < 5; ++i) crowd.enqueue(handle, 0);
    });
    EXPECT_EQ(host::live_allocations(), planned);
  }
  EXPECT_GT(host::live_allocations(), before);
  graph.reset();
  EXPECT_EQ(host::live_allocations(), before);
}

TEST_F(Ownership, PlansShareWorkMemoryOnOneStreamButNotAcrossTwo) {
  Crowd crowd(2);
  const size_t before = host::live_allocations();
  {
    const std::array<Handle, 3> handles;
    make_plan(handles[0], Crowd::problem);
    const size_t planned = host::live_allocations();
    for (const Handle& handle : handles) {
      make_plan(handle, Crowd::problem);
      crowd.enqueue(handle, 0);
    }
    EXPECT_EQ(host::live_allocations(), planned);
    const int64_t allocations = host::count(host::FallibleCall::allocate);
    for (int round = 0; round < 3; ++round) {
      for (int i = 0; i < 3; ++i) crowd.enqueue(handles[i], std::min(i, 1));
    }
    EXPECT_EQ(host::count(host::FallibleCall::allocate), allocations + 1);
  }
  EXPECT_EQ(host::live_allocations(), before);
}

TEST_F(Ownership, ShortOfMemoryPlansTakeTurnsOrGiveWay) {
  Crowd crowd(2);
  const std::array<Handle, 2> handles;
  for (const Handle& handle : handles) make_plan(handle, Crowd::problem);
  crowd.enqueue(handles[0], 0);
  host::fail_nth(host::FallibleCall::allocate, 0);
  crowd.enqueue(handles[1], 1);
  crowd.expect_right_results();

  const size_t allocations = host::live_allocations();
  const Info larger;
  host::fail_nth(host::FallibleCall::allocate, 0);
  ok(stockade_execution_info_reserve_work_memory(larger, 64 << 20));
  EXPECT_EQ(host::live_allocations(), allocations);
  EXPECT_TRUE(computes(handles[0], Crowd::problem));
}
#endif

}  // namespace
}  // namespace stockade::clients
