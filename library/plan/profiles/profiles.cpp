// The figures are the vendors'. Bandwidth is 0.88 of the nominal one at the boost clock, which is
// what a copy reaches on an H100.
#include <algorithm>
#include <charconv>

#include "plan/profiles/profiles.hpp"
#include "plan/profiles/weights.hpp"

namespace stockade {
namespace {

// What all the GPUs of a vendor share.
constexpr DeviceLimits nvidia{.warp_size = 32,
                              .threads_per_block = 1024,
                              .schedulers = 4,
                              .registers_per_thread = 255,
                              .register_piece = 8,
                              .shared_piece_bytes = 128,
                              .bank_bytes = 128,
                              .cache_units = {32, 128},
                              .streams = true,
                              .model = h100_weights};

constexpr DeviceLimits amd{.threads_per_block = 1024,
                           .schedulers = 4,
                           .wanted_warps = 4,
                           .registers_per_thread = 255,
                           .register_piece = 8,
                           .spare_registers = 12,
                           .shared_piece_bytes = 512,
                           .bank_bytes = 128,
                           .cache_units = {32, 128},
                           .model = h100_weights};

// Sizes are in KiB, but for that of the last cache, which is in MiB.
struct Chip {
  std::string_view name;
  int warp_size;
  int multiprocessors;
  int threads;  // this and the next three, for each multiprocessor
  int blocks;
  int registers;
  int shared;
  int shared_for_block;
  int first_cache;  // on NVIDIA's GPUs, with shared memory
  int last_cache;
  double bytes_per_cycle;
  double operations_per_cycle;  // packed arithmetic counts one and a half times
  double double_slowdown;
};

// Each vendor's are in the order of their numbers.
// clang-format off
constexpr std::array chips{
    // name       warp  count  threads  blocks  registers  shared  block  first  last  bytes  ops  double
    Chip{"sm_70",   32,    80,    2048,     32,       256,     96,    96,   128,    6,   6.5,  64,  2},  // V100
    Chip{"sm_75",   32,    40,    1024,     16,       256,     64,    64,    96,    4,   4.4,  64, 32},  // T4
    Chip{"sm_80",   32,   108,    2048,     32,       256,    164,   163,   192,   40,  11.8,  64,  2},  // A100
    Chip{"sm_86",   32,    82,    1536,     16,       256,    100,    99,   128,    6,   5.9, 128, 64},  // RTX 3090
    Chip{"sm_89",   32,   128,    1536,     24,       256,    100,    99,   128,   72,   2.8, 128, 64},  // RTX 4090
    Chip{"sm_90",   32,   132,    2048,     32,       256,    228,   227,   256,   50,  11.5, 128,  2},  // H100 SXM
    Chip{"sm_100",  32,   148,    2048,     32,       256,    228,   227,   256,  126,  24.2, 128,  2},  // B200
    Chip{"sm_103",  32,   160,    2048,     32,       256,    228,   227,   256,  126,  22.4, 128, 64},  // B300
    Chip{"sm_120",  32,   170,    1536,     24,       256,    100,    99,   128,   96,   3.9, 128, 64},  // RTX 5090
    Chip{"gfx908",  64,   120,    2560,     16,       256,     64,    64,    16,    8,   6.0,  64,  2},  // MI100
    Chip{"gfx90a",  64,   104,    2048,     16,       512,     64,    64,    16,    8,   8.2,  96,  1.5},  // MI210
    Chip{"gfx942",  64,   304,    2048,     16,       512,     64,    64,    32,  256,   7.3,  96,  1.5},  // MI300X
    Chip{"gfx950",  64,   256,    2048,     16,       512,    160,   160,    32,  256,  11.5,  96,  1.5},  // MI355X
    Chip{"gfx1030", 32,    40,    2048,     32,       512,    128,    64,    32,  128,   5.0, 128, 16},  // RX 6900 XT
    Chip{"gfx1100", 32,    48,    2048,     32,       768,    128,    64,    64,   96,   7.0, 128, 32},  // RX 7900 XTX
    Chip{"gfx1102", 32,    16,    2048,     32,       512,    128,    64,    64,   32,   6.0, 128, 32},  // RX 7600
    Chip{"gfx1200", 32,    16,    2048,     32,       768,    128,    64,    64,   32,   5.6, 128, 32},  // RX 9060 XT
    Chip{"gfx1201", 32,    32,    2048,     32,       768,    128,    64,    64,   64,   5.9, 128, 32}};  // RX 9070 XT
// clang-format on

// The digits of a name are hexadecimal, as in gfx90a.
int number_of(std::string_view architecture) {
  int number = 0;
  std::from_chars(architecture.begin() + 3, architecture.end(), number,
                  architecture[0] == 'g' ? 16 : 10);
  return number;
}

DeviceLimits limits_of(const Chip& chip) {
  const bool is_amd = chip.name.starts_with("gfx");
  const int number = number_of(chip.name);
  DeviceLimits limits = is_amd ? amd : nvidia;
  limits.warp_size = chip.warp_size;
  limits.multiprocessors = chip.multiprocessors;
  limits.threads_per_multiprocessor = chip.threads;
  limits.blocks_per_multiprocessor = chip.blocks;
  limits.registers_per_multiprocessor = chip.registers * (kib / 4);
  limits.shared_bytes_per_multiprocessor = chip.shared * kib;
  limits.shared_bytes_per_block = chip.shared_for_block * kib;
  (is_amd ? limits.first_cache_bytes : limits.unified_bytes) = chip.first_cache * kib;
  limits.cache_bytes = chip.last_cache * mib;
  limits.memory_bytes_per_cycle = chip.bytes_per_cycle;
  limits.operations_per_cycle = chip.operations_per_cycle;
  limits.double_slowdown = chip.double_slowdown;
  if (is_amd) {
    limits.listed_cache_bytes = (chip.warp_size == 64 ? 8 : 64) * mib;
    if (chip.registers == 768) limits.register_piece = 24;
    if (chip.warp_size == 32 && chip.registers == 512) limits.register_piece = 16;
    if (number == 0x950) limits.bank_bytes = 256;
    if (number == 0x950) limits.shared_piece_bytes = 1280;
    if (number >= 0x1200) limits.cache_units.line_bytes = 256;
  } else {
    limits.partitions = {64 * kib, 100 * kib, 132 * kib, 164 * kib, 196 * kib};
    limits.reserved_shared_bytes =
        limits.shared_bytes_per_multiprocessor - limits.shared_bytes_per_block;
    if (number < 80) limits.shared_piece_bytes = 256;
    // With no uniform registers, each thread keeps its own copy of what the warp shares.
    if (number < 75) limits.spare_registers = 16;
    if (number >= 90 && number < 120) limits.blocks_per_cluster = 16;
  }
  return limits;
}

// In checked mode the host plans as if it were a GPU, so that tests meet the kernels that GPUs run.
DeviceLimits host() {
  DeviceLimits limits = nearest_profile("sm_90");
  limits.shared_bytes_per_block = 96 * kib;
  limits.blocks_per_cluster = 1;
  limits.multiprocessors = 4;
  return limits;
}

constexpr std::array<std::pair<std::string_view, std::string_view>, 6> other_names{
    {{"h100", "sm_90"},
     {"amd-wave64", "gfx90a"},
     {"amd-wave32", "gfx1030"},
     {"rdna2", "gfx1030"},
     {"rdna3", "gfx1100"},
     {"rdna4", "gfx1201"}}};

}  // namespace

std::optional<DeviceLimits> named_limits(std::string_view name) {
  if (name == "host") return host();
  const auto* other =
      std::ranges::find(other_names, name, [](const auto& names) { return names.first; });
  const auto* chip =
      std::ranges::find(chips, other != other_names.end() ? other->second : name, &Chip::name);
  if (chip == chips.end()) return std::nullopt;
  DeviceLimits limits = limits_of(*chip);
  if (name == "amd-wave32") limits.multiprocessors = 80;  // as in the tuning files made under it
  return limits;
}

// Shared memory is what one lane may have.
DeviceLimits cpu_profile(int vector_bytes) {
  DeviceLimits limits{.vector_bytes = vector_bytes,
                      .warp_size = vector_bytes / 4,
                      .threads_per_block = 1,
                      .multiprocessors = 1,
                      .schedulers = 1,
                      .register_piece = 1,
                      .shared_bytes_per_block = 128 * kib,
                      .shared_bytes_per_multiprocessor = 128 * kib,
                      .shared_piece_bytes = 64,
                      .bank_bytes = 64,
                      .first_cache_bytes = 32 * kib,
                      .second_cache_bytes = (vector_bytes > 32 ? 1024 : 512) * kib,
                      .cache_bytes = 8 * mib,
                      .cache_units = {64, 64},
                      .memory_bytes_per_cycle = 6,
                      .operations_per_cycle = 2.5};
  limits.model.launch = 600;
  limits.model.cached_speedup = 4;
  return limits;
}

std::string profile_names() {
  std::string names;
  for (const Chip& chip : chips) names.append(chip.name).append(", ");
  for (const auto& [name, chip] : other_names) names.append(name).append(", ");
  return names + "host";
}

// The newest that is no newer, or else the vendor's oldest. RDNA 1 counts as RDNA 2, and all MI300s
// alike.
DeviceLimits nearest_profile(std::string_view architecture) {
  const int number = number_of(architecture);
  const Chip* nearest = nullptr;
  for (const Chip& chip : chips) {
    if (!chip.name.starts_with(architecture.substr(0, 3))) continue;
    const int first = chip.name == "gfx1030"  ? 0x1000
                      : chip.name == "gfx942" ? 0x940
                                              : number_of(chip.name);
    if (nearest == nullptr || first <= number) nearest = &chip;
  }
  return limits_of(nearest != nullptr ? *nearest : chips[0]);
}

}  // namespace stockade
