#include "clients/tests/startup/sandbox.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <numeric>

namespace stockade::clients {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

std::vector<std::string> environment_with(const Variables& variables) {
  std::vector<std::string> environment;
  for (const auto& [name, value] : variables) {
    environment.push_back(std::string(name).append("=").append(value));
  }
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    if (text.starts_with("STOCKADE_") || text.starts_with("ROCFFT_")) continue;
    if (!variables.contains(text.substr(0, text.find('=')))) environment.push_back(text);
  }
  return environment;
}

}  // namespace

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void write_file(const fs::path& path, const std::string& bytes) {
  ASSERT_TRUE((std::ofstream(path, std::ios::binary) << bytes).flush()) << path;
}

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const auto& entry : fs::recursive_directory_iterator(folder, missing)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

int compilations(const std::string& log) {
  int count = 0;
  for (size_t at = 0; (at = log.find("STOCKADE_ENTRY", at)) != std::string::npos; ++at) ++count;
  return count;
}

int compilations(Log& rtc) {
  const std::vector<std::string> lines = rtc.take_lines();
  return compilations(std::accumulate(lines.begin(), lines.end(), std::string()));
}

Sandbox::Sandbox() {
  std::string path = testing::TempDir() + "stockade-test-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) throw std::runtime_error("cannot create " + path);
  root_ = fs::canonical(path);
  fs::create_directory(root_ / "home");
  fs::create_directory(root_ / "tmp");
}

Sandbox::~Sandbox() { fs::remove_all(root_); }

fs::path Sandbox::default_cache() const {
  return root_ / "tmp" / ("stockade-cache-" + std::to_string(geteuid()));
}

Outcome Sandbox::run(std::vector<std::string> command, Variables variables) const {
  command[0] = library_folder() / "../bin" / command[0];
  variables.insert({{"HOME", root_ / "home"},
                    {"TMPDIR", root_ / "tmp"},
                    {"ROCFFT_RTC_SYS_CACHE_PATH", root_ / "no-system-cache"},
                    {"CUDA_CACHE_DISABLE", "1"},
                    {"AMD_COMGR_CACHE", "0"},
                    {"STOCKADE_KERNELS", "specialized"},
                    {"ROCFFT_LAYER", "32"}});
  std::vector<std::string> environment = environment_with(variables);
  const fs::path log = root_ / ("output-" + std::to_string(gettid()));

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  int status = -1;
  if (posix_spawn(&child, command[0].c_str(), &actions, nullptr, pointers_to(command).data(),
                  pointers_to(environment).data()) == 0) {
    waitpid(child, &status, 0);
  }
  posix_spawn_file_actions_destroy(&actions);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(log)};
}

int Sandbox::compiled_by(const Problem& problem, const Variables& variables) const {
  const Outcome outcome =
      run({"rocfft-bench", "--verify", "--token", to_token(problem)}, variables);
  EXPECT_EQ(outcome.status, 0) << outcome.output;
  return compilations(outcome.output);
}

}  // namespace stockade::clients
