#pragma once

#include <array>

#include "app/shell/touch.h"
#include "app/views/view.h"

namespace iklab {

/// Hands the display's events to ImGui a frame's worth at a time. ImGui 1.86 only looks at the state of things once a
/// frame, so without a queue it loses a click or a key that is quicker than that.
class Input {
 public:
  explicit Input(Display& display) : display_(display), service_(display.serve_widgets()) {}

  /// Whether anything has happened that no frame has seen yet.
  [[nodiscard]] bool is_pending() const { return !display_.events.empty() || display_.is_disturbed; }
  /// Gives ImGui the display's size, the time and this frame's events. Returns the shortcuts among them.
  std::vector<Shortcut> begin_frame();

 private:
  void translate_touches();
  void deliver(const input::Event& event);
  void glide(const input::Glide& by) const;

  Display& display_;
  std::shared_ptr<void> service_;
  Fingers fingers_;
  input::Motion pointer_ = input::kPointerAway;
  std::array<bool, 3> buttons_{};
  int mods_ = 0;
};

}  // namespace iklab
