#include "core/ik/prioritized/body_ik.h"

#include <cmath>

namespace iklab {
namespace {

/// Within this share of the body's size, a link is at its target. A descent that has converged ends well inside it.
constexpr double kMetPosition = 1e-8;

}  // namespace

BodyTask body_task_of(const FrameTarget& target) {
  // A weight multiplies the squared error, so its root multiplies the error.
  BodyTask task{.kind = target.is_gaze ? BodyTask::Kind::Gaze : BodyTask::Kind::Match,
                .level = target.pinned ? 0 : target.priority,
                .link = target.link,
                .target = target.goal.pose,
                .weights = Vec6::Constant(target.pinned ? 1 : std::sqrt(target.weight))};
  if (target.kind() == TargetKind::Position) task.weights.head<3>().setZero();
  return task;
}

TargetResult measure_body_target(const BodyModel& model, const FrameTarget& target, const JointVector& q, Mode mode) {
  TargetResult result{.reached = model.link_pose(target.link, q)};
  if (mode == Mode::Forward) return result;
  const Pose& goal = target.goal.pose;
  const Vec3 to_goal = goal.p - result.reached.p;
  if (target.is_gaze) {
    result.orientation_error = angle_between(result.reached.x(), to_goal);
  } else {
    result.position_error = to_goal.norm();
  }
  if (target.kind() == TargetKind::Pose)
    result.orientation_error = rotation_vector(goal.R * result.reached.R.transpose()).norm();
  result.is_met = result.position_error < kMetPosition * model.size() && result.orientation_error < kMetOrientation;
  return result;
}

Contact contact_at(const IkProblem& problem, const JointVector& q) {
  if (!problem.collider) return {.is_pending = problem.collisions_pending};
  return problem.collider->closest(q);
}

Target goal_met_at(const FrameTarget& target, const Pose& T_world_link, double body_size) {
  if (target.is_gaze) return {translation(T_world_link.p + 0.5 * body_size * T_world_link.x())};
  return {T_world_link};
}

void put_targets_at_links(const BodyModel& model, const JointVector& q, FrameTargets& targets) {
  for (FrameTarget& target : targets) target.goal = goal_met_at(target, model.link_pose(target.link, q), model.size());
}

}  // namespace iklab
