#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <optional>
#include <vector>

#include "common/error.hpp"
#include "common/scope_exit.hpp"
#include "kernels/lanes/arguments.hpp"
#include "platform/host/built_in.hpp"
#include "platform/host/instruction_set.hpp"
#include "platform/host/runtime.hpp"
#include "platform/host/workers.hpp"
#include "platform/platform.hpp"

namespace stockade::platform {
namespace {

using Entry = kernels::HostEntry;

// A thread is worth waking for about 10 microseconds of work.
int64_t useful_workers(const LaunchShape& shape, int64_t clusters) {
  if (shape.lanes > 0) return static_cast<int64_t>(shape.cycles / 30'000);
  return clusters * shape.blocks * shape.threads / 4096;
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
std::shared_ptr<Entry> load_entry(const std::string& code, std::array<uintptr_t, 2>& callbacks) {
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
  callbacks = {reinterpret_cast<uintptr_t>(dlsym(handle, "stockade_exported_load")),
               reinterpret_cast<uintptr_t>(dlsym(handle, "stockade_exported_store"))};
  if (!entry) throw Error(Fault::device, "loading a kernel: it has no entry point");
  return entry;
}

}  // namespace

// A graph that captures a launch keeps a copy.
struct Module::Loaded {
  std::shared_ptr<Entry> entry;
  std::array<uintptr_t, 2> callbacks{};  // that are inlined, for the moves of an image
  int device = host::this_device();
  bool checked = architecture(device) == "checked";
  bool finds_own_memory = checked;
  const InstructionSet& instructions = instruction_set();

  void run(const LaunchShape& shape, int64_t clusters, const std::byte* parameter) const {
    const auto* launch = reinterpret_cast<const kernels::Byte*>(parameter);
    std::optional<kernels::Launch<kernels::LaneArguments>> with_callbacks;
    if (shape.lanes > 1 && callbacks != decltype(callbacks){}) {
      with_callbacks = *reinterpret_cast<const kernels::Launch<kernels::LaneArguments>*>(launch);
      with_callbacks->arguments.load.callback = callbacks[0];
      with_callbacks->arguments.store.callback = callbacks[1];
      launch = reinterpret_cast<const kernels::Byte*>(&*with_callbacks);
    }
    const bool single = shape.lanes * 4 == instructions.vector_bytes;
    const auto share = [&](int64_t first, int64_t last, kernels::Byte* shared) {
      if (shape.lanes > 1) {
        (single ? instructions.lanes->floats : instructions.lanes->doubles)
            .run_blocks(entry.get(), launch, first, last, shared);
      } else if (const char* fault =
                     entry.get()(launch, first, last, finds_own_memory ? nullptr : shared)) {
        throw Error(Fault::device, std::string("a kernel has ") + fault);
      }
    };
    share_out(clusters, useful_workers(shape, clusters), Scratch::shared,
              shape.blocks * shape.shared_bytes, std::cref(share));
  }
};

Module::Module(const std::string& code, LaunchShape /*shape*/)
    : loaded_(std::make_unique<Loaded>()) {
  if (Entry* entry = built_in_entry(code)) {
    loaded_->entry = {entry, [](Entry* /*entry*/) {}};
    if (code.ends_with("true>")) loaded_->finds_own_memory = true;  // see BuiltIn::tile_in_memory
  } else {
    loaded_->entry = load_entry(code, loaded_->callbacks);
  }
}

Module::~Module() = default;

void Module::launch(const LaunchShape& shape, int64_t clusters,
                    std::span<const std::byte> parameter, hipStream_t stream) const {
  if (loaded_->checked) require_own_device(loaded_->device, parameter, stream);
  if (host::should_fail(host::FallibleCall::launch))
    check(hipErrorLaunchFailure, "launching a kernel");
  const auto now = [&] {
    loaded_->run(shape, clusters, parameter.data());
    return hipSuccess;
  };
  if (!host::capture_number(stream))
    return check(host::enqueue(stream, std::cref(now)), "launching a kernel");
  const auto later = [loaded = *loaded_, shape, clusters,
                      copy = std::vector(parameter.begin(), parameter.end())] {
    loaded.run(shape, clusters, copy.data());
    return hipSuccess;
  };
  check(host::enqueue(stream, later), "launching a kernel");
}

// What would leave most threads idle is better spread kernel by kernel.
int64_t run_side_by_side(int64_t count, int64_t work_bytes, hipStream_t stream,
                         const std::function<void(int64_t, std::byte*)>& run) {
  const int64_t workers = most_workers();
  if (workers == 1 || host::capture_number(stream)) return 0;
  const int64_t taken = 4 * (count % workers) >= 3 * workers ? count : count - count % workers;
  if (taken > 0)
    share_out(taken, workers, Scratch::work, work_bytes,
              [&](int64_t first, int64_t last, kernels::Byte* work) {
                for (; first < last; ++first) run(first, reinterpret_cast<std::byte*>(work));
              });
  return taken;
}

}  // namespace stockade::platform
