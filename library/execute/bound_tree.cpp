#include "execute/bound_tree.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include "common/overloaded.hpp"

namespace stockade {

BoundTree::BoundTree(std::shared_ptr<const EmittedTree> emitted)
    : emitted_(std::move(emitted)), work_bytes_(stockade::work_bytes(tree())) {
  const OutsideCapture outside_capture;
  const std::vector<SharedModule> modules = load_modules(emitted_->modules);
  TableStream stream;
  for (size_t i = 0; i < emitted_->kernels.size(); ++i) {
    const Kernel* kernel = emitted_->kernels[i];
    kernels_.try_emplace(kernel, *kernel, emitted_->emitted_kernels[i], emitted_->limits,
                         modules[i], stream);
  }
}

void BoundTree::run(const Execution& execution) const {
  if (std::cmp_less(execution.work.size(), work_bytes_)) {
    throw std::logic_error("a tree was given too little work memory");
  }
  run(tree(), {execution.input, execution.load}, {execution.output, execution.store},
      execution.work.data(), execution.stream);
}

void BoundTree::run(const Node& node, const View& input, const View& output, std::byte* work,
                    hipStream_t stream) const {
  const auto run_kernel = [&](const Kernel& kernel) {
    kernels_.at(&kernel).launch(input, output, work, stream);
  };
  const auto run_sequence = [&](const Sequence& sequence) {
    const View temporary{{work}, {}};
    const auto view = [&](Role role, const BufferPart& where) {
      View seen = role == Role::input ? input : role == Role::output ? output : temporary;
      seen.shift_bytes += where.offset_bytes;
      if (where.plane_gap_bytes) {
        seen.buffer.imaginary = seen.buffer.data + *where.plane_gap_bytes;
      }
      return seen;
    };
    for (const Child& child : sequence.children) {
      run(child.node, view(child.from, child.from_part), view(child.to, child.to_part),
          work + sequence.temporary_bytes, stream);
    }
  };
  const auto run_chunks = [&](const Chunks& chunks) {
    View from = input;
    View to = output;
    for (int64_t i = 0; i < chunks.count + std::ssize(chunks.bodies) - 1; ++i) {
      run(chunks.bodies[i < chunks.count ? 0 : 1], from, to, work, stream);
      from.shift_bytes += chunks.in_step_bytes;
      to.shift_bytes += chunks.out_step_bytes;
    }
  };
  std::visit(Overloaded{run_kernel, run_sequence, run_chunks}, node.value);
}

std::shared_ptr<const BoundTree> bound_tree_for(const Problem& problem, DeviceLimits limits) {
  const OutsideCapture outside_capture;
  std::shared_ptr<const EmittedTree> emitted = emitted_tree_for(problem, limits);
  const std::vector<SharedModule> modules = load_modules(emitted->modules);
  if (!std::ranges::all_of(modules, &platform::Module::fits)) {
    limits.blocks_per_cluster = 1;
    emitted = emitted_tree_for(problem, limits);
  }
  return std::make_shared<const BoundTree>(std::move(emitted));
}

Table transformed(const DeviceMemory& input, const Problem& problem, const DeviceLimits& limits,
                  TableStream& stream) {
  const std::shared_ptr<const BoundTree> bound = bound_tree_for(problem, limits);
  const int64_t work_size = bound->work_bytes();
  const Table work = work_size > 0 ? std::make_shared<DeviceMemory>(work_size) : nullptr;
  Table result = std::make_shared<DeviceMemory>(volume(problem.axes) * volume(problem.batch) *
                                                output_element_bytes(problem));
  Execution execution;
  execution.input.data = input.data();
  execution.output.data = result->data();
  if (work) execution.work = std::span(work->data(), work_size);
  execution.stream = stream->get();
  bound->run(execution);
  stream->wait();
  return result;
}

}  // namespace stockade
