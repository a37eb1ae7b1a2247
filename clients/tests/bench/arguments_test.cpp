// From flags, tokens and suite files to problems. None of this needs a device.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>
#include <sstream>

#include "clients/bench/options.hpp"
#include "clients/bench/suite_file.hpp"
#include "clients/common/token.hpp"
#include "clients/tests/bench/run_bench.hpp"

namespace stockade::bench {
namespace {

using namespace clients;
using testing::IsSubstring;

Options parsed(const std::string& command) {
  std::ostringstream unused;
  return parse_options(words(command), unused).value();
}

std::string token_of(const std::string& command) { return to_token(parsed(command).problem); }

const std::string plain_token =
    "complex_forward_len_8_single_ip_batch_1_istride_1_CI_ostride_1_CI_idist_8_odist_8_"
    "ioffset_0_0_ooffset_0_0";

TEST(Flags, DefaultToOneSingleComplexTransformInPlace) {
  EXPECT_EQ(token_of("--length 8"), plain_token);
  EXPECT_EQ(token_of("--length 008"), plain_token);
  EXPECT_EQ(parsed("--length 8").timing.trials, 1);
  EXPECT_EQ(parsed("--suite").timing.trials, 9);
}

TEST(Flags, PadRealRowsOnlyInPlace) {
  EXPECT_EQ(token_of("--length 4 6 -t 2 -b 3 --double"),
            "real_forward_len_4_6_double_ip_batch_3_istride_8_1_R_ostride_4_1_HI_idist_32_odist_16_"
            "ioffset_0_0_ooffset_0_0");
  EXPECT_EQ(token_of("--length 7 --transformType 3 --notInPlace --precision half --itype 4"),
            "real_inverse_len_7_half_op_batch_1_istride_1_HP_ostride_1_R_idist_4_odist_7_"
            "ioffset_0_0_ooffset_0_0");
}

TEST(Flags, GiveAxesSlowestFirst) {
  const Problem expected{
      {4, 3, 2},        5,  c2c_inverse, f32, out_of_place, {{2, 10, 40}, 99, {1, 2}, true},
      {{}, 30, {7, 0}}, 0.5};
  EXPECT_EQ(parsed("--length 2 3 4 -t 1 -o --batchSize 5 --itype 1 --istride 40 10 2 --idist 99 "
                   "--ioffset 1 2 --odist 30 --ooffset 7 --scalefactor 0.5")
                .problem,
            expected);
}

TEST(Flags, LeaveAnInPlaceComplexOutputWhereItsInputIs) {
  const Problem problem = parsed("--length 8 -b 2 --itype 1 --istride 2 --idist 1").problem;
  EXPECT_EQ(problem.output, problem.input);
}

TEST(Flags, TakeEachSpellingOfIgnoringFailures) {
  EXPECT_TRUE(parsed("--length 8").ignore_runtime_failures);
  EXPECT_TRUE(parsed("--length 8 --ignore_runtime_failures").ignore_runtime_failures);
  EXPECT_FALSE(parsed("--length 8 --no-ignore_runtime_failures").ignore_runtime_failures);
  const Options strict = parsed("--length 8 --no_ignore_runtime_failures");
  EXPECT_FALSE(is_excused(MemoryCallFailed("hipMalloc"), strict));
  EXPECT_TRUE(is_excused(OutOfDeviceMemory("too large"), strict));
  EXPECT_TRUE(is_excused(MemoryCallFailed("hipMalloc"), parsed("--length 8")));
  EXPECT_FALSE(is_excused(std::runtime_error("a kernel crashed"), parsed("--length 8")));
}

TEST(Flags, ThatAreWrongGetOneLineWithTheReason) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "give --length"},
      {"--length 8 --lenght 8", "--lenght"},
      {"--length", "--length"},
      {"--length 0", "--length: must be at least 1"},
      {"--length -8", "'-8' is not a whole number"},
      {"--length 1e3", "'1e3' is not a whole number"},
      {"--length 18446744073709551616", "is not a whole number"},
      {"--length 2 2 2 2", "--length"},
      {"--length 4294967296 4294967296", "more than 2^56"},
      {"--length 8 -b 0", "--batchSize: must be at least 1"},
      {"--length 8 -b 3 --idist 18446744073709551615", "more than 2^56"},
      {"--length 8 -t 4", "must be at most 3"},
      {"--length 8 -N 0", "--ntrial"},
      {"--length 8 --precision quad", "quad"},
      {"--length 8 --precision half --double", "excludes"},
      {"--length 8 --istride 8 1", "more strides than lengths"},
      {"--length 8 --itype 2", "input array type"},
      {"--length 8 -t 2 --otype 4", "in place"},
      {"--length 8 --scalefactor inf", "finite"},
      {"--length 8 --csv out.csv", "need --suite or --sweep"},
      {"--token " + plain_token + " -b 2", "excludes"},
      {"--token complex_forward_len_8_quad",
       "needs single or double or half or bfloat16 at 'quad'"},
      {"--token complex_forward_len", "needs a number at its end"},
      {"--token " + plain_token + "_x", "nothing more"},
      {"--suite --length 8", "excludes"},
      {"--sweep 8", "--sweep"},
  };
  for (const auto& [command, reason] : mistakes) {
    SCOPED_TRACE(command);
    expect_refusal(run_bench(command), reason);
  }
}

TEST(Flags, AskForHelpAndVersion) {
  const Outcome version = run_bench("--version");
  EXPECT_EQ(version.status, 0);
  EXPECT_TRUE(version.out.starts_with("version 1.0.")) << version.out;
  EXPECT_PRED_FORMAT2(IsSubstring, "--ntrial", run_bench("--help").out);
}

TEST(Tokens, EndInCallbacksThenScale) {
  const Problem problem = parsed("--token " + plain_token + "_CB_scale").problem;
  EXPECT_TRUE(problem.callbacks);
  EXPECT_EQ(problem.scale, token_scale);
  EXPECT_EQ(to_token(problem), plain_token + "_CB_scale");
  EXPECT_EQ(parsed("--token " + plain_token + "_scale --scalefactor 2").problem.scale, 2);
}

TEST(Tokens, WhenDamagedAreRefusedOrMeanAValidProblem) {
  constexpr std::string_view letters = "_0199CIPRx-";
  std::mt19937_64 random(1);
  int accepted = 0;
  for (int count = 0; count < 5000; ++count) {
    std::string token = plain_token;
    const size_t removed = random() % 3;
    const size_t inserted = random() % 3 == 0 ? 20 : random() % 2;
    const char letter = letters[random() % letters.size()];
    token.replace(random() % token.size(), removed, inserted, letter);
    try {
      const std::string canonical = to_token(from_token(token));
      ASSERT_EQ(to_token(from_token(canonical)), canonical) << token;
      ++accepted;
    } catch (const std::invalid_argument& reason) {
      ASSERT_STRNE(reason.what(), "") << token;
    }
  }
  EXPECT_GT(accepted, 100);
}

std::string listing(const std::vector<Entry>& suite) {
  std::string text;
  for (const Entry& entry : suite) text += entry.family + " " + to_token(entry.problem) + "\n";
  return text;
}

TEST(SuiteFile, HoldsShapesAndTokensInFamilies) {
  const Layout columns{{3}, 1};
  EXPECT_EQ(listing(parse_suite("64 8x16\nmegabytes=3 64\n[my own]\nr2c 32 double inplace batch=2\n"
                                "columns inverse half batch=3 5\nToken: " +
                                    plain_token,
                                1)),
            listing({{"problems", {{64}, 2048}},
                     {"problems", {{16, 8}, 1024}},
                     {"problems", {{64}, 6144}},
                     {"my own", {{32}, 2, r2c, f64, in_place}},
                     {"my own", {{5}, 3, c2c_inverse, f16, out_of_place, columns, columns}},
                     {"my own", from_token(plain_token)}}));
}

TEST(SuiteFile, MeansTheSameHoweverItWasSaved) {
  const std::string expected = listing(parse_suite("[a]\nr2c 8x4\n16\n", 1));
  for (const char* text : {"\xef\xbb\xbf[a]\r\nr2c 8x4\r\n16\r\n", "[a]\r# note\rr2c 8x4\r16",
                           "\n# note\n [ a ] # note\n\n\tR2C\t8X4  \n  \n016 # 32\n\n"}) {
    EXPECT_EQ(listing(parse_suite(text, 1)), expected) << text;
  }
}

TEST(SuiteFile, ErrorsNameTheirLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"# nothing\n", "holds no problem"},
      {"8\r\n\r\n1,000\r\n", "line 3: '1,000'"},
      {"8\nr2c c2r 8", "line 2: a line takes one type"},
      {"double", "line 1: there is no shape"},
      {"8x", "line 1: ''"},
      {"8x0", "line 1: lengths must be at least 1"},
      {"dct1 4x1", "line 1: a DCT-I needs lengths of at least 2"},
      {"dct2 r2c 8", "line 1: a line takes one type"},
      {"c2r convolve 8", "line 1: convolve takes the type c2c or r2c"},
      {"convolve 2x2x2x2", "line 1: convolve takes 1 to 3 lengths"},
      {"convolve scaled 8", "line 1: a line takes one of convolve and scaled"},
      {"scaled half 8", "line 1: scaled takes single or double"},
      {"8 megabytes=0", "line 1: megabytes must be"},
      {"8 megabytes=17592186044416", "line 1: megabytes must be"},
      {"8 megabytes=2 batch=3", "line 1: a line takes batch or megabytes"},
      {"8 batch=0", "line 1: the batch"},
      {"64 x 64", "line 1: 'x' is not a shape"},
      {"[a] 8", "line 1: a family"},
      {"[", "line 1: a family"},
      {plain_token + " 8", "line 1: a token stands alone"},
  };
  for (const auto& [text, reason] : mistakes) {
    try {
      parse_suite(text, 1);
      ADD_FAILURE() << "accepted: " << text;
    } catch (const std::invalid_argument& error) {
      EXPECT_PRED_FORMAT2(IsSubstring, reason, error.what());
    }
  }
}

TEST(BuiltInSuite, FollowsTheRequestedSize) {
  const std::vector<Entry> suite = entries(parsed("--suite --megabytes 8"));
  EXPECT_GT(suite.size(), 50);
  const std::set<std::string> of_their_own_size{"tiny", "small", "cached", "medium"};
  for (const Entry& entry : suite) {
    const size_t bytes = input_side(entry.problem).data_bytes();
    EXPECT_LE(bytes, 64 << 20) << entry.problem;
    if (entry.problem.batch == 1 || of_their_own_size.contains(entry.family)) continue;
    EXPECT_GT(bytes, 4 << 20) << entry.problem;
    EXPECT_LE(bytes, 8 << 20) << entry.problem;
  }
  const std::vector<Entry> whole = entries(parsed("--suite --megabytes 256"));
  EXPECT_EQ(std::ranges::count(whole, "grid", &Entry::family), 23);
}

TEST(Sweep, StepsThroughLengthsWithTheOtherFlags) {
  EXPECT_EQ(
      listing(entries(parsed("--sweep 4 13 4 -t 2 -o -b 7"))),
      listing({{"sweep", {{4}, 7, r2c}}, {"sweep", {{8}, 7, r2c}}, {"sweep", {{12}, 7, r2c}}}));
  EXPECT_EQ(entries(parsed("--sweep 2 4096")).size(), 4095);
  EXPECT_THROW(entries(parsed("--sweep 9 8")), std::invalid_argument);
  EXPECT_THROW(entries(parsed("--sweep 1 18446744073709551615")), std::invalid_argument);
}

}  // namespace
}  // namespace stockade::bench
