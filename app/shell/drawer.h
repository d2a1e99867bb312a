#pragma once

#include "app/shell/areas.h"
#include "app/views/view.h"

namespace iklab {

// The drawer is a strip of tabs, which stays at the foot of the window, and the page that is open.

inline constexpr float kTabStripHeight = 32;

/// The first tab is at `from`, from the window's left edge.
void page_tabs(const FrameContext& context, Commands& commands, const View& view, bool can_shut, float from,
               LayoutChoices& choices);

void page_panel(const FrameContext& context, Commands& commands, Page& page, const Areas& areas,
                LayoutChoices& choices);

}  // namespace iklab
