#include "clients/tests/support/guarded.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <utility>

#include "clients/common/scalar.hpp"

namespace stockade::clients {
namespace {

constexpr size_t guard_bytes = 16384;

}  // namespace

GuardedMemory::GuardedMemory(size_t bytes, std::byte poison, size_t shift)
    : start_(guard_bytes + shift),
      bytes_(bytes),
      host_(start_ + bytes + guard_bytes, poison),
      device_(host_) {}

void GuardedMemory::download() {
  const std::vector<std::byte> before = std::exchange(host_, device_.download());
  changed_.resize(host_.size());
  std::transform(before.begin(), before.end(), host_.begin(), changed_.begin(),
                 std::not_equal_to{});
}

void GuardedMemory::allow_writes(size_t offset, size_t bytes) {
  std::fill_n(changed_.begin() + static_cast<ptrdiff_t>(start_ + offset), bytes, 0);
}

std::optional<ptrdiff_t> GuardedMemory::first_stray_write() const {
  const auto stray = std::find(changed_.begin(), changed_.end(), 1);
  if (stray == changed_.end()) return std::nullopt;
  return stray - changed_.begin() - static_cast<ptrdiff_t>(start_);
}

template <class Visit>
void GuardedBuffers::for_each_scalar(const Side& side, size_t first_plane, Visit visit) {
  const size_t element_bytes = side.element_bytes();
  const size_t last = side.planes() - 1;
  const size_t imaginary_shift = element_bytes - scalar_bytes(side.precision);
  for (size_t index = 0; index < side.grid.count(); ++index) {
    const size_t position = side.grid.position(index);
    visit(index, false, planes_[first_plane], (side.offsets[0] + position) * element_bytes);
    if (side.real()) continue;
    visit(index, true, planes_[first_plane + last],
          (side.offsets.at(last) + position) * element_bytes + imaginary_shift);
  }
}

Values GuardedBuffers::read(const Side& side, size_t first_plane) {
  Values values(side.grid.count());
  for_each_scalar(side, first_plane,
                  [&](size_t index, bool imaginary, GuardedMemory& memory, size_t offset) {
                    const double part = load_scalar(memory.host() + offset, side.precision);
                    imaginary ? values[index].imag(part) : values[index].real(part);
                  });
  return values;
}

GuardedBuffers::GuardedBuffers(const Problem& problem, const Values& input, std::byte poison,
                               bool misaligned)
    : input_side_(input_side(problem)),
      output_side_(output_side(problem)),
      first_output_plane_(problem.placement == in_place ? 0 : input_side_.planes()) {
  if (input.size() != input_side_.grid.count()) {
    throw std::invalid_argument("the input has the wrong number of values");
  }
  const size_t shift = misaligned ? scalar_bytes(problem.precision) : 0;
  std::vector<std::byte*> buffers;
  for (const size_t bytes : buffer_sizes(problem)) {
    buffers.push_back(planes_.emplace_back(bytes, poison, shift).device().data());
  }
  pointers_ = assign_buffers(problem, buffers);

  for_each_scalar(
      input_side_, 0, [&](size_t index, bool imaginary, GuardedMemory& memory, size_t offset) {
        const long double part = imaginary ? input[index].imag() : input[index].real();
        store_scalar(memory.host() + offset, problem.precision, static_cast<double>(part));
      });
  for (size_t plane = 0; plane < input_side_.planes(); ++plane) planes_[plane].upload();
  input_ = read(input_side_, 0);
}

Values GuardedBuffers::download_output() {
  for (GuardedMemory& plane : planes_) plane.download();
  const auto allow = [&](size_t, bool, GuardedMemory& memory, size_t offset) {
    memory.allow_writes(offset, scalar_bytes(output_side_.precision));
  };
  for_each_scalar(output_side_, first_output_plane_, allow);
  if (first_output_plane_ == 0) for_each_scalar(input_side_, 0, allow);
  return read(output_side_, first_output_plane_);
}

std::optional<std::string> GuardedBuffers::stray_write() const {
  for (size_t plane = 0; plane < planes_.size(); ++plane) {
    if (const auto byte = planes_[plane].first_stray_write()) {
      return "byte " + std::to_string(*byte) + " of the " +
             (plane < first_output_plane_ ? "input was modified"
                                          : "output buffer was written, and is no element's");
    }
  }
  return std::nullopt;
}

}  // namespace stockade::clients
