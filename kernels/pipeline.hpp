// Several passes in one launch. They follow each other through the batch a few transforms apart,
// so that what one pass stores is still in the last-level cache when the next loads it.
//
// A block takes a ticket, which names its pass, chunk and tile, and waits only for lower tickets.
// Those belong to blocks that are already running, so no order of scheduling can deadlock.
#pragma once

#include "kernels/kernel.hpp"

namespace stockade::kernels {

template <int Tiles, class... Steps>
struct PipelinePass {
  static constexpr int tiles = Tiles;  // of each chunk

  template <class Action>
  static STOCKADE_INLINE void each_step(Action act) {
    (act(Steps{}), ...);
  }
};

// Where chunks take turns in a ring, the first pass has this step and a barrier before it stores,
struct AwaitRoom {};
// and the last pass has a barrier and this step after it loads.
struct FreeRoom {};

struct Job {
  int pass;
  int chunk;
  int tile;
};

// Tickets go round by round. In round r, pass i has all the tiles of chunk r - i * lag.
template <int... Tiles>
STOCKADE_INLINE Job job_of(unsigned ticket, int lag) {
  constexpr unsigned round = (Tiles + ...);
  Job job{0, static_cast<int>(ticket / round), static_cast<int>(ticket % round)};
  const auto passes = [&](int tiles) {
    if (job.tile < tiles) return false;
    job = {job.pass + 1, job.chunk - lag, job.tile - tiles};
    return true;
  };
  static_cast<void>((passes(Tiles) && ...));
  return job;
}

template <class RealType, class IndexType, int Threads, int Slots, class... Passes>
struct Pipeline {
  using Real = RealType;
  using Value = Complex<Real>;
  using Index = IndexType;
  static constexpr int threads = Threads;
  static constexpr int blocks = 1;
  static constexpr int slots = Slots;                      // the last holds the ticket
  static constexpr int argument_sets = sizeof...(Passes);  // one for each pass

  template <class Named>
  static STOCKADE_INLINE void run(Cluster<Named>& cluster) {
    const Arguments* sets = &cluster.arguments();
    const Schedule& schedule = sets->schedule;
    const unsigned ticket = cluster.found_by_one_thread([&] {
      const unsigned taken = count_up(schedule.counters);
      const Job job = job_of<Passes::tiles...>(taken, schedule.lag);
      if (job.pass > 0 && exists(schedule, job)) {
        await_stores(progress(schedule, job.pass - 1, job.chunk), tiles_of(job.pass - 1));
      }
      return taken;
    });
    const Job job = job_of<Passes::tiles...>(ticket, schedule.lag);
    if (exists(schedule, job)) run_pass<0, Passes...>(cluster, sets, job);
  }

 private:
  static constexpr int last = sizeof...(Passes) - 1;

  static STOCKADE_INLINE int tiles_of(int pass) {
    int number = 0;
    int tiles = 0;
    ((tiles = number++ == pass ? Passes::tiles : tiles), ...);
    return tiles;
  }

  static STOCKADE_INLINE bool exists(const Schedule& schedule, const Job& job) {
    return job.chunk >= 0 && job.chunk < schedule.chunks;
  }

  // Counts the tiles that a pass has stored or, if it is the last, loaded.
  static STOCKADE_INLINE unsigned* progress(const Schedule& schedule, int pass, int chunk) {
    return schedule.counters + first_progress_counter + chunk * argument_sets + pass;
  }

  static STOCKADE_INLINE void move_to(int chunk, Side& side) {
    side.data += chunk * side.chunk_bytes;
    side.imaginary += chunk * side.chunk_bytes;
  }

  template <int number, class Pass, class... Later, class Named>
  static STOCKADE_INLINE void run_pass(Cluster<Named>& cluster, const Arguments* sets,
                                       const Job& job) {
    if constexpr (number < last) {
      if (job.pass > number) return run_pass<number + 1, Later...>(cluster, sets, job);
    }
    const Schedule& schedule = sets->schedule;
    const auto place = static_cast<int>(static_cast<unsigned>(job.chunk) % schedule.ring);
    Arguments arguments = sets[number];
    move_to(number == 0 ? job.chunk : place, arguments.load);
    move_to(number == last ? job.chunk : place, arguments.store);
    cluster.turn_to(arguments, job.tile);
    Pass::each_step([&](auto step) { run_step(cluster, schedule, job, step); });
    if constexpr (number < last) {
      complete_stores();
      cluster.sync_block();
      cluster.one_thread([&] { announce_stores(progress(schedule, number, job.chunk)); });
    }
  }

  template <class Named, class Step>
  static STOCKADE_INLINE void run_step(Cluster<Named>& cluster, const Schedule& /*schedule*/,
                                       const Job& /*job*/, Step /*step*/) {
    Step::run(cluster);
  }

  template <class Named>
  static STOCKADE_INLINE void run_step(Cluster<Named>& cluster, const Schedule& schedule,
                                       const Job& job, AwaitRoom /*step*/) {
    const int tenant = job.chunk - schedule.ring;
    if (tenant < 0) return;
    cluster.one_thread([&] { await_loads(progress(schedule, last, tenant), tiles_of(last)); });
  }

  template <class Named>
  static STOCKADE_INLINE void run_step(Cluster<Named>& cluster, const Schedule& schedule,
                                       const Job& job, FreeRoom /*step*/) {
    cluster.one_thread([&] { count_up(progress(schedule, last, job.chunk)); });
  }
};

}  // namespace stockade::kernels
