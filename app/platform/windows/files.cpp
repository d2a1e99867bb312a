#include <windows.h>

#include "app/platform/system.h"

namespace iklab {
namespace {

std::filesystem::path folder_in(const wchar_t* variable) {
  const wchar_t* folder = _wgetenv(variable);
  return folder != nullptr ? folder : L".";
}

class WindowsFiles final : public FileStore {
 public:
  explicit WindowsFiles(std::filesystem::path state_folder) : state_folder_(std::move(state_folder)) {}

  [[nodiscard]] std::filesystem::path state_folder() const override {
    return state_folder_.empty() ? folder_in(L"LOCALAPPDATA") / "iklab" : state_folder_;
  }
  [[nodiscard]] std::filesystem::path home_folder() const override { return folder_in(L"USERPROFILE"); }

  /// While it is open, nobody else may open it. Its holder may still delete it.
  [[nodiscard]] Lock lock(const std::filesystem::path& path) override {
    HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_DELETE, nullptr, OPEN_ALWAYS,
                              FILE_ATTRIBUTE_NORMAL, nullptr);
    return file != INVALID_HANDLE_VALUE ? Lock(file, CloseHandle) : nullptr;
  }

  [[nodiscard]] int run_id() const override { return static_cast<int>(GetCurrentProcessId()); }

 private:
  std::filesystem::path state_folder_;
};

}  // namespace

std::unique_ptr<FileStore> system_files(std::filesystem::path state_folder) {
  return std::make_unique<WindowsFiles>(std::move(state_folder));
}

}  // namespace iklab
