// The format of cached kernels, and the three calls that expose it.
#include "compile/archive.hpp"

#include <random>

#include "clients/tests/startup/sandbox.hpp"

namespace stockade::clients {
namespace {

using namespace std::string_literals;

const std::vector<ArchiveEntry> two_entries{{"a key", "some code"}, {"another", {"\0\1\2", 3}}};

// Gives the bytes before the trailer the checksum that they should have.
std::string resealed(std::string bytes) {
  bytes.resize(bytes.size() - 8);
  const uint64_t sum = checksum(bytes);
  for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(sum >> shift);
  return bytes;
}

std::string serialized() {
  void* buffer = nullptr;
  size_t bytes = 0;
  ok(rocfft_cache_serialize(&buffer, &bytes));
  std::string blob(static_cast<char*>(buffer), bytes);
  ok(rocfft_cache_buffer_free(buffer));
  return blob;
}

rocfft_status deserialize(const std::string& blob) {
  // A copy of the exact size, so that a sanitizer sees any read past its end.
  const std::vector<char> copy(blob.begin(), blob.end());
  return rocfft_cache_deserialize(copy.data(), copy.size());
}

TEST(Archive, HasTheDocumentedLayout) {
  EXPECT_EQ(checksum("foobar"), 0x85944171f73967e8U);
  EXPECT_EQ(write_archive({{"k", "co"}}),
            resealed("STOCKADE\1\0\0\0\0\0\0\0"s + "\1\0\0\0\0\0\0\0k"s + "\2\0\0\0\0\0\0\0co"s +
                     "checksum"));
}

TEST(Archive, GivesBackItsEntries) {
  EXPECT_EQ(read_archive(write_archive(two_entries)), two_entries);
  EXPECT_EQ(read_archive(write_archive({})), std::vector<ArchiveEntry>{});
}

TEST(Archive, EveryFlippedBitAndEveryCutIsNoticed) {
  const std::string whole = write_archive(two_entries);
  for (size_t i = 0; i < whole.size(); ++i) {
    EXPECT_FALSE(read_archive(whole.substr(0, i))) << i;
    for (int bit = 0; bit < 8; ++bit) {
      std::string damaged = whole;
      damaged[i] = static_cast<char>(damaged[i] ^ 1 << bit);
      EXPECT_FALSE(read_archive(damaged)) << i;
    }
  }
  EXPECT_FALSE(read_archive(whole + '\0'));
}

// Their blobs stay in memory.
class Blobs : public testing::Test {
  ScopedVariable no_disk_{"ROCFFT_RTC_CACHE_WRITE_DISABLE", "1"};
};

TEST_F(Blobs, BadArgumentsAreRefused) {
  void* buffer = nullptr;
  size_t bytes = 0;
  EXPECT_EQ(rocfft_cache_serialize(nullptr, &bytes), rocfft_status_invalid_arg_value);
  EXPECT_EQ(rocfft_cache_serialize(&buffer, nullptr), rocfft_status_invalid_arg_value);
  EXPECT_EQ(rocfft_cache_deserialize(nullptr, 8), rocfft_status_invalid_arg_value);
  EXPECT_EQ(rocfft_cache_deserialize(&bytes, 0), rocfft_status_invalid_arg_value);
  EXPECT_EQ(rocfft_cache_buffer_free(nullptr), rocfft_status_success);
}

TEST_F(Blobs, OthersFormatsAreAcceptedAndChangeNothing) {
  const std::string before = serialized();
  std::string newer = write_archive(two_entries);
  newer[8] = 2;
  ok(deserialize(resealed(newer)));
  ok(deserialize("SQLite format 3\0 and pages"s));
  ok(deserialize(before));
  EXPECT_EQ(serialized(), before);
}

TEST_F(Blobs, LaterEntriesWin) {
  ok(deserialize(write_archive({{"contested", "first code"}})));
  ok(deserialize(write_archive({{"contested", "second code"}})));
  EXPECT_EQ(serialized().find("first code"), std::string::npos);
  EXPECT_NE(serialized().find("second code"), std::string::npos);
}

TEST_F(Blobs, MemoryForgetsTheOldestEntries) {
  const std::string code(size_t{4} << 20, 'x');
  for (int i = 0; i < 20; ++i) ok(deserialize(write_archive({{"big " + std::to_string(i), code}})));
  const std::string blob = serialized();
  EXPECT_LT(blob.size(), size_t{69} << 20);
  EXPECT_EQ(blob.find("big 0"), std::string::npos);
  EXPECT_NE(blob.find("big 19"), std::string::npos);
}

// Most mutants get a right checksum, or none would reach the code that reads lengths.
TEST_F(Blobs, MutantsAreRefusedOrReadExactly) {
  std::mt19937_64 random(7);
  int accepted = 0;
  constexpr int rounds = 20000;
  for (int round = 0; round < rounds; ++round) {
    std::string blob = write_archive(two_entries);
    for (size_t edits = 1 + random() % 3; edits > 0; --edits) {
      const size_t at = random() % blob.size();
      const size_t count = 1 + random() % 8;
      switch (random() % 4) {
        case 0: blob[at] = static_cast<char>(random()); break;
        case 1: blob.replace(at, count, count, '\xff'); break;
        case 2: blob.erase(at, count); break;
        default: blob.insert(at, count, static_cast<char>(random() % 3));
      }
    }
    if (round % 8 != 0) blob = resealed(blob);
    const auto entries = read_archive(blob);
    ASSERT_EQ(deserialize(blob), entries ? rocfft_status_success : rocfft_status_failure) << round;
    if (!entries || entries->empty()) continue;
    ASSERT_EQ(write_archive(*entries), blob) << round;
    ++accepted;
  }
  EXPECT_GT(accepted, rounds / 50);
  EXPECT_LT(accepted, rounds / 2);
}

using PlannedBlobs = DeviceTest;

TEST_F(PlannedBlobs, HoldTheKernelsOfAPlanAndDamageChangesNothing) {
  const size_t before = read_archive(serialized()).value().size();
  const Plan plan({.lengths = {26}, .precision = f64});
  const std::string blob = serialized();
  EXPECT_EQ(read_archive(blob).value().size(), before + 1);
  EXPECT_EQ(deserialize(blob.substr(0, blob.size() - 1)), rocfft_status_failure);
  EXPECT_EQ(serialized(), blob);
}

}  // namespace
}  // namespace stockade::clients
