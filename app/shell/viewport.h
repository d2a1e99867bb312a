#pragma once

#include "app/shell/editor_state.h"

namespace iklab {

/// The picture in the middle of the window, with its handles, its camera and its buttons.
class Viewport {
 public:
  /// Takes the pointer's input. Drawing comes later in the frame, after every edit has been applied.
  void take_input(const FrameContext& context, const Overlays& overlays, Commands& commands);
  void draw(const FrameContext& context, const Overlays& overlays, Commands& commands);

  /// Lays the buttons out. Fits the camera if another page is open, if the view has another shape, or if the target has
  /// left the view. `page` is what stands for the page.
  void keep_in_view(EditorState& state, const std::string& page);
  /// The scene may have moved.
  void check_view() { may_have_left_view_ = true; }
  /// For another scene, whose camera is as it should be for `page`.
  void reset(const std::string& page);
  void let_go() { grab_.reset(); }
  [[nodiscard]] bool is_dragging() const { return grab_.has_value(); }
  /// The branch whose ghost is under the pointer, or −1. It is known once the input has been taken.
  [[nodiscard]] int hovered_ghost() const { return hovered_ghost_; }

 private:
  /// For the one picture, or for the tile that the pointer is in. Returns whether a handle has the pointer.
  bool use_handles(const FrameContext& context, const Overlays& overlays, Commands& commands, bool hovered, bool held);
  void use_tile(const FrameContext& context, const Overlays& overlays, Commands& commands, bool hovered, bool held);

  std::optional<Grab> grab_;
  std::string lit_handle_, fitted_page_;
  Pixel fitted_size_{0};
  int hovered_ghost_ = -1;
  bool may_have_left_view_ = false;
  Pixel pressed_at_{0};
};

}  // namespace iklab
