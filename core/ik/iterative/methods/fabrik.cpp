#include "core/ik/iterative/best_move.h"

namespace iklab {
namespace {

using ChainPoints = FixedVector<Vec3, kMaxJoints + 1>;

/// The point `length` from `anchor`, on the way to `toward`.
Vec3 along_to(const Vec3& anchor, const Vec3& toward, double length) {
  return anchor + length * (toward - anchor).normalized();
}

/// The passes treat every joint as a ball. Real ones have one axis each, so from the base outward, each brings the
/// first point that it can move as near to its new place as that axis allows. In a plane, that is exact.
JointVector fit_joints(const Problem& problem, JointVector q, const MethodSettings& settings,
                       const ChainKinematics& kinematics, const ChainPoints& old_points, const ChainPoints& points) {
  constexpr double kLeastLever = 1e-3;  // in arm sizes: a joint cannot usefully move a point that is nearer its axis
  constexpr double kShapeWeight = 0.3;  // against 1 for the tool, where both cannot be had
  const int n = kinematics.axes.size();
  const bool is_exact = problem.chain.plane && std::none_of(kinematics.axes.begin(), kinematics.axes.end(),
                                                            [](const Axis& axis) { return axis.is_prismatic; });
  Pose moved;
  for (int i = 0; i < n; ++i) {
    const Axis& axis = kinematics.axes[i];
    int next = i + 1;
    while (next < n &&
           (axis.is_prismatic || axis.radius_to(old_points[next]).norm() < kLeastLever * problem.chain.size))
      ++next;
    BestMove move({moved.R * axis.direction, moved * axis.point, axis.is_prismatic});
    if (next < n || is_exact) move.want_point(moved * old_points[next], points[next], is_exact ? 1 : kShapeWeight);
    // Otherwise the new shape may be one that the joints cannot take, so keep an eye on the tool.
    if (!is_exact) move.want_point(moved * old_points[n], problem.target.pose.p);
    moved = move.make(problem, settings, i, q) * moved;
  }
  return q;
}

/// Forward and backward reaching. Put the tip on the target, and pull each joint after it along the line to where it
/// was, keeping the links' lengths. That drags the root off the base, so do the same again from the base.
/// See Aristidou & Lasenby, Inverse Kinematics: a review of existing techniques and introduction of a new fast
/// iterative solver (2009).
/// It is flattened because GCC would leave its small vector operations as calls.
[[gnu::flatten]] JointVector fabrik_step(const Problem& problem, const JointVector& q, const MethodSettings& settings,
                                         StepTrace* trace) {
  const Chain& chain = problem.chain;
  const ChainKinematics kinematics = kinematics_at(chain, q);
  const int n = chain.dof();
  ChainPoints old_points;
  for (const Axis& axis : kinematics.axes)
    old_points.push_back(chain.plane
                             ? axis.point + chain.plane->z().dot(kinematics.tool.p - axis.point) * chain.plane->z()
                             : axis.point);
  old_points.push_back(kinematics.tool.p);
  const auto length = [&](int link) { return (old_points[link + 1] - old_points[link]).norm(); };
  // A shoulder on the first axis never moves, so it is the root.
  constexpr double kOnAxis = 1e-9;  // in arm sizes: only rounding
  const bool has_fixed_shoulder = n > 1 && !kinematics.axes[0].is_prismatic &&
                                  kinematics.axes[0].radius_to(old_points[1]).norm() < kOnAxis * chain.size;
  const int root = has_fixed_shoulder ? 1 : 0;

  ChainPoints points = old_points;
  points[n] = problem.target.pose.p;
  // A heading says how the last link must lie.
  const bool heads = problem.task.kind == TaskKind::Heading;
  const Vec3 last_link = rotation_about(heading_frame(chain).col(2), problem.error_at(kinematics.tool)[0]) *
                         (old_points[n] - old_points[n - 1]);
  for (int i = n - 1; i >= root; --i)
    points[i] = heads && i == n - 1 ? Vec3(points[n] - last_link) : along_to(points[i + 1], points[i], length(i));
  if (trace != nullptr) trace->backward.assign(points.begin() + root, points.end());

  points[root] = old_points[root];
  for (int i = root; i < n; ++i)
    points[i + 1] = heads && i == n - 1 ? Vec3(points[i] + last_link) : along_to(points[i], points[i + 1], length(i));
  if (trace != nullptr) trace->forward.assign(points.begin() + root, points.end());
  return fit_joints(problem, q, settings, kinematics, old_points, points);
}

std::optional<std::string> fabrik_objection(const Chain& chain, Task task) {
  if (auto objection = objection_to_mimics("FABRIK", chain)) return objection;
  if (task.kind == TaskKind::Position || (task.kind == TaskKind::Heading && chain.plane)) return std::nullopt;
  return "FABRIK moves points, which carry no orientation in space. Ask for the position only.";
}

}  // namespace

IterativeMethod fabrik_method() {
  return {.id = "fabrik",
          .title = "FABRIK",
          .about = "Drag the chain to the target by its tip, and then back to the base by its root.",
          .step = fabrik_step,
          .objection = fabrik_objection,
          .order = 6};
}

}  // namespace iklab
