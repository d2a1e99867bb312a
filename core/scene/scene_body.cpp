#include "core/scene/scene_body.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "core/ik/parallel/mechanism_robots.h"
#include "core/ik/parallel/parallel_ik.h"
#include "core/ik/prioritized/rigging.h"

namespace iklab {
namespace {

bool is_in_range(const auto& vector) { return vector.norm() < kLongestLength; }
bool is_link_of(const Robot& robot, int link) { return link >= 0 && link < count(robot.links); }

TargetKind tool_target_kind(const MechanismSpec& mechanism) {
  return mechanism.kind == MechanismSpec::Kind::Stewart ? TargetKind::Pose : TargetKind::Position;
}

Result<> check_body_configuration(const Robot& robot, const JointVector& q) {
  const auto is_variable = [](const Joint& joint) { return joint.moves() && !joint.mimic; };
  const auto variables = kBaseVariables + std::ranges::count_if(robot.joints, is_variable);
  if (q.size() != variables) return Error{fmt::format("this body's configuration has {} values", variables)};
  if (!is_in_range(q)) return Error{"a joint's value is too large"};
  return {};
}

Result<> check_body_targets(const Robot& robot, const FrameTargets& targets) {
  if (count(targets) > Body::kMaxTargets) return Error{fmt::format("a body may have {} targets", Body::kMaxTargets)};
  for (int i = 0; i < count(targets); ++i) {
    const FrameTarget& target = targets[i];
    if (!is_link_of(robot, target.link) || target_of_link(targets, target.link) != i)
      return Error{"a link may have one target"};
    if (target.task != (target.kind() == TargetKind::Pose ? TaskKind::Pose : TaskKind::Position))
      return Error{"a body's target is a position, a pose or a gaze"};
    if (!is_in_range(target.goal.pose.p) || !is_in_range(target.pole.value_or(Vec3::Zero())))
      return Error{"the target is too far away"};
    const bool has_valid_weight = target.weight >= 0.01 && target.weight <= 100;
    if (target.priority < 1 || target.priority > FrameTarget::kLastPriority || !has_valid_weight)
      return Error{"a priority is from 1 to 9, and a weight from 0.01 to 100"};
  }
  return {};
}

Result<> check_capture(const Robot& robot, const MotionCapture& capture) {
  if (capture.points.size() != capture.links.size() * capture.times.size() ||
      count(capture.links) > Body::kMaxTargets ||
      !std::ranges::all_of(capture.links, [&](int link) { return is_link_of(robot, link); }) ||
      !std::ranges::all_of(capture.points, is_in_range<Vec3>))
    return Error{"a capture has a point for each of its links at each of its times"};
  const std::vector<double>& times = capture.times;
  const bool times_rise = std::ranges::adjacent_find(times, std::greater_equal()) == times.end();
  if (!times_rise || count(times) > MotionCapture::kMaxFrames ||
      (!times.empty() && times.back() - times[0] > MotionCapture::kMaxSeconds))
    return Error{"a capture's times must rise, for up to ten minutes and 20,000 frames"};
  return {};
}

Result<> check_closed_chain(const Scene& scene) {
  const Body& body = *scene.body;
  const bool stands = !body.floats && scene.q.head<kBaseVariables>().isZero() && body.capture->times.empty();
  const bool targets_its_tool = scene.targets.size() == 1 && scene.robot->links[scene.targets[0].link].name == "tool" &&
                                scene.targets[0].kind() == tool_target_kind(*body.mechanism);
  if (stands && targets_its_tool) return {};
  return Error{"a closed chain stands on the ground, and has one target, for its tool"};
}

/// Gives the scene the robot that these lengths build, which must be of the same kind as the one that it has.
Result<> rebuild_mechanism(Scene& scene, const MechanismSpec& mechanism) {
  Result<Robot> robot = robot_of(mechanism);
  if (!robot) return robot.error();
  const bool is_same_kind = robot->joints.size() == scene.robot->joints.size() &&
                            robot->find_link("tool") == scene.tip() && scene.base == 0 &&
                            make_chain(*robot, 0, scene.tip()).dof() == scene.chain().dof();
  if (!is_same_kind) return Error{"the robot is not the one that its design builds"};
  robot->name = scene.robot->name;
  robot->wiring = scene.robot->wiring;
  for (int i = 0; i < count(robot->joints); ++i) {
    if (robot->joints[i].role == Role::Driven) robot->joints[i].servo = scene.robot->joints[i].servo;
  }
  scene.robot = std::make_shared<const Robot>(std::move(*robot));
  return {};
}

Error no_chain_moves_alone() { return {"this robot has closed loops, so no single chain in it can move alone"}; }

/// `q` for a robot that has been rigged anew. Joints that are still there keep their values, and new ones are at zero.
JointVector carried_over(const JointVector& q, const Chain& before, const Chain& after) {
  JointVector carried = after.zeros();
  for (int i = 0; i < after.dof(); ++i) {
    if (const std::optional<int> old = before.find_variable(after.variables[i].name)) carried[i] = q[*old];
  }
  return carried;
}

}  // namespace

void move_obstacles(CollisionWorld& world, const Pose& T_new_old) {
  if (T_new_old.R.isIdentity(0) && T_new_old.p.isZero(0)) return;  // so that their digits stay as they were typed
  for (Obstacle& obstacle : world.obstacles) obstacle.origin = Origin::of(T_new_old * obstacle.origin.pose());
}

Result<> check_body(const Scene& scene) {
  const Robot& robot = *scene.robot;
  const Body& body = *scene.body;
  if (Result<> checked = check_body_configuration(robot, scene.q); !checked) return checked;
  if (Result<> checked = check_body_configuration(robot, body.rest); !checked) return checked;
  if (Result<> checked = check_body_targets(robot, scene.targets); !checked) return checked;
  if (!(body.softness >= 0 && body.softness <= 0.5)) return Error{"the softness is from 0 to half of the limb"};
  if (!(body.roughness >= 0 && body.roughness < 1000)) return Error{"the ground's bumps are from 0 to 1 km high"};
  if (count(body.footprints) > Body::kMaxFootprints || !std::ranges::all_of(body.footprints, is_in_range<Vec2>))
    return Error{fmt::format("a walk may have {} footprints, within 1000 km", Body::kMaxFootprints)};
  if (Result<> checked = check_capture(robot, *body.capture); !checked) return checked;
  return body.mechanism ? check_closed_chain(scene) : Result<>();
}

Result<> set_body(Scene& scene, const JointVector& q, FrameTargets targets, const Body& body) {
  if (!scene.robot->loops.empty() && !body.mechanism) return no_chain_moves_alone();
  const bool has_new_lengths = body.mechanism && !(scene.body && scene.body->mechanism == body.mechanism);
  if (has_new_lengths) {
    if (Result<> rebuilt = rebuild_mechanism(scene, *body.mechanism); !rebuilt) return rebuilt;
  }
  const bool was_a_chain = !scene.body;
  if (was_a_chain) {
    if (Result<> whole = check_whole(*scene.robot); !whole) return whole;
    scene.remembered_tool = {.link = scene.target().link, .task = scene.target().task};
    scene.remembered_path = std::exchange(scene.path, {});
  }
  scene.q = q;
  scene.targets = std::move(targets);
  scene.body = body;
  Result<> checked = check_body(scene);
  if (checked && was_a_chain) move_obstacles(scene.world, BodyModel(*scene.robot).link_pose(scene.base, q));
  return checked;
}

Result<> take_whole_body(Scene& scene) {
  if (scene.body) return {};
  if (Result<> whole = check_whole(*scene.robot); !whole) return whole;
  IkProblem start = starting_problem(*scene.robot);
  if (count_limbs(*scene.robot) <= 1) {
    const BodyModel model(*scene.robot);
    const TargetKind kind = scene.target().task == TaskKind::Pose ? TargetKind::Pose : TargetKind::Position;
    start.q = model.limb(scene.base, scene.tip()).scatter(scene.q, start.q);
    start.targets = {make_frame_target(scene.tip(), kind)};
    stand_up(model, start);
  }
  return set_body(scene, start.q, start.targets, start.body);
}

Result<> take_chain(Scene& scene) {
  if (!scene.robot->loops.empty()) return no_chain_moves_alone();
  if (!scene.body) return {};
  move_obstacles(scene.world, BodyModel(*scene.robot).link_pose(scene.base, scene.q).inverse());
  scene.path = std::exchange(scene.remembered_path, {});
  scene.q = scene.chain_configuration();
  scene.targets = {scene.remembered_tool};
  scene.remembered_tool = {};
  scene.body.reset();
  target_the_tool(scene);
  return {};
}

Result<> reshape_body(Scene& scene, Robot robot) {
  if (!scene.body || scene.body->mechanism) return Error{"only a body with no loops can be rigged"};
  if (Result<> whole = check_whole(robot); !whole) return whole;
  const BodyModel before(*scene.robot), after(robot);
  const auto carried = [&](const JointVector& old) {
    const JointVector moved = carried_over(old, before.whole(), after.whole());
    return scene.limits_on ? after.confined(moved) : moved;
  };
  const JointVector q = carried(scene.q);
  const FrameTargets targets = scene.targets;
  Body body = *scene.body;
  body.rest = carried(body.rest);

  const CollisionWorld world = scene.world;
  Path path = scene.path;
  if (after.whole().dof() != before.whole().dof()) path.joints.clear();

  // The remembered chain may gain joints too, so its saved poses must be carried over as for any chain.
  if (Result<> taken = take_chain(scene); !taken) return taken;
  replace_robot(scene, {std::move(robot), scene.base, scene.tip()});
  Result<> set = set_body(scene, q, targets, body);
  scene.world = world;
  scene.path = std::move(path);
  return set;
}

Scene scene_of_mechanism(const MechanismSpec& mechanism, std::string name, const Vec3& target) {
  Robot robot = *robot_of(mechanism);
  robot.name = std::move(name);
  const int tool = *robot.find_link("tool");
  const ParallelIk solver(robot);
  const JointVector zeros = solver.variables().zeros();

  Scene scene;
  scene.robot = std::make_shared<const Robot>(std::move(robot));
  scene.remembered_tool = {.link = tool};
  scene.targets = {make_frame_target(tool, tool_target_kind(mechanism), translation(target))};
  scene.body = Body{.rest = zeros, .mechanism = mechanism};
  // The rods of a spatial mechanism are slender, and collide as they are drawn.
  constexpr double kSlender = 0.015;
  if (!solver.plane()) scene.world.thickness = kSlender;
  SolveResult start;
  start.q = zeros;
  start.branches = solver.mechanism().working_modes(translation(target), zeros, true);
  follow_mode(solver.variables(), /*slot=*/0, start);
  scene.q = start.q;
  return scene;
}

}  // namespace iklab
