#include "tests/support/judge.h"

#include <urdf_parser/urdf_parser.h>

#include <kdl/chainfksolverpos_recursive.hpp>
#include <stdexcept>

#include "core/formats/urdf.h"

namespace iklab {

KDL::Chain judge_chain(const Rig& rig) {
  const auto model = urdf::parseURDF(urdf_text(rig.robot));
  if (!model) throw std::runtime_error("urdfdom refuses our URDF");
  std::vector<urdf::JointConstSharedPtr> joints;
  for (auto link = model->getLink(rig.robot.links[rig.tip].name); link->name != rig.robot.links[rig.base].name;
       link = link->getParent())
    joints.insert(joints.begin(), link->parent_joint);
  KDL::Chain chain;
  for (const auto& joint : joints) {
    const urdf::Pose& pose = joint->parent_to_joint_origin_transform;
    const KDL::Frame origin(
        KDL::Rotation::Quaternion(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w),
        KDL::Vector(pose.position.x, pose.position.y, pose.position.z));
    const KDL::Vector axis = origin.M * KDL::Vector(joint->axis.x, joint->axis.y, joint->axis.z);
    const auto type = joint->type == urdf::Joint::PRISMATIC ? KDL::Joint::TransAxis : KDL::Joint::RotAxis;
    chain.addSegment(KDL::Segment(
        joint->type == urdf::Joint::FIXED ? KDL::Joint(KDL::Joint::None) : KDL::Joint(origin.p, axis, type), origin));
  }
  return chain;
}

KDL::JntArray to_kdl(const JointVector& q) {
  KDL::JntArray values(q.size());
  for (int i = 0; i < q.size(); ++i) values(i) = q[i];
  return values;
}

Pose judge_pose(const KDL::Chain& chain, const JointVector& q) {
  KDL::Frame frame;
  if (KDL::ChainFkSolverPos_recursive(chain).JntToCart(to_kdl(q), frame) < 0)
    throw std::runtime_error("KDL wants another number of joints");
  return {Mat3(frame.M.data).transpose(), Vec3(frame.p.data)};
}

double pose_gap(const Pose& a, const Pose& b) {
  return std::max((a.p - b.p).norm(), (a.R - b.R).cwiseAbs().maxCoeff());
}

}  // namespace iklab
