#include "core/platform/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

namespace iklab {
namespace {

bool write_all(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

}  // namespace

std::error_code why_unreadable(const std::filesystem::path& path) {
  return access(path.c_str(), R_OK) == 0 ? std::error_code() : std::error_code(errno, std::generic_category());
}

std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes, bool durable) {
  const auto failure = [] { return std::error_code(errno, std::generic_category()); };
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  // A pipe or a device is written to, never replaced. A link is followed.
  const bool in_place = exists && !S_ISREG(old.st_mode);
  std::error_code no_link;
  const std::filesystem::path real = exists && !in_place ? std::filesystem::canonical(path, no_link) : path;
  if (exists && access(path.c_str(), W_OK) != 0) return failure();
  const std::string draft = in_place ? real.string() : fmt::format("{}.{}.part", real.string(), getpid());

  const int file = open(draft.c_str(), O_WRONLY | O_CLOEXEC | (in_place ? 0 : O_CREAT | O_TRUNC | O_NOFOLLOW), 0666);
  if (file < 0) return failure();
  if (exists && !in_place) fchmod(file, old.st_mode & 0777);
  const bool written = write_all(file, bytes) && (in_place || !durable || fsync(file) == 0);
  std::error_code error = written ? std::error_code() : failure();
  if (close(file) != 0 && !error) error = failure();
  if (in_place) return error;
  if (!error && rename(draft.c_str(), real.c_str()) != 0) error = failure();
  if (error) unlink(draft.c_str());
  return error;
}

}  // namespace iklab
