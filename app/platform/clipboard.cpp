#include <imgui.h>

#include "app/platform/platform.h"

namespace iklab {

// NOLINTNEXTLINE(performance-unnecessary-value-param): a page keeps it
void Clipboard::read(Reader reader) {
  const char* text = ImGui::GetClipboardText();
  reader(std::string(text != nullptr ? text : ""));
}

}  // namespace iklab
