// stockade-precompile: fills a cache folder with the kernels of a list of problems, with no GPU.
#include <atomic>
#include <iostream>
#include <map>
#include <span>
#include <thread>

#include "clients/bench/suite_file.hpp"
#include "clients/common/engine.hpp"
#include "clients/common/tool.hpp"
#include "common/error.hpp"
#include "common/threads.hpp"
#include "compile/built_in/built_in.hpp"
#include "compile/cache_folder.hpp"
#include "execute/emitted_tree.hpp"

namespace stockade {
namespace {

// The limits in which GPUs of one architecture, or of one vendor, differ.
template <class Visit>
void each_limit(DeviceLimits& limits, Visit visit) {
  visit("multiprocessors", limits.multiprocessors);
  visit("cache-bytes", limits.cache_bytes);
  visit("shared-bytes-per-block", limits.shared_bytes_per_block);
  visit("shared-bytes-per-multiprocessor", limits.shared_bytes_per_multiprocessor);
  visit("unified-bytes", limits.unified_bytes);
  visit("threads-per-multiprocessor", limits.threads_per_multiprocessor);
  visit("blocks-per-multiprocessor", limits.blocks_per_multiprocessor);
  visit("blocks-per-cluster", limits.blocks_per_cluster);
  visit("double-slowdown", limits.double_slowdown);
}

void describe_device() {
  DeviceLimits limits = platform::query_limits();
  std::cout << "--arch " << platform::architecture(0);
  each_limit(limits, [](const char* name, auto value) {
    if (value != 0) std::cout << " --" << name << ' ' << value;
  });
  std::cout << '\n';
}

// By their keys in the cache.
using Kernels = std::vector<std::pair<std::string, KernelName>>;

Kernels kernels_for(std::span<const bench::Entry> entries, const DeviceLimits& limits,
                    const platform::Target& target) {
  std::map<std::string, KernelName> kernels;
  for (const KernelName& name : built_in_kernels(limits)) {
    if (!built_in_code(name, target)) kernels[cache_key(name, target)] = name;
  }
  for (const bench::Entry& entry : entries) {
    const auto emitted = emitted_tree_for(engine_problem(entry.problem), limits);
    for (const ModuleRequest& module : emitted->modules)
      kernels[cache_key(module.name, target)] = module.name;
  }
  return {kernels.begin(), kernels.end()};
}

// Returns how many of the kernels the folder lacked.
size_t compile_into(const std::string& path, const Kernels& kernels, const platform::Target& target,
                    unsigned jobs) {
  const CacheFolder folder({path}, CacheFolder::Use::write);
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    size_t compiled = 0;
    for (size_t i = next++; i < kernels.size(); i = next++) {
      const auto& [key, name] = kernels[i];
      if (folder.load(key)) continue;
      if (!folder.store({key, platform::compile(kernel_source(name), target)})) {
        throw std::runtime_error("cannot write to the folder " + path + ", or everyone can");
      }
      ++compiled;
    }
    return compiled;
  };
  std::vector<std::future<size_t>> workers(jobs);
  for (auto& worker : workers) worker = std::async(in_parallel, work);
  size_t compiled = 0;
  for (auto& worker : workers) compiled += worker.get();
  return compiled;
}

int run(CLI::App& app, int argc, char** argv) {
  platform::Target target;
  bench::Options list;
  list.megabytes = 256;
  std::string output;
  unsigned jobs = std::max(1U, std::thread::hardware_concurrency());
  bool generic = false;
  DeviceLimits limits;

  app.add_option("list", list.suite.emplace(), "Problems, as for rocfft-bench --suite")
      ->required()
      ->check(CLI::ExistingFile);
  app.add_option("--arch", target.architecture, "Such as sm_90, gfx90a or cpu")->required();
  app.add_option("--output", output, "The folder; kernels that it holds are kept")->required();
  app.add_option("--megabytes", list.megabytes, "Of input, for problems that give no batch")
      ->check(CLI::Range(1, 1 << 20));
  app.add_option("-j,--jobs", jobs, "Kernels to compile at once")->check(CLI::Range(1, 1024));
  app.add_flag("--generic", generic, "Only the built-in kernels, if this build lacks them");
  app.add_flag_callback(
      "--describe",
      [] {
        describe_device();
        throw CLI::Success();
      },
      "Print the options that describe this machine's GPU");
  each_limit(limits, [&](const std::string& name, auto /*value*/) {
    app.add_option("--" + name)
        ->check(CLI::Range(1, 1 << 30))
        ->group("The device, if not the usual");
  });
  app.parse(argc, argv);

  try {
    limits = platform::usual_limits(target.architecture);
  } catch (const Error& error) {
    throw CLI::ValidationError("--arch", error.what());
  }
  each_limit(limits, [&](const std::string& name, auto& value) {
    if (const CLI::Option& option = *app.get_option("--" + name)) value = option.as<int>();
  });
  const std::vector<bench::Entry> entries = bench::entries(list);
  const Kernels kernels =
      kernels_for(std::span(entries).first(generic ? 0 : entries.size()), limits, target);
  const size_t compiled = compile_into(output, kernels, target, jobs);
  std::cout << "problems " << entries.size() << ", kernels " << kernels.size()
            << ", newly compiled " << compiled << '\n';
  return 0;
}

}  // namespace
}  // namespace stockade

int main(int argc, char** argv) {
  return stockade::clients::run_tool(
      "stockade-precompile",
      "Compiles the kernels of a list of problems into a cache folder. It needs no GPU.",
      [&](CLI::App& app) { return stockade::run(app, argc, argv); });
}
