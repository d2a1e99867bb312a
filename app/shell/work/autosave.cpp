#include "app/shell/work/autosave.h"

#include <fmt/format.h>

#include <chrono>

#include "core/io/archive/file_tree.h"
#include "core/io/result_json.h"
#include "core/io/text/json_reader.h"
#include "core/io/text/json_writer.h"
#include "core/io/text/text_file.h"

namespace iklab {
namespace {

constexpr size_t kMaxRecent = 8;

/// Every run's, in the order of their names, which is that of their age.
std::vector<std::filesystem::path> copies_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> copies;
  std::error_code none;
  for (const auto& entry : std::filesystem::directory_iterator(folder, none)) {
    const std::filesystem::path& file = entry.path();
    if (file.filename().string().starts_with("unsaved") && file.extension().string().starts_with(".ik"))
      copies.push_back(file);
  }
  std::sort(copies.begin(), copies.end());
  return copies;
}

std::vector<std::filesystem::path> copies_of_run(const std::filesystem::path& run) {
  std::vector<std::filesystem::path> copies = copies_in(run.parent_path());
  std::erase_if(copies, [&](const std::filesystem::path& copy) { return copy.stem() != run.stem(); });
  return copies;
}

void remove_idle_lock(std::filesystem::path run) {
  std::error_code ignored;
  if (!copies_of_run(run).empty()) return;
  std::filesystem::remove(run.replace_extension(Autosave::kSources), ignored);
  std::filesystem::remove(run.replace_extension(".lock"), ignored);
}

}  // namespace

FileStore::Lock Autosave::take_lock(std::filesystem::path copy) const {
  return files_.lock(copy.replace_extension(".lock"));
}

Autosave::Autosave(FileStore& files)
    : files_(files),
      folder_(files.state_folder()),
      run_(folder_ /
           fmt::format("unsaved-{}-{}", std::chrono::system_clock::now().time_since_epoch().count(), files.run_id())) {}

Autosave::~Autosave() {
  if (lock_) remove_idle_lock(run_);
}

std::vector<std::string> Autosave::recent_files() const {
  std::vector<std::string> files;
  const Result<std::string> text = read_text(folder_ / "recent.json");
  const auto read = [&](const JsonNode& root) {
    for (const JsonNode& item : root.items("files")) {
      if (files.size() < kMaxRecent && is_file(item.text())) files.push_back(item.text());
    }
  };
  return text && read_json(*text, "recent.json", read) ? files : std::vector<std::string>();
}

void Autosave::remember(const std::filesystem::path& file) const {
  std::error_code ignored;
  const std::string whole = real_path(file).string();
  if (!is_file(whole)) return;
  std::vector<std::string> files = recent_files();
  std::erase(files, whole);
  files.insert(files.begin(), whole);
  std::filesystem::create_directories(folder_, ignored);
  (void)write_file(folder_ / "recent.json",
                   json_document({{"format", "iklab-recent"}, {"version", 1}, {"files", files}}),
                   /*durable=*/false);
}

Result<> Autosave::keep_copy(std::string_view extension, std::string_view text) {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error) return error_at(folder_.string(), 0, "cannot make this folder: " + error.message());
  if (!lock_) lock_ = take_lock(run_);
  return write_file(run_.string().append(extension), text, /*durable=*/false);
}

void Autosave::drop_copy(std::string_view extension) const {
  std::error_code ignored;
  std::filesystem::remove(run_.string().append(extension), ignored);
}

std::vector<std::filesystem::path> Autosave::abandoned_copies() const {
  const std::vector<std::filesystem::path> copies = copies_in(folder_);
  for (auto copy = copies.rbegin(); copy != copies.rend(); ++copy) {
    if (copy->stem() != run_.stem() && take_lock(*copy)) return copies_of_run(*copy);
  }
  return {};
}

std::vector<std::filesystem::path> Autosave::reloaded_copies() const {
  const std::string ending = fmt::format("-{}", files_.reloaded_run_id());
  for (const std::filesystem::path& copy : copies_in(folder_)) {
    if (copy.stem().string().ends_with(ending) && take_lock(copy)) return copies_of_run(copy);
  }
  return {};
}

void Autosave::discard(const std::filesystem::path& copy) {
  std::error_code ignored;
  std::filesystem::remove(copy, ignored);
  remove_idle_lock(copy);
}

}  // namespace iklab
