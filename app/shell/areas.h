#pragma once

#include <optional>

#include "app/draw/camera.h"

namespace iklab {

// How the window is shared out. The picture comes first: what has nothing to show takes no room, and a column folds
// by itself when a page or the gallery would leave the picture too narrow.

/// What the user has chosen. A column with no choice is folded only for want of room.
struct LayoutChoices {
  std::optional<bool> folds_left, folds_right;
  bool enlarges_page = false;
  std::optional<float> page_share;  ///< of the height, for a page under the view
};

/// What is to be shown, in pixels.
struct LayoutNeeds {
  Rect room;  ///< between the top bar and the status bar
  float scale = 1;
  float left = 0, right = 0;  ///< the columns' widths; 0 for one that is empty
  bool right_may_fold = true;
  bool right_is_spare = false;  ///< the view itself shows what it would
  float tabs = 0;               ///< the height of the strip of pages
  float transport = 0;          ///< the height of the controls of a playback, under the picture
  float page = 0;               ///< the most height that the open page has a use for; 0 for none
  bool page_prefers_side = false;
};

struct Areas {
  struct Column {
    Rect rect;  ///< of no width if it is empty
    bool is_folded = false;
  };
  Column left, right;
  Rect viewport;
  Rect transport, page, tabs;  ///< of no height if there is none
  bool is_page_beside = false;
};

[[nodiscard]] Areas share_out(const LayoutNeeds& needs, const LayoutChoices& choices);

}  // namespace iklab
