#pragma once

#include "core/math/fixed_vector.h"
#include "core/math/rng.h"
#include "core/model/chain.h"

namespace iklab {

/// A joint this far beyond a limit, in radians or arm sizes, is within it. A solution that lies on a limit comes out
/// with an error of up to this size.
inline constexpr double kLimitSlack = 1e-9;

/// A joint outside its limits. `excess` is positive above the upper limit and negative below the lower.
struct Violation {
  int variable;
  double excess;
};
using Violations = FixedVector<Violation, kMaxJoints>;

/// How far `value` lies outside the joint's limits, as it stands: no turn is added. Rounding counts as inside.
[[nodiscard]] double limit_excess(const Chain& chain, int variable, double value);
[[nodiscard]] Violations violations(const Chain& chain, const JointVector& q);

/// How far the joint that is furthest outside its limits is, on its best turn, in radians or arm sizes.
[[nodiscard]] double largest_excess(const Chain& chain, const JointVector& q);

/// The joints whose limits are equal, so that the limits hold them still. None if that would be all of them, as in a
/// file that leaves every limit out.
[[nodiscard]] JointSet rangeless_joints(const Chain& chain);

/// Brings each angle into (−π, π], unless another turn puts it within its limits.
/// Returns whether every joint then is within limits.
bool choose_turns(const Chain& chain, JointVector& q);
/// The same for joint `i` alone, which takes no account of a servo that two joints share.
bool choose_turn(const Chain& chain, int i, double& value);

/// The same configuration with each angle on the turn that is nearest to `near`; within limits, if asked and possible.
[[nodiscard]] JointVector turns_near(const Chain& chain, JointVector q, const JointVector& near, bool keep_limits);

/// The same configuration with each angle that is outside its limits on the turn that is least far outside.
[[nodiscard]] JointVector turns_near_limits(const Chain& chain, JointVector q);

/// The whole turns k for which `value` + 2πk is within limits: `first` to `last`, none if first > last.
struct Turns {
  int first = 0;
  int last = 0;
  [[nodiscard]] int count() const { return std::max(0, last - first + 1); }
};
[[nodiscard]] Turns allowed_turns(const Variable& variable, double value);

/// How many joint vectors within limits are this same configuration.
[[nodiscard]] double count_turns(const Chain& chain, const JointVector& q);

/// `to` − `from` the short way round, with prismatic joints in units of the arm's size.
[[nodiscard]] JointVector configuration_difference(const Chain& chain, const JointVector& from, const JointVector& to);
/// The largest entry of that difference.
[[nodiscard]] double configuration_distance(const Chain& chain, const JointVector& a, const JointVector& b);

/// The range in which a joint's value is searched for: its limits, or else a full turn for a revolute joint and the
/// arm's size in each direction for a prismatic one.
[[nodiscard]] Interval usual_range(const Chain& chain, int variable, bool keep_limits = true);
[[nodiscard]] JointVector random_joints(const Chain& chain, Rng& rng, bool keep_limits);
[[nodiscard]] JointVector clamp_to_limits(const Chain& chain, JointVector q);

}  // namespace iklab
