#include "core/scene/scene.h"

#include "core/kinematics/mobility.h"
#include "core/kinematics/singularity.h"
#include "core/model/limits.h"

namespace iklab {

bool Scene::operator==(const Scene& other) const {
  return (robot == other.robot || *robot == *other.robot) && base == other.base && goals == other.goals &&
         q.size() == other.q.size() && q == other.q && mode == other.mode && limits_on == other.limits_on &&
         wanted_free == other.wanted_free && units == other.units;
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

void target_the_tool(Scene& scene) {
  const Chain chain = scene.chain();
  scene.goal().target = target_at(chain, scene.goal().task, tool_pose(chain, scene.q));
}

void replace_rig(Scene& scene, Rig rig) {
  const Chain before = scene.chain(), after = make_chain(rig.robot, rig.base, rig.tip);
  JointVector q = clamp_to_limits(after, after.zeros());
  JointSet wanted_free;
  bool same_joints = before.dof() == after.dof();
  for (int i = 0; i < after.dof(); ++i) {
    const Variable& variable = after.variables[i];
    std::optional<int> old = before.find_variable(variable.name);
    if (!old && before.dof() == after.dof() && !after.find_variable(before.variables[i].name)) old = i;  // renamed
    if (old && before.variables[*old].slides == variable.slides) {
      q[i] = scene.q[*old];
      wanted_free[i] = scene.wanted_free[*old];
    } else {
      same_joints = false;
      q[i] = variable.slides ? usual_range(after, i).middle() : usual_range(after, i).clamp(kPi / 6);
    }
  }
  scene.robot = std::make_shared<const Robot>(std::move(rig.robot));
  scene.base = rig.base;
  scene.q = q;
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
