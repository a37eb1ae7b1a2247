// stockade-planning-bench: the time to a first result, to plan again, and to plan many lengths.
// It neither reads nor writes a kernel cache.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <optional>

#include "clients/bench/suite_file.hpp"
#include "clients/common/device.hpp"
#include "clients/common/plan.hpp"
#include "clients/common/tool.hpp"

namespace stockade::clients {
namespace {

template <class Work>
double milliseconds(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// Zeros to transform in place, and work memory, allocated before any clock starts.
class Workbench {
 public:
  explicit Workbench(size_t bytes) : data_(bytes), work_(bytes) { data_.fill(std::byte{0}); }

  void run(const Plan& plan) const {
    plan.execute({{data_.data()}, {data_.data()}}, {work_.data(), work_.bytes()});
    check(hipDeviceSynchronize(), "hipDeviceSynchronize");
  }

 private:
  DeviceMemory data_;
  DeviceMemory work_;
};

void first_results() {
  const Workbench workbench(size_t{8192} * 8192 * 8);
  for (const size_t side : {4000, 4096, 8192}) {
    std::optional<Plan> plan;
    const double planning = milliseconds([&] {
      plan.emplace(Problem{{side, side}, 1, c2c, f32, in_place});
    });
    const double running = milliseconds([&] { workbench.run(*plan); });
    std::printf("  first result, %zux%zu in place: %.1f ms, of which planning %.1f\n", side, side,
                planning + running, planning);
  }
}

void replanning() {
  const std::vector<bench::Entry> entries = bench::parse_suite(R"(
64 1000 4096 187 1021 65536 1048576 100003 256x256 1080x1920 64x64x64
double 512 3600 100x100x100
r2c 480 8192 44100 512x512 80x80x80
c2r 3000
columns 360)",
                                                               256);
  for (const bool alive : {true, false}) {
    std::vector<double> medians;
    for (const bench::Entry& entry : entries) {
      std::optional<Plan> earlier(entry.problem);
      if (!alive) earlier.reset();
      std::vector<double> times(9);
      for (double& time : times) {
        std::optional<Plan> plan;
        time = milliseconds([&] { plan.emplace(entry.problem); });
      }
      medians.push_back(median(times));
    }
    std::printf("  planning again, earlier plan %s: median of %zu problems %.3f ms, most %.3f\n",
                alive ? "alive" : "destroyed", medians.size(), median(medians),
                std::ranges::max(medians));
  }
}

// The rows of a weather model's octahedral grid, there and back.
void many_lengths() {
  constexpr size_t count = 6000;
  const Workbench workbench(size_t{64} << 20);
  const double total = milliseconds([&] {
    for (size_t length = 20; length < 20 + 4 * count; length += 4) {
      const Plan forward({{length}, 4, r2c, f32, in_place});
      const Plan inverse({{length}, 4, c2r, f32, in_place});
      workbench.run(forward);
      workbench.run(inverse);
    }
  });
  std::printf("  %zu real lengths, both ways, planned, run and destroyed: %.1f s\n", count,
              total / 1000);
}

void measure_all() {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  setenv("ROCFFT_RTC_CACHE_READ_DISABLE", "1", 1);
  setenv("ROCFFT_RTC_CACHE_WRITE_DISABLE", "1", 1);
  // The vendors' compilers have caches of their own.
  setenv("CUDA_CACHE_DISABLE", "1", 1);
  setenv("AMD_COMGR_CACHE", "0", 1);
  first_results();
  replanning();
  many_lengths();
}

}  // namespace
}  // namespace stockade::clients

int main(int argc, char** argv) {
  using namespace stockade::clients;
  return run_tool("stockade-planning-bench", "Times planning, with no kernel cache.",
                  [&](CLI::App& app) {
                    app.parse(argc, argv);
                    measure_all();
                    return 0;
                  });
}
