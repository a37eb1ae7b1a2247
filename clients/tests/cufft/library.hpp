// A cuFFT that is opened by its path, so that one test can call ours and NVIDIA's.
#pragma once

#include <dlfcn.h>

#include <string>
#include <vector>

#include "clients/tests/api/helpers.hpp"

namespace stockade::clients::cufft {

enum Status {
  success = 0,
  invalid_plan = 1,
  invalid_type = 3,
  invalid_value = 4,
  internal_error = 5,
  invalid_size = 8,
  invalid_device = 11,
  not_implemented = 14,
  not_supported = 16
};

class Library {
 public:
  explicit Library(const std::string& path) : handle_(dlopen(path.c_str(), RTLD_NOW)) {
    if (handle_ == nullptr) throw std::runtime_error(dlerror());
  }

  [[nodiscard]] void* handle() const { return handle_; }

  // Calls cufft<name>. The arguments must have the sizes of its parameters.
  template <class... Arguments>
  int operator()(const std::string& name, Arguments... arguments) const {
    void* function = dlsym(handle_, ("cufft" + name).c_str());
    if (function == nullptr) throw std::runtime_error(dlerror());
    return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
  }

 private:
  void* handle_;
};

inline std::string stand_in_path(int major = 12) {
  return library_folder() / ("stockade/cufft/libcufft.so." + std::to_string(major));
}

// Empty in a build that has none.
inline std::string real_path() {
#ifdef REAL_CUFFT
  return REAL_CUFFT;
#else
  return "";
#endif
}

// Destroys its handle.
class Handle {
 public:
  explicit Handle(const Library& library) : library_(library) { ok(library("Create", &number_)); }
  ~Handle() { EXPECT_EQ(library_("Destroy", number_), success); }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  [[nodiscard]] int number() const { return number_; }

  // Calls cufft<name> with this handle first.
  template <class... Arguments>
  int operator()(const std::string& name, Arguments... arguments) const {
    return library_(name, number_, arguments...);
  }

 private:
  const Library& library_;
  int number_ = 0;
};

// The same test runs on the stand-in and on NVIDIA's library, and so shows that they agree.
class OnBoth : public DeviceTest, public testing::WithParamInterface<bool> {
 protected:
  static bool is_nvidia() { return GetParam(); }

  const Library cufft{is_nvidia() ? real_path() : stand_in_path()};
  const ScopedVariable kernels{"STOCKADE_KERNELS", "generic"};
  std::array<size_t, 16> work_sizes{};
  size_t* const sizes = work_sizes.data();
};

#define STOCKADE_ON_BOTH(Suite)                                                               \
  INSTANTIATE_TEST_SUITE_P(                                                                   \
      Cufft, Suite,                                                                           \
      testing::ValuesIn(real_path().empty() ? std::vector{false} : std::vector{false, true}), \
      [](const auto& run) { return run.param ? "nvidia" : "stand_in"; })

}  // namespace stockade::clients::cufft
