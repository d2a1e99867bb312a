// A gripper that parallelograms keep level, as on a palletiser or a MeArm. Each is a mimic at the wrist that takes back
// what one of the arm's joints has turned.
#pragma once

#include "core/model/layout.h"

namespace iklab {

[[nodiscard]] bool has_level_tool(const RobotWithChain& arm);

/// Adds a level link of this length where the tool was. The arm must end in revolute joints on level, parallel axes.
[[nodiscard]] Result<> add_level_tool(RobotWithChain& arm, double length);
/// Takes that link away again.
void remove_level_tool(RobotWithChain& arm);

}  // namespace iklab
