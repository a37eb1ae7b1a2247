// The cache on disk, and where the environment puts it. No kernel is compiled here.
#include "compile/cache_folder.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <future>

#include "clients/tests/startup/sandbox.hpp"
#include "common/error.hpp"
#include "compile/cache_settings.hpp"

namespace stockade::clients {
namespace {

using Use = CacheFolder::Use;

class Folder : public testing::Test {
 protected:
  Sandbox sandbox;
  fs::path path = sandbox / "cache";
  CacheFolder folder{{path, Trust::only_this_user}, Use::write};

  [[nodiscard]] bool trusted(const fs::path& other, Trust trust = Trust::only_this_user) const {
    const CacheFolder opened({other, trust}, Use::write);
    EXPECT_EQ(opened.store({"new", "code"}), opened.load("key").has_value());
    return opened.load("key").has_value();
  }
};

TEST_F(Folder, IsPrivateAndKeepsWhatItIsGiven) {
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_all);
  EXPECT_FALSE(folder.load("key"));
  ASSERT_TRUE(folder.store({"key", "old"}) && folder.store({"key", "new"}));
  EXPECT_EQ(CacheFolder({path}, Use::read).load("key"), "new");
  EXPECT_EQ(files_in(path).size(), 1U);
}

TEST_F(Folder, ReadingCreatesNothing) {
  EXPECT_FALSE(CacheFolder({sandbox / "missing"}, Use::read).load("key"));
  EXPECT_FALSE(fs::exists(sandbox / "missing"));
}

TEST_F(Folder, IsNotTrustedIfOthersCanWriteItOrItIsALink) {
  ASSERT_TRUE(folder.store({"key", "code"}));
  EXPECT_TRUE(trusted(path));
  fs::create_directory_symlink(path, sandbox / "link");
  EXPECT_FALSE(trusted(sandbox / "link"));
  for (const fs::perms others : {fs::perms::group_write, fs::perms::others_write}) {
    fs::permissions(path, fs::perms::owner_all | others);
    EXPECT_FALSE(trusted(path));
  }
}

TEST_F(Folder, IsNotTrustedIfAnotherUserOwnsIt) {
  ASSERT_TRUE(folder.store({"key", "code"}));
  if (chown(path.c_str(), geteuid() + 1, -1) != 0) GTEST_SKIP() << "cannot give a folder away";
  EXPECT_FALSE(trusted(path));
  EXPECT_FALSE(trusted(path, Trust::known_owner));
  EXPECT_TRUE(CacheFolder({path, Trust::known_owner, geteuid() + 1}, Use::read).load("key"));
  EXPECT_TRUE(trusted(path, Trust::any_owner));
}

TEST_F(Folder, NothingThatEveryoneCanWriteIsTrusted) {
  ASSERT_TRUE(folder.store({"key", "code"}));
  for (const Trust trust : {Trust::any_owner, Trust::known_owner}) {
    ASSERT_EQ(chmod(path.c_str(), 0775), 0);
    EXPECT_TRUE(trusted(path, trust));
    for (const mode_t mode : {0777, 01777}) {
      ASSERT_EQ(chmod(path.c_str(), mode), 0);
      EXPECT_FALSE(trusted(path, trust));
    }
  }
  for (const fs::path& file : files_in(path)) ASSERT_EQ(chmod(file.c_str(), 0666), 0);
  EXPECT_FALSE(folder.load("key"));
}

TEST_F(Folder, IsMadeFitForUseUnderAnyUmask) {
  const mode_t previous = umask(0);
  const CacheFolder made({sandbox / "a/b"}, Use::write);
  EXPECT_TRUE(made.store({"key", "code"}) && made.load("key"));
  umask(previous);
  EXPECT_EQ(fs::status(sandbox / "a").permissions() & fs::perms::others_write, fs::perms::none);
}

TEST_F(Folder, DamagedEntriesAreMissesUntilStoredAgain) {
  ASSERT_TRUE(folder.store({"key", "code"}));
  const fs::path file = files_in(path).at(0);
  const std::string whole = read_file(file);
  for (const std::string& bytes : {std::string(), whole.substr(0, whole.size() / 2),
                                   std::string(whole).replace(whole.find("code"), 1, "C"),
                                   write_archive({{"other key", "code"}}), write_archive({})}) {
    write_file(file, bytes);
    EXPECT_FALSE(folder.load("key"));
  }
  fs::remove(file);
  ASSERT_EQ(mkfifo(file.c_str(), 0600), 0);
  EXPECT_FALSE(folder.load("key"));
  ASSERT_TRUE(folder.store({"key", "code"}));
  EXPECT_EQ(folder.load("key"), "code");
}

// Stores 4 KiB in a process whose files end sooner.
[[noreturn]] void store_past_limit(const CacheFolder& folder, rlim_t bytes) {
  const rlimit size{bytes, bytes};
  setrlimit(RLIMIT_FSIZE, &size);
  std::_Exit(folder.store({"key", std::string(4096, 'x')}) ? 1 : 0);
}

TEST_F(Folder, FullDiskLeavesTheOldEntryAndNoOtherFile) {
  ASSERT_TRUE(folder.store({"key", "code"}));
  GTEST_FLAG_SET(death_test_style, "fast");
  for (const rlim_t bytes : {0, 1024}) {
    EXPECT_EXIT(store_past_limit(folder, bytes), testing::ExitedWithCode(0), "");
  }
  EXPECT_EQ(folder.load("key"), "code");
  EXPECT_EQ(files_in(path).size(), 1U);
}

TEST_F(Folder, TrimRemovesWhatWasUsedLongestAgoAndOnlyOurs) {
  const std::string code(1000, 'x');
  ASSERT_TRUE(folder.store({"used", code}) && folder.store({"idle", code}));
  const fs::path left_by_killed_writer = files_in(path).at(0).string() + ".12345";
  write_file(left_by_killed_writer, code);
  std::vector<fs::path> others;
  for (const char* name : {".stockade-kernel", "1.stockade-kernel.bak", "1.stockade-kernels",
                           "my.stockade-kernel", "my.stockade-kernels.tar", "notes.txt"}) {
    write_file(others.emplace_back(path / name), std::string(3 * code.size(), 'x'));
  }
  for (const fs::path& file : files_in(path)) {
    fs::last_write_time(file, fs::file_time_type::clock::now() - std::chrono::hours(100));
  }
  ASSERT_TRUE(folder.load("used") && folder.store({"new", code}));

  folder.trim(2500);
  EXPECT_TRUE(folder.load("used") && folder.load("new"));
  EXPECT_FALSE(folder.load("idle") || fs::exists(left_by_killed_writer));
  folder.trim(0);
  EXPECT_EQ(files_in(path), others);
}

TEST_F(Folder, ReadersSeeOnlyWholeEntries) {
  const auto churn = [&](char letter) {
    const CacheFolder own({path}, Use::write);
    for (int round = 0; round < 50; ++round) {
      EXPECT_TRUE(own.store({"key", std::string(20000, letter)}));
      const std::string code = own.load("key").value_or("missing");
      EXPECT_EQ(code, std::string(20000, code[0]));
    }
  };
  std::vector<std::future<void>> writers;
  for (char letter = 'a'; letter < 'a' + 16; ++letter) {
    writers.push_back(std::async(std::launch::async, churn, letter));
  }
}

class Settings : public testing::Test {
 protected:
  Sandbox sandbox;

  static fs::path folder_with(const std::string& name, const std::string& value) {
    const ScopedVariable variable(name, value);
    return cache_settings().user.value_or(CacheLocation{}).path;
  }

 private:
  ScopedVariable folder_{"STOCKADE_CACHE_DIR", ""};
  ScopedVariable database_{"ROCFFT_RTC_CACHE_PATH", ""};
  ScopedVariable home_{"HOME", sandbox / "home"};
};

TEST_F(Settings, DefaultIsPrivateTemporaryAndNeverAtHome) {
  EXPECT_EQ(cache_settings().user.value().trust, Trust::only_this_user);
  write_file(sandbox / "file", "");
  EXPECT_EQ(folder_with("TMPDIR", sandbox / "tmp"), sandbox.default_cache());
  fs::create_directory(sandbox / "home/tmp");
  fs::create_directory_symlink(sandbox / "home/tmp", sandbox / "link");
  for (const fs::path& unfit : {sandbox / "home",
                                sandbox / "home/tmp",
                                sandbox / "link",
                                sandbox / "missing",
                                sandbox / "file",
                                {}}) {
    EXPECT_EQ(folder_with("TMPDIR", unfit).parent_path(), "/tmp") << unfit;
  }
}

TEST_F(Settings, DatabasePathGivesAFolderOnlyWhereAFileCouldBe) {
  const auto folder_for = [](const fs::path& path) {
    return folder_with("ROCFFT_RTC_CACHE_PATH", path);
  };
  EXPECT_EQ(folder_for(sandbox / "cache.db"), sandbox / "cache.db.stockade");
  EXPECT_EQ(folder_for("cache.db"), "cache.db.stockade");
  EXPECT_EQ(folder_for(sandbox / "tmp"), sandbox / "tmp");
  EXPECT_EQ(folder_for(":memory:"), "");
  EXPECT_EQ(folder_for("/dev/null"), "");
  EXPECT_EQ(folder_for(sandbox / "missing/cache.db"), "");
  const ScopedVariable ours("STOCKADE_CACHE_DIR", "ours");
  EXPECT_EQ(folder_for(":memory:"), "ours");
}

TEST_F(Settings, OnlyAFolderThatIsItselfNamedMayBeAnotherUsers) {
  for (const bool named : {true, false}) {
    const fs::path path = sandbox / (named ? "tmp" : "cache.db");
    const ScopedVariable user("ROCFFT_RTC_CACHE_PATH", path);
    const ScopedVariable system("ROCFFT_RTC_SYS_CACHE_PATH", path);
    for (const auto& location : {cache_settings().user, cache_settings().system}) {
      EXPECT_EQ(location.value().trust, named ? Trust::any_owner : Trust::known_owner);
    }
  }
}

TEST_F(Settings, SizeMustBeAWholeNumber) {
  const auto bytes_for = [](const char* text) {
    const ScopedVariable size("STOCKADE_CACHE_MEGABYTES", text);
    return cache_settings().most_bytes;
  };
  EXPECT_EQ(bytes_for(""), 256U << 20);
  EXPECT_EQ(bytes_for("3"), 3U << 20);
  for (const char* text : {"-1", "1G", "1.5", "4294967296"}) EXPECT_THROW(bytes_for(text), Error);
}

}  // namespace
}  // namespace stockade::clients
