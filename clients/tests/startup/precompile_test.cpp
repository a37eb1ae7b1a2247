// stockade-precompile, and the ways its kernels reach a program.
#include <iterator>
#include <sstream>

#include "clients/tests/startup/sandbox.hpp"
#include "compile/archive.hpp"

namespace stockade::clients {
namespace {

class Precompile : public DeviceTest {
 protected:
  Sandbox sandbox;
  fs::path folder = sandbox / "kernels";

  // For this machine's device, unless `options` describe another.
  [[nodiscard]] Outcome precompile(const std::string& list,
                                   std::vector<std::string> options = {}) const {
    if (options.empty()) {
      std::istringstream device(sandbox.run({"stockade-precompile", "--describe"}).output);
      options.assign(std::istream_iterator<std::string>(device), {});
    }
    write_file(sandbox / "list", list);
    options.insert(options.begin(), {"stockade-precompile", sandbox / "list", "--output", folder});
    return sandbox.run(options);
  }

 private:
  // Gives this process the architecture that new ones have.
  ScopedVariable unchecked_{"STOCKADE_HOST_CHECK", "0"};
};

TEST_F(Precompile, LeavesAPlanNothingToCompileEvenForItsTables) {
  const Problem bluestein{.lengths = {131}};
  const Outcome first = precompile("batch=1 131\n" + to_token(bluestein));
  EXPECT_EQ(first.status, 0) << first.output;
  const std::vector<fs::path> files = files_in(folder);
  EXPECT_EQ(files.size(), 1U);

  EXPECT_EQ(sandbox.compiled_by(bluestein, {{"ROCFFT_RTC_SYS_CACHE_PATH", folder}}), 0);
  EXPECT_EQ(files_in(folder), files);
  EXPECT_FALSE(fs::exists(sandbox.default_cache()));
  EXPECT_TRUE(precompile("batch=1 131").output.ends_with("newly compiled 0\n"));
}

TEST_F(Precompile, BlobsSpareCompilingUnlessTheyAreStale) {
  const ScopedVariable empty_cache("STOCKADE_CACHE_DIR", sandbox / "cache");
  ASSERT_EQ(precompile("batch=1 double 14 15").status, 0);
  const std::string fresh = read_file(files_in(folder).at(0));
  const std::string other = read_file(files_in(folder).at(1));
  const std::string key(read_archive(other).value().at(0).key);
  const std::string stale = write_archive({{"another compiler " + key, "no code at all"}});
  for (const std::string& blob : {fresh, stale}) {
    ok(rocfft_cache_deserialize(blob.data(), blob.size()));
  }
  EXPECT_EQ(files_in(sandbox / "cache").size(), 2U);
  fs::remove_all(sandbox / "cache");

  Log rtc("32", "ROCFFT_LOG_RTC_PATH");
  for (const size_t length : {14, 15}) {
    EXPECT_TRUE(transforms_correctly({.lengths = {length}, .precision = f64}));
  }
  EXPECT_EQ(compilations(rtc), 1);
}

TEST_F(Precompile, ExplainsBadInput) {
  const auto fails_with = [](const Outcome& outcome, int status, const std::string& reason) {
    return outcome.status == status && outcome.output.find(reason) != std::string::npos;
  };
  EXPECT_TRUE(fails_with(precompile("8\nsixteen"), 2, "line 2"));
  EXPECT_TRUE(fails_with(precompile("8", {"--arch", "z80"}), 2, "architecture"));
  EXPECT_TRUE(
      fails_with(precompile("8", {"--arch", "cpu", "--multiprocessors", "0"}), 2, "--multi"));
  write_file(folder, "a file is in the way");
  EXPECT_TRUE(fails_with(precompile("batch=1 2"), 1, "cannot write"));
}

}  // namespace
}  // namespace stockade::clients
