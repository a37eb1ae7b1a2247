#include "execute/bound_kernel.hpp"

#include <algorithm>
#include <array>

#include "execute/blueprint.hpp"
#include "execute/chirps.hpp"
#include "execute/cycles.hpp"
#include "execute/roots.hpp"
#include "plan/generic/script.hpp"
#include "plan/tile/access.hpp"
#include "plan/tile/ends.hpp"
#include "plan/tile/pipeline.hpp"

namespace stockade {
namespace {

kernels::Byte* bytes(std::byte* pointer) { return reinterpret_cast<kernels::Byte*>(pointer); }

}  // namespace

BoundKernel::BoundKernel(const Kernel& kernel, const Recipe& recipe, const DeviceLimits& limits,
                         SharedModule module, TableStream& stream)
    : kernel_(kernel),
      limits_(limits),
      launch_size_(launch_size(kernel)),
      counter_bytes_(counter_bytes(kernel.passes)),
      module_(std::move(module)) {
  for (const Kernel& part : parts_of(kernel)) {
    loads_.push_back(port(part, End::load));
    stores_.push_back(port(part, End::store));
    kernels::Arguments arguments{};
    arguments.load = side_of(part, End::load);
    arguments.store = side_of(part, End::store);
    arguments.schedule = {nullptr, static_cast<int>(part.passes[0].chunks.length), part.design.lag,
                          part.design.ring};
    if (part.design.generic) write_script(part, arguments);
    bind_tables(recipe.tables[arguments_.size()], arguments, stream);
    arguments_.push_back(arguments);
  }
}

void BoundKernel::bind_tables(const Tables& tables, kernels::Arguments& arguments,
                              TableStream& stream) {
  const Precision precision = kernel_.passes[0].arithmetic;
  // The small tables share one allocation and one copy.
  std::vector<Powers> rows = tables.twiddles;
  if (tables.twiddle_order != 0) {
    std::ranges::copy(root_rows(tables.twiddle_order), std::back_inserter(rows));
    arguments.root_bits = low_bits(tables.twiddle_order);
  }
  if (!rows.empty()) {
    arguments.twiddles = keep(powers_table(rows, precision, stream));
    arguments.roots = arguments.twiddles + entry_count(tables.twiddles) * complex_bytes(precision);
  }
  if (tables.chirp_length != 0) {
    arguments.chirp = keep(chirp_table(tables.chirp_length, precision, stream));
  }
  if (tables.convolution.length != 0) {
    arguments.spectrum = keep(spectrum_table(tables.convolution, precision, limits_, stream));
  }
  if (!tables.cycle.empty()) {
    arguments.spectrum = keep(cycle_spectrum(tables.cycle, precision, limits_, stream));
    arguments.permutation =
        reinterpret_cast<const uint16_t*>(keep(permutation_table(tables.permutation, stream)));
  }
}

void BoundKernel::launch(const View& input, const View& output, std::byte* work,
                         hipStream_t stream) const {
  std::array<kernels::Arguments, kernels::max_argument_sets> room;
  const std::span sets(room.begin(), std::ranges::copy(arguments_, room.begin()).out);
  const View ring{{work + counter_bytes_}, {}};
  const View& between = kernel_.between == Role::input    ? input
                        : kernel_.between == Role::output ? output
                                                          : ring;
  bool aligned = true;
  for (size_t i = 0; i < sets.size(); ++i) {
    aligned &= loads_[i].connect(i == 0 ? input : between, sets[i].load);
    aligned &= stores_[i].connect(i + 1 == sets.size() ? output : between, sets[i].store);
  }
  const platform::Module& module = aligned ? *module_ : unaligned_module();
  if (counter_bytes_ > 0) {
    sets[0].schedule.counters = reinterpret_cast<unsigned*>(work);
    platform::check(hipMemsetAsync(work, 0, counter_bytes_, stream), "clearing counters");
  }
  const Design& design = kernel_.design;
  const int64_t most = limits_.threads_per_launch / (int64_t{design.threads} * design.blocks);
  for (auto& first = sets[0].first_cluster; first < launch_size_; first += most) {
    module.launch(std::min<int64_t>(most, launch_size_ - first), sets, stream);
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

BoundKernel::Port BoundKernel::port(const Kernel& part, End end) {
  const Pass& pass = pass_at(part, end);
  const int64_t scalar = scalar_bytes(end_of(pass, end).storage.precision);
  return {end_of(pass, end), scalar, imaginary_gap(part, end) * scalar,
          is_interleaved(pass, tile_at(part, end), end)};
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
