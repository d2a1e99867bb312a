#pragma once

#include "core/ik/prioritized/body_model.h"
#include "core/math/units.h"
#include "core/motion/timing.h"

namespace iklab {

/// Everything that is worked out from a path: its branch curves, the joint path chosen from them, and its timing.
struct Motion {
  Task task;
  SampledPath sampled_path;
  BranchCurves curves;
  bool is_exhaustive = true;
  JointPath joint_path;
  MotionLimits motion_limits;
  /// It covers the joint path as far as that goes.
  Result<Trajectory> trajectory = Error{"the path is empty"};

  [[nodiscard]] bool is_whole() const { return trajectory && !joint_path.failure; }
};

[[nodiscard]] Motion make_motion(const PathProblem& following, const JointPathChoice& choice,
                                 const MotionLimits& motion_limits);

/// "at waypoint 3", "40% of the way from waypoint 2 to 3", "in stroke 4". `point` is what a waypoint is called.
[[nodiscard]] std::string describe_path_position(const SampledPath& sampled_path, double s,
                                                 std::string_view point = "waypoint");

/// "θ₂ meets its limit".
[[nodiscard]] std::string describe_failure(const Chain& chain, const Collider* collider, const PathFailure& failure,
                                           const Units& units);

/// "The tool keeps to the path only up to rounding: within 0.001 mm and 0.002°."
[[nodiscard]] std::string describe_rounding_error(const Tolerance& error, const Units& units);

/// Where the block is at a tick. The gripper takes it if it closes on it, and leaves it where it opens.
[[nodiscard]] Pose block_pose(const Limb& carrier, const Trajectory& trajectory, const Vec3& start, double tick);

}  // namespace iklab
