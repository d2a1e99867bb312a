#include "core/ik/prioritized/body_model.h"
#include "core/io/rigs/skeleton.h"

namespace iklab {
namespace {

/// The links that are bones, each after its parent. A ball joint's two inner links are none, nor is a rig's own root.
std::vector<int> links_of_bones(const Robot& robot, Bones& bones) {
  const Tree tree(robot);
  std::vector<bool> is_inner(robot.links.size());
  is_inner[tree.root] = robot.links[tree.root].name == kRigRoot && tree.joints_out_of[tree.root].size() == 1;
  for (const Joint& joint : robot.joints) {
    if (!joint.ball || tree.joints_out_of[joint.child].size() != 1) continue;
    is_inner[joint.child] = true;
    is_inner[robot.joints[tree.joints_out_of[joint.child][0]].child] = true;
  }
  std::vector<int> links;
  // Depth first, as BVH lists them. Each waiting link has the bone that it hangs from.
  for (std::vector<std::pair<int, int>> waiting = {{tree.root, -1}}; !waiting.empty();) {
    auto [link, parent] = waiting.back();
    waiting.pop_back();
    if (!is_inner[link]) {
      bones.push_back({robot.links[link].name, parent});
      links.push_back(link);
      parent = count(bones) - 1;
    }
    for (auto next = tree.joints_out_of[link].rbegin(); next != tree.joints_out_of[link].rend(); ++next)
      waiting.emplace_back(robot.joints[*next].child, parent);
  }
  return links;
}

}  // namespace

Animation animation_of(const Scene& scene, const Trajectory* trajectory) {
  const Robot& robot = *scene.robot;
  Animation animation;
  const std::vector<int> links = links_of_bones(robot, animation.bones);
  const std::optional<BodyModel> body = scene.body ? std::optional<BodyModel>(robot) : std::nullopt;
  const LinkPoses of_chain(robot, scene.chain(), Tree(robot).root);
  const auto poses_at = [&](const JointVector& q) { return body ? body->link_poses(q) : of_chain.at(q); };

  // A skeleton's bones keep their frames, so that the result plays on the rig that it came from. A robot's are turned
  // to be upright with every joint at zero, since that is how BVH has a skeleton at rest.
  const bool is_a_rig = robot.find_link(kRigRoot).has_value();
  const std::vector<Pose> at_zero = poses_at(JointVector::Zero(scene.q.size()));
  const int frames =
      trajectory != nullptr ? 1 + static_cast<int>(std::ceil(trajectory->duration() / Animation::kFrame - 1e-9)) : 1;
  for (int frame = 0; frame < frames; ++frame) {
    const std::vector<Pose> poses = poses_at(
        trajectory != nullptr ? trajectory->q.between(frame * Animation::kFrame / Trajectory::kTick) : scene.q);
    const auto T_world_bone = [&](int bone) {
      if (bone < 0) return rotation(y_up_to_z_up());
      return poses[links[bone]] *
             rotation(is_a_rig ? Mat3::Identity() : Mat3(at_zero[links[bone]].R.transpose() * y_up_to_z_up()));
    };
    std::vector<Pose>& local = animation.frames.emplace_back();
    for (int bone = 0; bone < count(links); ++bone)
      local.push_back(T_world_bone(animation.bones[bone].parent).inverse() * T_world_bone(bone));
  }
  for (int bone = 0; bone < count(links); ++bone) animation.bones[bone].T_parent_bone = animation.frames[0][bone];
  return animation;
}

}  // namespace iklab
