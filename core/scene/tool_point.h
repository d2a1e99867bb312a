#pragma once

// Many robots end at a wrist or a gripper's palm, and have no frame where the work is done. These find one on the
// robot's own shapes. Each is a pose in the frame of the chain's tip, with z pointing out of the hand.

#include "core/collision/robot_shape.h"
#include "core/model/layout.h"

namespace iklab {

/// The point between the fingertips, with the gripper at rest: the middle of what reaches furthest out of the hand.
struct Fingertips {
  Pose T_tip_point;
  double overhang;  ///< how far that is ahead of the present tool point
};
/// Nothing if the tool point is at the end of the hand already, or beyond it.
[[nodiscard]] std::optional<Fingertips> find_fingertips(const RobotShape& shape);

/// Where a ray first meets the hand at `q`. Near the end of a finger or a pen, it is that end.
[[nodiscard]] std::optional<Pose> point_on_hand(const RobotShape& shape, const JointVector& q, const Vec3& from,
                                                const Vec3& unit_direction);

/// Whether the link is only a frame that is fixed to another, as a maker's tool frame is.
[[nodiscard]] bool is_tool_frame(const Robot& robot, int link);

/// Makes the tip a frame at this pose in the present one. A frame that was made in this way is moved.
void set_tool_point(RobotWithChain& arm, const Pose& T_tip_point);

/// With a link at the tool that parallelograms keep level, or without it. The joints stay, and the target goes to the tool.
[[nodiscard]] Result<Scene> with_level_tool(Scene scene, bool is_level);

}  // namespace iklab
