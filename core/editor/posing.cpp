#include "core/editor/posing.h"

namespace iklab {

Limb independent_joints(const IkSolver& solver) {
  Limb joints{.columns = solver.independent_columns()};
  const Chain& all = solver.variables();
  if (count(joints.columns) == all.dof()) return {all, joints.columns};
  joints.chain.size = all.size;
  joints.chain.plane = solver.plane();
  for (const int column : joints.columns) joints.chain.variables.push_back(all.variables[column]);
  return joints;
}

Result<> apply_or_refuse(Editor& editor, const Edit& change) {
  editor.notice.reset();
  editor.apply(change);
  if (editor.notice && editor.notice->kind == Notice::Kind::Error) return Error{editor.notice->text};
  return {};
}

Result<> move_first_target(const Body& body, TaskKind task, const Target& goal, FrameTargets& targets) {
  const int index = first_unpinned_target(targets);
  if (index < 0) return Error{"every target of this body is pinned; give one with --aim"};
  FrameTarget& target = targets[index];
  if (task == TaskKind::Position) {
    target.goal.pose.p = goal.pose.p;
    return {};
  }
  const bool can_be_turned = !body.mechanism || target.kind() == TargetKind::Pose;
  if (task != TaskKind::Pose || !can_be_turned)
    return Error{"this body's target takes a position, and if it can be turned, a whole orientation"};
  target.set_kind(TargetKind::Pose);
  target.goal = {goal.pose};
  return {};
}

}  // namespace iklab
