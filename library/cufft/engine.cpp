#include "cufft/engine.hpp"

#include <dlfcn.h>

#include <array>
#include <atomic>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace stockade::cufft {
namespace {

// Taken as this library loads, since its name may be relative to a working folder that changes.
const auto own_path = [] {
  std::array<char, PATH_MAX> path{};
  Dl_info library{};
  if (dladdr(&version, &library) == 0 || realpath(library.dli_fname, path.data()) == nullptr)
    path[0] = '\0';
  return path;
}();

constinit std::atomic<decltype(&stockade_set_last_failure)> set_engine_failure = nullptr;

void* open_engine() {
  const std::string own = own_path.data();
  const std::string path = own.substr(0, own.rfind('/')) + "/../../librocfft.so.0";
  void* engine = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (engine == nullptr) cannot_serve(Result::internal_error, dlerror());
  ForkGate::close_first();
  set_engine_failure = reinterpret_cast<decltype(&stockade_set_last_failure)>(
      dlsym(engine, "stockade_set_last_failure"));
  return engine;
}

}  // namespace

void* engine_symbol(const char* name) {
  static void* const engine = open_engine();
  void* symbol = dlsym(engine, name);
  if (symbol == nullptr) cannot_serve(Result::internal_error, dlerror());
  return symbol;
}

void cannot_serve(Result result, const char* reason) {
  std::fprintf(stderr, "Stockade, in place of cuFFT: %s\n", reason);
  throw Refusal(result, reason);
}

void check(hipfftResult result) {
  if (result == HIPFFT_SUCCESS) return;
  const std::string sentence = STOCKADE_ENGINE(stockade_last_failure)();
  const std::string reason = sentence.substr(sentence.find(": ") + 2);
  // Programs free memory and try again, so this one is no news.
  if (result == HIPFFT_ALLOC_FAILED) throw Refusal(Result::alloc_failed, reason);
  cannot_serve(result == HIPFFT_PARSE_ERROR ? Result::internal_error : static_cast<Result>(result),
               reason.c_str());
}

}  // namespace stockade::cufft

// api::run_call reports through this name, which stays local to the stand-in.
void stockade_set_last_failure(stockade_cause cause, const char* sentence) {
  if (const auto set = stockade::cufft::set_engine_failure.load()) set(cause, sentence);
}
