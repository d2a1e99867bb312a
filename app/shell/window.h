#pragma once

#include "app/cli/options.h"

namespace iklab {

/// Opens the window, and runs until it is closed.
[[nodiscard]] Result<int> run_window(const WindowOptions& options);

}  // namespace iklab
