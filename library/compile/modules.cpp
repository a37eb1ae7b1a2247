#include "compile/modules.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <tuple>

#include "common/log.hpp"
#include "common/shared_values.hpp"

namespace stockade {
namespace {

// Programs often destroy a plan and make it again.
constexpr size_t retained_modules = 256;

std::string compiled(const KernelName& name, const platform::Target& target) {
  const std::string source = kernel_source(name);
  const char* folder = std::getenv("STOCKADE_CACHE_DIR");
  std::string path;
  if (folder != nullptr) {
    const size_t hash = std::hash<std::string>{}(platform::compiler_identity(target) + source);
    path = std::string(folder) + '/' + std::to_string(hash);
    if (std::ifstream file{path, std::ios::binary}) {
      return {std::istreambuf_iterator<char>(file), {}};
    }
  }
  if (log::enabled(log::Layer::rtc)) log::write(log::Layer::rtc, instantiation(name));
  std::string code = platform::compile(source, target);
  if (folder != nullptr) {
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    const std::string partial = path + '.' + std::to_string(gettid());
    if ((std::ofstream(partial, std::ios::binary) << code).flush()) {
      std::filesystem::rename(partial, path, ignored);
    }
  }
  return code;
}

}  // namespace

std::shared_ptr<const platform::Module> load_module(const KernelName& name, bool callbacks,
                                                    platform::LaunchShape shape) {
  using Key = std::tuple<int, std::string, std::string>;
  // Never destroyed: plans may outlive this library's static objects.
  static auto& modules = *new SharedValues<Key, platform::Module>(retained_modules);
  int device = 0;
  platform::check(hipGetDevice(&device), "finding the device");
  const platform::Target target{platform::architecture(device), callbacks};
  return modules.get({device, target.architecture, instantiation(name)}, [&] {
    return std::make_shared<const platform::Module>(compiled(name, target), shape);
  });
}

}  // namespace stockade
