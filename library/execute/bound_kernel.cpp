#include "execute/bound_kernel.hpp"

#include <algorithm>
#include <array>

#include "execute/chirps.hpp"
#include "execute/cycles.hpp"
#include "execute/emitted_tree.hpp"
#include "execute/roots.hpp"
#include "plan/kernel/access.hpp"
#include "plan/kernel/pipeline.hpp"

namespace stockade {
namespace {

kernels::Byte* bytes(std::byte* pointer) { return reinterpret_cast<kernels::Byte*>(pointer); }

std::span<kernels::PassArguments> passes_in(kernels::PassArguments& arguments) {
  return {&arguments, 1};
}
std::span<kernels::PassArguments> passes_in(kernels::PipelineArguments& arguments) {
  return arguments.passes;
}

void access_scalars_unless(bool aligned, kernels::ScriptEnd& end) {
  if (aligned) return;
  end.by_stage = false;
  end.access = kernels::AccessKind::planar;
}

}  // namespace

template <class Index>
const Index* BoundKernel::keep_indices(const std::vector<Index>& indices, TableStream& stream) {
  return reinterpret_cast<const Index*>(
      keep(index_table(std::as_bytes(std::span(indices)), stream)));
}

BoundKernel::BoundKernel(const Kernel& kernel, const EmittedKernel& emitted,
                         const ModuleRequest& request, const DeviceLimits& limits,
                         TableStream& stream)
    : kernel_(kernel),
      request_(request),
      limits_(limits),
      shape_(launch_shape(kernel, emitted)),
      launch_size_(launch_size(kernel)),
      counter_bytes_(counter_bytes(kernel.passes)),
      arguments_(emitted.arguments) {
  for (size_t i = 0; i < kernel.passes.size(); ++i) {
    const Pass& pass = kernel.passes[i];
    const Tile& tile = kernel.design.tiles[i];
    if (pass.load.residence != Residence::cluster)
      loads_.push_back(connector(pass, tile, End::load));
    if (pass.store.residence != Residence::cluster)
      stores_.push_back(connector(pass, tile, End::store));
  }
  const auto parts = std::visit([](auto& arguments) { return passes_in(arguments); }, arguments_);
  for (size_t i = 0; i < loads_.size(); ++i) bind_tables(emitted.tables[i], parts[i], stream);
  auto* last = std::get_if<kernels::ScriptArguments>(&arguments_);
  if (auto* in_lanes = std::get_if<kernels::LaneArguments>(&arguments_)) {
    last = &in_lanes->tile;
    bind_tables(emitted.tables.back(), *last, stream);
  }
  if (kernel.design.built_in) last->table = keep_indices(emitted.tables.back().items, stream);
}

void BoundKernel::bind_tables(const Tables& tables, kernels::PassArguments& arguments,
                              TableStream& stream) {
  const Precision precision = kernel_.passes[0].arithmetic;
  // The small tables share one allocation and one copy.
  std::vector<Powers> rows = tables.twiddles;
  if (tables.root_order != 0)
    std::ranges::copy(root_rows(tables.root_order), std::back_inserter(rows));
  if (!rows.empty()) arguments.twiddles = keep(powers_table(rows, precision, stream));
  if (tables.root_order != 0) {
    arguments.roots = {arguments.twiddles + entry_count(tables.twiddles) * complex_bytes(precision),
                       low_bits(tables.root_order)};
  }
  if (const Powers& rotation = tables.rotation; rotation.count != 0) {
    rows = tables.rotation_in_factors ? factor_rows(rotation) : std::vector{rotation};
    arguments.rotation = {keep(powers_table(rows, precision, stream)), low_bits(rotation.count)};
  }
  if (tables.chirp_length != 0) {
    arguments.chirp = keep(chirp_table(tables.chirp_length, precision, stream));
  }
  if (tables.spectrum.length != 0) {
    arguments.spectrum = keep(spectrum_table(tables.spectrum, precision, limits_, stream));
  }
  if (!tables.cycle.empty()) {
    arguments.spectrum = keep(cycle_spectrum(tables.cycle, precision, limits_, stream));
  }
  if (!tables.far_batch[0].empty())
    arguments.load.far_batch = keep_indices(tables.far_batch[0], stream);
  if (!tables.far_batch[1].empty())
    arguments.store.far_batch = keep_indices(tables.far_batch[1], stream);
  if (!tables.permutation.empty()) arguments.permutation = keep_indices(tables.permutation, stream);
}

void BoundKernel::launch(const View& input, const View& output, std::byte* work,
                         const Execution& execution) const {
  hipStream_t stream = execution.stream;
  const int64_t at_once = kernel_.design.blocks_at_once * shape_.threads;
  const int64_t most_threads =
      at_once > 0 ? std::min(at_once, limits_.threads_per_launch) : limits_.threads_per_launch;
  const InPipeline* pipeline = kernel_.passes[0].pipeline();
  const Role role = pipeline != nullptr ? pipeline->between : Role::temporary;
  const View ring{{work + counter_bytes_}, {}};
  const View& between = role == Role::input ? input : role == Role::output ? output : ring;
  const auto connect_and_launch = [&]<class Arguments>(Arguments arguments) {
    const auto parts = passes_in(arguments);
    std::array aligned{true, true};  // the loads, and the stores
    for (size_t i = 0; i < loads_.size(); ++i) {
      aligned[0] &= loads_[i].connect(i == 0 ? input : between, parts[i].load);
      aligned[1] &= stores_[i].connect(i + 1 == loads_.size() ? output : between, parts[i].store);
    }
    connect_factors(execution.factors, parts);
    if constexpr (std::same_as<Arguments, kernels::LaneArguments>) {
      if (arguments.tile.spectrum == nullptr) arguments.tile.spectrum = arguments.spectrum;
    }
    if constexpr (std::same_as<Arguments, kernels::ScriptArguments>) {
      arguments.tiles = bytes(execution.spare);
      access_scalars_unless(aligned[0], arguments.script.load);
      access_scalars_unless(aligned[1], arguments.script.store);
    }
    const bool usual = (aligned[0] && aligned[1]) || kernel_.design.built_in || shape_.lanes > 1;
    const platform::Module& module = usual ? *module_ : unaligned_module();
    if constexpr (std::same_as<Arguments, kernels::PipelineArguments>) {
      arguments.counters = reinterpret_cast<unsigned*>(work);
      platform::check(hipMemsetAsync(work, 0, counter_bytes_, stream), "clearing counters");
    }
    module.launch(shape_, launch_size_, most_threads, arguments, stream);
  };
  std::visit(connect_and_launch, arguments_);
}

void BoundKernel::connect_factors(const std::byte* factors,
                                  std::span<kernels::PassArguments> parts) const {
  if (factors == nullptr) return;
  const auto* table = reinterpret_cast<const kernels::Byte*>(factors);
  for (size_t i = 0; i < kernel_.passes.size(); ++i) {
    const Pass& pass = kernel_.passes[i];
    kernels::PassArguments& arguments = parts[pass.pipeline() != nullptr ? i : 0];
    if (pass.multiplies_by_filter()) arguments.spectrum = table;
    if (const Cut* cut = pass.load.cut(); cut != nullptr && cut->factors != Factors::none)
      arguments.factors = table + cut->first_factor * scalar_bytes(pass.arithmetic);
  }
}

bool BoundKernel::Connector::connect(const View& view, kernels::EndArguments& arguments) const {
  if (end.storage.callback) {
    const int64_t offset = view.callback.offset * (end.pairs ? 1 : end.scalars_per_element());
    arguments.data = bytes(view.buffer.data) - offset * scalar_bytes;
    arguments.callback = view.callback.function;
    arguments.callback_data = bytes(view.callback.user_data);
    arguments.callback_offset = offset + view.shift_bytes / scalar_bytes;
    if (!end.storage.inlined || !end.calls_with_reals()) return true;
  } else {
    arguments.data = bytes(view.buffer.data) + view.shift_bytes;
    arguments.imaginary = end.storage.planar ? bytes(view.buffer.imaginary) + view.shift_bytes
                                             : arguments.data + imaginary_bytes;
  }
  return !interleaved || (reinterpret_cast<uintptr_t>(arguments.data) % (2 * scalar_bytes) == 0 &&
                          arguments.callback_offset % 2 == 0);
}

BoundKernel::Connector BoundKernel::connector(const Pass& pass, const Tile& tile, End end) {
  const int64_t scalar = scalar_bytes(pass.at(end).storage.precision);
  return {pass.at(end), scalar, imaginary_gap(pass, tile, end) * scalar,
          is_interleaved(pass, tile, end)};
}

const platform::Module& BoundKernel::unaligned_module() const {
  const std::lock_guard lock(unaligned_mutex_);
  if (!unaligned_module_) {
    const OutsideCapture outside_capture;
    ModuleRequest request = request_;
    request.name.type = emit(kernel_, limits_, Alignment::scalar).name;
    unaligned_module_ = load_module(request);
  }
  return *unaligned_module_;
}

const kernels::Byte* BoundKernel::keep(Table table) {
  return bytes(tables_.emplace_back(std::move(table))->data());
}

}  // namespace stockade
