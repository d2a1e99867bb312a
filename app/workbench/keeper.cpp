#include "app/workbench/keeper.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <chrono>

#include "core/formats/answer_json.h"
#include "core/formats/json_reader.h"
#include "core/formats/scene_file.h"
#include "core/formats/text_file.h"

namespace iklab {
namespace {

constexpr size_t kMostRecent = 8;

/// The system lets go of the lock when its holder ends, however it ends. Returns −1 if another holds it.
int take_lock(std::filesystem::path copy) {
  const int file = open(copy.replace_extension(".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (file < 0 || flock(file, LOCK_EX | LOCK_NB) == 0) return file;
  close(file);
  return -1;
}

}  // namespace

std::filesystem::path Keeper::usual_folder() {
  const char *state = std::getenv("XDG_STATE_HOME"), *home = std::getenv("HOME");
  if (state != nullptr && *state == '/') return std::filesystem::path(state) / "iklab";
  return std::filesystem::path(home != nullptr ? home : ".") / ".local/state/iklab";
}

Keeper::Keeper(std::filesystem::path folder)
    : folder_(std::move(folder)),
      copy_(folder_ / fmt::format("unsaved-{}-{}.iklab", std::chrono::system_clock::now().time_since_epoch().count(),
                                  getpid())) {}

Keeper::~Keeper() {
  if (lock_ >= 0) close(lock_);
}

std::vector<std::string> Keeper::recent_files() const {
  std::vector<std::string> files;
  const Result<std::string> text = read_text(folder_ / "recent.json");
  const auto read = [&](const JsonNode& root) {
    std::error_code gone;
    for (const JsonNode& item : root.items("files")) {
      if (files.size() < kMostRecent && std::filesystem::exists(item.text(), gone)) files.push_back(item.text());
    }
  };
  return text && read_json(*text, "recent.json", read) ? files : std::vector<std::string>();
}

void Keeper::remember(const std::filesystem::path& file) const {
  std::error_code ignored;
  const std::string whole = std::filesystem::canonical(file, ignored).string();
  if (ignored) return;
  std::string list = json_text(whole);
  for (const std::string& other : recent_files()) list += other == whole ? "" : ", " + json_text(other);
  std::filesystem::create_directories(folder_, ignored);
  (void)write_file(folder_ / "recent.json", R"({"format": "iklab-recent", "version": 1, "files": [)" + list + "]}\n",
                   /*durable=*/false);
}

void Keeper::keep_copy(const Scene& scene) {
  std::error_code ignored;
  std::filesystem::create_directories(folder_, ignored);
  if (lock_ < 0) lock_ = take_lock(copy_);
  (void)write_file(copy_, scene_text(scene), /*durable=*/false);
}

void Keeper::drop_copy() {
  if (lock_ < 0) return;
  discard(copy_);
  close(std::exchange(lock_, -1));
}

std::optional<std::filesystem::path> Keeper::abandoned_copy() const {
  std::optional<std::filesystem::path> newest;
  std::error_code none;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, none)) {
    const std::filesystem::path& copy = entry.path();
    if (!copy.filename().string().starts_with("unsaved-") || copy.extension() != ".iklab" || (newest && copy < *newest))
      continue;
    const int lock = take_lock(copy);
    if (lock < 0) continue;
    close(lock);
    newest = copy;
  }
  return newest;
}

void Keeper::discard(const std::filesystem::path& copy) {
  std::error_code ignored;
  std::filesystem::remove(copy, ignored);
  std::filesystem::remove(std::filesystem::path(copy).replace_extension(".lock"), ignored);
}

}  // namespace iklab
