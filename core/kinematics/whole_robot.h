// A robot taken as a whole, with all of its limbs and loops, in the form that kinematics and collisions want.
#pragma once

#include "core/model/chain.h"

namespace iklab {

/// The robot with six virtual joints, and their links, after its own. They carry its first link: three prismatic joints
/// along x, y and z, and then three revolute joints about z, y and x.
[[nodiscard]] Robot hung_from_the_world(Robot robot);

/// Every variable of such a robot, with its limits and its servo, and no joints. It has the robot's size, and the plane
/// of a closed chain that moves in one.
[[nodiscard]] Chain whole_chain(const Robot& hung);

}  // namespace iklab
