#include "core/platform/files.h"

#include <fmt/format.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <memory>

namespace iklab {
namespace {

using OpenFile = std::unique_ptr<void, decltype(&CloseHandle)>;

std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

OpenFile open_to_write(const std::filesystem::path& path, DWORD disposition) {
  HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                            nullptr, disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
  return {file != INVALID_HANDLE_VALUE ? file : nullptr, CloseHandle};
}

std::error_code write_all(const OpenFile& file, std::string_view bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    const auto size = static_cast<DWORD>(std::min<size_t>(bytes.size(), 1 << 20));
    if (WriteFile(file.get(), bytes.data(), size, &written, nullptr) == 0) return last_error();
  }
  return {};
}

/// Where the file really is, if it was opened through a link.
std::filesystem::path real_path(const OpenFile& file, const std::filesystem::path& opened_as) {
  std::wstring real(UNICODE_STRING_MAX_CHARS, L'\0');
  real.resize(GetFinalPathNameByHandleW(file.get(), real.data(), static_cast<DWORD>(real.size()), 0));
  return real.empty() ? opened_as : std::filesystem::path(real);
}

/// A virus scanner or the search index may hold either file for a moment.
std::error_code move_over(const std::filesystem::path& draft, const std::filesystem::path& path) {
  constexpr int kTries = 10, kPauseMilliseconds = 30;
  for (int tries = 1; MoveFileExW(draft.c_str(), path.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; ++tries) {
    const std::error_code error = last_error();
    if (tries == kTries || (error.value() != ERROR_ACCESS_DENIED && error.value() != ERROR_SHARING_VIOLATION))
      return error;
    Sleep(kPauseMilliseconds);
  }
  return {};
}

}  // namespace

std::error_code why_unreadable(const std::filesystem::path& path) {
  return _waccess(path.c_str(), R_OK) == 0 ? std::error_code() : std::error_code(errno, std::generic_category());
}

std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes, bool durable) {
  std::filesystem::path real = path;
  if (const OpenFile old = open_to_write(path, OPEN_EXISTING)) {
    // A pipe or a device, such as NUL, is written to, never replaced.
    if (GetFileType(old.get()) != FILE_TYPE_DISK) return write_all(old, bytes);
    real = real_path(old, path);
  } else if (GetLastError() != ERROR_FILE_NOT_FOUND) {
    return last_error();
  }

  const std::filesystem::path draft = std::filesystem::path(real) += fmt::format(".{}.part", GetCurrentProcessId());
  OpenFile file = open_to_write(draft, CREATE_ALWAYS);
  if (!file) return last_error();
  std::error_code error = write_all(file, bytes);
  if (!error && durable && FlushFileBuffers(file.get()) == 0) error = last_error();
  file.reset();
  if (!error) error = move_over(draft, real);
  if (error) DeleteFileW(draft.c_str());
  return error;
}

}  // namespace iklab
