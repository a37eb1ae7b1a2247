// Tables of problems as GoogleTest parameters.
#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "clients/tests/support/check.hpp"

namespace stockade::clients {

struct Case {
  // Named after its type, lengths, precision, placement and batch.
  explicit Case(const Problem& problem) : Case(to_token(problem), problem) {
    name.erase(name.find("_istride"));
  }
  Case(std::string name, Problem problem) : name(std::move(name)), problem(std::move(problem)) {}

  std::string name;
  Problem problem;

  friend std::ostream& operator<<(std::ostream& out, const Case& c) { return out << c.problem; }
};

class CaseTest : public DeviceTest, public testing::WithParamInterface<Case> {
 protected:
  static const Problem& problem() { return GetParam().problem; }
};

inline std::string case_name(const testing::TestParamInfo<Case>& info) { return info.param.name; }

// Each list of `tables` in turn.
inline auto cases(std::initializer_list<std::vector<Case>> tables) {
  std::vector<Case> all;
  for (const auto& table : tables) all.insert(all.end(), table.begin(), table.end());
  return testing::ValuesIn(all);
}

inline std::vector<Case> exactly(const std::vector<Problem>& problems) {
  return {problems.begin(), problems.end()};
}

using Shapes = std::vector<std::vector<size_t>>;

// Small transforms get a batch that fills several blocks and leaves the last one part empty.
inline std::vector<Case> batches(rocfft_transform_type type, rocfft_precision precision,
                                 const Shapes& shapes) {
  std::vector<Case> table;
  for (const auto& lengths : shapes) {
    Problem problem{.lengths = lengths, .type = type, .precision = precision};
    problem.batch = points(problem) > 100'000 ? 1 : (10'000 / points(problem) + 2) | 1;
    table.emplace_back(problem);
  }
  return table;
}

inline std::vector<Case> rows(rocfft_transform_type type, rocfft_precision precision,
                              const std::vector<size_t>& lengths) {
  Shapes shapes;
  for (const size_t length : lengths) shapes.push_back({length});
  return batches(type, precision, shapes);
}

}  // namespace stockade::clients
