#pragma once

#include "core/motion/branch_curves.h"

namespace iklab {

/// Which whole turns of each joint keep a growing list of configurations within the limits.
class FeasibleTurns {
 public:
  explicit FeasibleTurns(const Chain& chain) : chain_(&chain) {}

  /// Adds a configuration and returns −1. If no whole turn of some joint would then keep them all within limits, it
  /// adds nothing and returns that joint.
  int add(const JointVector& q);
  /// The whole turns to add to them all, so that they are within limits and `first` is as near `near` as may be.
  [[nodiscard]] JointVector shift(const JointVector& first, const JointVector& near) const;

 private:
  const Chain* chain_;
  JointVector lowest_, highest_;
};

/// What a curve of any robot is checked against.
struct CurveConstraints {
  const Chain& variables;
  bool limits_on;
  const Collider* collider;
  bool is_rough;  ///< obstacles are looked for only at the curve's own points
  /// The curve's configuration at a value of s between its points, from a guess.
  std::function<std::optional<JointVector>(double s, const JointVector& guess)> solve_near;
};

/// Finds where a branch curve is beyond a limit or in an obstacle, between its samples too.
void mark_blocked(const CurveConstraints& constraints, BranchCurve& curve);
void mark_blocked(const PathProblem& following, BranchCurve& curve);

/// Sorts the curves into rows for the branch feasibility plot: one row for each branch, and more if a branch has two
/// curves at the same s.
[[nodiscard]] std::vector<std::vector<int>> rows_of(const std::vector<BranchCurve>& curves);

}  // namespace iklab
