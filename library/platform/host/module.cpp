#include <dlfcn.h>

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

#include "common/error.hpp"
#include "platform/host/built_in.hpp"
#include "platform/host/runtime.hpp"
#include "platform/host/scratch_folder.hpp"
#include "platform/platform.hpp"

namespace stockade::platform {
namespace {

// Fewer simulated threads than this are not worth starting a real one for.
constexpr int64_t threads_per_worker = 4096;

void run_on_all_cores(Entry* entry, const kernels::Arguments& arguments, int64_t clusters,
                      int64_t threads) {
  static const int64_t cores = std::thread::hardware_concurrency();
  const int64_t workers =
      std::max<int64_t>(1, std::min({cores, clusters, threads / threads_per_worker}));
  std::vector<std::future<const char*>> faults;
  for (int64_t i = workers; i-- > 0;) {
    faults.push_back(std::async(i > 0 ? std::launch::async : std::launch::deferred, entry,
                                arguments, clusters * i / workers, clusters * (i + 1) / workers));
  }
  for (; !faults.empty(); faults.pop_back()) {
    if (const char* fault = faults.back().get()) {
      throw Error(Fault::device, std::string("a kernel has ") + fault);
    }
  }
}

}  // namespace

struct Module::Loaded {
  std::shared_ptr<Entry> entry;  // shared with the graphs that captured a launch
};

Module::Module(const std::string& code, LaunchShape shape)
    : loaded_(std::make_unique<Loaded>()), shape_(shape) {
  if (Entry* entry = built_in_entry(code)) {
    loaded_->entry = {entry, [](Entry* /*entry*/) {}};
    return;
  }
  const ScratchFolder folder;
  void* handle = dlopen(folder.write("kernel.so", code).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw Error(Fault::device, std::string("loading a kernel: ") + dlerror());
  loaded_->entry = {reinterpret_cast<Entry*>(dlsym(handle, "stockade_kernel")),
                    [handle](Entry* /*entry*/) { dlclose(handle); }};
}

Module::~Module() = default;

void Module::launch(int64_t clusters, const kernels::Arguments& arguments,
                    hipStream_t stream) const {
  const int64_t threads = clusters * shape_.blocks * shape_.threads;
  const auto work = [entry = loaded_->entry, arguments, clusters, threads] {
    run_on_all_cores(entry.get(), arguments, clusters, threads);
    return hipSuccess;
  };
  const bool fails = host::should_fail(host::Operation::launch);
  check(fails ? hipErrorLaunchFailure : host::enqueue(stream, work), "launching a kernel");
}

}  // namespace stockade::platform
