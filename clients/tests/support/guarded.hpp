// Buffers that notice every write outside the elements of a problem.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "clients/common/device.hpp"
#include "clients/common/plan.hpp"
#include "clients/common/problem.hpp"
#include "clients/tests/support/reference.hpp"

namespace stockade::clients {

// Repeated, the first is NaN in every precision, and the second NaN or close to overflow.
inline constexpr std::byte nan_poison{0xff};
inline constexpr std::byte huge_poison{0x7f};

// Device memory between two guard zones, all of it poisoned, with a copy on the host.
class GuardedMemory {
 public:
  // The usable bytes start `shift` bytes past a multiple of 256.
  GuardedMemory(size_t bytes, std::byte poison, size_t shift = 0);

  [[nodiscard]] std::span<std::byte> device() const { return {device_.data() + start_, bytes_}; }
  [[nodiscard]] std::byte* host() { return host_.data() + start_; }

  void upload() const { device_.upload(host_); }
  void download();

  // Excuses these bytes from first_stray_write().
  void allow_writes(size_t offset, size_t bytes);
  // The first byte that download() found changed, counted from device().
  [[nodiscard]] std::optional<ptrdiff_t> first_stray_write() const;

 private:
  size_t start_;
  size_t bytes_;
  std::vector<std::byte> host_;
  std::vector<uint8_t> changed_;
  DeviceMemory device_;
};

// The input and output of one execution.
class GuardedBuffers {
 public:
  // Uploads `input`. With `misaligned`, each pointer is aligned to one real number and no more.
  GuardedBuffers(const Problem& problem, const Values& input, std::byte poison = nan_poison,
                 bool misaligned = false);

  [[nodiscard]] const Pointers& pointers() const { return pointers_; }

  // What the transform sees: rounded to the precision, and equal where elements overlap.
  [[nodiscard]] const Values& input() const { return input_; }

  // Waits for the device and reads the result.
  Values download_output();

  // After download_output(): what was wrongly written, or nothing. In place, only the elements of
  // either side may change; out of place, only those of the output.
  [[nodiscard]] std::optional<std::string> stray_write() const;

 private:
  // Calls visit(element number, whether it is the imaginary part, memory, offset in bytes).
  template <class Visit>
  void for_each_scalar(const Side& side, size_t first_plane, Visit visit);
  Values read(const Side& side, size_t first_plane);

  Side input_side_;
  Side output_side_;
  std::vector<GuardedMemory> planes_;  // those of the input, then any that the output has alone
  size_t first_output_plane_;
  Pointers pointers_;
  Values input_;
};

}  // namespace stockade::clients
