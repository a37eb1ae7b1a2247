// A folder of a test's own, and new processes that keep their kernels in it.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "clients/tests/api/helpers.hpp"

namespace stockade::clients {

namespace fs = std::filesystem;

inline const Problem one_kernel{.lengths = {4}};

using Variables = std::map<std::string, std::string>;

std::string read_file(const fs::path& path);
void write_file(const fs::path& path, const std::string& bytes);

// The regular files anywhere below `folder`, sorted; none if it is missing.
std::vector<fs::path> files_in(const fs::path& folder);

// How many kernels the text of an rtc log shows being compiled.
int compilations(const std::string& log);
int compilations(Log& rtc);

struct Outcome {
  int status;
  std::string output;  // standard output and error, the rtc log included
};

class Sandbox {
 public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  [[nodiscard]] fs::path operator/(const fs::path& name) const { return root_ / name; }
  [[nodiscard]] fs::path default_cache() const;

  // Runs a program of bin/. Its HOME and TMPDIR are home/ and tmp/ in here, and it inherits no
  // variable of rocFFT's or ours. Its plans wait for their kernels unless `variables` say
  // otherwise.
  [[nodiscard]] Outcome run(std::vector<std::string> command, Variables variables = {}) const;

  // Verifies a transform in a new process, and returns how many kernels that compiled.
  [[nodiscard]] int compiled_by(const Problem& problem, const Variables& variables = {}) const;

 private:
  fs::path root_;
};

}  // namespace stockade::clients
