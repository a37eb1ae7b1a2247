#include "compile/cache_settings.hpp"

#include <dlfcn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <string>

#include "common/environment.hpp"
#include "common/error.hpp"

namespace stockade {
namespace {

namespace fs = std::filesystem;

std::string variable(const char* name) { return std::string(environment::variable(name)); }

// Empty if there is no such file.
fs::path resolved(const fs::path& path) {
  std::error_code ignored;
  return fs::canonical(path, ignored);
}

fs::path find_library_folder() {
  Dl_info library{};
  if (dladdr(reinterpret_cast<void*>(&find_library_folder), &library) == 0) return {};
  return resolved(library.dli_fname).parent_path();
}

// Found while loading, before the working directory can change, and never destroyed.
const fs::path* const loaded_from = new fs::path(find_library_folder());

bool is_inside(const fs::path& path, const fs::path& folder) {
  return folder.has_relative_path() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

CacheLocation default_location() {
  fs::path parent = resolved(variable("TMPDIR"));
  std::error_code ignored;
  if (!is_directory(parent, ignored) || is_inside(parent, resolved(variable("HOME")))) {
    parent = "/tmp";
  }
  return {parent / ("stockade-cache-" + std::to_string(geteuid())), Trust::only_this_user};
}

// rocFFT's variables name a database, which is never opened: our entries go in a folder beside it.
std::optional<CacheLocation> beside_database(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (is_directory(status)) return CacheLocation{path};
  const bool has_parent = fs::is_directory(fs::absolute(path, ignored).parent_path(), ignored);
  if (path == ":memory:" || is_other(status) || !has_parent) return std::nullopt;
  return CacheLocation{path.string() + ".stockade", Trust::known_owner};
}

std::optional<CacheLocation> user_location() {
  const std::string folder = variable("STOCKADE_CACHE_DIR");
  if (!folder.empty()) return CacheLocation{folder};
  const std::string database = variable("ROCFFT_RTC_CACHE_PATH");
  return database.empty() ? default_location() : beside_database(database);
}

std::optional<CacheLocation> system_location() {
  const std::string database = variable("ROCFFT_RTC_SYS_CACHE_PATH");
  if (!database.empty()) return beside_database(database);
  struct stat installed {};
  if (loaded_from == nullptr || stat(loaded_from->c_str(), &installed) != 0) {
    return std::nullopt;
  }
  // Whoever owns the library's folder could replace the library itself.
  return CacheLocation{*loaded_from / "stockade" / "kernels", Trust::known_owner, installed.st_uid};
}

uint64_t most_bytes() {
  const std::string text = variable("STOCKADE_CACHE_MEGABYTES");
  const char* end = text.data() + text.size();
  uint32_t megabytes = 256;
  const auto [stop, error] = std::from_chars(text.data(), end, megabytes);
  if (!text.empty() && (error != std::errc{} || stop != end)) {
    throw Error(Fault::compiler, "STOCKADE_CACHE_MEGABYTES must be a whole number below 2^32");
  }
  return uint64_t{megabytes} << 20;
}

}  // namespace

fs::path library_folder() { return loaded_from != nullptr ? *loaded_from : fs::path(); }

CacheSettings cache_settings() {
  return {user_location(), system_location(), variable("ROCFFT_RTC_CACHE_READ_DISABLE").empty(),
          variable("ROCFFT_RTC_CACHE_WRITE_DISABLE").empty(), most_bytes()};
}

}  // namespace stockade
