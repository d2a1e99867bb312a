#include "core/motion/stretch_follower.h"

#include "core/model/limits.h"
#include "core/motion/feasibility.h"

namespace iklab {
namespace {

/// Carries the joint path along the curve until that is blocked or ends, and says so if that is before `last`.
void append_curve(const Chain& variables, const BranchCurve& curve, int last, JointPath& joint_path) {
  const JointVector first = curve.q[0];
  const JointVector turns =
      (joint_path.q.empty() ? first : turns_near(variables, first, joint_path.q.back(), false)) - first;
  const double end = curve.blocked.empty() ? curve.s_values.back() : curve.blocked[0].from;
  const auto add = [&](double s, const JointVector& q) {
    if (!joint_path.s_values.empty() && s <= joint_path.s_values.back()) return;
    joint_path.s_values.push_back(s);
    joint_path.q.push_back(q + turns);
  };
  const bool starts_blocked = !curve.blocked.empty() && end == curve.s_values[0];
  for (int i = 0; i < curve.q.size() && curve.s_values[i] < end; ++i) add(curve.s_values[i], curve.q[i]);
  if (!starts_blocked) add(end, curve.configuration_at(end));
  if (curve.blocked.empty() && end == last && curve.after == StopCause::None) return;
  joint_path.failure =
      PathFailure{end, curve.blocked.empty() ? curve.after : curve.blocked[0].why, curve.configuration_at(end) + turns};
}

}  // namespace

BranchCurve StretchFollower::joint_move(const JointVector& from, const JointVector& to, int sample) const {
  constexpr double kSpacing = 0.02;  // in radians or robot sizes
  constexpr double kArrived = 1e-4;  // far above what a descent leaves, and far below the gap between two modes
  double longest = 0;
  for (int i = 0; i < variables_.dof(); ++i)
    longest = std::max(longest, std::abs(to[i] - from[i]) / variables_.unit(i));
  const int steps = static_cast<int>(std::clamp(std::ceil(longest / kSpacing), 1.0, 1e4));
  BranchCurve curve{.s_values = {sample - 1.0}};
  curve.q.push_back(from);
  for (int step = 1; step <= steps && curve.after == StopCause::None; ++step) {
    const double share = static_cast<double>(step) / steps;
    const std::optional<JointVector> q = step_toward(curve.q.back(), from + share * (to - from));
    // The same motors in another assembly mode would put the tool elsewhere.
    if (!q || (step == steps && configuration_distance(variables_, *q, to) > kArrived)) {
      curve.after = why_a_joint_move_stops();
    } else {
      curve.s_values.push_back(sample - 1 + share);
      curve.q.push_back(*q);
    }
  }
  const auto between = [&](double /*s*/, const JointVector& guess) { return step_toward(guess, guess); };
  mark_blocked(
      CurveConstraints{variables_, problem_.start.limits_on, problem_.start.collider.get(), problem_.is_rough, between},
      curve);
  return curve;
}

PathSolution StretchFollower::follow(int slot) const {
  const SampledPath& sampled_path = problem_.sampled_path;
  const CurveConstraints constraints{variables_, problem_.start.limits_on, problem_.start.collider.get(),
                                     problem_.is_rough,
                                     [this](double s, const JointVector& guess) { return solve_near(s, guess); }};
  PathSolution found;
  JointPath& joint_path = found.joint_path;
  std::vector<BranchCurve>& curves = found.curves.all;
  for (int first = 0, last = 0; first <= sampled_path.last() && !problem_.cancelled(); first = ++last) {
    while (last < sampled_path.last() && !is_joint_move(sampled_path.samples[last + 1].travel)) ++last;
    int chosen = -1;
    for (BranchCurve& curve : trace(first, last, joint_path.q.empty() ? problem_.start.q : joint_path.q.back())) {
      if (!problem_.is_rough || curve.slot == slot) mark_blocked(constraints, curve);
      if (curve.slot == slot && curve.s_values[0] == first) chosen = count(curves);
      curves.push_back(std::move(curve));
    }
    if (joint_path.failure) continue;
    if (chosen < 0) {
      joint_path.failure = PathFailure{static_cast<double>(first), why_none_starts(first, slot)};
      continue;
    }
    if (first > 0) {
      const JointVector from = joint_path.q.back(), to = turns_near(variables_, curves[chosen].q[0], from, true);
      append_curve(variables_, joint_move(from, to, first), first, joint_path);
      if (joint_path.failure) continue;
    }
    append_curve(variables_, curves[chosen], last, joint_path);
    const double reached = joint_path.failure ? joint_path.failure->s : last;
    joint_path.segments.push_back({chosen, static_cast<double>(first), reached});
  }
  return found;
}

}  // namespace iklab
