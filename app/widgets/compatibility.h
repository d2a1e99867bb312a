#pragma once

// The differences between the versions of Dear ImGui that Debian and Ubuntu ship, 1.86 and 1.90.

#include <imgui.h>
#include <imgui_internal.h>

namespace iklab::ui {

[[nodiscard]] inline bool key_pressed(decltype(ImGuiKey_Tab) key) {
#if IMGUI_VERSION_NUM < 18700
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
#else
  return ImGui::IsKeyPressed(key, false);
#endif
}

/// A menu closes when an item is chosen. A list inside a dialog does not close the dialog.
[[nodiscard]] inline bool closes_on_choice() {
  const ImGuiWindowFlags flags = ImGui::GetCurrentWindow()->RootWindow->Flags;
  return (flags & ImGuiWindowFlags_Popup) != 0 && (flags & ImGuiWindowFlags_Modal) == 0;
}

}  // namespace iklab::ui
