#include "core/collision/stand_ins.h"

#include <numeric>

#include "core/model/reshape.h"

namespace iklab {

StandIns::StandIns(const Robot& robot, const Chain& chain, int base, int tip, const std::vector<Cover>& cover) {
  // A link with no shapes is often only a frame on a body that has them, so links that are fixed together are judged
  // together. Each such body is known by its link nearest to the root.
  const Tree tree(robot);
  std::vector<int> body_of(robot.links.size());
  std::iota(body_of.begin(), body_of.end(), 0);
  for (const int j : tree.joints_from_root) {
    if (!robot.joints[j].moves()) body_of[robot.joints[j].child] = body_of[robot.joints[j].parent];
  }
  std::vector<int> bare_link(robot.links.size());
  std::iota(bare_link.begin(), bare_link.end(), 0);
  for (int link = 0; link < count(cover); ++link) {
    if (cover[link] == Cover::Whole) bare_link[body_of[link]] = -1;
  }
  for (int link = count(cover) - 1; link >= 0; --link) {
    if (cover[link] == Cover::Partial) bare_link[body_of[link]] = link;
  }
  for (const ChainJoint& joint : chain.joints) bones.push_back(bare_link[robot.joints[joint.robot_joint].child]);

  const bool has_shapes = std::any_of(cover.begin(), cover.end(), [](Cover one) { return one != Cover::None; });
  std::vector<bool> is_on_chain(robot.joints.size());
  for (int link = tip; link != base; link = robot.joints[tree.joint_into[link]].parent)
    is_on_chain[tree.joint_into[link]] = true;
  const bool has_gripper = gripper_opening(robot) > 0;
  for (int j = 0; j < count(robot.joints); ++j) {
    const Joint& joint = robot.joints[j];
    const bool is_bare = !has_shapes || cover[joint.parent] == Cover::Partial || cover[joint.child] == Cover::Partial;
    if (is_bare && !is_on_chain[j] && !(has_gripper && joint.parent == tip)) side_joints.push_back(j);
  }

  const int base_link = bare_link[body_of[base]];
  has_bare_base = !has_shapes || (base_link >= 0 && cover[base_link] == Cover::Partial);
  if (!has_bare_base || chain.plane) return;
  // An arm stands on the ground below its first joint. A limb hangs from the middle of its body.
  const Vec3& first = chain.joints[0].origin.p;
  const bool stands = first.z() >= 0 && std::all_of(side_joints.begin(), side_joints.end(), [&](int j) {
                        return body_of[robot.joints[j].parent] != body_of[base] || !robot.joints[j].moves();
                      });
  column = {stands ? Vec3(first.x(), first.y(), 0) : Vec3::Zero(), first};
}

double jaw_spread(const Robot& robot, const Chain& chain, double radius, Holding holding, double closure) {
  if (holding == Holding::Block) return (0.85 - 0.35 * closure) * block_size(chain) + kJawRadius * radius;
  const double opening = gripper_opening(robot);
  if (holding == Holding::Pen || (opening == 0 && (chain.plane || chain.dof() < 4))) return 0;
  return (1 - 0.6 * closure) * (opening > 0 ? opening / 2 : 1.4 * radius);
}

std::array<Segment, 3> jaw_rods(const Chain& chain, const Pose& T_base_tool, double spread) {
  const Vec3 ahead = T_base_tool.R * chain.last_link;
  const Vec3 aside = spread * (chain.plane ? Vec3(chain.plane->z().cross(ahead))
                                           : Vec3(T_base_tool.R * frame_with_z(chain.last_link).col(1)));
  // The tool point is between the jaws, near their tips.
  const Vec3 palm = T_base_tool.p - 1.6 * spread * ahead, tips = T_base_tool.p + 0.4 * spread * ahead;
  return {{{palm - aside, palm + aside}, {palm - aside, tips - aside}, {palm + aside, tips + aside}}};
}

}  // namespace iklab
