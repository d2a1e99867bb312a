#include "core/scene/edits.h"

#include "core/kinematics/mobility.h"
#include "core/model/reshape.h"

namespace iklab {
namespace {

/// Applies `change` to a copy of the robot, and takes the result if it is a sound chain.
template <class Change>
Result<> reshape(Scene& scene, Change change) {
  Rig rig = scene.rig();
  change(rig);
  if (const auto flaw = chain_flaws(rig.robot, rig.base, rig.tip).fatal) return Error{flaw->message};
  replace_rig(scene, std::move(rig));
  return {};
}

struct Editor {
  Scene& scene;

  Result<> operator()(const edit::MoveTarget& change) const {
    if (!(change.target.pose.p.norm() < kLongestLength)) return Error{"the target is too far away"};
    scene.goal().target = change.target;
    if (scene.goal().task == TaskKind::Elevation)
      scene.goal().target.angle = std::clamp(change.target.angle, -kPi / 2, kPi / 2);
    return {};
  }
  Result<> operator()(const edit::SetJoints& change) const {
    if (!(change.q.cwiseAbs().maxCoeff() < kLongestLength)) return Error{"a joint's value is too large"};
    scene.q = change.q;
    target_the_tool(scene);
    return {};
  }
  Result<> operator()(const edit::TakePosture& change) const {
    scene.q = change.q;
    return {};
  }
  Result<> operator()(const edit::SetMode& change) const {
    scene.mode = change.mode;
    if (change.mode == Mode::Forward) target_the_tool(scene);
    return {};
  }
  Result<> operator()(const edit::SetTask& change) const {
    const Vec3 position = scene.goal().target.pose.p;
    scene.goal().task = change.task;
    target_the_tool(scene);
    scene.goal().target.pose.p = position;
    return {};
  }
  Result<> operator()(const edit::SwitchLimits& change) const {
    scene.limits_on = change.on;
    return {};
  }
  Result<> operator()(const edit::ChooseFreeJoints& change) const {
    scene.wanted_free = change.joints;
    return {};
  }
  Result<> operator()(const edit::SetUnits& change) const {
    scene.units = change.units;
    return {};
  }
  Result<> operator()(const edit::SetLimits& change) const {
    if (change.limits && change.limits->min > change.limits->max)
      return Error{"the lower limit cannot be above the upper limit"};
    const int joint = scene.chain().variables[change.variable].robot_joint;
    return reshape(scene, [&](Rig& rig) { set_joint_limits(rig.robot.joints[joint], change.limits); });
  }
  Result<> operator()(const edit::SetLinkLength& change) const {
    if (change.length < 0) return Error{"a link's length cannot be negative"};
    return reshape(scene, [&](Rig& rig) { set_link_length(rig, change.index, change.length); });
  }
  Result<> operator()(const edit::SetDhTable& change) const {
    return reshape(scene, [&](Rig& rig) { apply_dh_table(rig, change.table); });
  }
  Result<> operator()(const edit::PlaceFrames& change) const {
    return reshape(scene, [&](Rig& rig) { place_frames(rig, change.frames); });
  }
  Result<> operator()(const edit::SetOriginAndAxis& change) const {
    return reshape(scene, [&](Rig& rig) {
      rig.robot.joints[change.joint].origin = change.origin;
      rig.robot.joints[change.joint].axis = change.axis;
    });
  }
  Result<> operator()(const edit::SetJointSlides& change) const {
    return reshape(scene, [&](Rig& rig) { set_joint_slides(rig, change.index, change.slides); });
  }
  Result<> operator()(const edit::InsertJoint& change) const {
    if (count(scene.chain().joints) == kMaxJoints)
      return Error{"a chain may have " + std::to_string(kMaxJoints) + " joints"};
    return reshape(scene, [&](Rig& rig) { insert_joint(rig, change.after); });
  }
  Result<> operator()(const edit::RemoveJoint& change) const {
    if (count(scene.chain().joints) == 1) return Error{"a chain needs at least one joint"};
    return reshape(scene, [&](Rig& rig) { remove_joint(rig, change.index); });
  }
  Result<> operator()(const edit::SwapWithNext& change) const {
    return reshape(scene, [&](Rig& rig) { swap_with_next(rig, change.index); });
  }
  Result<> operator()(const edit::RenameJoint& change) const {
    Rig rig = scene.rig();
    Result<> renamed = rename_joint(rig.robot, layout_of(rig).joints[change.index], change.name);
    if (renamed) replace_rig(scene, std::move(rig));
    return renamed;
  }
  Result<> operator()(const edit::ChooseChain& change) const {
    if (const auto flaw = chain_flaws(*scene.robot, change.base, change.tip).fatal) return Error{flaw->message};
    const Scene fresh = scene_for({*scene.robot, change.base, change.tip});
    replace_rig(scene, fresh.rig());
    scene.q = fresh.q;
    scene.goals = fresh.goals;
    return {};
  }
  Result<> operator()(const edit::ReplaceScene& change) const {
    scene = change.scene;
    return {};
  }
};

}  // namespace

Edit choose_end(const Scene& scene, int link, bool as_tip) {
  const Tree tree(*scene.robot);
  const int base = as_tip ? scene.base : link, tip = as_tip ? link : scene.goal().tip;
  if (base != tip && joints_between(*scene.robot, tree, base, tip)) return edit::ChooseChain{base, tip};
  return as_tip ? edit::ChooseChain{tree.root, tip} : edit::ChooseChain{base, likeliest_tip(*scene.robot, base)};
}

Result<Scene> edited(Scene scene, const Edit& change) {
  if (const Result<> done = std::visit(Editor{scene}, change); !done) return done.error();
  return scene;
}

}  // namespace iklab
