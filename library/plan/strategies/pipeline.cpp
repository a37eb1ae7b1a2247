#include "plan/strategies/pipeline.hpp"

#include <algorithm>

#include "plan/kernel/pipeline.hpp"

namespace stockade {
namespace {

// The counters of this many still leave most of the allowance of work memory.
constexpr int64_t most_chunks = 1 << 19;

// Removes the sparsest batch axis, with those that it continues.
Axis take_chunks(Problem& problem) {
  Axis chunks = problem.batch.back();
  for (problem.batch.pop_back(); !problem.batch.empty(); problem.batch.pop_back()) {
    const Axis& inner = problem.batch.back();
    const bool continued = chunks.in_stride == inner.length * inner.in_stride &&
                           chunks.out_stride == inner.length * inner.out_stride;
    if (!continued || inner.out_spacing() < problem.axes.back().out_spacing()) break;
    chunks = {chunks.length * inner.length, inner.in_stride, inner.out_stride};
  }
  return chunks;
}

bool suits_pipeline(const Contest& contest) {
  const Problem& problem = contest.problem();
  return !contest.limits().is_cpu() && !problem.batch.empty() &&
         problem.batch.back().out_spacing() > problem.axes.back().out_spacing() &&
         problem.placement != Placement::overlapping && !problem.has_pointer_callback() &&
         !problem.filter_varies() && 2 * data_bytes(problem) > contest.limits().cache_bytes &&
         contest.could_win(1.3);
}

void connect(Chain& chain, const Axis& chunks) {
  const int64_t value_bytes = complex_bytes(chain.passes[0].store.storage.precision);
  const Residence relayed = chain.between == Role::temporary ? Residence::ring : Residence::cached;
  const int64_t stride = chain.between == Role::temporary
                             ? round_up(chain.temporary_bytes, ring_alignment) / value_bytes
                         : chain.between == Role::input ? chunks.in_stride
                                                        : chunks.out_stride;
  for (Pass& pass : chain.passes) {
    const bool first = &pass == &chain.passes.front();
    const bool last = &pass == &chain.passes.back();
    pass.joint = InPipeline{
        {chunks.length, {first ? chunks.in_stride : stride}, {last ? chunks.out_stride : stride}},
        chain.between};
    pass.load.residence = first ? Residence::memory : relayed;
    pass.store.residence = last ? Residence::memory : relayed;
    tidy_batch(pass);
  }
}

}  // namespace

void try_pipeline(Contest& contest, const ChainOf& chain_of) {
  if (!suits_pipeline(contest)) return;
  Problem chunk = contest.problem();
  const Axis chunks = take_chunks(chunk);
  const int64_t most_bytes = contest.limits().cache_bytes / 5;
  if (chunks.length > most_chunks || data_bytes(chunk) > most_bytes) return;
  Chain chain = chain_of(chunk);
  if (chain.temporary_bytes > most_bytes) return;
  if (std::ranges::any_of(chain.passes, [](const Pass& pass) {
        return pass.axes.size() > kernels::max_tile_rank;
      })) {
    return;
  }
  connect(chain, chunks);
  contest.enter(contest.kernel(std::move(chain.passes)));
}

}  // namespace stockade
