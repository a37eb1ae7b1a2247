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

// Where chunks take turns in a ring, the first pass waits for its place there before it stores.
struct AwaitRoom {};
// The last pass gives that place up once all its threads have loaded.
struct FreeRoom {};

struct Job {
  int pass;
  int chunk;
  int tile;
};

// The tiles of a chunk are cut into `Portions`, and tickets go round by round. In round r, pass i
// has portion r - i * lag of the whole batch. So all passes run at all times, and memory is never
// idle. A ticket for which no tile is left has a negative chunk.
template <int Portions, int... Tiles>
STOCKADE_INLINE Job job_of(unsigned ticket, int lag) {
  constexpr unsigned round = (((Tiles + Portions - 1) / Portions) + ...);
  Job job{0, -1, static_cast<int>(ticket % round)};
  auto portion = static_cast<int>(ticket / round);
  const auto passes = [&](int tiles) {
    const int share = (tiles + Portions - 1) / Portions;
    if (job.tile >= share) {
      job = {job.pass + 1, -1, job.tile - share};
      portion -= lag;
      return true;
    }
    job.tile += portion % Portions * share;
    if (portion >= 0 && job.tile < tiles) job.chunk = portion / Portions;
    return false;
  };
  static_cast<void>((passes(Tiles) && ...));
  return job;
}

template <class Real, class Index, int Threads, int Slots, int Portions, class... Passes>
struct Pipeline : Kernel<Real, Index, Threads, 1, Slots> {  // the last slot holds the ticket
  using Launched = PipelineArguments;

  static STOCKADE_INLINE int threads_in(const Launched& /*pipeline*/) { return Threads; }
  static STOCKADE_INLINE int slots_in(const Launched& /*pipeline*/) { return Slots; }

  template <class Named>
  static STOCKADE_INLINE void run(Cluster<Named>& cluster, const Launched& pipeline) {
    const unsigned ticket = cluster.found_by_one_thread([&] {
      const unsigned taken = count_up(pipeline.counters);
      const Job job = job_of<Portions, Passes::tiles...>(taken, pipeline.lag);
      if (job.pass > 0 && exists(pipeline, job)) {
        await_stores(progress(pipeline, job.pass - 1, job.chunk), tiles_of(job.pass - 1));
      }
      return taken;
    });
    const Job job = job_of<Portions, Passes::tiles...>(ticket, pipeline.lag);
    if (exists(pipeline, job)) run_pass<0, Passes...>(cluster, pipeline, job);
  }

 private:
  static constexpr int last = sizeof...(Passes) - 1;

  static STOCKADE_INLINE int tiles_of(int pass) {
    int number = 0;
    int tiles = 0;
    ((tiles = number++ == pass ? Passes::tiles : tiles), ...);
    return tiles;
  }

  static STOCKADE_INLINE bool exists(const Launched& pipeline, const Job& job) {
    return job.chunk >= 0 && job.chunk < pipeline.chunks;
  }

  // Counts the tiles that a pass has stored or, if it is the last, loaded.
  static STOCKADE_INLINE unsigned* progress(const Launched& pipeline, int pass, int chunk) {
    return pipeline.counters + first_progress_counter + chunk * (last + 1) + pass;
  }

  // A callback gets the user's own pointer, and has `chunk_scalars` in place of the bytes.
  static STOCKADE_INLINE void move_to(int chunk, EndArguments& end) {
    end.callback_offset += chunk * end.chunk_scalars;
    end.data += chunk * end.chunk_bytes;
    end.imaginary += chunk * end.chunk_bytes;
  }

  template <int number, class Pass, class... Later, class Named>
  static STOCKADE_INLINE void run_pass(Cluster<Named>& cluster, const Launched& pipeline,
                                       const Job& job) {
    if constexpr (number < last) {
      if (job.pass > number) return run_pass<number + 1, Later...>(cluster, pipeline, job);
    }
    const auto place = static_cast<int>(static_cast<unsigned>(job.chunk) % pipeline.ring);
    PassArguments arguments = pipeline.passes[number];
    move_to(number == 0 ? job.chunk : place, arguments.load);
    move_to(number == last ? job.chunk : place, arguments.store);
    cluster.turn_to(arguments, job.tile);
    Pass::each_step([&](auto step) { run_step(cluster, pipeline, job, step); });
    if constexpr (number < last) {
      complete_stores();
      cluster.sync_block();
      cluster.one_thread([&] { announce_stores(progress(pipeline, number, job.chunk)); });
    }
  }

  template <class Named, class Step>
  static STOCKADE_INLINE void run_step(Cluster<Named>& cluster, const Launched& /*pipeline*/,
                                       const Job& /*job*/, Step /*step*/) {
    Step::run(cluster);
  }

  template <class Named>
  static STOCKADE_INLINE void run_step(Cluster<Named>& cluster, const Launched& pipeline,
                                       const Job& job, AwaitRoom /*step*/) {
    const int tenant = job.chunk - pipeline.ring;
    if (tenant < 0) return;
    cluster.one_thread([&] { await_loads(progress(pipeline, last, tenant), tiles_of(last)); });
  }

  template <class Named>
  static STOCKADE_INLINE void run_step(Cluster<Named>& cluster, const Launched& pipeline,
                                       const Job& job, FreeRoom /*step*/) {
    cluster.one_thread([&] { count_up(progress(pipeline, last, job.chunk)); });
  }
};

}  // namespace stockade::kernels
