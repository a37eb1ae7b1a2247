// The fixture of tests that compile for the GPUs in STOCKADE_TEST_ARCHITECTURES.
#pragma once

#include <gtest/gtest.h>

#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "common/environment.hpp"

namespace stockade::test {

class ArchitectureTest : public testing::Test {
 protected:
  void SetUp() override {
    std::istringstream names{std::string(environment::variable("STOCKADE_TEST_ARCHITECTURES"))};
    architectures.assign(std::istream_iterator<std::string>(names), {});
    if (architectures.empty()) GTEST_SKIP() << "no architecture is named";
  }

  std::vector<std::string> architectures;
};

}  // namespace stockade::test
