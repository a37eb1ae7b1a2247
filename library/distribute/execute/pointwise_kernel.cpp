#include "distribute/execute/pointwise_kernel.hpp"

#include <stdexcept>

#include "compile/modules.hpp"
#include "execute/roots.hpp"
#include "plan/emit/type_names.hpp"
#include "plan/factors.hpp"

namespace stockade::distribute {
namespace {

using Rule = Pointwise::Rule;

constexpr int threads = kernels::pointwise_threads;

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
      threads_per_launch_(platform::device_limits().threads_per_launch) {
  arguments_.width = folded.lengths[0];
  arguments_.length = pointwise.length;
  arguments_.padded = folded.lengths[0] * folded.lengths[1];
  arguments_.imaginary_sign = pointwise.inverse ? -1 : 1;
  if (const int64_t order = root_order(pointwise)) {
    TableStream stream;
    roots_ = powers_table(root_rows(order), precision_, stream);
    arguments_.roots = {reinterpret_cast<const kernels::Byte*>(roots_->data()), low_bits(order)};
  }
  const std::string name =
      instance("PointwiseKernel", format_of(precision_).type, rule_name(pointwise.rule));
  module_ = load_module({{name}, false, {threads, 1, 0}});
}

void PointwiseKernel::launch(const Apply& apply, std::byte* data, hipStream_t stream) const {
  const auto range = [&](size_t axis) {
    return kernels::IndexRange{apply.box.lower[axis], apply.box.extent(axis),
                               2 * apply.strides[axis]};
  };
  kernels::PointwiseArguments arguments = arguments_;
  arguments.data = reinterpret_cast<kernels::Byte*>(data);
  arguments.columns = range(0);
  arguments.rows = range(1);
  if (apply.pointwise.rule == Rule::product) {
    arguments.factors = arguments.data + apply.strides[batch_axis] * complex_bytes(precision_);
  }
  module_->launch({threads, 1, 0}, ceil_div(apply.box.volume(), threads), threads_per_launch_,
                  arguments, stream);
}

}  // namespace stockade::distribute
