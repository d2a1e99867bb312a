#pragma once

// The differences between the versions of Dear ImGui, from Debian 12's 1.86 to conda-forge's 1.92.

#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <array>
#include <bit>
#include <cstdint>

namespace iklab::ui {

[[nodiscard]] inline bool key_pressed(decltype(ImGuiKey_Tab) key) {
#if IMGUI_VERSION_NUM < 18700
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
#else
  return ImGui::IsKeyPressed(key, false);
#endif
}

/// Gives ImGui the pointer, its buttons and the modifiers for the coming frame.
inline void feed_pointer(ImVec2 place, const std::array<bool, 3>& buttons, bool control, bool shift) {
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM < 18700
  io.MousePos = place;
  for (int i = 0; i < 3; ++i) io.MouseDown[i] = buttons[i];
  io.KeyCtrl = control;
  io.KeyShift = shift;
#else
  io.ConfigInputTrickleEventQueue = false;
  io.AddKeyEvent(ImGuiMod_Ctrl, control);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
  io.AddMousePosEvent(place.x, place.y);
  for (int i = 0; i < 3; ++i) io.AddMouseButtonEvent(i, buttons[i]);
#endif
}

/// The same for a key, where there is no window to do it.
inline void feed_key(decltype(ImGuiKey_Tab) key, bool is_down) {
#if IMGUI_VERSION_NUM < 18700
  ImGui::GetIO().KeyMap[key] = key;
  ImGui::GetIO().KeysDown[key] = is_down;
#else
  ImGui::GetIO().AddKeyEvent(key, is_down);
#endif
}

/// A pointer in some versions, and a number in others.
[[nodiscard]] inline ImTextureID texture_id(unsigned texture) {
  return std::bit_cast<ImTextureID>(static_cast<std::uintptr_t>(texture));
}

/// After the fonts have been loaded again. From 1.92 on, ImGui sees to that itself.
inline void refresh_font_texture() {
#if IMGUI_VERSION_NUM < 19200
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

/// The panel, menu or dialog at this place, if it has more in it than it shows; otherwise null.
[[nodiscard]] inline ImGuiWindow* scrolling_window_at(ImVec2 place) {
  const ImVector<ImGuiWindow*>& windows = ImGui::GetCurrentContext()->Windows;
  for (int i = windows.Size - 1; i >= 0; --i) {
    ImGuiWindow* window = windows[i];
    if (!window->Active || window->Hidden || (window->Flags & ImGuiWindowFlags_NoMouseInputs) != 0) continue;
    if (!window->OuterRectClipped.Contains(place)) {
      if ((window->Flags & ImGuiWindowFlags_Modal) != 0) return nullptr;
      continue;
    }
    while (window->ScrollMax.y <= 0 && (window->Flags & ImGuiWindowFlags_ChildWindow) != 0)
      window = window->ParentWindow;
    return window->ScrollMax.y > 0 && (window->Flags & ImGuiWindowFlags_NoScrollWithMouse) == 0 ? window : nullptr;
  }
  return nullptr;
}

/// A menu closes when an item is chosen. A list inside a dialog does not close the dialog.
[[nodiscard]] inline bool closes_on_choice() {
  const ImGuiWindowFlags flags = ImGui::GetCurrentWindow()->RootWindow->Flags;
  return (flags & ImGuiWindowFlags_Popup) != 0 && (flags & ImGuiWindowFlags_Modal) == 0;
}

}  // namespace iklab::ui
