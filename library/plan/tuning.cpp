#include "plan/tuning.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <sstream>

#include "common/error.hpp"
#include "common/log.hpp"
#include "common/overloaded.hpp"
#include "plan/contest.hpp"
#include "plan/planner.hpp"
#include "plan/tile/search.hpp"

namespace stockade {
namespace {

constexpr std::string_view heading = "stockade-tuning 1";

std::string name_of(const DeviceLimits& limits) {
  return "warp " + std::to_string(limits.warp_size) + " multiprocessors " +
         std::to_string(limits.multiprocessors) + " shared " +
         std::to_string(limits.shared_bytes_per_block) + " cache " +
         std::to_string(limits.cache_bytes) + " cluster " +
         std::to_string(limits.blocks_per_cluster) + (limits.generic_kernels ? " generic" : "");
}

std::string name_of(const Storage& storage) {
  constexpr std::array precisions{"half", "single", "double"};
  return std::string(precisions.at(static_cast<size_t>(storage.precision))) +
         (storage.planar ? " planar" : "") + (storage.callback ? " callback" : "");
}

std::string name_of(const std::vector<Axis>& axes) {
  std::string name;
  for (const Axis& axis : axes) {
    name += ' ' + std::to_string(axis.length) + ':' + std::to_string(axis.in_stride) + ':' +
            std::to_string(axis.out_stride);
  }
  return name;
}

// Neither the scale nor the direction of a complex transform changes its kernels.
std::string name_of(const Problem& problem) {
  constexpr std::array transforms{"c2c ", "c2c ", "r2c ", "c2r "};
  constexpr std::array placements{" separate", " in-place", " overlapping"};
  const Problem normal = normalized(problem);
  return transforms.at(static_cast<size_t>(normal.transform)) + name_of(normal.input) + " to " +
         name_of(normal.output) + placements.at(static_cast<size_t>(normal.placement)) +
         name_of(normal.axes) + (normal.batch.empty() ? "" : " batch") + name_of(normal.batch);
}

// Removes a line from `text`, and returns it without its comment, with one space between words.
std::string take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  std::istringstream words(std::string(line.substr(0, line.find('#'))));
  std::string joined;
  for (std::string word; words >> word;) joined += (joined.empty() ? "" : " ") + word;
  return joined;
}

// Checks a name against its grammar, piece by piece. Each number stands as '#'.
class Form {
 public:
  explicit Form(std::string_view name) {
    for (const char letter : name) {
      const bool digit = letter >= '0' && letter <= '9';
      if (!digit || !rest_.ends_with('#')) rest_ += digit ? '#' : letter;
    }
    rest_ += ' ';
  }

  // Passes the first of these runs of words that comes next.
  bool skip(std::initializer_list<std::string_view> choices) {
    return std::ranges::any_of(choices, [&](std::string_view words) {
      const std::string_view next = std::string_view(rest_).substr(at_);
      const bool found = next.starts_with(words) && next[words.size()] == ' ';
      if (found) at_ += words.size() + 1;
      return found;
    });
  }

  [[nodiscard]] bool done() const { return at_ == rest_.size(); }

 private:
  std::string rest_;
  size_t at_ = 0;
};

bool names_device(std::string_view name) {
  Form form(name);
  if (!form.skip({"warp # multiprocessors # shared # cache # cluster #"})) return false;
  form.skip({"generic"});
  return form.done();
}

bool names_problem(std::string_view name) {
  Form form(name);
  const auto storage = [&] {
    if (!form.skip({"half", "single", "double"})) return false;
    form.skip({"planar"});
    form.skip({"callback"});
    return true;
  };
  const auto axes = [&] {
    int count = 0;
    while (form.skip({"#:#:#"})) ++count;
    return count > 0;
  };
  return form.skip({"c#c", "r#c", "c#r"}) && storage() && form.skip({"to"}) && storage() &&
         form.skip({"separate", "in-place", "overlapping"}) && axes() &&
         (!form.skip({"batch"}) || axes()) && form.done();
}

// Reads lines that each have a keyword and a value.
class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
    advance();
    if (line_ != heading) fail(heading);
    advance();
  }

  [[nodiscard]] bool done() const { return line_.empty(); }
  [[nodiscard]] bool at(const std::string& keyword) const {
    return line_.starts_with(keyword + ' ');
  }

  [[nodiscard]] size_t line_number() const { return number_; }

  std::string take(const std::string& keyword, bool (*is_well_formed)(std::string_view) = nullptr) {
    if (!at(keyword)) fail(keyword + " ...");
    std::string value = line_.substr(keyword.size() + 1);
    if (is_well_formed != nullptr && !is_well_formed(value)) {
      refuse("the " + keyword + " has stray or missing words");
    }
    advance();
    return value;
  }

 private:
  void advance() {
    for (line_.clear(); line_.empty();) {
      ++number_;
      if (rest_.empty()) return;
      line_ = take_line(rest_);
    }
  }

  [[noreturn]] void fail(std::string_view expected) const {
    refuse("expected '" + std::string(expected) + "'");
  }

  [[noreturn]] void refuse(const std::string& reason) const {
    throw Error(Fault::device, "line " + std::to_string(number_) + ": " + reason);
  }

  std::string_view rest_;
  std::string line_;
  size_t number_ = 0;
};

bool redesign(Kernel& kernel, const std::string& name, const DeviceLimits& limits) {
  for (Design& design : find_designs(kernel.passes, limits, std::numeric_limits<size_t>::max())) {
    if (to_string(design) != name) continue;
    kernel.design = std::move(design);
    return true;
  }
  return false;
}

}  // namespace

std::string outline(const Node& tree) {
  const auto of_kernel = [](const Kernel& kernel) {
    std::string text;
    for (const Pass& pass : kernel.passes) {
      for (const PassAxis& axis : pass.axes) text += std::to_string(axis.length) + 'x';
      text.back() = '+';
    }
    text.pop_back();
    if (is_pipelined(kernel.passes[0])) return text + " pipeline";
    const int group = kernel.passes[0].group;
    return group > 1 ? text + " group " + std::to_string(group) : text;
  };
  const auto of_sequence = [](const Sequence& sequence) {
    std::string text = sequence.algorithm;
    for (const Stage& stage : sequence.stages) text += " (" + outline(stage.node) + ')';
    return text;
  };
  const auto of_chunks = [](const Chunks& chunks) {
    std::string text = "chunks " + std::to_string(chunks.count);
    for (const Node& body : chunks.bodies) text += " (" + outline(body) + ')';
    return text;
  };
  return std::visit(Overloaded{of_kernel, of_sequence, of_chunks}, tree.value);
}

Tuning::Tuning(std::string_view text) {
  for (Reader reader(text); !reader.done();) {
    auto& problems = choices_[reader.take("device", names_device)];
    while (!reader.done() && !reader.at("device")) {
      const size_t line = reader.line_number();
      Choice& choice = problems[reader.take("problem", names_problem)];
      choice = {reader.take("tree"), {reader.take("design")}, line};
      while (reader.at("design")) choice.designs.push_back(reader.take("design"));
    }
  }
}

void Tuning::record(const Problem& problem, const DeviceLimits& limits, Node tree) {
  Choice choice{outline(tree), {}};
  for (const Kernel* kernel : kernels_of(tree)) choice.designs.push_back(to_string(kernel->design));
  choices_[name_of(limits)][name_of(problem)] = std::move(choice);
}

std::optional<Node> Tuning::tree_for(const Problem& problem, const DeviceLimits& limits) const {
  const auto device = choices_.find(name_of(limits));
  if (device == choices_.end()) return std::nullopt;
  validate(problem);
  const auto entry = device->second.find(name_of(problem));
  if (entry == device->second.end()) return std::nullopt;
  const Choice& choice = entry->second;
  const auto unused = [&](const std::string& reason) {
    log::write(log::Layer::plan,
               "tuning file, line " + std::to_string(choice.line) + ": unused, because " + reason);
    return std::nullopt;
  };

  std::vector<Node> trees = permitted_trees(problem, limits);
  const auto tree = std::ranges::find(trees, choice.tree, outline);
  if (tree == trees.end()) return unused("no candidate has the tree '" + choice.tree + "'");
  const std::vector<Kernel*> kernels = kernels_of(*tree);
  if (kernels.size() != choice.designs.size()) {
    return unused("the number of designs is not " + std::to_string(kernels.size()));
  }
  for (size_t i = 0; i < kernels.size(); ++i) {
    if (redesign(*kernels[i], choice.designs[i], limits)) continue;
    return unused("no candidate has the design '" + choice.designs[i] + "'");
  }
  return std::move(*tree);
}

std::string Tuning::text() const {
  std::string text = std::string(heading) + '\n';
  for (const auto& [device, problems] : choices_) {
    text += "\ndevice " + device + '\n';
    for (const auto& [problem, choice] : problems) {
      text += "problem " + problem + "\n  tree " + choice.tree + '\n';
      for (const std::string& design : choice.designs) text += "  design " + design + '\n';
    }
  }
  return text;
}

}  // namespace stockade
