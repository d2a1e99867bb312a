#include "core/scene/edits.h"

#include "core/ik/prioritized/body_model.h"
#include "core/kinematics/mobility.h"
#include "core/model/reshape.h"
#include "core/scene/scene_body.h"
#include "core/scene/scene_motion.h"
#include "core/scene/tool_point.h"

namespace iklab {
namespace {

/// Applies `change` to a copy of the robot, and takes the result if it is a sound chain.
template <class Change>
Result<> reshape(Scene& scene, Change change) {
  RobotWithChain arm = scene.arm();
  change(arm);
  if (const auto flaw = chain_flaws(arm.robot, arm.base, arm.tip).fatal) return Error{flaw->message};
  replace_robot(scene, std::move(arm));
  return {};
}

/// The same for a change that leaves every joint where it is, and so suits a whole body too.
template <class Change>
Result<> refit(Scene& scene, Change change) {
  if (!scene.body) return reshape(scene, change);
  RobotWithChain arm = scene.arm();
  change(arm);
  if (Result<> whole = check_whole(arm.robot); !whole) return whole;
  scene.robot = std::make_shared<const Robot>(std::move(arm.robot));
  return {};
}

Result<> set_configuration(Scene& scene, const JointVector& q) {
  if (q.size() != scene.q.size())
    return Error{"this robot's configuration has " + std::to_string(scene.q.size()) + " values"};
  if (!(q.cwiseAbs().maxCoeff() < kLongestLength)) return Error{"a joint's value is too large"};
  scene.q = q;
  return scene.body ? check_body(scene) : Result<>();
}

struct EditApplier {
  Scene& scene;

  Result<> operator()(const edit::MoveTarget& change) const {
    if (change.index < 0 || change.index >= count(scene.targets)) return Error{"there is no such target"};
    if (!(change.target.pose.p.norm() < kLongestLength)) return Error{"the target is too far away"};
    FrameTarget& target = scene.targets[change.index];
    target.goal = change.target;
    if (target.task == TaskKind::Elevation) target.goal.angle = std::clamp(change.target.angle, -kPi / 2, kPi / 2);
    return {};
  }
  Result<> operator()(const edit::SetTargets& change) const {
    if (scene.body) {
      scene.targets = change.targets;
      return check_body(scene);
    }
    if (change.targets.size() != 1 || change.targets[0].link != scene.tip() || change.targets[0].is_gaze)
      return Error{"a chain has one target, for its tool; take the whole body to have others"};
    scene.target().task = change.targets[0].task;
    return (*this)(edit::MoveTarget{change.targets[0].goal});
  }
  Result<> operator()(const edit::SetJoints& change) const {
    Result<> set = set_configuration(scene, change.q);
    if (set) target_the_tool(scene);
    return set;
  }
  Result<> operator()(const edit::TakeConfiguration& change) const { return set_configuration(scene, change.q); }
  Result<> operator()(const edit::SetMode& change) const {
    scene.mode = change.mode;
    if (change.mode == Mode::Forward) target_the_tool(scene);
    return {};
  }
  Result<> operator()(const edit::SetTask& change) const {
    const Vec3 position = scene.target().goal.pose.p;
    scene.target().task = change.task;
    target_the_tool(scene);
    scene.target().goal.pose.p = position;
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
    return reshape(scene, [&](RobotWithChain& arm) { set_joint_limits(arm.robot.joints[joint], change.limits); });
  }
  Result<> operator()(const edit::SetLinkLength& change) const {
    if (change.length < 0) return Error{"a link's length cannot be negative"};
    return reshape(scene, [&](RobotWithChain& arm) { set_link_length(arm, change.index, change.length); });
  }
  Result<> operator()(const edit::SetDhTable& change) const {
    return reshape(scene, [&](RobotWithChain& arm) { apply_dh_table(arm, change.table); });
  }
  Result<> operator()(const edit::PlaceFrames& change) const {
    return reshape(scene, [&](RobotWithChain& arm) { place_frames(arm, change.frames); });
  }
  Result<> operator()(const edit::SetOriginAndAxis& change) const {
    return reshape(scene, [&](RobotWithChain& arm) {
      arm.robot.joints[change.joint].origin = change.origin;
      arm.robot.joints[change.joint].axis = change.axis;
    });
  }
  Result<> operator()(const edit::SetJointPrismatic& change) const {
    return reshape(scene, [&](RobotWithChain& arm) { set_joint_prismatic(arm, change.index, change.is_prismatic); });
  }
  Result<> operator()(const edit::InsertJoint& change) const {
    if (count(scene.chain().joints) == kMaxJoints)
      return Error{"a chain may have " + std::to_string(kMaxJoints) + " joints"};
    return reshape(scene, [&](RobotWithChain& arm) { insert_joint(arm, change.after); });
  }
  Result<> operator()(const edit::RemoveJoint& change) const {
    if (count(scene.chain().joints) == 1) return Error{"a chain needs at least one joint"};
    return reshape(scene, [&](RobotWithChain& arm) { remove_joint(arm, change.index); });
  }
  Result<> operator()(const edit::SwapWithNext& change) const {
    return reshape(scene, [&](RobotWithChain& arm) { swap_with_next(arm, change.index); });
  }
  Result<> operator()(const edit::RenameJoint& change) const {
    RobotWithChain arm = scene.arm();
    Result<> renamed = rename_joint(arm.robot, layout_of(arm).joints[change.index], change.name);
    if (renamed) replace_robot(scene, std::move(arm));
    return renamed;
  }
  Result<> operator()(const edit::RenameRobot& change) const {
    if (trimmed(change.name).empty()) return Error{"a robot needs a name"};
    return reshape(scene, [&](RobotWithChain& arm) { arm.robot.name = change.name; });
  }
  Result<> operator()(const edit::SetMass& change) const {
    if (change.mass < 0) return Error{"a mass cannot be negative"};
    return reshape(scene, [&](RobotWithChain& arm) {
      const std::vector<int> joints = layout_of(arm).joints;
      if (change.index == count(joints)) separate_tool(arm);
      set_mass(arm.robot, change.index == count(joints) ? arm.tip : arm.robot.joints[joints[change.index]].child,
               change.mass);
    });
  }
  Result<> operator()(const edit::SetGripper& change) const {
    return reshape(scene, [&](RobotWithChain& arm) { set_gripper(arm, change.opening); });
  }
  Result<> operator()(const edit::SetServo& change) const {
    const Chain variables = scene.variables();
    if (std::ranges::count(driven_columns(*scene.robot, variables), change.variable) == 0)
      return Error{"only a joint that a motor drives can have a servo"};
    const int joint = variables.variables[change.variable].robot_joint;
    return refit(scene, [&](RobotWithChain& arm) { arm.robot.joints[joint].servo = change.servo; });
  }
  Result<> operator()(const edit::SetWiring& change) const {
    return refit(scene, [&](RobotWithChain& arm) { arm.robot.wiring = change.wiring; });
  }
  Result<> operator()(const edit::SetNamedLength& change) const {
    std::vector<NamedLength> lengths = scene.named_lengths;
    NamedLength& length = lengths[change.index];
    DhTable table = dh_table_of(scene.arm(), length.convention);
    for (const NamedLength::Use& use : length.uses) use.cell(table) += use.factor * (change.value - length.value);
    length.value = change.value;
    Result<> done = (*this)(edit::SetDhTable{table});
    scene.named_lengths = lengths;
    return done;
  }
  Result<> operator()(const edit::SetWorking& change) const {
    scene.workings[change.subject] = change.text;
    if (change.text.empty()) scene.workings.erase(change.subject);
    return {};
  }
  Result<> operator()(const edit::SetPoses& change) const {
    scene.poses = change.poses;
    return {};
  }
  Result<> operator()(const edit::SetReachSet& change) const {
    if (count(change.reach_set.targets) > ReachSet::kMaxTargets)
      return Error{"a study may have " + std::to_string(ReachSet::kMaxTargets) + " poses"};
    const auto is_near = [](const ReachTarget& wanted) { return wanted.target.pose.p.norm() < kLongestLength; };
    if (!std::all_of(change.reach_set.targets.begin(), change.reach_set.targets.end(), is_near))
      return Error{"a pose is too far away"};
    scene.reach_set = change.reach_set;
    return {};
  }
  Result<> operator()(const edit::SetWorld& change) const {
    const CollisionWorld& world = change.world;
    if (count(world.obstacles) > CollisionWorld::kMaxObstacles)
      return Error{"a scene may have " + std::to_string(CollisionWorld::kMaxObstacles) + " obstacles"};
    if (!(world.thickness >= 0 && world.thickness <= 1))
      return Error{"a link's thickness is from nothing to the arm's size"};
    for (const Obstacle& obstacle : world.obstacles) {
      if (obstacle.size.minCoeff() < 0) return Error{"an obstacle's size cannot be negative"};
      if (!(obstacle.size.norm() + obstacle.origin.xyz.norm() < kLongestLength))
        return Error{"an obstacle is too large or too far away"};
    }
    scene.world = world;
    return {};
  }
  Result<> operator()(const edit::SetPreferences& change) const {
    const Preferences& preferences = change.preferences;
    const auto is_weight = [](double weight) { return weight >= 0 && weight <= 1000; };
    if (!std::all_of(preferences.weights.begin(), preferences.weights.end(), is_weight) ||
        !std::all_of(preferences.stiffness.begin(), preferences.stiffness.end(), is_weight))
      return Error{"a weight or a stiffness is from 0 to 1000"};
    if (!(preferences.pole.norm() < kLongestLength)) return Error{"the pole is too far away"};
    scene.preferences = preferences;
    return {};
  }
  Result<> operator()(const edit::SetPath& change) const {
    if (change.path.link < -1 || change.path.link >= count(scene.robot->links))
      return Error{"there is no such link to follow the path"};
    scene.path = change.path;
    return check_path(change.path);
  }
  Result<> operator()(const edit::TakeWholeBody& /*change*/) const { return take_whole_body(scene); }
  Result<> operator()(const edit::TakeChain& /*change*/) const { return take_chain(scene); }
  Result<> operator()(const edit::SetBody& change) const {
    if (!scene.body) return Error{"that is for a whole body, and this is a single chain"};
    return set_body(scene, scene.q, change.targets.value_or(scene.targets), change.body);
  }
  Result<> operator()(const edit::ReshapeBody& change) const { return reshape_body(scene, change.robot); }

  Result<> operator()(const edit::ChooseChain& change) const {
    const std::optional<JointVector> body_q = scene.body ? std::optional(scene.q) : std::nullopt;
    const CollisionWorld world = scene.world;
    if (Result<> taken = take_chain(scene); !taken) return taken;
    if (const auto flaw = chain_flaws(*scene.robot, change.base, change.tip).fatal) return Error{flaw->message};
    const Scene fresh = scene_for({*scene.robot, change.base, change.tip});
    const Chain before = scene.chain(), after = fresh.chain();
    replace_robot(scene, fresh.arm());
    // Joints that stay on the chain stay as they are; those that join it start in a comfortable pose.
    for (int i = 0; i < after.dof(); ++i) {
      if (!before.find_variable(after.variables[i].name)) scene.q[i] = fresh.q[i];
    }
    // A whole body has values for them all.
    if (body_q) {
      const BodyModel model(*scene.robot);
      scene.q = model.limb(change.base, change.tip).gather(*body_q);
      scene.world = world;
      move_obstacles(scene.world, model.link_pose(change.base, *body_q).inverse());
    }
    scene.targets = fresh.targets;
    target_the_tool(scene);
    return {};
  }
  Result<> operator()(const edit::SetToolPoint& change) const {
    if (!(change.T_tip_point.p.norm() < kLongestLength)) return Error{"the tool point is too far away"};
    const bool was_unfit = scene.path.kind != Path::Kind::Waypoints && !scene.path.empty() && !scene.chain().plane &&
                           find_fingertips(*scene.shape());
    RobotWithChain arm = scene.arm();
    set_tool_point(arm, change.T_tip_point);
    const bool had_own_task = scene.target().task == own_task(scene.chain());
    replace_robot(scene, std::move(arm));
    if (had_own_task) scene.target().task = own_task(scene.chain());
    target_the_tool(scene);
    if (was_unfit) scene.path = with_drawing_placed(scene, scene.path);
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
  const int base = as_tip ? scene.base : link, tip = as_tip ? link : scene.tip();
  if (base != tip && joints_between(*scene.robot, tree, base, tip)) return edit::ChooseChain{base, tip};
  return as_tip ? edit::ChooseChain{tree.root, tip} : edit::ChooseChain{base, likeliest_tip(*scene.robot, base)};
}

Result<Scene> edited(Scene scene, const Edit& change) {
  const bool suits_a_body =
      is_one_of<edit::MoveTarget, edit::SetTargets, edit::SetJoints, edit::TakeConfiguration, edit::SetMode,
                edit::SwitchLimits, edit::SetUnits, edit::ChooseChain, edit::ReplaceScene, edit::TakeWholeBody,
                edit::TakeChain, edit::SetBody, edit::ReshapeBody, edit::SetWorld, edit::SetPath, edit::SetServo,
                edit::SetWiring>(change);
  if (scene.body && !suits_a_body) return Error{"that is for a single chain, and this is a whole body"};
  if (const Result<> done = std::visit(EditApplier{scene}, change); !done) return done.error();
  return scene;
}

}  // namespace iklab
