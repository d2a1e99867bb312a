#pragma once

#include "core/library/prepared_robot.h"

namespace iklab {

/// The limits that the scene's configuration `q` breaks, if they are on, and its contact if that is a collision.
[[nodiscard]] std::vector<Kinematics::Violation> broken_constraints(const PreparedRobot& robot, const JointVector& q,
                                                                    const Contact& contact);

}  // namespace iklab
