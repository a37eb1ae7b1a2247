// The counts behind `stockade-run --report`. They are in a file that all the program's processes
// map, so none is lost however a process ends.
#pragma once

#include <atomic>
#include <cstdint>

namespace stockade::api {

// Names that file.
inline constexpr const char* usage_variable = "STOCKADE_USAGE_FILE";

struct Usage {
  // A stale name may lead to some other file, which must not be written.
  static constexpr uint64_t expected_mark = 0x65'67'61'73'75'6b'74'73;

  uint64_t mark = expected_mark;
  std::atomic<int64_t> plans = 0;
  std::atomic<int64_t> executions = 0;
};

// Does nothing unless a report was asked for.
void count(std::atomic<int64_t> Usage::*counter, int64_t change = 1) noexcept;

}  // namespace stockade::api
