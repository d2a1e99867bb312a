#pragma once

#include "app/frame/host.h"
#include "app/live/target_stream.h"

namespace iklab {

struct WindowSetup {
  Opened opened;
  std::string name;               ///< by which it was opened
  std::optional<KnownFile> file;  ///< that it is saved to
  std::string opens_later;        ///< what the window opens itself: a link, or a view's file such as an exercise
  std::optional<std::array<int, 2>> size;
  bool dark = false, gallery = false;
  float zoom = 1;
  std::string report;  ///< the file in which each frame is described
  std::optional<StreamSettings> stream;
};

/// Opens the window, and runs until it is closed. In a browser it returns at once, and the page goes on.
[[nodiscard]] Result<> run_main_loop(const WindowSetup& setup);

}  // namespace iklab
