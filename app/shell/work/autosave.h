#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "app/platform/platform.h"
#include "core/math/result.h"

namespace iklab {

/// What lasts from one run to the next: the recent files, and copies of unsaved work in case of a crash. A run's
/// copies have one name, and an extension for each kind of work.
class Autosave {
 public:
  /// The extension of what a run notes beside its copies. It goes when the last of them does.
  static constexpr std::string_view kSources = ".sources";

  explicit Autosave(FileStore& files);
  ~Autosave();
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] std::vector<std::string> recent_files() const;
  /// Failing to is no error; the program then only remembers less.
  void remember(const std::filesystem::path& file) const;

  [[nodiscard]] Result<> keep_copy(std::string_view extension, std::string_view text);
  void drop_copy(std::string_view extension) const;

  /// The copies of the newest run that has ended without dropping them. Runs that are still going hold a lock.
  [[nodiscard]] std::vector<std::filesystem::path> abandoned_copies() const;
  /// Those of the run that this one goes on from, in a page that was reloaded.
  [[nodiscard]] std::vector<std::filesystem::path> reloaded_copies() const;
  static void discard(const std::filesystem::path& copy);

 private:
  [[nodiscard]] FileStore::Lock take_lock(std::filesystem::path copy) const;

  FileStore& files_;
  std::filesystem::path folder_, run_;
  FileStore::Lock lock_;
};

}  // namespace iklab
