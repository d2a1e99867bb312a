#pragma once

#include <memory>

#include "core/ik/body.h"
#include "core/ik/frame_target.h"
#include "core/ik/serial/query.h"

namespace iklab {

/// Which side the user holds: the targets, or the joints.
enum class Mode { Inverse, Forward };

/// What is asked of a robot, whether it is a serial chain, a tree or a closed chain.
struct IkProblem {
  JointVector q;  ///< where the robot is now
  FrameTargets targets;
  Mode mode = Mode::Inverse;
  bool limits_on = true;
  std::shared_ptr<const Collider> collider;
  bool collisions_pending = false;  ///< there are obstacles, but the robot's meshes have not been read yet

  // Only a tree or a closed chain reads these.
  Body body;
  /// More problems follow at once, as in a drag. A descent then takes only a few steps, since the next goes on from
  /// there.
  bool hurries = false;

  // Only a serial chain reads these.
  bool keep_branch = false;  ///< redundant joints may move to keep the branch that the arm is on
  Rounding rounding;
  bool avoids_obstacles = true;  ///< redundant joints may move to get clear of an obstacle
};

}  // namespace iklab
