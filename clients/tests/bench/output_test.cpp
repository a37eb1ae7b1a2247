// What rocfft-bench prints and writes, and whether its verification can be trusted.
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "clients/bench/peer.hpp"
#include "clients/bench/suite_file.hpp"
#include "clients/common/buffers.hpp"
#include "clients/common/token.hpp"
#include "clients/common/verify.hpp"
#include "clients/tests/bench/run_bench.hpp"
#include "clients/tests/support/environment.hpp"

namespace stockade::bench {
namespace {

using namespace clients;
using testing::IsSubstring;

// What follows `start` on the line that begins with it.
std::string line_after(const std::string& start, const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(start)) return line.substr(start.size());
  }
  ADD_FAILURE() << "no line starts with '" << start << "' in:\n" << text;
  return {};
}

using Bench = DeviceTest;

TEST_F(Bench, PrintsTheLinesThatScriptsParse) {
  const Outcome outcome = run_bench("--length 256 -b 100 -t 2 -N 3");
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(line_after("Token: ", outcome.out), to_token({{256}, 100, r2c, f32, in_place}));

  const std::string time_line = line_after("Execution gpu time: ", outcome.out);
  const std::string gflops_line = line_after("Execution gflops:   ", outcome.out);
  const std::vector<std::string> times = words(time_line);
  const std::vector<std::string> gflops = words(gflops_line);
  ASSERT_EQ(times.size(), 4);
  ASSERT_EQ(gflops.size(), 3);
  EXPECT_EQ(time_line, times[0] + " " + times[1] + " " + times[2] + " ms");
  EXPECT_EQ(time_line.find_first_not_of("0123456789. "), time_line.size() - 2);
  EXPECT_EQ(gflops_line, gflops[0] + " " + gflops[1] + " " + gflops[2]);
  for (size_t trial = 0; trial < 3; ++trial) {
    EXPECT_NEAR(std::stod(times[trial]) * std::stod(gflops[trial]), 100 * 2.5 * 256 * 8 / 1e6,
                1e-3);
  }
  for (const char* summary : {"Median time:", "Bandwidth:", "Copies:", "First result:"}) {
    EXPECT_NE(line_after(summary, outcome.out), "");
  }
}

TEST_F(Bench, ShowsTheSameDataWhereverItIsMade) {
  for (const std::string generator : {"2", "3"}) {
    const Outcome outcome = run_bench("--length 4 -t 2 --verbose 3 -g " + generator);
    EXPECT_PRED_FORMAT2(IsSubstring, "Input:\n-0.5 -0.25 0 0.25\n", outcome.out);
    EXPECT_PRED_FORMAT2(IsSubstring, "Output:\n(-0.5,0) (-0.5,0.5) (-0.5,0)\n", outcome.out);
  }
  EXPECT_EQ(line_after("(", run_bench("--length 8 --verbose 2 -g 0").out),
            line_after("(", run_bench("--length 8 --verbose 2 -g 1").out));
}

TEST_F(Bench, SkipsAProblemThatDoesNotFit) {
  const Outcome outcome = run_bench("--length 1024 -b 1000000000000 --no-ignore_runtime_failures");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_PRED_FORMAT2(IsSubstring, "does not fit", line_after("SKIPPED: ", outcome.out));
}

TEST_F(Bench, RefusesSmallBuffersAndUnknownDevices) {
  expect_refusal(run_bench("--length 8 -b 2 --isize 15"), "--isize: the layout needs at least 16");
  expect_refusal(run_bench("--length 8 --device 999"), "no device 999");
}

TEST_F(Bench, VerifiesEveryKindOfProblem) {
  const std::string with_callbacks =
      to_token({.lengths = {256}, .batch = 3, .type = r2c, .callbacks = true});
  for (const std::string& flags : std::vector<std::string>{
           "--length 1", "--length 60 -b 7 -t 1 --scalefactor -3 --isize 500",
           "--length 60 -b 50 -o --itype 1 --otype 1 --ioffset 2 7 --ooffset 1 0 -g 1",
           "--length 4096 --precision half", "--length 65536 --auto_allocation on",
           "--length 11 7 15 -t 2", "--length 11 7 15 -t 3 -o", "--length 25 19 6 -t 3 --double",
           "--length 256 -t 2 -b 99 --idist 64", "--length 256 -t 3 -b 9 --idist 64 -o",
           "--token " + with_callbacks}) {
    const Outcome outcome = run_bench(flags + " --verify");
    EXPECT_EQ(outcome.status, 0) << flags << ": " << outcome.errors;
    EXPECT_TRUE(line_after("Verification: ", outcome.out).starts_with("passed")) << outcome.out;
  }
}

TEST_F(Bench, VerifiesTheProblemsOfTheExtension) {
  const ScopedVariable generic("STOCKADE_KERNELS", "generic");
  for (const Entry& entry :
       parse_suite("dct1 batch=3 33 9x2\n dct2 inplace double batch=2 40x6\n"
                   "dct3 half batch=2 64\n dct4 columns batch=5 35\n"
                   "dst1 batch=1 3x4x5x6\n DST2 bfloat16 batch=9 50\n"
                   "dst3 batch=1 8x8\n dst4 batch=2 100\n"
                   "c2r double batch=2 3x4x5x6x7\n r2c inplace bfloat16 batch=2 3x2x5x6",
                   1)) {
    const Outcome outcome = run_bench("--verify --token " + to_token(entry.problem));
    EXPECT_EQ(outcome.status, 0) << entry.problem << ": " << outcome.errors << outcome.out;
  }
}

TEST_F(Bench, FailsWhenTheResultOverflows) {
  const Outcome outcome = run_bench("--length 4096 --precision half --scalefactor 16384 --verify");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(line_after("Verification: ", outcome.out).starts_with("FAILED")) << outcome.out;
}

using Verify = DeviceTest;

TEST_F(Verify, SummedBinsCatchTheWrongDirection) {
  const Problem problem{{60}, 7};
  const Plan inverse(reversed(problem));
  const Verification verification =
      verify_execution(problem, [&](const Pointers& pointers) { inverse.execute(pointers); });
  EXPECT_GT(verification.bins_error, 0.1);
}

TEST_F(Verify, RoundTripCatchesOneLostElement) {
  const Problem problem{{60}, 1000};
  const Plan plan(problem);
  const Verification verification = verify_execution(problem, [&](const Pointers& pointers) {
    plan.execute(pointers);
    check(hipMemset(pointers.output[0] + 8 * 12345, 0, 8), "hipMemset");
  });
  EXPECT_LE(verification.bins_error, verification.bound);
  EXPECT_FALSE(verification.passed());
}

TEST_F(Verify, ThePeerComputesWhatWeDo) {
  if (peer_name().empty()) GTEST_SKIP() << "built without a peer";
  const Layout columns{{77}, 1};
  for (const Problem& problem :
       std::vector<Problem>{{{60}, 7, c2c_inverse},
                            {{360}, 77, c2c, f32, in_place, columns, columns},
                            {{15, 7, 11}, 2, r2c, f32, in_place},
                            {{1000}, 3, r2c, f64}}) {
    const Verification verification = verify_execution(problem, [&](const Pointers& pointers) {
      const Launch peer = plan_peer(problem, pointers);
      fill(view(input_side(problem), pointers.input), signal_for(input_side(problem)));
      peer();
      synchronize();
    });
    EXPECT_TRUE(verification.passed()) << problem;
  }
}

TEST_F(Verify, ACopyIsNoConvolution) {
  EXPECT_FALSE(verify_convolution({{60}, 7, c2c, f32, in_place}, [](const Pointers&) {}));
}

TEST_F(Verify, ThePeerConvolvesAsWeDo) {
  if (peer_name() != "cuFFT") GTEST_SKIP() << "only cuFFT is timed on convolutions";
  for (const Problem& problem : std::vector<Problem>{{{60}, 7}, {{15, 7, 12}, 2, r2c, f64}}) {
    EXPECT_TRUE(verify_convolution(problem, [&](const Pointers& pointers) {
      plan_peer_convolution(problem, pointers)();
      synchronize();
    })) << problem;
  }
}

class Suite : public DeviceTest {
 protected:
  Suite() { std::filesystem::create_directories(folder_); }
  ~Suite() override { std::filesystem::remove_all(folder_); }

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ / name; }

  [[nodiscard]] std::string write(const std::string& name, const std::string& text) const {
    std::ofstream(path(name)) << text;
    return path(name);
  }

  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(path(name)).rdbuf();
    return text.str();
  }

 private:
  std::filesystem::path folder_ = testing::TempDir() + "stockade-suite-" + std::to_string(getpid());
};

std::vector<std::string> cells(const std::string& row) {
  std::istringstream stream(row);
  std::vector<std::string> cells;
  for (std::string cell; std::getline(stream, cell, ',');) cells.push_back(cell);
  return cells;
}

TEST_F(Suite, ShowsProgressAndWritesARowForEachProblemThatRan) {
  const std::string suite =
      write("suite.txt", "[a, \"b\"]\nbatch=5 60\n[big]\nbatch=1000000000000 1024\n[c]\nr2c 256");
  const Outcome outcome =
      run_bench("--suite " + suite + " --megabytes 1 -N 3 --verify --csv " + path("out.csv"));
  ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.errors;
  EXPECT_PRED_FORMAT2(IsSubstring, "SKIPPED", line_after("[2/3]", outcome.out));
  EXPECT_EQ(words(line_after("c ", outcome.out)).at(0), "1");
  EXPECT_EQ(words(line_after("all ", outcome.out)).at(0), "2");

  const std::string csv = read("out.csv");
  EXPECT_EQ(std::count(csv.begin(), csv.end(), '\n'), 3);
  EXPECT_NE(line_after("\"c\",256,r2c,single,1024,2105344,", csv), "");
  EXPECT_EQ(line_after("family,shape,type,precision,batch,bytes,", csv),
            "copy_ms,stockade_ms,first_ms,peer,peer_ms,speedup,token");
  const auto row = cells(line_after("\"a, \"\"b\"\"\",60,c2c,single,5,4800,", csv));
  ASSERT_EQ(row.size(), 7);
  EXPECT_EQ(row[3], peer_name());
  EXPECT_EQ(row[6], to_token({{60}, 5}));
  if (!peer_name().empty()) {
    const double speedup = std::stod(row[4]) / std::stod(row[1]);
    EXPECT_NEAR(std::stod(row[5]), speedup, 0.01 * speedup + 1e-4);
  }
}

TEST_F(Suite, TimesAndVerifiesFusedProblemsThatOtherToolsRefuse) {
  const std::string suite =
      write("suite.txt", "convolve batch=3 64\nr2c convolve batch=2 6x16\nr2c scaled batch=3 32");
  const Outcome outcome = run_bench("--suite " + suite + " -N 1 --verify --csv " + path("out.csv"));
  ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.errors;
  EXPECT_NE(line_after("\"problems\",6x16,r2c convolve,single,2,1536,", read("out.csv")), "");

  Options list;
  list.suite = suite;
  EXPECT_THROW(entries(list), std::invalid_argument);
}

TEST_F(Suite, LosesNoFileToAMistake) {
  const std::string good = write("good.txt", "8");
  const std::string bad = write("bad.txt", "8\nnine");
  expect_refusal(run_bench("--suite " + bad + " --csv " + good), "bad.txt: line 2: 'nine'");
  expect_refusal(run_bench("--suite " + good + " --csv " + good), "would overwrite");
  expect_refusal(run_bench("--suite " + path("missing.txt")), "missing.txt: cannot be read");
  EXPECT_EQ(read("good.txt"), "8");

  const Outcome unwritable = run_bench("--suite " + good + " --csv " + path("missing/out.csv"));
  EXPECT_EQ(unwritable.status, 1);
  EXPECT_PRED_FORMAT2(IsSubstring, "cannot be written", unwritable.errors);
}

}  // namespace
}  // namespace stockade::bench
