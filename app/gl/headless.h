#pragma once

#include <memory>

#include "core/math/result.h"

namespace iklab {

/// Makes an OpenGL context current with no window and no display. It lasts as long as the pointer does.
[[nodiscard]] Result<std::shared_ptr<void>> open_headless_context();

}  // namespace iklab
