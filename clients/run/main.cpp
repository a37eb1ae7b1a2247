// stockade-run: runs an unchanged program with Stockade in the place of its FFT library.
#include <getopt.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <new>
#include <string>
#include <system_error>

#include "clients/run/supervise.hpp"
#include "common/environment.hpp"
#include "interface/usage.hpp"

using namespace stockade;

namespace {

#ifdef STOCKADE_PLATFORM_NVIDIA
constexpr std::array libraries{"stockade/cufft/libcufft.so.12", "stockade/cufft/libcufft.so.11"};
#else
constexpr std::array libraries{"libhipfft.so.0", "librocfft.so.0", "libhipfftw.so.0"};
#endif

constexpr const char* help = R"(Usage: stockade-run [--report] PROGRAM [ARGUMENT...]
Runs PROGRAM, and whatever it starts, with Stockade in the place of the GPU's FFT library.
  -r, --report   when it ends, print how many plans and executions Stockade served
  -h, --help     print this
)";

// As env(1) has it, so that a program's own statuses keep their meaning.
constexpr int own_failure = 125;

// After what is preloaded already, since a sanitizer's runtime must come first.
void preload_libraries() {
  const auto prefix = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  if (prefix.string().find_first_of(" :") != std::string::npos)
    throw std::runtime_error(
        "nothing can be preloaded from a folder with a space or colon in its "
        "path; move " +
        prefix.string());
  std::string list(environment::variable("LD_PRELOAD"));
  for (const char* library : libraries) {
    const std::string path = prefix / "lib" / library;
    // The loader would only warn, and the program would run on its own library.
    if (access(path.c_str(), R_OK) != 0) clients::throw_system_error(path);
    list += (list.empty() ? "" : ":") + path;
  }
  setenv("LD_PRELOAD", list.c_str(), 1);
}

// The file is ours alone, and goes when we do. Programs close descriptors, so they get its name.
const api::Usage& share_usage() {
  const int file = memfd_create("stockade-usage", MFD_CLOEXEC);
  if (file < 0 || ftruncate(file, sizeof(api::Usage)) != 0) clients::throw_system_error("--report");
  void* mapped = mmap(nullptr, sizeof(api::Usage), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (mapped == MAP_FAILED) clients::throw_system_error("--report");
  const std::string path = "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(file);
  setenv(api::usage_variable, path.c_str(), 1);
  return *new (mapped) api::Usage;
}

std::string counted(int64_t count, const char* noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

[[noreturn]] void run_and_report(char* const* command) {
  const api::Usage& usage = share_usage();
  const int ending = clients::supervise(command);
  std::fprintf(stderr, "stockade-run: served %s and %s\n", counted(usage.plans, "plan").c_str(),
               counted(usage.executions, "execution").c_str());
  clients::end_as(ending);
}

}  // namespace

int main(int count, char** words) try {
  constexpr std::array<option, 3> options{
      {{"report", no_argument, nullptr, 'r'}, {"help", no_argument, nullptr, 'h'}, {}}};
  bool reports = false;
  int letter = 0;
  while ((letter = getopt_long(count, words, "+rh", options.data(), nullptr)) == 'r')
    reports = true;
  if (letter != -1 || optind == count) {
    std::fputs(help, letter == 'h' ? stdout : stderr);
    return letter == 'h' ? 0 : own_failure;
  }
  preload_libraries();
  if (reports) run_and_report(words + optind);
  clients::become(words + optind);
} catch (const std::exception& error) {
  std::fprintf(stderr, "stockade-run: %s\n", error.what());
  return own_failure;
}
