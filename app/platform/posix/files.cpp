#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdlib>

#include "app/platform/system.h"

namespace iklab {
namespace {

class PosixFiles final : public FileStore {
 public:
  explicit PosixFiles(std::filesystem::path state_folder) : state_folder_(std::move(state_folder)) {}

  [[nodiscard]] std::filesystem::path state_folder() const override {
    if (!state_folder_.empty()) return state_folder_;
    const char* state = std::getenv("XDG_STATE_HOME");
    if (state != nullptr && *state == '/') return std::filesystem::path(state) / "iklab";
    return home_folder() / ".local/state/iklab";
  }

  [[nodiscard]] std::filesystem::path home_folder() const override {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : ".";
  }

  [[nodiscard]] Lock lock(const std::filesystem::path& path) override {
    const int file = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0) return nullptr;
    const Lock held(this, [file](void*) { close(file); });
    return flock(file, LOCK_EX | LOCK_NB) == 0 ? held : nullptr;
  }

  [[nodiscard]] int run_id() const override { return getpid(); }

 private:
  std::filesystem::path state_folder_;
};

}  // namespace

std::unique_ptr<FileStore> system_files(std::filesystem::path state_folder) {
  return std::make_unique<PosixFiles>(std::move(state_folder));
}

std::unique_ptr<FilePicker> system_file_picker(Executor& /*jobs*/) { return nullptr; }

}  // namespace iklab
