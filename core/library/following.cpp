// A joint path through targets.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/ik/parallel/parallel_ik.h"
#include "core/library/target_reader.h"
#include "core/scene/scene_motion.h"

namespace iklab {
namespace {

Scene scene_with_path(const PreparedRobot& robot, const TargetReader& reader, const Kinematics::Targets& targets,
                      const Kinematics::PathOptions& options) {
  if (targets.near != nullptr || !targets.locks.empty())
    throw std::invalid_argument("a path's targets have no joint values of their own");
  if (targets.rows == 0 || targets.rows > static_cast<size_t>(Path::kMaxPoints))
    throw std::invalid_argument(fmt::format("a path has from 1 to {} targets", Path::kMaxPoints));
  std::vector<Waypoint> points;
  for (size_t row = 0; row < targets.rows; ++row) {
    const Result<Target> target = reader.read(targets.numbers + row * targets.width);
    if (!target) throw std::invalid_argument(fmt::format("row {}: {}", row, target.error().message));
    points.push_back({*target, options.joint_moves ? Travel::Joints : Travel::Line});
  }
  Scene scene = robot.scene;
  if (!options.near.empty()) {
    robot.require_chain("a configuration to start near");
    scene = or_throw(edited(scene, edit::SetJoints{robot.checked_joints(options.near)}));
  }
  Path& path = scene.path;
  path.kind = Path::Kind::Waypoints;
  path.waypoints = std::move(points);
  path.task = reader.task().kind;
  path.oriented = true;
  path.branch = options.branch;
  if (options.tool_speed != 0) path.tool_speed = options.tool_speed;
  if (!is_moderate(path.tool_speed)) throw std::invalid_argument("the tool's speed must be finite");
  or_throw(check_path(path));
  if (scene.body && path_task(scene, scene.variables()) != path.task)
    throw std::invalid_argument("this robot's targets are positions, and if it can turn them, whole poses");
  return scene;
}

/// Gives the path its branch as a scene writes it; the core would pass over a name that it does not know. Unless the
/// arm keeps the turns that it is on, it starts with the angles that `solve` lists.
void choose_starting_branch(const PreparedRobot& robot, Task task, bool keeps_turns, Scene& scene) {
  if (scene.path.branch.empty()) return;
  std::vector<std::string> names, as_saved;
  if (const auto* closed = dynamic_cast<const ParallelIk*>(robot.whole.get())) {
    names = closed->mechanism().working_mode_names(" ");
    as_saved = closed->mechanism().working_mode_names(" · ");
  } else {
    robot.require_chain("a branch to start on");
    const SerialSolver& solver = robot.solver(task, scene.solver_options()).serial;
    const Target& start = scene.path.waypoints->front().target;
    const IkResult result = solver.solve({.target = start,
                                          .q = scene.q,
                                          .limits_on = scene.limits_on,
                                          .rounding = rounding_as_shown(robot.chain(), task, start, scene.units)});
    if (result.solutions.empty()) return;  // following says that it is out of reach
    for (const Branch& branch : identify(solver, result.solutions)) {
      names.push_back(branch.name());
      as_saved.push_back(branch.name(" · "));
      if (!keeps_turns && names.back() == scene.path.branch) scene.q = branch.solution.q;
    }
  }
  if (!robot.whole && !keeps_turns) target_the_tool(scene);
  const auto named = std::ranges::find(names, scene.path.branch);
  if (named == names.end())
    throw std::invalid_argument(
        fmt::format("the first target has no branch \"{}\"; it has {}", scene.path.branch, fmt::join(names, ", ")));
  scene.path.branch = as_saved[named - names.begin()];
}

Motion chain_motion(const PreparedRobot& robot, const Scene& scene, Task task, bool starts_nearest,
                    const std::function<bool()>& cancelled) {
  const SampledPath sampled_path = sample_waypoints(robot.chain(), task.kind, *scene.path.waypoints, {});
  const std::shared_ptr<const Collider> collider = scene.path_collider();
  return make_motion({robot.solver(task, scene.solver_options()).serial, sampled_path, scene.q, scene.limits_on,
                      collider.get(), cancelled, scene.units},
                     {scene.path.branch, starts_nearest}, motion_limits_of(scene.path, *scene.robot, robot.chain()));
}

}  // namespace

Kinematics::Motion Kinematics::follow(const Targets& targets, const PathOptions& options, const Cancel& cancel) const {
  const PreparedRobot& robot = *prepared_;
  const TargetReader reader(robot.chain(), targets.task, targets.form, targets.width);
  Scene scene = scene_with_path(robot, reader, targets, options);
  choose_starting_branch(robot, reader.task(), !options.near.empty(), scene);
  bool was_cancelled = false;
  const auto cancelled = [&] { return was_cancelled = was_cancelled || (cancel && cancel()); };
  const iklab::Motion motion = robot.whole
                                   ? motion_of(scene, cancelled)
                                   : chain_motion(robot, scene, reader.task(), !options.near.empty(), cancelled);
  if (was_cancelled) throw Cancelled();

  Motion followed{Kinematics(robot.with(scene)), path_error(scene, motion, "target").value_or("")};
  followed.tick = Trajectory::kTick;
  const JointPath& joint_path = motion.joint_path;
  if (robot.whole) followed.cautions = closed_chain_cautions(scene, motion);
  if (joint_path.rounding_error) followed.cautions.push_back(describe_rounding_error(*joint_path.rounding_error, {}));
  const auto append = [&](std::vector<double>& rows, const JointVector& q) {
    for (const int column : robot.joints.columns) rows.push_back(q[column]);
  };
  for (const int sample : motion.sampled_path.sample_of) {
    if (joint_path.q.empty() || sample > joint_path.s_values.back()) break;
    append(followed.q, joint_path.configuration_at(sample));
  }
  for (int tick = 0; motion.trajectory && tick < motion.trajectory->q.size(); ++tick)
    append(followed.trajectory, motion.trajectory->q[tick]);
  return followed;
}

}  // namespace iklab
