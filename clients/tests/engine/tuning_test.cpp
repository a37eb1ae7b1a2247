#include "tuning/tuning.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <random>
#include <sstream>

#include "clients/tests/engine/problems.hpp"
#include "clients/tests/support/environment.hpp"
#include "common/error.hpp"
#include "common/log.hpp"
#include "plan/planner.hpp"
#include "plan/tile/search.hpp"

namespace stockade::test {
namespace {

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string damage_in(const std::string& text) {
  try {
    const Tuning tuning(text);
  } catch (const Error& error) {
    return error.what();
  }
  return "none";
}

class TuningText : public testing::Test {
 protected:
  [[nodiscard]] std::string text_for(const Problem& tuned, const Node& tree) const {
    Tuning tuning;
    tuning.record(tuned, limits, tree);
    return tuning.text();
  }

  [[nodiscard]] std::string chosen(const std::string& tuning, const Problem& wanted) const {
    const std::optional<Node> tree = Tuning(tuning).tree_for(wanted, limits);
    return tree ? to_string(*tree) : "none";
  }

  const DeviceLimits limits = named_limits("h100").value();
  const Problem problem = packed({1 << 20}, 8);
  const Node last = permitted_trees(problem, limits).back();
  const std::string text = text_for(problem, last);
};

TEST_F(TuningText, BringsBackAnyTreeWithAnyDesigns) {
  std::mt19937 random(1);
  for (const Problem& tuned :
       {packed({360}, 1000), packed({40009}, 900), as_columns(packed({2048}, 100)),
        packed({96, 80, 64}, 3, Precision::f64, Transform::real_inverse), problem}) {
    for (Node& tree : permitted_trees(tuned, limits)) {
      for (Kernel* kernel : kernels_of(tree)) {
        const std::vector<Design> designs = find_designs(kernel->passes, limits, 100);
        kernel->design = designs[random() % designs.size()];
      }
      EXPECT_EQ(chosen(text_for(tuned, tree), tuned), to_string(tree));
    }
  }
}

TEST_F(TuningText, OfVersion1IsFollowedWhole) {
  const std::string released =
      (std::ostringstream() << std::ifstream(STOCKADE_TUNING_V1).rdbuf()).str();
  EXPECT_EQ(Tuning(released).text(), released);
  EXPECT_TRUE(chosen(released, packed({1000}, 64))
                  .ends_with("[10x10x10 lines 1 threads 128 resident 10]\n"));
  EXPECT_TRUE(chosen(released, packed({441}, 100, Precision::f64, Transform::real_forward))
                  .ends_with("[pruned 7x7x9 lines 2 threads 128 resident 6]\n"));
}

TEST_F(TuningText, IsFollowedWhereThePlannerWouldNeverLook) {
  const auto followed = [&](const Problem& tuned, const std::string& tree,
                            const std::vector<std::string>& designs) {
    std::string entry = text_for(tuned, last);
    entry = entry.substr(0, entry.find("  tree")) + "  tree " + tree + '\n';
    for (const std::string& design : designs) entry += "  design " + design + '\n';
    const std::optional<Node> found = Tuning(entry).tree_for(tuned, limits);
    return found && text_for(tuned, *found) == entry;
  };
  const std::string tail = " lines 3 threads 96 resident 2";
  EXPECT_TRUE(followed(packed({1000}, 64), "1000", {"2x5x10x2x5" + tail}));
  EXPECT_TRUE(followed(packed({100}, 64), "100", {"15x15" + tail}));  // as a convolution
  EXPECT_TRUE(followed(problem, "cooley-tukey 1048576 (4) (512) (512)",
                       {"4" + tail, "32x16" + tail, "32x16" + tail}));
  EXPECT_TRUE(followed(packed({300007}, 1), "bluestein 300007 in 660000 (600) (1100) (600)",
                       {"10x10x6" + tail, "10x10x11" + tail, "10x10x6" + tail}));
  EXPECT_TRUE(followed(packed({8, 1 << 16}, 1),
                       "axis by axis (8) (cooley-tukey 65536 (4) (16) (1024))",
                       {"8" + tail, "4" + tail, "16" + tail, "32x32" + tail}));
  EXPECT_FALSE(followed(packed({1000}, 64), "1000", {"10x10x9" + tail}));
  EXPECT_FALSE(followed(packed({1000}, 64), "1000", {"100x10" + tail}));
  EXPECT_FALSE(followed(packed({1000}, 64), "1000", {"paired 10x10x5" + tail}));
  EXPECT_FALSE(followed(packed({1000}, 64), "1000", {"10x10x10 lines 64 threads 96 resident 1"}));
}

TEST_F(TuningText, ServesBothDirectionsAndAnyScale) {
  Problem inverse = problem;
  inverse.direction = Direction::inverse;
  inverse.scale = 0.25;
  Node tree = Tuning(text).tree_for(inverse, limits).value();
  EXPECT_EQ(to_string(tree), to_string(last));
  EXPECT_TRUE(kernels_of(tree).back()->passes.back().store.conjugate);
  EXPECT_EQ(kernels_of(tree).back()->passes.back().scale, 0.25);
}

TEST_F(TuningText, GoesUnusedWhereItDoesNotMatch) {
  Problem with_callback = problem;
  with_callback.input.callback = true;
  for (const Problem& other : {packed({1 << 20}, 9), packed({1 << 20}, 8, Precision::f16),
                               as_planar(problem), with_callback}) {
    EXPECT_EQ(chosen(text, other), "none");
  }
  EXPECT_FALSE(Tuning(text).tree_for(problem, named_limits("amd-wave64").value()));
  EXPECT_EQ(chosen(replaced(text, "cluster 16", "cluster 16 generic"), problem), "none");
  EXPECT_EQ(chosen(replaced(text, "tree ", "tree split-radix "), problem), "none");
  EXPECT_EQ(chosen(replaced(text, "threads ", "threads 9"), problem), "none");
  EXPECT_EQ(chosen(text + "design 2 lines 1 threads 32\n", problem), "none");
}

TEST_F(TuningText, CannotPassTheLimitsOnWorkMemory) {
  Problem in_place = packed({8192}, 64);
  in_place.placement = Placement::in_place;
  const Problem convolved = packed({100003}, 100);
  for (const auto& [tuned, most] :
       std::map<Problem, int64_t>{{in_place, 0}, {convolved, data_bytes(convolved) + (16 << 20)}}) {
    const std::vector<Node> trees = candidate_trees(tuned, limits);
    EXPECT_GT(work_bytes(trees.back()), most);
    for (const Node& tree : trees) {
      EXPECT_EQ(chosen(text_for(tuned, tree), tuned) == "none", work_bytes(tree) > most);
    }
  }
}

TEST_F(TuningText, KeepsOtherEntries) {
  Tuning tuning(text);
  const DeviceLimits amd = named_limits("amd-wave64").value();
  tuning.record(problem, amd, plan_tree(problem, amd));
  tuning.record(packed({64}, 1), limits, plan_tree(packed({64}, 1), limits));
  EXPECT_EQ(chosen(tuning.text(), problem), to_string(last));
  EXPECT_TRUE(Tuning(tuning.text()).tree_for(problem, amd));
}

TEST_F(TuningText, SurvivesAnyEditor) {
  for (const std::string& edited :
       {"\xef\xbb\xbf" + text, replaced(text, "\n", "\r\n"), replaced(text, "\n", " \n\n\t"),
        "# mine\n" + replaced(text, "\n", " # note\n"), text.substr(0, text.size() - 1),
        replaced(text, " ", " \t ")}) {
    EXPECT_EQ(Tuning(edited).text(), text);
  }
}

TEST_F(TuningText, NamesTheLineThatIsDamaged) {
  EXPECT_EQ(damage_in(""), "line 1: expected 'stockade-tuning 1'");
  EXPECT_EQ(damage_in("\nstockade-tuning 2\n"), "line 2: expected 'stockade-tuning 1'");
  EXPECT_EQ(damage_in(replaced(text, "device ", "")), "line 3: expected 'device ...'");
  EXPECT_EQ(damage_in(replaced(text, "problem", "probe")), "line 4: expected 'problem ...'");
  EXPECT_EQ(damage_in(replaced(text, "tree ", "tree #")), "line 5: expected 'tree ...'");
  EXPECT_EQ(damage_in(text.substr(0, text.find("  design"))), "line 6: expected 'design ...'");
}

TEST_F(TuningText, NamesTheLineThatHasStrayWords) {
  EXPECT_EQ(damage_in(replaced(text, "warp", "my warp")),
            "line 3: the device has stray or missing words");
  EXPECT_EQ(damage_in(replaced(text, "\nproblem", " H100\nproblem")),
            "line 3: the device has stray or missing words");
  EXPECT_EQ(damage_in(replaced(text, " batch", " batches")),
            "line 4: the problem has stray or missing words");
}

TEST_F(TuningText, RefusesALineOfAnyLength) {
  EXPECT_EQ(damage_in(replaced(text, " batch", " batch" + std::string(1 << 20, '1'))),
            "line 4: it has more than 2000 characters");
}

TEST_F(TuningText, ReadsEveryKindOfNameThatItWrites) {
  Tuning tuning;
  Problem odd = as_planar(packed({8, 6}, 1, Precision::f16, Transform::real_inverse));
  odd.output.callback = true;
  odd.placement = Placement::overlapping;
  for (const Problem& tuned :
       {odd, as_in_place(packed({8}, 2, Precision::f64, Transform::real_forward))}) {
    tuning.record(tuned, limits, last);
  }
  EXPECT_EQ(Tuning(tuning.text()).text(), tuning.text());
}

TEST_F(TuningText, SaysInThePlanLogWhyAnEntryGoesUnused) {
  const auto log_of = [&](const std::string& tuning) {
    {
      const clients::ScopedVariable layer("ROCFFT_LAYER", "8");
      log::restart();
    }
    testing::internal::CaptureStderr();
    static_cast<void>(chosen(tuning, problem));
    log::restart();
    return testing::internal::GetCapturedStderr();
  };
  EXPECT_EQ(log_of(text), "");
  for (const std::string& unusable :
       {replaced(text, "tree ", "tree split-radix "), replaced(text, "threads ", "threads 9"),
        text + "design 2 lines 1 threads 32\n"}) {
    EXPECT_TRUE(log_of(unusable).starts_with("tuning file, line 4: unused, because ")) << unusable;
  }
}

TEST_F(TuningText, WithAnyByteChangedIsRefusedOrUnusedOrStillACandidate) {
  std::mt19937 random(1);
  for (size_t at = 0; at < text.size(); ++at) {
    std::string changed = text;
    changed[at] = static_cast<char>(random());
    if (damage_in(changed).starts_with("line ")) continue;
    const std::optional<Node> tree = Tuning(changed).tree_for(problem, limits);
    EXPECT_EQ(outline(tree.value_or(last)), outline(last)) << changed;
  }
}

}  // namespace
}  // namespace stockade::test
