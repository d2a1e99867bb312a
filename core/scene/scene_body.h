// Going from one chain of a robot to its whole body and back, and the scenes of closed chains.
#pragma once

#include <string>

#include "core/scene/scene.h"

namespace iklab {

/// Why the configuration, the targets or the settings of the scene's whole body cannot stand, if they cannot.
[[nodiscard]] Result<> check_body(const Scene& scene);

/// Puts the obstacles in another frame, so that they stay where they are when the scene changes its own.
void move_obstacles(CollisionWorld& world, const Pose& T_new_old);

/// Makes the scene about its whole robot, with this configuration, these targets and these settings. A closed chain
/// with other lengths has its robot built anew.
[[nodiscard]] Result<> set_body(Scene& scene, const JointVector& q, FrameTargets targets, const Body& body);
/// The same with a target at the end of each limb. A single arm stays as it is posed.
[[nodiscard]] Result<> take_whole_body(Scene& scene);
/// Makes a whole body's scene about its chain again, posed as the body has it, with the target at the tool.
[[nodiscard]] Result<> take_chain(Scene& scene);
/// Replaces a whole body's robot. Joints that are still there keep their values.
[[nodiscard]] Result<> reshape_body(Scene& scene, Robot robot);

/// A closed chain with its tool at `target`, in its first working mode.
[[nodiscard]] Scene scene_of_mechanism(const MechanismSpec& mechanism, std::string name, const Vec3& target);

}  // namespace iklab
