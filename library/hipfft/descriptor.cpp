#include "hipfft/descriptor.hpp"

#include <limits>
#include <mutex>
#include <set>
#include <span>
#include <utility>

#include "hipfft/contents.hpp"
#include "hipfft/result.hpp"
#include "platform/on_device.hpp"

namespace stockade::shim {
namespace {

// A box of elements in host or device memory.
struct PlacedBox {
  Box box;
  Index strides;
  std::byte* data;
};

hipfftXtSubFormat checked_format(int format, const std::string& name) {
  require(format != HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED, HIPFFT_NOT_IMPLEMENTED,
          name + " is HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED");
  require_value(format >= HIPFFT_XT_FORMAT_INPUT && format <= shuffled,
                name + " is not a hipfftXtSubFormat");
  return static_cast<hipfftXtSubFormat>(format);
}

// The descriptors of hipfftXtMalloc. The newest that were freed stay behind, empty, so that a call
// with one is an error and no new one has its address.
struct Allocated {
  std::mutex mutex;
  std::set<hipLibXtDesc*> live;
  std::array<std::unique_ptr<hipLibXtDesc>, 1024> freed;
  size_t freed_count = 0;
};

Allocated& allocated() {
  static auto& descriptors = *new Allocated;
  return descriptors;
}

std::vector<PlacedBox> device_regions(const SpreadPlan& plan, const hipLibXtDesc& descriptor,
                                      Operand operand, const std::string& name) {
  const auto pieces = cut(plan.shape(), operand, format_of(&descriptor, name), plan.devices());
  void** pointer = pointers_of(descriptor, pieces, name);
  std::vector<PlacedBox> regions;
  regions.reserve(pieces.size());
  for (const Piece& piece : pieces) {
    regions.push_back({piece.box, piece.strides, static_cast<std::byte*>(*pointer++)});
  }
  return regions;
}

// The whole array, laid out as a plan on one device would have it.
PlacedBox host_region(const Shape& shape, hipfftXtSubFormat format, Operand operand,
                      std::byte* data) {
  return {whole_box(shape, operand), host_strides(shape, operand, is_in_place(format)), data};
}

// One level of the loops that walk a box, in bytes.
struct Loop {
  int64_t count;
  int64_t to_step;
  int64_t from_step;
};

// The innermost loop is over adjacent bytes. With the next, it makes one call of the runtime.
void copy_loops(std::byte* to, const std::byte* from, std::span<const Loop> loops) {
  const Loop& outer = loops.back();
  const int64_t width = loops[0].count;
  const auto is_pitch = [&](int64_t step) {
    return step >= width && step <= std::numeric_limits<int>::max();
  };
  if (loops.size() == 1) {
    platform::check(hipMemcpy(to, from, width, hipMemcpyDefault), "copying a piece");
  } else if (loops.size() == 2 && is_pitch(outer.to_step) && is_pitch(outer.from_step)) {
    platform::check(
        hipMemcpy2D(to, outer.to_step, from, outer.from_step, width, outer.count, hipMemcpyDefault),
        "copying a piece");
  } else {
    for (int64_t i = 0; i < outer.count; ++i) {
      copy_loops(to + i * outer.to_step, from + i * outer.from_step, loops.first(loops.size() - 1));
    }
  }
}

void copy_overlap(const PlacedBox& to, const PlacedBox& from, int64_t element_bytes) {
  const Box box = intersection(to.box, from.box);
  if (box.empty()) return;
  std::vector<Loop> loops{{element_bytes, 1, 1}};
  for (size_t axis = 0; axis < field_rank; ++axis) {
    if (box.extent(axis) == 1) continue;
    const Loop loop{box.extent(axis), to.strides[axis] * element_bytes,
                    from.strides[axis] * element_bytes};
    Loop& inner = loops.back();
    if (loop.to_step == inner.count * inner.to_step &&
        loop.from_step == inner.count * inner.from_step) {
      inner.count *= loop.count;
    } else {
      loops.push_back(loop);
    }
  }
  const auto corner = [&](const PlacedBox& region) {
    return region.data + offset_of(box.lower, region.box, region.strides) * element_bytes;
  };
  copy_loops(corner(to), corner(from), loops);
}

void wait_for_devices(const SpreadPlan& plan) {
  for (const int device : plan.devices()) {
    const OnDevice on_device(device);
    platform::check(hipDeviceSynchronize(), "waiting for a device");
  }
}

// The runtime orders a copy on one device only, and may return before it is complete.
void copy_regions(const SpreadPlan& plan, const std::vector<PlacedBox>& targets,
                  const std::vector<PlacedBox>& sources, Operand operand) {
  const auto bytes = static_cast<int64_t>(element_bytes(plan.shape(), operand));
  wait_for_devices(plan);
  {
    const OnDevice on_device(plan.devices().front());
    for (const PlacedBox& target : targets) {
      for (const PlacedBox& source : sources) copy_overlap(target, source, bytes);
    }
  }
  wait_for_devices(plan);
}

}  // namespace

hipLibXtDesc* allocate_descriptor(const SpreadPlan& plan, hipfftXtSubFormat format) {
  const Shape& shape = plan.shape();
  checked_format(format, "format");
  std::vector<std::vector<Piece>> layouts;
  const auto make_room = [&](Operand operand, hipfftXtSubFormat held) {
    layouts.push_back(cut(shape, operand, held, plan.devices()));
  };
  make_room(as_copied(shape, format, named_operand(format, Operand::input)), format);
  if (is_in_place(format)) {
    for (const Operand operand : {Operand::input, Operand::output}) {
      make_room(operand, HIPFFT_XT_FORMAT_INPLACE);
      if (can_shuffle(shape)) make_room(as_copied(shape, shuffled, operand), shuffled);
    }
  }

  auto empty = std::make_unique<hipLibXtDesc>(
      hipLibXtDesc{0, nullptr, HIPLIB_FORMAT_HIPFFT, format, nullptr});
  {
    const std::lock_guard lock(allocated().mutex);
    allocated().live.insert(empty.get());
  }
  std::unique_ptr<hipLibXtDesc, void (*)(hipLibXtDesc*)> result(empty.release(), free_descriptor);
  hipXtDesc& pieces = *(result->descriptor = new hipXtDesc{});
  for (const int device : plan.devices()) {
    const int i = pieces.nGPUs++;
    pieces.GPUs[i] = device;
    for (const auto& layout : layouts) pieces.size[i] = std::max(pieces.size[i], layout[i].bytes);
    const OnDevice on_device(device);
    platform::check(hipMalloc(&pieces.data[i], pieces.size[i]), "allocating a piece");
  }
  return result.release();
}

void free_descriptor(hipLibXtDesc* descriptor) {
  if (descriptor == nullptr) return;
  Allocated& all = allocated();
  const std::lock_guard lock(all.mutex);
  require_value(all.live.erase(descriptor) == 1,
                "descriptor was freed, or is not from hipfftXtMalloc");
  if (const hipXtDesc* pieces = std::exchange(descriptor->descriptor, nullptr)) {
    for (int i = 0; i < std::min(pieces->nGPUs, MAX_HIP_DESCRIPTOR_GPUS); ++i) {
      static_cast<void>(hipFree(pieces->data[i]));
    }
    delete pieces;
  }
  all.freed[all.freed_count++ % all.freed.size()].reset(descriptor);
}

hipfftXtSubFormat format_of(const hipLibXtDesc* descriptor, const std::string& name) {
  require_value(descriptor != nullptr && descriptor->descriptor != nullptr,
                name + " is null or was freed");
  return checked_format(descriptor->subFormat, "the subFormat of " + name);
}

void** pointers_of(const hipLibXtDesc& descriptor, const std::vector<Piece>& pieces,
                   const std::string& name) {
  hipXtDesc& held = *descriptor.descriptor;
  require_value(held.nGPUs == std::ssize(pieces),
                name + " has another number of devices than plan");
  for (size_t i = 0; i < pieces.size(); ++i) {
    require_value(held.GPUs[i] == pieces[i].device, name + " has other devices than plan");
    require_value(
        pieces[i].bytes == 0 || (held.data[i] != nullptr && held.size[i] >= pieces[i].bytes),
        name + " has a piece that is too small for plan");
  }
  return held.data;
}

void copy_to_devices(const SpreadPlan& plan, const hipLibXtDesc* target, std::byte* host) {
  const Shape& shape = plan.shape();
  const hipfftXtSubFormat format = format_of(target, "target");
  const Operand named = named_operand(format, Operand::input);
  const Operand operand = as_copied(shape, format, named);
  copy_regions(plan, device_regions(plan, *target, operand, "target"),
               {host_region(shape, format, operand, host)}, operand);
  const bool real = holds_reals(shape, named) && !is_only_complex(shape, format);
  set_contents(*target, Contents{real, false});
}

void copy_to_host(const SpreadPlan& plan, std::byte* host, const hipLibXtDesc* source) {
  const Shape& shape = plan.shape();
  const hipfftXtSubFormat format = format_of(source, "source");
  const Operand operand = as_copied(shape, format, held_operand(shape, *source));
  copy_regions(plan, {host_region(shape, format, operand, host)},
               device_regions(plan, *source, operand, "source"), operand);
}

void copy_between_devices(const SpreadPlan& plan, const hipLibXtDesc* target,
                          const hipLibXtDesc* source) {
  const Shape& shape = plan.shape();
  const hipfftXtSubFormat to = format_of(target, "target");
  const hipfftXtSubFormat from = format_of(source, "source");
  if (target == source) return;
  Operand operand = held_operand(shape, *source);
  if (is_in_place(from) && is_in_place(to)) {
    operand = as_copied(shape, to == shuffled ? to : from, operand);
  }
  copy_regions(plan, device_regions(plan, *target, operand, "target"),
               device_regions(plan, *source, operand, "source"), operand);
  const std::optional<Contents> contents = contents_of(*source);
  set_contents(*target, contents.value_or(Contents{holds_reals(shape, operand), true}));
}

}  // namespace stockade::shim
