#pragma once

#include <deque>

#include "core/scene/scene.h"

namespace iklab {

/// Undo and redo, as a list of scenes. All the changes of one gesture, such as a drag, make one step.
class History {
 public:
  explicit History(Scene first) : scenes_{std::move(first)} {}

  [[nodiscard]] const Scene& scene() const { return scenes_[at_]; }

  void record(Scene changed) {
    if (changed == scene()) return;
    if (!in_gesture_) {
      scenes_.resize(at_ + 1);
      if (count(scenes_) == kMostSteps) scenes_.erase(scenes_.begin() + 1);  // the first scene stays reachable
      scenes_.emplace_back();
      at_ = count(scenes_) - 1;
      in_gesture_ = true;
    }
    scenes_[at_] = std::move(changed);
  }
  void end_gesture() { in_gesture_ = false; }

  [[nodiscard]] bool can_undo() const { return at_ > 0; }
  [[nodiscard]] bool can_redo() const { return at_ + 1 < count(scenes_); }
  void undo() { go(can_undo() ? -1 : 0); }
  void redo() { go(can_redo() ? 1 : 0); }

 private:
  static constexpr int kMostSteps = 2000;

  void go(int steps) {
    at_ += steps;
    in_gesture_ = false;
  }

  std::deque<Scene> scenes_;
  int at_ = 0;
  bool in_gesture_ = false;
};

}  // namespace iklab
