#pragma once

#include "core/library/prepared_robot.h"

namespace iklab {

/// What a caller's options ask of a chain's solver, and of each query.
struct ChainRequest {
  /// Throws if they do not suit the robot.
  ChainRequest(const PreparedRobot& robot, const Kinematics::Options& options);

  SolverOptions how;
  IkQuery query;  ///< it has no target yet
};

/// The index of the joint that has this name. Throws if none does.
[[nodiscard]] int checked_joint_name(const Chain& chain, const std::string& name);

}  // namespace iklab
