#pragma once

namespace iklab {

/// What a menu, a button of the top bar and a key can all ask for.
enum class MenuCommand {
  Undo,
  Redo,
  New,
  Open,
  OpenFolder,
  Paste,
  Save,
  SaveAs,
  Export,
  CopyLink,
  Share,
  Keys,
  Quit,
  ZoomIn,
  ZoomOut,
  ZoomReset
};

}  // namespace iklab
