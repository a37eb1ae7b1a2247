#include "plan/strategies/pipeline.hpp"

#include <algorithm>

#include "plan/kernel/pipeline.hpp"
#include "plan/strategies/intermediate.hpp"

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

// `chunk` is what is left of the problem without `chunks`.
bool fits_cache(const Contest& contest, const Problem& chunk, const Axis& chunks,
                const Chain& chain) {
  // A ring keeps three chunks in the cache, where the user's buffer keeps less than two.
  const int64_t room =
      std::max(contest.limits().cache_bytes / 5,
               chain.between == Role::temporary ? 0 : relay_room(contest.limits()));
  return chunks.length <= most_chunks &&
         std::max(data_bytes(chunk), chain.temporary_bytes) <= room &&
         std::ranges::all_of(chain.passes, [](const Pass& pass) {
           return pass.axes.size() <= kernels::max_tile_rank;
         });
}

void connect(Chain& chain, Axis chunks) {
  if (chain.passes.front().load.pairs) chunks.in_stride /= 2;
  if (chain.passes.back().store.pairs) chunks.out_stride /= 2;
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
    pass.load.streams = first;
    pass.store.streams = last;
    tidy_batch(pass);
  }
}

}  // namespace

void try_pipeline(Contest& contest, const ChainOf& chain_of) {
  if (!suits_pipeline(contest)) return;
  Problem chunk = contest.problem();
  const Axis chunks = take_chunks(chunk);
  Chain chain = chain_of(chunk);
  if (!fits_cache(contest, chunk, chunks, chain)) return;
  connect(chain, chunks);
  contest.enter(contest.kernel(std::move(chain.passes)));
}

void try_pipeline_of_two(Contest& contest, const std::string& algorithm, const ChainOf& chain_of) {
  if (!suits_pipeline(contest) || !contest.could_win(2.5)) return;
  Problem chunk = contest.problem();
  Axis chunks = take_chunks(chunk);
  Chain chain = chain_of(chunk);
  if (!fits_cache(contest, chunk, chunks, chain)) return;
  Problem merged = chunk;
  merged.batch.push_back(chunks);
  const Chain whole = chain_of(merged);
  // What the second pass stores must last until the third, so all chunks have a place there.
  chunks.out_stride = whole.passes[1].batch.back().out.stride;
  chain.passes = {whole.passes[0], whole.passes[1]};
  for (Pass& pass : chain.passes) pass.batch.pop_back();
  chain.between = Role::output;
  connect(chain, chunks);
  auto first = contest.kernel(std::move(chain.passes));
  auto last = contest.kernel({whole.passes[2]});
  if (!first || !last) return;
  contest.enter(sequence_of_two(algorithm, whole.between, whole.temporary_bytes, std::move(*first),
                                std::move(*last)));
}

}  // namespace stockade
