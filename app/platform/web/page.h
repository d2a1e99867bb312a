#pragma once

#include <emscripten.h>

#include <cstdlib>
#include <string>

namespace iklab {

// The other half of this folder is the scripts in web/, which this one knows as `Module.page`.

/// Takes over text that a script has put into our memory.
[[nodiscard]] inline std::string taken_text(void* text) {
  std::string copy = static_cast<char*>(text);
  std::free(text);
  return copy;
}

/// Asks the page for the next frame, and for the jobs' next turn.
void schedule_page();
/// A frame is due, since something has come from the page.
void disturb_page();

}  // namespace iklab
