#include "core/ik/iterative/best_move.h"

namespace iklab {
namespace {

/// Adds the tool's directions that the task pins.
void want_orientation(const Problem& problem, const Mat3& R_base_tool, BestMove& move) {
  constexpr double kVertical = 1e-9;  // a link this near to vertical has no level axis of its own, so any will do
  const Chain& chain = problem.chain;
  const Target& target = problem.target;
  const TaskKind task = problem.task.kind;
  const double weight = square(kCcdRadianWeight * chain.size);
  for (int axis = 0; axis < 3; ++axis) {
    const bool is_pinned = task == TaskKind::Pose || (task == TaskKind::Pointing && axis == 2);
    if (is_pinned) move.want_direction(R_base_tool.col(axis), target.pose.R.col(axis), weight);
  }
  // A heading or an elevation allows many directions. Take the nearest.
  const double error = task_error(chain, problem.task, target, {R_base_tool, target.pose.p})[0];
  const Vec3 x = R_base_tool.col(0), link = R_base_tool * chain.last_link, level = link.cross(Vec3::UnitZ());
  if (task == TaskKind::Heading) move.want_direction(x, rotation_about(heading_frame(chain).col(2), error) * x, weight);
  if (task == TaskKind::Elevation)
    move.want_direction(
        link, rotation_about(level.norm() > kVertical ? level.normalized() : Vec3::UnitY(), error) * link, weight);
}

/// Cyclic coordinate descent. From the last joint to the first, each takes the value that is best with all the others
/// held: a revolute joint swings the tool onto the line from the joint to the target. A joint moves no axis before it,
/// so one pass of forward kinematics serves the whole sweep. See Aristidou & Lasenby, Inverse Kinematics: a review of
/// existing techniques and introduction of a new fast iterative solver (2009), which compares it with the other
/// methods.
/// It is flattened because GCC would leave its small vector operations as calls.
[[gnu::flatten]] JointVector ccd_step(const Problem& problem, const JointVector& start, const MethodSettings& settings,
                                      StepTrace* trace) {
  JointVector q = start;
  const ChainKinematics kinematics = kinematics_at(problem.chain, q);
  Pose tool = kinematics.tool;
  for (int i = problem.chain.dof() - 1; i >= 0; --i) {
    BestMove move(kinematics.axes[i]);
    move.want_point(tool.p, problem.target.pose.p);
    if (problem.task.kind != TaskKind::Position) want_orientation(problem, tool.R, move);
    tool = move.make(problem, settings, i, q) * tool;
    if (trace != nullptr) trace->moves.emplace_back(q, i);
  }
  return q;
}

}  // namespace

IterativeMethod ccd_method() {
  return {
      .id = "ccd",
      .title = "CCD",
      .about = "Cyclic coordinate descent: from the tool back to the base, give one joint at a time its best value.",
      .step = ccd_step,
      .objection = [](const Chain& chain, Task) { return objection_to_mimics("CCD", chain); },
      .order = 5};
}

}  // namespace iklab
