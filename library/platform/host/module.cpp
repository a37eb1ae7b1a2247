#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <thread>
#include <vector>

#include "common/error.hpp"
#include "common/scope_exit.hpp"
#include "common/threads.hpp"
#include "platform/host/built_in.hpp"
#include "platform/host/runtime.hpp"
#include "platform/platform.hpp"

namespace stockade::platform {
namespace {

// Fewer simulated threads than this are not worth starting a real one for.
constexpr int64_t threads_per_worker = 4096;

void run_on_all_cores(Entry* entry, const kernels::Byte* launch, int64_t clusters, int64_t threads,
                      bool checked) {
  static const int64_t cores = std::thread::hardware_concurrency();
  const int64_t workers =
      std::max<int64_t>(1, std::min({cores, clusters, threads / threads_per_worker}));
  std::vector<std::future<const char*>> faults;
  for (int64_t i = workers; i-- > 0;) {
    const auto share = [=] {
      return entry(launch, clusters * i / workers, clusters * (i + 1) / workers, checked);
    };
    faults.push_back(std::async(i > 0 ? in_parallel : std::launch::deferred, share));
  }
  for (; !faults.empty(); faults.pop_back()) {
    if (const char* fault = faults.back().get()) {
      throw Error(Fault::device, std::string("a kernel has ") + fault);
    }
  }
}

// Host memory can be reached from anywhere, which would hide what fails on separate devices.
void require_own_device(int device, std::span<const std::byte> parameter, hipStream_t stream) {
  const auto require = [](bool condition, const char* fault) {
    if (!condition) throw Error(Fault::device, std::string("a kernel ") + fault);
  };
  require(host::this_device() == device, "was loaded on another device");
  require(host::device_of(stream).value_or(device) == device, "is on another device's stream");
  // Whatever the type of the arguments, each of their pointers is an aligned word.
  for (size_t at = 0; at < parameter.size(); at += sizeof(const kernels::Byte*)) {
    const kernels::Byte* word = nullptr;
    std::memcpy(&word, &parameter[at], sizeof word);
    require(!host::is_foreign(word, device), "touches another device's memory");
  }
}

// From memory, so that it needs no folder that is writable and allows execution.
std::shared_ptr<Entry> load_entry(const std::string& code) {
  const int file = memfd_create("stockade-kernel", MFD_CLOEXEC);
  const ScopeExit close_file([&] { close(file); });
  struct stat status {};
  if (write(file, code.data(), code.size()) != std::ssize(code) || fstat(file, &status) != 0) {
    throw Error(Fault::out_of_memory, "no memory or file descriptor is left to load a kernel");
  }
  // The loader takes a path that it knows for the library that it has, and descriptors are reused.
  // So the path spells the bits of the file's number, in steps that lead nowhere.
  std::string path = std::filesystem::canonical("/proc/self/fd").string() + '/';
  for (ino_t bits = status.st_ino; bits != 0; bits /= 2) path += bits % 2 != 0 ? "./" : "/";
  void* handle = dlopen((path + std::to_string(file)).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw Error(Fault::device, std::string("loading a kernel: ") + dlerror());
  std::shared_ptr<Entry> entry(reinterpret_cast<Entry*>(dlsym(handle, "stockade_kernel")),
                               [handle](Entry* /*entry*/) { dlclose(handle); });
  if (!entry) throw Error(Fault::device, "loading a kernel: it has no entry point");
  return entry;
}

}  // namespace

struct Module::Loaded {
  std::shared_ptr<Entry> entry;  // shared with the graphs that captured a launch
  int device = host::this_device();
  bool checked = architecture(device) == "checked";
};

Module::Module(const std::string& code, LaunchShape /*shape*/)
    : loaded_(std::make_unique<Loaded>()) {
  if (Entry* entry = built_in_entry(code)) {
    loaded_->entry = {entry, [](Entry* /*entry*/) {}};
  } else {
    loaded_->entry = load_entry(code);
  }
}

Module::~Module() = default;

void Module::launch(const LaunchShape& shape, int64_t clusters,
                    std::span<const std::byte> parameter, hipStream_t stream) const {
  if (loaded_->checked) require_own_device(loaded_->device, parameter, stream);
  const int64_t threads = clusters * shape.blocks * shape.threads;
  const auto work = [entry = loaded_->entry, copy = std::vector(parameter.begin(), parameter.end()),
                     clusters, threads, checked = loaded_->checked] {
    run_on_all_cores(entry.get(), reinterpret_cast<const kernels::Byte*>(copy.data()), clusters,
                     threads, checked);
    return hipSuccess;
  };
  const bool fails = host::should_fail(host::FallibleCall::launch);
  check(fails ? hipErrorLaunchFailure : host::enqueue(stream, work), "launching a kernel");
}

}  // namespace stockade::platform
