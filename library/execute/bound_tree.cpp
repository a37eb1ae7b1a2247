#include "execute/bound_tree.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include "common/overloaded.hpp"

namespace stockade {

BoundTree::BoundTree(std::shared_ptr<const EmittedTree> emitted, Loading loading)
    : emitted_(std::move(emitted)),
      work_bytes_(stockade::work_bytes(tree())),
      spare_bytes_(stockade::spare_bytes(tree())) {
  const OutsideCapture outside_capture;
  TableStream stream;
  for (size_t i = 0; i < emitted_->kernels.size(); ++i) {
    const Kernel* kernel = emitted_->kernels[i];
    kernels_.try_emplace(kernel, *kernel, emitted_->emitted_kernels[i], emitted_->modules[i],
                         emitted_->limits, stream);
  }
  if (loading == Loading::now) set_modules(load_modules(emitted_->modules));
}

void BoundTree::set_modules(std::span<const SharedModule> modules) {
  for (size_t i = 0; i < modules.size(); ++i)
    kernels_.at(emitted_->kernels[i]).set_module(modules[i]);
}

void BoundTree::run(const Execution& execution) const {
  if (std::cmp_less(execution.work.size(), work_bytes_)) {
    throw std::logic_error("a tree was given too little work memory");
  }
  run(tree(), {execution.input, execution.load}, {execution.output, execution.store},
      execution.work.data(), execution);
}

void BoundTree::run(const Node& node, const View& input, const View& output, std::byte* work,
                    const Execution& execution) const {
  const auto run_kernel = [&](const Kernel& kernel) {
    kernels_.at(&kernel).launch(input, output, work, execution);
  };
  const auto run_sequence = [&](const Sequence& sequence) {
    const View temporary{{sequence.spare ? execution.spare : work}, {}};
    const auto view = [&](Role role, const BufferPart& where) {
      View seen = role == Role::input ? input : role == Role::output ? output : temporary;
      seen.shift_bytes += where.offset_bytes;
      if (where.imaginary) seen.buffer = {seen.buffer.imaginary};
      if (where.plane_gap_bytes) {
        seen.buffer.imaginary = seen.buffer.data + *where.plane_gap_bytes;
      }
      return seen;
    };
    for (const Child& child : sequence.children) {
      run(child.node, view(child.from, child.from_part), view(child.to, child.to_part),
          work + (sequence.spare ? 0 : sequence.temporary_bytes), execution);
    }
  };
  const auto run_chunks = [&](const Chunks& chunks) {
    const auto run_chunk = [&](int64_t i, std::byte* memory) {
      View from = input;
      View to = output;
      from.shift_bytes += i * chunks.in_step_bytes;
      to.shift_bytes += i * chunks.out_step_bytes;
      Execution part = execution;
      part.factors += i * chunks.filter_step_bytes;
      run(chunks.bodies[i < chunks.count ? 0 : 1], from, to, memory, part);
    };
    const int64_t all = chunks.count + std::ssize(chunks.bodies) - 1;
    int64_t done = 0;
    if (chunks.side_by_side)
      done =
          platform::run_side_by_side(all, stockade::work_bytes(node), execution.stream, run_chunk);
    for (; done < all; ++done) run_chunk(done, work);
  };
  std::visit(Overloaded{run_kernel, run_sequence, run_chunks}, node.value);
}

}  // namespace stockade
