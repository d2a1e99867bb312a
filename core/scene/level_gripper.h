#pragma once

#include "core/scene/scene.h"

namespace iklab {

/// With a link at the tool that parallelograms keep level, or without it. The joints stay, and the target goes to the
/// tool.
[[nodiscard]] Result<Scene> with_level_tool(Scene scene, bool is_level);

}  // namespace iklab
