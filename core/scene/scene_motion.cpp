#include "core/scene/scene_motion.h"

#include <fmt/format.h>

#include "core/ik/serial/search.h"
#include "core/ik/serial/wording.h"
#include "core/kinematics/forward.h"
#include "core/kinematics/mobility.h"
#include "core/motion/servo_loop.h"
#include "core/scene/body_motion.h"
#include "core/scene/tool_point.h"

namespace iklab {

int path_link(const Scene& scene) {
  if (!scene.body || scene.body->mechanism) return scene.tip();
  if (scene.path.link >= 0) return scene.path.link;
  const auto can_follow = [](const FrameTarget& target) { return !target.pinned && !target.is_gaze; };
  const auto found = std::ranges::find_if(scene.targets, can_follow);
  return found != scene.targets.end() ? found->link : scene.tip();
}

Limb path_limb(const Scene& scene) {
  if (scene.body) return BodyModel(*scene.robot).joints_to(path_link(scene));
  const Chain chain = scene.chain();
  return {chain, driven_columns(*scene.robot, chain)};
}

TaskKind path_task(const Scene& scene, const Chain& chain) {
  if (scene.body) {
    const bool can_turn = !scene.body->mechanism || scene.targets[0].task == TaskKind::Pose;
    return scene.path.oriented && scene.path.task == TaskKind::Pose && can_turn ? TaskKind::Pose : TaskKind::Position;
  }
  // A drawing's pen is only a default. Waypoints say how the tool is turned, and a short arm may well meet those.
  const bool may_match = scene.path.kind == Path::Kind::Waypoints || can_match(chain, scene.path.task);
  return scene.path.oriented && may_match ? scene.path.task : TaskKind::Position;
}

Motion motion_of(const Scene& scene, const std::function<bool()>& cancelled) {
  if (scene.body) return body_motion(scene, cancelled);
  const Chain chain = scene.chain();
  const SerialSolver solver(chain, task_for(chain, path_task(scene, chain)), scene.solver_options());
  const SampledPath sampled_path = sample_path(chain, solver.task().kind, scene.path);
  const std::shared_ptr<const Collider> collider = scene.path_collider();
  return make_motion({solver, sampled_path, scene.q, scene.limits_on, collider.get(), cancelled, scene.units},
                     {scene.path.branch}, motion_limits_of(scene.path, *scene.robot, chain));
}

std::optional<std::string> path_error(const Scene& scene, const Motion& motion, std::string_view point) {
  if (motion.sampled_path.samples.empty())
    return "The path is empty. Record waypoints, type a word, or import a drawing in the Motion view.";
  if (!motion.joint_path.failure) {
    if (motion.trajectory) return std::nullopt;
    return "The path can be followed, but " + motion.trajectory.error().message + ".";
  }

  const PathFailure& failure = *motion.joint_path.failure;
  const Chain chain = scene.variables();
  std::string where = describe_path_position(motion.sampled_path, failure.s, point);
  where[0] = static_cast<char>(std::toupper(where[0]));
  std::string text =
      fmt::format("{}, {}.", where, describe_failure(chain, scene.path_collider().get(), failure, scene.units));
  if (scene.body) return with_body_advice(scene, motion, text);
  const PathSample& ahead = motion.sampled_path.ahead_of(failure.s);
  if (failure.why == StopCause::Collision && ahead.travel == Travel::Planned &&
      !motion.joint_path.planned_moves.empty() && motion.joint_path.planned_moves.back().goal < 0)
    text += " The planner found no way round; there may still be one.";
  if (motion.sampled_path.is_drawing && !chain.plane) {
    if (const std::optional<Fingertips> fingertips = find_fingertips(*scene.shape()))
      text += fmt::format(" The hand reaches {} beyond the tool point.",
                          format_gap(fingertips->overhang, scene.units.length));
  }
  if (failure.why != StopCause::Reach || motion.sampled_path.is_drawing) return text;

  const Target& target = motion.sampled_path.samples[motion.sampled_path.sample_of[ahead.leg]].target;
  const SerialSolver solver(chain, motion.task, scene.solver_options());
  const IkResult answer = solver.solve({.target = target,
                                        .q = scene.q,
                                        .limits_on = false,
                                        .rounding = rounding_as_shown(chain, motion.task, target, scene.units)});
  if (!answer.nearest && !can_match(chain, motion.task.kind))
    text +=
        fmt::format(" This arm has too few joints to match {} everywhere on the way.", describe_task(motion.task.kind));
  if (answer.nearest && answer.nearest->orientation_error > kMaxRoundedTurn && !can_match(chain, motion.task.kind))
    return text + fmt::format(" This arm has too few joints to turn the tool as {} {} asks.", point, ahead.leg + 1);
  constexpr double kVisibleGap = 1e-6;  // in arm sizes; less would be printed as nothing
  if (answer.nearest && answer.nearest->position_error > kVisibleGap * chain.size)
    text += fmt::format(" The tool gets no nearer than {} to {} {}.",
                        format_gap(answer.nearest->position_error, scene.units.length), point, ahead.leg + 1);
  return text;
}

bool has_motion(const Scene& scene) {
  return !scene.path.empty() || (scene.body && !(scene.body->footprints.empty() && scene.body->capture->times.empty()));
}

Result<Trajectory> trajectory_of(const Scene& scene) {
  if (scene.path.empty() && has_motion(scene)) return walk_or_capture(scene);
  Motion motion = motion_of(scene);
  if (const std::optional<std::string> error = path_error(scene, motion)) return Error{*error};
  return std::move(motion.trajectory);
}

std::vector<int> tabled_columns(const Scene& scene) {
  std::vector<int> columns = driven_columns(*scene.robot, scene.variables());
  for (int i = 0; i < kBaseVariables && scene.body && scene.body->floats; ++i) columns.insert(columns.begin() + i, i);
  return columns;
}

JointSeries simulated_motion(const Scene& scene, const Trajectory& trajectory, const std::function<bool()>& cancelled) {
  const Chain chain = scene.variables();
  JointSeries tracked = track(chain, scene.path, trajectory, cancelled);
  if (!scene.body) return tracked;
  const std::vector<int> driven = driven_columns(*scene.robot, chain);
  const auto loops = scene.body->mechanism ? std::make_unique<ParallelIk>(*scene.robot) : nullptr;
  JointSeries real;
  for (int tick = 0; tick < tracked.size() && !cancelled(); ++tick) {
    JointVector q = trajectory.q[tick];
    for (const int column : driven) q[column] = tracked.at(tick, column);
    real.push_back(loops ? with_loops_closed(*loops, q) : q);
  }
  return real;
}

Path with_target_recorded(const Scene& scene, int index) {
  const Limb limb = path_limb(scene);
  const Chain& chain = limb.chain;
  const FrameTarget followed = followed_target(scene);
  Path path = scene.path;
  if (scene.body && !scene.body->mechanism) path.link = followed.link;
  std::vector<Waypoint> points = *path.waypoints;
  if (points.empty()) path.task = scene.body || can_match(chain, followed.task) ? followed.task : TaskKind::Position;
  Target target = followed.goal;
  if (path.task != followed.task) target = target_at(chain, path.task, {limb.end_at(scene.q).R, target.pose.p});
  if (index < count(points)) {
    points[index].target = target;
  } else {
    // A new waypoint is reached in the same way as the last, unless that needs a via point.
    const bool repeats_travel = !points.empty() && points.back().travel != Travel::Arc;
    points.push_back({target, repeats_travel ? points.back().travel : Travel::Line});
  }
  path.waypoints = std::move(points);
  return path;
}

Result<ServoBank> servo_bank_of(const Scene& scene) {
  const Chain chain = scene.variables();
  const Path& path = scene.path;
  const auto grips = [](const Waypoint& point) { return point.grip != Grip::Keep; };
  // A gripper that holds a pen must not be opened, so a drawing leaves it alone.
  const bool has_hand = path.kind == Path::Kind::Waypoints
                            ? std::any_of(path.waypoints->begin(), path.waypoints->end(), grips)
                            : chain.plane.has_value();
  return servo_bank(*scene.robot, chain, motion_limits_of(path, *scene.robot, chain),
                    has_hand ? std::optional(path.hand) : std::nullopt);
}

}  // namespace iklab
