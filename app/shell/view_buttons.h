#pragma once

#include <vector>

#include "app/frame/commands.h"

namespace iklab {

/// The buttons that lie over the picture: the gallery's switch at its top, and the camera's at its foot or its side.
class ViewButtons {
 public:
  /// They are laid out before the picture, which keeps clear of them.
  explicit ViewButtons(const FrameContext& context);

  [[nodiscard]] std::vector<Rect> places() const;
  /// How far the robot is to keep from the view's sides, and from its top and its bottom.
  [[nodiscard]] Pixel margin() const;
  void draw(const FrameContext& context, Commands& commands) const;

 private:
  struct Button {
    std::string label, tip;
    std::function<void(ViewState&)> act;
  };

  std::vector<Button> buttons_;
  bool is_stacked_ = false;  ///< in a view that has more width to spare than height
  std::optional<Rect> camera_place_, switch_place_;
  std::string why_not_;  ///< there is no gallery, though its switch is on
};

void switch_gallery(Commands& commands);
void look_from(ViewState& view, StandardView from);

}  // namespace iklab
