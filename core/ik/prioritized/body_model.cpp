#include "core/ik/prioritized/body_model.h"

#include <fmt/format.h>

#include "core/kinematics/whole_robot.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// The two joints that go on from a ball's first, if they are there.
std::optional<std::array<int, 3>> ball_joints(const Robot& robot, const Tree& tree, int first) {
  std::array joints = {first, first, first};
  for (int i = 0; i < 3; ++i) {
    const Joint& joint = robot.joints[joints[i]];
    const std::vector<int>& next = tree.joints_out_of[joint.child];
    if (!joint.moves() || joint.is_prismatic() || joint.mimic || (i < 2 && next.size() != 1)) return std::nullopt;
    if (i < 2) joints[i + 1] = next[0];
  }
  return joints;
}

/// How readily a variable moves beside a joint. The base's shifts and turns are held back, so that limbs move first.
double readiness_of(int column) {
  if (column < 3) return 0.5;
  return column < kBaseVariables ? 0.7 : 1;
}

}  // namespace

Result<> check_whole(const Robot& robot) {
  const auto joints =
      std::count_if(robot.joints.begin(), robot.joints.end(), [](const Joint& joint) { return joint.moves(); });
  if (joints > kMaxJoints - kBaseVariables || count(robot.links) > Body::kMaxLinks)
    return Error{fmt::format("a whole body may have {} moving joints and {} links, and this has {} and {}",
                             kMaxJoints - kBaseVariables, Body::kMaxLinks, joints, robot.links.size())};
  const std::vector<Result<Drive>> drives = resolve_mimics(robot);
  const Tree tree(robot);
  for (int j = 0; j < count(robot.joints); ++j) {
    const Joint& joint = robot.joints[j];
    if (!drives[j]) return drives[j].error();
    if (const std::optional<std::string> flaw = joint_flaw(joint)) return Error{*flaw};
    if (joint.moves() && !robot.joints[drives[j]->leader].moves())
      return Error{fmt::format("joint \"{}\" mimics one that does not move", joint.name)};
    if (joint.role == Role::Stretch && !(joint.is_prismatic() && joint.limits && joint.limits->min == 0))
      return Error{fmt::format("joint \"{}\" stretches, so it must be prismatic, with limits from 0", joint.name)};
    if (!joint.ball) continue;
    if (!ball_joints(robot, tree, j))
      return Error{fmt::format("ball joint \"{}\" must be the first of three revolute joints in a row", joint.name)};
    constexpr double kDegreeRounding = 1e-9;  // 88° that has been written in radians may come back a little larger
    if (!(joint.ball->cone > 0 && joint.ball->cone <= Ball::kWidestCone + kDegreeRounding && joint.ball->twist >= 0 &&
          joint.ball->twist <= kPi))
      return Error{"a ball joint's cone is above 0° and up to 88°, and its twist is up to 180°"};
  }
  return {};
}

BodyModel::BodyModel(const Robot& robot)
    : robot_(hung_from_the_world(robot)),
      tree_(robot_),
      root_(Tree(robot).root),
      whole_(whole_chain(robot_)),
      link_poses_(robot_, whole_, tree_.root) {
  for (int link = 0; link < count(robot.links); ++link) {
    joints_to_.push_back(limb(tree_.root, link));
    joints_to_.back().chain.size = whole_.size;
    mass_ += robot.links[link].inertial ? std::max(robot.links[link].inertial->mass, 0.0) : 0;
  }
  std::vector<double> joints_carried(whole_.dof());
  for (int column = kBaseVariables; column < whole_.dof(); ++column) {
    const Joint& joint = joint_of(column);
    for (const int carrier : joints_to_[joint.child].columns) ++joints_carried[carrier];
    if (!joint.ball) continue;
    BallJoint& ball = balls_.emplace_back(BallJoint{{}, whole_.variables[column].robot_joint, *joint.ball});
    const std::array<int, 3> joints = *ball_joints(robot_, tree_, ball.joint);
    for (int i = 0; i < 3; ++i) ball.columns[i] = *whole_.find_variable(robot_.joints[joints[i]].name);
  }
  // A joint that carries ten joints moves half as readily as one that carries none.
  inverse_weights_.resize(whole_.dof());
  for (int i = 0; i < whole_.dof(); ++i)
    inverse_weights_[i] = whole_.unit(i) * readiness_of(i) / (1 + joints_carried[i] / 10);
}

Limb BodyModel::limb(int base, int tip) const {
  Limb made{make_chain(robot_, base, tip)};
  for (const Variable& variable : made.chain.variables) made.columns.push_back(*whole_.find_variable(variable.name));
  return made;
}

JointVector BodyModel::confined(JointVector q) const {
  for (int i = 0; i < whole_.dof(); ++i) {
    if (const std::optional<Interval>& limits = whole_.variables[i].limits) q[i] = limits->clamp(q[i]);
  }
  for (const auto& [columns, joint, limits] : balls_) {
    Vec3 ball(q[columns[0]], q[columns[1]], q[columns[2]]);
    // The swing is all but proportional to the first two angles, so a few rescalings bring it onto the cone.
    for (int pass = 0; pass < 60 && swing_of(ball) > limits.cone; ++pass)
      ball.head<2>() *= std::pow(limits.cone / swing_of(ball), 1 + 0.1 * pass);
    ball[2] += std::clamp(twist_of(ball), -limits.twist, limits.twist) - twist_of(ball);
    for (int i = 0; i < 3; ++i) q[columns[i]] = ball[i];
  }
  return q;
}

bool BodyModel::is_confined(const JointVector& q) const {
  constexpr double kOnTheLimit = 1e-8;  // a descent that stops at a limit may be this far past it
  return (confined(q) - q).norm() < kOnTheLimit;
}

Vec3 BodyModel::centre_of_mass(const JointVector& q, Jacobian* gradient) const {
  const std::vector<Pose> poses = link_poses(q);
  // Each link's mass and first moment, with all that hangs from it.
  std::vector<std::pair<double, Vec3>> carried(poses.size(), {0, Vec3::Zero()});
  for (auto index = tree_.joints_from_root.rbegin(); index != tree_.joints_from_root.rend(); ++index) {
    const Joint& joint = robot_.joints[*index];
    auto& [mass, moment] = carried[joint.child];
    if (const std::optional<Inertial>& own = robot_.links[joint.child].inertial; own && own->mass > 0) {
      mass += own->mass;
      moment += own->mass * (poses[joint.child] * own->origin.xyz);
    }
    carried[joint.parent].first += mass;
    carried[joint.parent].second += moment;
  }
  if (gradient != nullptr) gradient->setZero(6, whole_.dof());
  for (int i = 0; i < whole_.dof() && gradient != nullptr; ++i) {
    const Joint& joint = joint_of(i);
    const auto& [mass, moment] = carried[joint.child];
    const Vec3 axis = poses[joint.child].R * joint.axis.normalized();
    gradient->col(i).tail<3>() =
        (joint.is_prismatic() ? Vec3(mass * axis) : axis.cross(moment - mass * poses[joint.child].p)) / mass_;
  }
  return carried[tree_.root].second / mass_;
}

}  // namespace iklab
