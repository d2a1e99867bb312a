#pragma once

#include "app/frame/commands.h"

namespace iklab {

/// The colour of a tab's title. One that cannot serve the open robot is greyed out.
[[nodiscard]] Colour tab_colour(bool serves, bool is_lit);

/// For the tab that has just been drawn, which cannot serve the open robot. A click on it brings up `why_not`, with the
/// offer of a limb that it can serve. `open` goes to the tab once that limb has been taken.
void explain_unserved_tab(const FrameContext& context, Commands& commands, std::string_view title,
                          std::string_view why_not, bool was_clicked, const Action& open);

}  // namespace iklab
