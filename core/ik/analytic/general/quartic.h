#pragma once

#include "core/ik/analytic/screw_chain.h"

namespace iklab {

/// Three revolute joints place a point where a quartic in joint 3 has a root (Pieper, 1968). The general solver finds
/// the same solutions, with sixteen roots in place of four.
class PositionQuartic {
 public:
  /// Nothing for any other arm, or if axes 1 and 2 are near to meeting or to being parallel.
  [[nodiscard]] static std::optional<PositionQuartic> prepare(const ScrewChain& arm, TaskKind task);

  /// A seed for each solution. Nothing if the target is near a singularity, where the roots are in doubt.
  [[nodiscard]] std::optional<Seeds> solve(const Vec3& target) const;

 private:
  // Lengths are in arm sizes. Whatever depends on joint 3 is a matrix that multiplies (cos q₃, sin q₃, 1).
  Pose T_first_base_;
  Pose T_first_second_;
  double size_ = 1;
  Mat3 tool_;                   ///< the tool point, in joint 2's frame before that joint turns
  Eigen::RowVector3d squared_;  ///< its squared length
  Mat2 from_conditions_;  ///< gives its x and y after the turn, from its height and its distance as joint 1 sees them
};

}  // namespace iklab
