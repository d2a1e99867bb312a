#pragma once

#include <filesystem>

#include "core/scene/scene.h"

namespace iklab {

/// What lasts from one run to the next: the recent files, and a copy of unsaved work in case of a crash.
/// Failing to keep them is never an error; the program then only remembers less.
class Keeper {
 public:
  /// $XDG_STATE_HOME/iklab, or ~/.local/state/iklab.
  [[nodiscard]] static std::filesystem::path usual_folder();

  explicit Keeper(std::filesystem::path folder);
  ~Keeper();
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;

  [[nodiscard]] std::vector<std::string> recent_files() const;
  void remember(const std::filesystem::path& file) const;

  void keep_copy(const Scene& scene);
  void drop_copy();

  /// The newest copy left by a run that has ended without dropping it. Runs that are still going hold a lock.
  [[nodiscard]] std::optional<std::filesystem::path> abandoned_copy() const;
  static void discard(const std::filesystem::path& copy);

 private:
  std::filesystem::path folder_, copy_;
  int lock_ = -1;
};

}  // namespace iklab
