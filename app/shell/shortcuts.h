#pragma once

#include "app/panels/app.h"
#include "app/shell/input.h"

namespace iklab {

void run_shortcut(App& app, const Shortcut& shortcut);

}  // namespace iklab
