// What the loader sees of the stand-ins.
#include <link.h>

#include <fstream>
#include <sstream>

#include "clients/tests/cufft/library.hpp"

namespace stockade::clients::cufft {
namespace {

std::vector<std::string> declared_functions() {
  std::vector<std::string> names;
  for (const char* header : {"/cufft.h", "/cufftXt.h"}) {
    std::ifstream words(CUFFT_INCLUDE_DIR + std::string(header));
    for (std::string before, word; words >> word; before = word) {
      if (before == "CUFFTAPI" && word.starts_with("cufft"))
        names.push_back(word.substr(0, word.find('(')));
    }
  }
  return names;
}

TEST(CufftExports, AreAllThatNvidiasHeadersDeclare) {
  const std::vector<std::string> names = declared_functions();
  if (names.empty()) GTEST_SKIP() << "no headers of cuFFT";
  for (const int major : {11, 12}) {
    const Library library(stand_in_path(major));
    const std::string version = "libcufft.so." + std::to_string(major);
    for (const std::string& name : names)
      EXPECT_NE(dlvsym(library.handle(), name.c_str(), version.c_str()), nullptr) << name;
    EXPECT_NE(dlvsym(library.handle(), "__cufftXtSetJITCallback_12_7", version.c_str()), nullptr);
    EXPECT_EQ(dlopen(version.c_str(), RTLD_NOW | RTLD_NOLOAD), library.handle()) << "the soname";
  }
}

TEST(CufftExports, BringNoOtherLibraryIntoTheProgram) {
  const Library library(stand_in_path());
  for (const char* name : {"hipfftCreate", "rocfft_execute", "hipMalloc", "nvrtcVersion"})
    EXPECT_EQ(dlsym(library.handle(), name), nullptr) << name;
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  EXPECT_EQ(dlsym(library.handle(), "__cxa_throw"), nullptr);
#endif
}

TEST(CufftExports, EachSonameHasItsVersion) {
  for (const auto& [major, expected] : {std::pair(11, 11400), std::pair(12, 12000)}) {
    const Library library(stand_in_path(major));
    int version = 0;
    std::array<int, 3> parts{};
    ok(library("GetVersion", &version));
    for (int i = 0; i < 3; ++i) ok(library("GetProperty", i, &parts.at(i)));
    EXPECT_EQ(version, expected);
    EXPECT_EQ(1000 * parts[0] + 100 * parts[1] + parts[2], expected);
  }
}

// In a process of its own, since a library that is global stays so.
TEST(CufftExports, PreloadedSonamesShareTheirHandles) {
  const auto pass_a_handle = [] {
    dlopen(stand_in_path(12).c_str(), RTLD_NOW | RTLD_GLOBAL);
    int handle = 0;
    ok(Library(stand_in_path(12))("Create", &handle));
    std::_Exit(Library(stand_in_path(11))("Destroy", handle));
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(pass_a_handle(), testing::ExitedWithCode(success), "");
}

}  // namespace
}  // namespace stockade::clients::cufft
