// Runs rocfft-bench inside the test's process.
#pragma once

#include <gtest/gtest.h>

#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "clients/bench/bench.hpp"

namespace stockade::bench {

struct Outcome {
  int status;
  std::string out;
  std::string errors;
};

inline std::vector<std::string> words(const std::string& command) {
  std::istringstream stream(command);
  return {std::istream_iterator<std::string>(stream), {}};
}

inline Outcome run_bench(const std::string& command) {
  std::ostringstream out;
  std::ostringstream errors;
  const int status = run(words(command), out, errors);
  return {status, out.str(), errors.str()};
}

inline void expect_refusal(const Outcome& outcome, const std::string& reason) {
  EXPECT_EQ(outcome.status, 2);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, reason, outcome.errors);
  EXPECT_EQ(outcome.errors.find('\n'), outcome.errors.size() - 1) << outcome.errors;
}

}  // namespace stockade::bench
