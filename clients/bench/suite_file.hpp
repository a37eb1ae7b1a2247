// Lists of problems: the text format of docs/bench.md, the built-in suite, and sweeps.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "clients/bench/fusion.hpp"
#include "clients/bench/options.hpp"
#include "clients/common/problem.hpp"

namespace stockade::bench {

struct Entry {
  std::string family;
  clients::Problem problem;
  Fusion fusion = Fusion::none;
};

// Problems that give no batch get one that makes `megabytes` of input.
// Throws std::invalid_argument, naming the line.
std::vector<Entry> parse_suite(std::string_view text, size_t megabytes);

// What --suite or --sweep asks for.
std::vector<Entry> entries_with_fusion(const Options& options);

// The same for tools that plan plain transforms. It refuses a list that has any other.
std::vector<Entry> entries(const Options& options);

}  // namespace stockade::bench
