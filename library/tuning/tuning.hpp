// Measured choices that overrule the cost model. docs/tuning.md describes the text.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plan/device_limits.hpp"
#include "plan/node.hpp"
#include "problem/problem.hpp"

namespace stockade {

// A file has no words for the others, and timing them would need the user's own data.
inline bool is_tunable(const Problem& problem) {
  return !problem.is_fused() && !problem.input.inlined && !problem.output.inlined;
}

class Tuning {
 public:
  Tuning() = default;
  // Throws an Error that names the first line at fault.
  explicit Tuning(std::string_view text);

  // In place of any earlier choice for this problem and device.
  void record(const Problem& problem, const DeviceLimits& limits, Node tree);

  // The tree that was recorded, if it can run within the limits on work memory; if not, the plan
  // log says why. Throws what validate() throws.
  [[nodiscard]] std::optional<Node> tree_for(const Problem& problem,
                                             const DeviceLimits& limits) const;

  [[nodiscard]] std::string text() const;

  // The device and the problem, as an entry names them.
  static std::string subject(const Problem& problem, const DeviceLimits& limits);

 private:
  struct Choice {
    std::string tree;
    std::vector<std::string> designs;  // one for each kernel
    size_t line = 0;                   // of the text that it was read from
  };

  std::map<std::string, std::map<std::string, Choice>> choices_;  // by device, then by problem
};

}  // namespace stockade
