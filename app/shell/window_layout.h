#pragma once

#include "app/panels/app.h"

namespace iklab {

/// One frame of the whole window.
void draw_window(App& app);

}  // namespace iklab
