#include "core/scene/scene.h"

#include "core/kinematics/mobility.h"
#include "core/kinematics/singularity.h"
#include "core/model/limits.h"

namespace iklab {

namespace {

void release_changed_cells(Scene& scene, const Rig& rig) {
  for (NamedLength& length : scene.named_lengths) {
    DhTable before = dh_table_of(scene.rig(), length.convention), after = dh_table_of(rig, length.convention);
    std::erase_if(length.uses, [&](const NamedLength::Use& use) {
      return use.row >= count(after.rows) || std::abs(use.cell(before) - use.cell(after)) > 1e-12;
    });
  }
  std::erase_if(scene.named_lengths, [](const NamedLength& length) { return length.uses.empty(); });
}

}  // namespace

bool Scene::operator==(const Scene& other) const {
  return (robot == other.robot || *robot == *other.robot) && base == other.base && goals == other.goals &&
         q.size() == other.q.size() && q == other.q && mode == other.mode && limits_on == other.limits_on &&
         wanted_free == other.wanted_free && units == other.units && poses == other.poses &&
         named_lengths == other.named_lengths && study == other.study;
}

Scene scene_for(Rig rig) {
  Scene scene;
  scene.base = rig.base;
  scene.goals.emplace_back().tip = rig.tip;
  scene.robot = std::make_shared<const Robot>(std::move(rig.robot));
  const Chain chain = scene.chain();
  scene.goal().task = own_task(chain);
  scene.q = comfortable_joints(chain);
  target_the_tool(scene);
  return scene;
}

std::optional<Interval> own_limits(const Scene& scene, const Chain& chain, int variable) {
  const Joint& joint = scene.robot->joints[chain.variables[variable].robot_joint];
  return joint.type == JointType::Continuous ? std::nullopt : joint.limits;
}

void target_the_tool(Scene& scene) {
  const Chain chain = scene.chain();
  scene.goal().target = target_at(chain, scene.goal().task, tool_pose(chain, scene.q));
}

void replace_rig(Scene& scene, Rig rig) {
  const Chain before = scene.chain(), after = make_chain(rig.robot, rig.base, rig.tip);
  JointVector q = clamp_to_limits(after, after.zeros());
  std::vector<NamedPose> poses = scene.poses;
  for (NamedPose& pose : poses) pose.q = q;
  JointSet wanted_free;
  bool same_joints = before.dof() == after.dof();
  for (int i = 0; i < after.dof(); ++i) {
    const Variable& variable = after.variables[i];
    std::optional<int> old = before.find_variable(variable.name);
    if (!old && before.dof() == after.dof() && !after.find_variable(before.variables[i].name)) old = i;  // renamed
    if (old && before.variables[*old].slides == variable.slides) {
      q[i] = scene.q[*old];
      for (size_t k = 0; k < poses.size(); ++k) poses[k].q[i] = scene.poses[k].q[*old];
      wanted_free[i] = scene.wanted_free[*old];
    } else {
      same_joints = false;
      q[i] = variable.slides ? usual_range(after, i).middle() : usual_range(after, i).clamp(kPi / 6);
    }
  }
  release_changed_cells(scene, rig);
  scene.robot = std::make_shared<const Robot>(std::move(rig.robot));
  scene.base = rig.base;
  scene.q = q;
  scene.poses = poses;
  scene.wanted_free = wanted_free;
  Goal& goal = scene.goal();
  goal.tip = rig.tip;
  // The target stays, and the arm is seen to reach for it anew. But it is not asked for more than it now can do.
  if (!same_joints && !can_match(after, goal.task)) {
    goal.task = own_task(after);
    const Target met = target_at(after, goal.task, tool_pose(after, q));
    goal.target = {{met.pose.R, goal.target.pose.p}, met.angle};
  }
  if (scene.mode == Mode::Forward) target_the_tool(scene);
}

}  // namespace iklab
