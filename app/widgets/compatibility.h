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

/// A menu closes when an item is chosen. A list inside a dialog does not close the dialog.
[[nodiscard]] inline bool closes_on_choice() {
  const ImGuiWindowFlags flags = ImGui::GetCurrentWindow()->RootWindow->Flags;
  return (flags & ImGuiWindowFlags_Popup) != 0 && (flags & ImGuiWindowFlags_Modal) == 0;
}

}  // namespace iklab::ui
