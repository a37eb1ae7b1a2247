#include "compile/cache_folder.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <random>
#include <tuple>
#include <utility>
#include <vector>

#include "common/log.hpp"
#include "common/scope_exit.hpp"

namespace stockade {
namespace {

// In the name of every entry, and of the partial files that killed processes leave.
constexpr std::string_view extension = ".stockade-kernel";

// No kernel comes near this, so a larger file is not worth reading.
constexpr off_t most_file_bytes = off_t{1} << 26;

std::string file_name(std::string_view key) {
  return std::to_string(checksum(key)).append(extension);
}

// Digits and the extension; a partial file has a dot and more digits after that.
bool is_entry(std::string_view name) {
  const auto is_number = [](std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
  };
  const size_t at = name.find(extension);
  if (at == std::string_view::npos || !is_number(name.substr(0, at))) return false;
  name.remove_prefix(at + extension.size());
  return name.empty() || (name[0] == '.' && is_number(name.substr(1)));
}

// Null if code may be loaded from the folder.
const char* reason_to_distrust(int folder, const CacheLocation& location) {
  struct stat status {};
  if (fstat(folder, &status) != 0) return "it cannot be examined";
  if ((status.st_mode & S_IWOTH) != 0) return "everyone can write to it";
  if (location.trust == Trust::any_owner) return nullptr;
  const bool is_private = location.trust == Trust::only_this_user;
  if (is_private && (status.st_mode & S_IWGRP) != 0) return "its group can write to it";
  const bool known = !is_private && (status.st_uid == 0 || status.st_uid == location.owner);
  return known || status.st_uid == geteuid() ? nullptr : "it belongs to another user";
}

// Unlike std::filesystem's, these are not open to everyone under any umask.
void create_folders(const CacheLocation& location) {
  const mode_t mode = location.trust == Trust::only_this_user ? 0700 : 0775;
  std::filesystem::path path;
  for (const std::filesystem::path& part : location.path) mkdir((path /= part).c_str(), mode);
}

}  // namespace

CacheFolder::CacheFolder(const CacheLocation& location, Use use) {
  if (use == Use::write) create_folders(location);
  const int no_link = location.trust == Trust::only_this_user ? O_NOFOLLOW : 0;
  folder_ = open(location.path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC | no_link);
  if (const char* reason = folder_ >= 0 ? reason_to_distrust(folder_, location) : nullptr) {
    close(std::exchange(folder_, -1));
    log::write(log::Layer::rtc, "// ignoring " + location.path.string() + ": " + reason);
  }
}

CacheFolder::~CacheFolder() {
  if (folder_ >= 0) close(folder_);
}

std::optional<std::string> CacheFolder::load(std::string_view key) const {
  const int file = openat(folder_, file_name(key).c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return std::nullopt;
  const ScopeExit close_file([&] { close(file); });
  struct stat status {};
  if (fstat(file, &status) != 0 || status.st_size > most_file_bytes) return std::nullopt;
  if ((status.st_mode & S_IWOTH) != 0) return std::nullopt;
  std::string bytes(status.st_size, '\0');
  if (read(file, bytes.data(), bytes.size()) != status.st_size) return std::nullopt;

  const auto entries = read_archive(bytes);
  if (!entries || entries->size() != 1 || entries->front().key != key) return std::nullopt;
  // trim() goes by this time. Renewing it daily at most spares a shared file system the writes.
  constexpr time_t day = 24 * 60 * 60;
  if (status.st_mtime < time(nullptr) - day) futimens(file, nullptr);
  return std::string(entries->front().code);
}

bool CacheFolder::store(const ArchiveEntry& entry) const {
  const std::string bytes = write_archive({entry});
  // Any other limit cuts the write short, but this one would end the program with a signal.
  if (rlimit size{}; getrlimit(RLIMIT_FSIZE, &size) == 0 && size.rlim_cur == 0) return false;
  const std::string name = file_name(entry.key);
  const std::string partial = name + '.' + std::to_string(std::random_device()());
  const int file = openat(folder_, partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
  if (file < 0) return false;
  const bool written = write(file, bytes.data(), bytes.size()) == std::ssize(bytes);
  const bool stored =
      close(file) == 0 && written && renameat(folder_, partial.c_str(), folder_, name.c_str()) == 0;
  if (!stored) unlinkat(folder_, partial.c_str(), 0);
  return stored;
}

void CacheFolder::trim(uint64_t most_bytes) const {
  dirent** names = nullptr;
  const int count = scandirat(folder_, ".", &names, nullptr, nullptr);
  if (count < 0) return;
  const ScopeExit free_names([&] {
    std::for_each(names, names + count, std::free);
    std::free(names);
  });

  std::vector<std::tuple<time_t, long, off_t, const char*>> files;
  uint64_t total = 0;
  for (int i = 0; i < count; ++i) {
    const char* name = names[i]->d_name;
    struct stat status {};
    if (!is_entry(name) || fstatat(folder_, name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    if (!S_ISREG(status.st_mode)) continue;
    files.emplace_back(status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size, name);
    total += status.st_size;
  }
  std::ranges::sort(files);
  for (const auto& [seconds, nanoseconds, bytes, name] : files) {
    if (total <= most_bytes) break;
    unlinkat(folder_, name, 0);
    total -= bytes;
  }
}

}  // namespace stockade
