#include "tuning/tuning.hpp"

#include <algorithm>
#include <array>
#include <regex>
#include <sstream>

#include "common/error.hpp"
#include "common/log.hpp"
#include "plan/contest.hpp"
#include "plan/planner.hpp"
#include "tuning/named_design.hpp"

namespace stockade {
namespace {

constexpr std::string_view heading = "stockade-tuning 1";
constexpr size_t longest_line = 2000;  // std::regex recurses for each character

constexpr std::array r2r_names{"r2hc", "hc2r", "hartley", "dct1", "dct2", "dct3",
                               "dct4", "dst1", "dst2",    "dst3", "dst4"};

std::string name_of(const DeviceLimits& limits) {
  return "warp " + std::to_string(limits.warp_size) + " multiprocessors " +
         std::to_string(limits.multiprocessors) + " shared " +
         std::to_string(limits.shared_bytes_per_block) + " cache " +
         std::to_string(limits.listed_cache_bytes != 0 ? limits.listed_cache_bytes
                                                       : limits.cache_bytes) +
         " cluster " + std::to_string(limits.blocks_per_cluster);
}

std::string name_of(const Storage& storage) {
  return std::string(format_of(storage.precision).name) + (storage.planar ? " planar" : "") +
         (storage.callback ? " callback" : "");
}

std::string name_of(const std::vector<Axis>& axes) {
  std::string name;
  for (const Axis& axis : axes) {
    name += ' ' + std::to_string(axis.length) + ':' + std::to_string(axis.in_stride) + ':' +
            std::to_string(axis.out_stride);
    if (axis.is_r2r()) name.append(":").append(r2r_names.at(static_cast<size_t>(axis.r2r)));
  }
  return name;
}

// Neither the scale nor the direction of a complex transform changes its kernels.
std::string name_of(const Problem& problem) {
  constexpr std::array placements{" separate", " in-place", " overlapping"};
  const Problem normal = normalized(problem);
  return (normal.from_reals() ? "r2c "
          : normal.to_reals() ? "c2r "
          : normal.is_r2r()   ? "r2r "
                              : "c2c ") +
         name_of(normal.input) + " to " + name_of(normal.output) +
         placements.at(static_cast<size_t>(normal.placement)) + name_of(normal.axes) +
         (normal.batch.empty() ? "" : " batch") + name_of(normal.batch);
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

  std::string take(const std::string& keyword, const std::regex* grammar = nullptr) {
    if (!at(keyword)) fail(keyword + " ...");
    std::string value = line_.substr(keyword.size() + 1);
    if (value.size() > longest_line) refuse("it has more than 2000 characters");
    if (grammar != nullptr && !std::regex_match(value, *grammar)) {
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

}  // namespace

Tuning::Tuning(std::string_view text) {
  const std::string storage = " (half|bfloat16|single|double)( planar)?( callback)?";
  const std::string axes = "( [0-9]+:-?[0-9]+:-?[0-9]+(:d[cs]t[1-4]|:hartley|:r2hc|:hc2r)?)+";
  const std::regex problem("(c2c|r2c|c2r|r2r)" + storage + " to" + storage +
                           " (separate|in-place|overlapping)" + axes + "( batch" + axes + ")?");
  const std::regex device(
      "warp [0-9]+ multiprocessors [0-9]+ shared [0-9]+ cache [0-9]+ cluster [0-9]+( generic)?");
  for (Reader reader(text); !reader.done();) {
    auto& problems = choices_[reader.take("device", &device)];
    while (!reader.done() && !reader.at("device")) {
      const size_t line = reader.line_number();
      Choice& choice = problems[reader.take("problem", &problem)];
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
  if (device == choices_.end() || !is_tunable(problem)) return std::nullopt;
  validate(problem);
  const auto entry = device->second.find(name_of(problem));
  if (entry == device->second.end()) return std::nullopt;
  const Choice& choice = entry->second;
  const auto unused = [&](const std::string& reason) {
    log::write(log::Layer::plan,
               "tuning file, line " + std::to_string(choice.line) + ": unused, because " + reason);
    return std::nullopt;
  };

  std::vector<Node> trees = permitted_trees(problem, limits, choice.tree);
  const auto tree = std::ranges::find(trees, choice.tree, outline);
  if (tree == trees.end()) return unused("the tree '" + choice.tree + "' cannot run");
  const std::vector<Kernel*> kernels = kernels_of(*tree);
  if (kernels.size() != choice.designs.size()) {
    return unused("the number of designs is not " + std::to_string(kernels.size()));
  }
  for (size_t i = 0; i < kernels.size(); ++i) {
    std::optional<Design> design = design_named(choice.designs[i], kernels[i]->passes, limits);
    if (!design) return unused("the design '" + choice.designs[i] + "' cannot run");
    kernels[i]->design = std::move(*design);
  }
  return std::move(*tree);
}

std::string Tuning::subject(const Problem& problem, const DeviceLimits& limits) {
  return name_of(problem) + " on " + name_of(limits);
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
