#pragma once

// Kinematics that share no code with ours: urdfdom reads the robot, and Orocos KDL moves it.

#include <kdl/chain.hpp>
#include <kdl/jntarray.hpp>

#include "core/model/layout.h"

namespace iklab {

/// The chain that those libraries make of our URDF export. A mimic joint is an ordinary joint to them.
KDL::Chain judge_chain(const Rig& rig);
KDL::JntArray to_kdl(const JointVector& q);
Pose judge_pose(const KDL::Chain& chain, const JointVector& q);

/// The larger of the distance and the difference of the rotation matrices.
double pose_gap(const Pose& a, const Pose& b);

}  // namespace iklab
