#include "core/kinematics/whole_robot.h"

#include "core/kinematics/forward.h"
#include "core/model/layout.h"

namespace iklab {
namespace {

/// Limb by limb, each from the trunk outward.
Chain all_variables(const Robot& robot, const Tree& tree) {
  Chain whole;
  for (std::vector<int> waiting = tree.joints_out_of[tree.root]; !waiting.empty();) {
    const int index = waiting.back();
    const Joint& joint = robot.joints[index];
    waiting.pop_back();
    waiting.insert(waiting.end(), tree.joints_out_of[joint.child].rbegin(), tree.joints_out_of[joint.child].rend());
    if (joint.moves() && !joint.mimic)
      whole.variables.push_back({joint.name, index, joint.is_prismatic(), !joint.is_prismatic(),
                                 joint.type == JointType::Continuous ? std::nullopt : joint.limits});
  }
  return whole;
}

/// The greatest distance between two links, or 1 m for a robot whose links all lie at one point.
double widest_span(const std::vector<Pose>& poses) {
  constexpr double kNoSpan = 1e-9;  // a nanometre
  double widest = 0;
  for (const Pose& a : poses) {
    for (const Pose& b : poses) widest = std::max(widest, (a.p - b.p).norm());
  }
  return widest > kNoSpan ? widest : 1;
}

}  // namespace

Robot hung_from_the_world(Robot robot) {
  const int root = Tree(robot).root;
  robot.links.push_back({unused_name(robot, "world", 1)});
  int link = count(robot.links) - 1;
  constexpr std::array kNames = {"base x", "base y", "base z", "base yaw", "base pitch", "base roll"};
  for (int i = 0; i < count(kNames); ++i) {
    std::string name = kNames[i];
    if (robot.find_joint(name)) name = unused_name(robot, name, 1);
    Joint joint{.name = name,
                .type = i < 3 ? JointType::Prismatic : JointType::Continuous,
                .parent = link,
                .child = root,
                .axis = Vec3::Unit(i < 3 ? i : 5 - i),
                .role = Role::Virtual};
    if (i + 1 < count(kNames)) {
      link = robot.attach(link, joint, unused_name(robot, "world", 1));
    } else {
      robot.joints.push_back(joint);
    }
  }
  return robot;
}

Chain whole_chain(const Robot& hung) {
  const Tree tree(hung);
  Chain whole = all_variables(hung, tree);
  whole.size = widest_span(LinkPoses(hung, whole, tree.root).at(whole.zeros()));
  attach_servos(whole, hung);
  if (!hung.loops.empty()) whole.plane = make_chain(hung, hung.joints.back().child, hung.loops[0].leg).plane;
  return whole;
}

}  // namespace iklab
