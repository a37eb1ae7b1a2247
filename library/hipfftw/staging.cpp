#include "hipfftw/staging.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace stockade::fftw {
namespace {

void copy_runs(const std::byte* from, std::byte* to, ptrdiff_t run_bytes,
               std::span<const Coverage::Repeat> repeats) {
  if (repeats.empty()) {
    std::memcpy(to, from, run_bytes);
    return;
  }
  const auto [count, bytes] = repeats.back();
  for (ptrdiff_t i = 0; i < count; ++i)
    copy_runs(from + i * bytes, to + i * bytes, run_bytes, repeats.first(repeats.size() - 1));
}

}  // namespace

Coverage coverage_of(const Request& request, const Axes& axes, int side) {
  const bool real = request.holds_reals(side);
  const ptrdiff_t scalar_bytes = request.format == stockade_format_double ? 8 : 4;
  const ptrdiff_t element_bytes = scalar_bytes * (real || request.split ? 1 : 2);
  Coverage coverage{0, element_bytes, element_bytes, {}};
  for (const stockade_axis& axis : axes) {
    const bool halved = axis.kind == stockade_axis_real && !real;
    const auto count = static_cast<ptrdiff_t>(halved ? axis.length / 2 + 1 : axis.length);
    if (count == 1) continue;
    const ptrdiff_t bytes = (side == 0 ? axis.in_stride : axis.out_stride) * element_bytes;
    (bytes < 0 ? coverage.first : coverage.end) += (count - 1) * bytes;
    coverage.repeats.push_back({count, std::abs(bytes)});
  }
  auto& repeats = coverage.repeats;
  std::ranges::sort(repeats, {}, &Coverage::Repeat::bytes);
  for (; !repeats.empty() && repeats[0].bytes == coverage.run_bytes; repeats.erase(repeats.begin()))
    coverage.run_bytes *= repeats[0].count;
  return coverage;
}

Arrays Staging::place(const Arrays& host) {
  constexpr ptrdiff_t alignment = 256;
  const auto address = [&](size_t i) { return reinterpret_cast<ptrdiff_t>(host[i]); };
  const auto start = [&](size_t i) { return address(i) + coverage_[i / 2].first; };
  std::array<size_t, 4> order{0, 1, 2, 3};
  std::ranges::sort(order, {}, start);

  std::array<ptrdiff_t, 4> offsets{};
  ptrdiff_t bytes = 0;
  ptrdiff_t shift = 0;  // from a host address to its offset, in the latest group of arrays
  for (const size_t i : order) {
    if (host[i] == nullptr) continue;
    if (bytes == 0 || start(i) + shift >= bytes)
      shift = (bytes + alignment - 1) / alignment * alignment - start(i);
    offsets[i] = address(i) + shift;
    bytes = std::max(bytes, offsets[i] + coverage_[i / 2].end);
  }
  if (bytes > bytes_) {
    bytes_ = 0;
    memory_.emplace(bytes);
    bytes_ = bytes;
  }
  Arrays placed{};
  for (size_t i = 0; i < host.size(); ++i) {
    if (host[i] != nullptr) placed[i] = memory_->data() + offsets[i];
  }
  return placed;
}

void Staging::upload(const Arrays& host, const Arrays& placed) const {
  const Coverage& input = coverage_[0];
  for (const size_t i : {0, 1}) {
    if (host[i] == nullptr) continue;
    platform::check(hipMemcpy(placed[i] + input.first, host[i] + input.first,
                              input.end - input.first, hipMemcpyHostToDevice),
                    "copying the input to the device");
  }
}

void Staging::download(const Arrays& host, const Arrays& placed) {
  const Coverage& output = coverage_[1];
  const bool has_gaps = !output.repeats.empty();
  for (const size_t i : {2, 3}) {
    if (host[i] == nullptr) continue;
    std::byte* const target = host[i] + output.first;
    if (has_gaps) with_gaps_.resize(output.end - output.first);
    platform::check(hipMemcpy(has_gaps ? with_gaps_.data() : target, placed[i] + output.first,
                              output.end - output.first, hipMemcpyDeviceToHost),
                    "copying the output from the device");
    if (has_gaps) copy_runs(with_gaps_.data(), target, output.run_bytes, output.repeats);
  }
}

}  // namespace stockade::fftw
