#include "core/numeric/best_move.h"

namespace iklab {
namespace {

using ChainPoints = FixedVector<Vec3, kMaxJoints + 1>;

/// The point `length` from `anchor`, on the way to `toward`.
Vec3 along_to(const Vec3& anchor, const Vec3& toward, double length) {
  return anchor + length * (toward - anchor).normalized();
}

/// The passes treat every joint as a ball. Real ones have one axis each, so from the base outward, each brings the
/// first point that it can move as near to its new place as that axis allows. In a plane, that is exact.
JointVector fit_joints(const Problem& problem, JointVector q, const SchemeSettings& settings, const Posture& posture,
                       const ChainPoints& old_points, const ChainPoints& points) {
  const int n = posture.axes.size();
  const bool is_exact = problem.chain.plane && std::none_of(posture.axes.begin(), posture.axes.end(),
                                                            [](const Axis& axis) { return axis.slides; });
  Pose moved;
  for (int i = 0; i < n; ++i) {
    const Axis& axis = posture.axes[i];
    int next = i + 1;
    while (next < n && (axis.slides || axis.radius_to(old_points[next]).norm() < 1e-3 * problem.chain.size)) ++next;
    BestMove move({moved.R * axis.direction, moved * axis.point, axis.slides});
    if (next < n || is_exact) move.want_point(moved * old_points[next], points[next], is_exact ? 1 : 0.3);
    // Otherwise the new shape may be one that the joints cannot take, so keep an eye on the tool.
    if (!is_exact) move.want_point(moved * old_points[n], problem.target.pose.p);
    moved = move.make(problem, settings, i, q) * moved;
  }
  return q;
}

}  // namespace

/// Forward and backward reaching. Put the tip on the target, and pull each joint after it along the line to where it
/// was, keeping the links' lengths. That drags the root off the base, so do the same again from the base.
JointVector fabrik_step(const Problem& problem, const JointVector& q, const SchemeSettings& settings,
                        StepTrace* trace) {
  const Chain& chain = problem.chain;
  const Posture posture = posture_at(chain, q);
  const int n = chain.dof();
  ChainPoints old_points;
  for (const Axis& axis : posture.axes)
    old_points.push_back(chain.plane ? axis.point + chain.plane->z().dot(posture.tool.p - axis.point) * chain.plane->z()
                                     : axis.point);
  old_points.push_back(posture.tool.p);
  const auto length = [&](int link) { return (old_points[link + 1] - old_points[link]).norm(); };
  // A shoulder on the first axis never moves, so it is the root.
  const int root =
      n > 1 && !posture.axes[0].slides && posture.axes[0].radius_to(old_points[1]).norm() < 1e-9 * chain.size ? 1 : 0;

  ChainPoints points = old_points;
  points[n] = problem.target.pose.p;
  // A heading says how the last link must lie.
  const bool heads = problem.task.kind == TaskKind::Heading;
  const Vec3 last_link = rotation_about(heading_frame(chain).col(2), problem.error_at(posture.tool)[0]) *
                         (old_points[n] - old_points[n - 1]);
  for (int i = n - 1; i >= root; --i)
    points[i] = heads && i == n - 1 ? Vec3(points[n] - last_link) : along_to(points[i + 1], points[i], length(i));
  if (trace != nullptr) trace->backward.assign(points.begin() + root, points.end());

  points[root] = old_points[root];
  for (int i = root; i < n; ++i)
    points[i + 1] = heads && i == n - 1 ? Vec3(points[i] + last_link) : along_to(points[i], points[i + 1], length(i));
  if (trace != nullptr) trace->forward.assign(points.begin() + root, points.end());
  return fit_joints(problem, q, settings, posture, old_points, points);
}

}  // namespace iklab
