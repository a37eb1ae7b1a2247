#include "execute/bound_kernel.hpp"

#include <algorithm>

#include "execute/blueprint.hpp"
#include "execute/chirps.hpp"
#include "execute/roots.hpp"
#include "plan/generic/script.hpp"
#include "plan/tile/access.hpp"
#include "plan/tile/ends.hpp"

namespace stockade {
namespace {

kernels::Byte* bytes(std::byte* pointer) { return reinterpret_cast<kernels::Byte*>(pointer); }

}  // namespace

BoundKernel::BoundKernel(const Kernel& kernel, const Recipe& recipe, const DeviceLimits& limits,
                         SharedModule module, TableStream& stream)
    : kernel_(kernel),
      limits_(limits),
      load_(port(End::load)),
      store_(port(End::store)),
      clusters_(cluster_count(kernel.passes[0], kernel.design.tiles[0])),
      module_(std::move(module)) {
  const Precision precision = kernel.passes[0].arithmetic;
  arguments_.load = side_of(kernel, End::load);
  arguments_.store = side_of(kernel, End::store);
  if (kernel.design.generic) write_script(kernel, arguments_);

  // The small tables share one allocation and one copy.
  std::vector<Powers> rows = recipe.twiddles;
  if (recipe.twiddle_order != 0) {
    std::ranges::copy(root_rows(recipe.twiddle_order), std::back_inserter(rows));
    arguments_.root_bits = low_bits(recipe.twiddle_order);
  }
  if (!rows.empty()) {
    arguments_.twiddles = keep(powers_table(rows, precision, stream));
    arguments_.roots =
        arguments_.twiddles + entry_count(recipe.twiddles) * complex_bytes(precision);
  }
  if (recipe.chirp_length != 0) {
    arguments_.chirp = keep(chirp_table(recipe.chirp_length, precision, stream));
  }
  if (recipe.convolution.length != 0) {
    arguments_.spectrum = keep(spectrum_table(recipe.convolution, precision, limits, stream));
  }
}

void BoundKernel::launch(const View& input, const View& output, hipStream_t stream) const {
  kernels::Arguments arguments = arguments_;
  const bool input_aligned = load_.connect(input, arguments.load);
  const bool output_aligned = store_.connect(output, arguments.store);
  const platform::Module& module = input_aligned && output_aligned ? *module_ : unaligned_module();
  const Design& design = kernel_.design;
  const int64_t most = limits_.threads_per_launch / (int64_t{design.threads} * design.blocks);
  for (; arguments.first_cluster < clusters_; arguments.first_cluster += most) {
    module.launch(std::min<int64_t>(most, clusters_ - arguments.first_cluster), arguments, stream);
  }
}

bool BoundKernel::Port::connect(const View& view, kernels::Side& side) const {
  if (end.storage.callback) {
    const int64_t offset = view.callback.offset * (end.real ? 1 : 2);
    side.data = bytes(view.buffer.data) - offset * scalar_bytes;
    side.callback = view.callback.function;
    side.callback_data = bytes(view.callback.user_data);
    side.callback_offset = offset + view.shift_bytes / scalar_bytes;
    return true;
  }
  side.data = bytes(view.buffer.data) + view.shift_bytes;
  side.imaginary = end.storage.planar ? bytes(view.buffer.imaginary) + view.shift_bytes
                                      : side.data + imaginary_bytes;
  return !interleaved || reinterpret_cast<uintptr_t>(side.data) % (2 * scalar_bytes) == 0;
}

BoundKernel::Port BoundKernel::port(End end) const {
  const Pass& pass = pass_at(kernel_, end);
  const int64_t scalar = scalar_bytes(end_of(pass, end).storage.precision);
  return {end_of(pass, end), scalar, imaginary_gap(kernel_, end) * scalar,
          is_interleaved(pass, tile_at(kernel_, end), end)};
}

const platform::Module& BoundKernel::unaligned_module() const {
  const std::lock_guard lock(unaligned_mutex_);
  if (!unaligned_module_) {
    const OutsideCapture outside_capture;
    unaligned_module_ =
        load_module(module_request(kernel_, write_recipe(kernel_, limits_, Alignment::scalar)));
  }
  return *unaligned_module_;
}

const kernels::Byte* BoundKernel::keep(Table table) {
  return bytes(tables_.emplace_back(std::move(table))->data());
}

}  // namespace stockade
