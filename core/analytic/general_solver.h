#pragma once

#include "core/analytic/loop_solver.h"

namespace iklab {

/// Every solution of any arm of up to six turning or sliding joints, for any task that isolates them.
///
/// Each such problem is made into the same one, a ring of six joints. What the task leaves free becomes imaginary
/// joints at the tool: three for a position, one for pointing. If that makes fewer than six, generic joints are
/// added, and only the solutions that leave them at zero count.
class GeneralSolver {
 public:
  /// Does the work that depends only on the arm. With `ranks` from a similar arm, it is quicker.
  GeneralSolver(const Arm& arm, TaskKind task, const OrderingRanks* ranks = nullptr);

  struct Roots {
    FixedVector<Vec6, 40> q;  ///< the arm's joints come first
    bool trusted = false;
    bool regular = false;  ///< none is near singular
  };
  /// With too few joints for the task, roots that miss by up to about `slack` are given too.
  [[nodiscard]] Roots solve(const Target& target, double slack = 1e-4) const;

  [[nodiscard]] const OrderingRanks& ranks() const { return ranks_; }

 private:
  /// The six joint frames with every joint at zero.
  struct Ring {
    std::array<Pose, 6> frames;
    Loop open;  ///< its last link is still to be closed
    int padding_from = 6;
  };
  [[nodiscard]] Ring build_ring(double elevation) const;
  /// The motion from home that all six joints together must make.
  [[nodiscard]] Pose wanted_motion(const Target& target) const;

  Arm arm_;
  TaskKind task_;
  Ring ring_;
  OrderingRanks ranks_{};
};

}  // namespace iklab
