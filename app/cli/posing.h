// Typed targets and joint values, for a robot of any kind.
#pragma once

#include <string>

#include "app/cli/options.h"
#include "core/editor/posing.h"

namespace iklab {

/// The scene with the targets of `--target` and `--aim`. A whole body has been moved to meet them.
[[nodiscard]] Result<Scene> with_typed_targets(Scene scene, const RobotOptions& robot, const TargetOptions& target);

/// Poses the robot by the text of `--q`, unless that is empty.
[[nodiscard]] Result<> set_typed_joints(Editor& editor, const std::string& text);

}  // namespace iklab
