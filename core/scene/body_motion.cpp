#include "core/scene/body_motion.h"

#include <fmt/format.h>

#include "core/motion/body_trajectory.h"
#include "core/scene/scene_solver.h"

namespace iklab {

FrameTarget followed_target(const Scene& scene) {
  const int link = path_link(scene), index = target_of_link(scene.targets, link);
  if (index >= 0 && !scene.targets[index].is_gaze) return scene.targets[index];
  return make_frame_target(link, TargetKind::Position, path_limb(scene).end_at(scene.q));
}

BodyPathProblem body_path_problem(const Scene& scene, TaskKind task, const SampledPath& sampled_path) {
  return {problem_of(scene), sampled_path, path_link(scene), task, scene.path.branch};
}

PathSolution follow_body_path(const Scene& scene, const BodyPathProblem& problem) {
  return scene.body->mechanism ? follow_with_closed_chain(ParallelIk(*scene.robot), problem)
                               : follow_with_body(*scene.robot, problem);
}

Motion body_motion(const Scene& scene, const std::function<bool()>& cancelled) {
  const Chain variables = scene.variables();
  Motion motion{.task = {path_task(scene, variables)},
                .is_exhaustive = scene.body->mechanism.has_value(),
                .motion_limits = motion_limits_of(scene.path, *scene.robot, variables)};
  motion.sampled_path = sample_path(variables, motion.task.kind, scene.path);
  BodyPathProblem problem = body_path_problem(scene, motion.task.kind, motion.sampled_path);
  problem.cancelled = cancelled;
  PathSolution followed = follow_body_path(scene, problem);
  motion.curves = std::move(followed.curves);
  motion.joint_path = std::move(followed.joint_path);
  if (!motion.joint_path.q.empty())
    motion.trajectory =
        time_joint_path(variables, motion.sampled_path, motion.joint_path, motion.motion_limits, cancelled);
  return motion;
}

std::string with_body_advice(const Scene& scene, const Motion& motion, std::string error) {
  const PathFailure& failure = *motion.joint_path.failure;
  if (!scene.body->mechanism)
    return error + (failure.why == StopCause::Collision ? "" : " Another posture may get further.");
  if (failure.why == StopCause::LostHold && motion.joint_path.q.empty() && failure.q.size() > 0)
    return "The path lies beyond a type II singularity, in the other assembly mode. Move the path, or put the "
           "mechanism on that side first.";
  if (scene.body->mechanism->kind == MechanismSpec::Kind::FourBar && failure.why == StopCause::Reach)
    error += " A four-bar's tool can only swing on its rocker's circle.";
  const auto is_whole = [&](const BranchCurve& curve) {
    return curve.s_values.front() == 0 && curve.s_values.back() == motion.sampled_path.last() && curve.blocked.empty();
  };
  const auto whole = std::ranges::find_if(motion.curves.all, is_whole);
  if (whole != motion.curves.all.end()) error += fmt::format(" The working mode {} can follow it.", whole->name);
  return error;
}

std::vector<std::string> closed_chain_cautions(const Scene& scene, const Motion& motion) {
  if (!scene.body || !scene.body->mechanism || !motion.is_whole()) return {};
  const ParallelIk solver(*scene.robot);
  const Mechanism& mechanism = solver.mechanism();
  const JointPath& joint_path = motion.joint_path;
  std::vector<std::string> cautions;
  if (mechanism.assembly_slot(joint_path.q[0]) != mechanism.assembly_slot(scene.q))
    cautions.emplace_back(
        "The path is in the other assembly mode. The motors cannot take a real mechanism there, so put it there by "
        "hand.");
  for (int i = 0; i < joint_path.q.size(); ++i) {
    if (mechanism.dexterity(joint_path.q[i]).type_2 >= Dexterity::kNearSingular) continue;
    cautions.push_back(fmt::format("The tool is poorly held {}, where it comes near a type II singularity.",
                                   describe_path_position(motion.sampled_path, joint_path.s_values[i])));
    break;
  }
  return cautions;
}

Result<Trajectory> walk_or_capture(const Scene& scene) {
  const IkProblem problem = problem_of(scene);
  const BodyTrajectory frames = plan_body_trajectory(*scene.robot, problem);
  if (frames.q.empty()) return Error{"To walk, the body needs a floating base and two pinned feet."};
  if (frames.missed_footprint)
    return Error{fmt::format("The body cannot reach footprint {} and keep its balance.", *frames.missed_footprint + 1)};
  if (!frames.collision.empty()) return Error{frames.collision};
  return at_every_tick(frames);
}

}  // namespace iklab
