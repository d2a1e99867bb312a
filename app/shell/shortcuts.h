#pragma once

#include "app/panels/app.h"
#include "app/shell/input.h"

namespace iklab {

/// A frame's worth. They do nothing while a field, a menu or a dialog has the keyboard.
void run_shortcuts(App& app, const std::vector<Shortcut>& shortcuts);

}  // namespace iklab
