#include "app/cli/posing.h"

#include "app/cli/arguments.h"

namespace iklab {
namespace {

/// `text` is LINK=X,Y,Z. A link that has no target gets one.
Result<> aim_link(const Robot& robot, const std::string& text, FrameTargets& targets) {
  const size_t equals = text.rfind('=');
  if (equals == std::string::npos) return Error{"--aim: it is LINK=X,Y,Z"};
  const Result<int> link = link_named(robot, text.substr(0, equals));
  if (!link) return Error{"--aim: " + link.error().message};
  const auto position = parse_values("--aim", text.substr(equals + 1), {kMetre, kMetre, kMetre});
  if (!position) return position.error();
  if (target_of_link(targets, *link) < 0) targets.push_back({*link});
  targets[target_of_link(targets, *link)].goal.pose.p = Vec3(position->data());
  return {};
}

Result<FrameTargets> typed_body_targets(const Scene& scene, const RobotOptions& robot, const TargetOptions& target) {
  FrameTargets targets = scene.targets;
  if (target.any()) {
    const Result<TypedGoal> typed = typed_goal(target, scene.chain());
    if (!typed) return typed.error();
    const Result<> moved = move_first_target(*scene.body, typed->task.kind, typed->goal, targets);
    if (!moved) return moved.error();
  }
  for (const std::string& text : robot.aims) {
    if (const Result<> aimed = aim_link(*scene.robot, text, targets); !aimed) return aimed.error();
  }
  return targets;
}

}  // namespace

Result<Scene> with_typed_targets(Scene scene, const RobotOptions& robot, const TargetOptions& target) {
  if (!scene.body) {
    const Result<Task> task = apply_target(target, scene);
    if (!task) return task.error();
    return scene;
  }
  const Result<FrameTargets> targets = typed_body_targets(scene, robot, target);
  if (!targets) return targets.error();
  if (*targets == scene.targets) return scene;
  scene.mode = Mode::Inverse;
  Editor editor(scene);
  if (const Result<> set = apply_or_refuse(editor, edit::SetTargets{*targets}); !set) return set.error();
  return editor.scene();
}

Result<> set_typed_joints(Editor& editor, const std::string& text) {
  if (text.empty()) return {};
  const Limb joints = independent_joints(*editor.derived().ik);
  const Result<JointVector> typed = parse_joints("--q", text, joints.chain);
  if (!typed) return typed.error();
  const JointVector q = joints.scatter(*typed, editor.scene().q);
  // Only in Forward do a closed chain's passive joints follow its motors.
  if (editor.scene().body) editor.apply(edit::SetMode{Mode::Forward});
  return apply_or_refuse(editor, edit::SetJoints{q});
}

}  // namespace iklab
