#include "distribute/execute/pointwise_kernel.hpp"

#include <stdexcept>

#include "compile/modules.hpp"
#include "execute/roots.hpp"
#include "plan/factors.hpp"
#include "plan/tile/ends.hpp"
#include "plan/tile/spelling.hpp"

namespace stockade::distribute {
namespace {

using Rule = Pointwise::Rule;

constexpr int threads = 256;

std::string rule_name(Rule rule) {
  switch (rule) {
    case Rule::twiddle: return "TwiddleRule";
    case Rule::pad_complex: return instance("PadRule", false);
    case Rule::pad_real: return instance("PadRule", true);
    case Rule::pad_hermitian: return "PadHermitianRule";
    case Rule::chirp: return "ChirpRule";
    case Rule::chirp_filter: return "ChirpFilterRule";
    case Rule::product: return "ProductRule";
  }
  throw std::logic_error("a pointwise rule has no kernel");
}

// 0 if the rule needs no roots.
int64_t root_order(const Pointwise& pointwise) {
  if (pointwise.rule == Rule::twiddle) return pointwise.length;
  const bool chirps = pointwise.rule == Rule::chirp || pointwise.rule == Rule::chirp_filter;
  return chirps ? 2 * pointwise.length : 0;
}

}  // namespace

PointwiseKernel::PointwiseKernel(const Pointwise& pointwise, const FieldTransform& folded)
    : precision_(intermediate_element(folded).storage.precision),
      blocks_per_launch_(platform::device_limits().threads_per_launch / threads) {
  arguments_.load.whole_length = folded.lengths[0] * folded.lengths[1];
  arguments_.store.whole_length = pointwise.length;
  arguments_.store.whole_stride = folded.lengths[0];
  arguments_.store.imaginary_scale = pointwise.inverse ? -1 : 1;
  if (const int64_t order = root_order(pointwise)) {
    TableStream stream;
    roots_ = powers_table(root_rows(order), precision_, stream);
    arguments_.roots = reinterpret_cast<const kernels::Byte*>(roots_->data());
    arguments_.root_bits = low_bits(order);
  }
  const std::string name = instance("Kernel", type_name(precision_), std::string("Int64"), threads,
                                    1, 0, instance("Pointwise", rule_name(pointwise.rule)));
  module_ = load_module({{name}, false, {threads, 1, 0}});
}

void PointwiseKernel::launch(const Apply& apply, std::byte* data, hipStream_t stream) const {
  kernels::Arguments arguments = arguments_;
  kernels::Side& side = arguments.store;
  side.data = reinterpret_cast<kernels::Byte*>(data);
  side.lines = apply.box.volume();
  for (const size_t axis : {0, 1}) {
    side.batch[axis] = {apply.box.extent(axis), 2 * apply.strides[axis], apply.box.lower[axis]};
  }
  if (apply.pointwise.rule == Rule::product) {
    arguments.load.data = side.data + apply.strides[batch_axis] * complex_bytes(precision_);
  }
  const int64_t blocks = ceil_div(side.lines, threads);
  for (; arguments.first_cluster < blocks; arguments.first_cluster += blocks_per_launch_) {
    module_->launch(std::min<int64_t>(blocks_per_launch_, blocks - arguments.first_cluster),
                    {&arguments, 1}, stream);
  }
}

}  // namespace stockade::distribute
