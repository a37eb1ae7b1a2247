#include "execute/trees.hpp"

#include <filesystem>
#include <fstream>
#include <utility>

#include "common/environment.hpp"
#include "common/error.hpp"
#include "common/shared_values.hpp"
#include "plan/planner.hpp"

namespace stockade {
namespace {

Tuning tuning_from_environment() {
  const std::string path(environment::variable("STOCKADE_TUNING_FILE"));
  return path.empty() ? Tuning() : read_tuning(path);
}

}  // namespace

Tuning read_tuning(const std::string& path) {
  constexpr uintmax_t most_bytes = 16 << 20;
  const auto fault = [&](const std::string& reason) {
    return Error(Fault::device, "the tuning file " + path + ": " + reason);
  };
  std::error_code error;
  const uintmax_t bytes = std::filesystem::file_size(path, error);
  if (error) throw fault(error.message());
  if (bytes > most_bytes) throw fault("is larger than 16 MiB");
  std::string text(bytes, '\0');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text))) {
    throw fault("cannot be read");
  }
  try {
    return Tuning(text);
  } catch (const Error& damage) {
    throw fault(damage.what());
  }
}

std::shared_ptr<const Node> tree_for(const Problem& problem, const DeviceLimits& limits) {
  using Key = std::pair<Problem, DeviceLimits>;
  static auto& trees = *new SharedValues<Key, Node>(retained_problems);
  // Read once, so that a size which has been reported stays true.
  static const auto& tuning = *new Tuning(tuning_from_environment());
  return trees.get({problem, limits}, [&] {
    std::optional<Node> tuned = tuning.tree_for(problem, limits);
    return std::make_shared<const Node>(tuned ? std::move(*tuned) : plan_tree(problem, limits));
  });
}

}  // namespace stockade
