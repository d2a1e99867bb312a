#pragma once

#include <complex>

#include "core/ik/analytic/general/loop_solver.h"

namespace iklab {

/// Every solution of any arm of up to six revolute or prismatic joints, for any task that isolates them.
///
/// Each such problem is made into the same one, a loop of six joints. What the task leaves free becomes imaginary
/// joints at the tool: three for a position, one for pointing. If that makes fewer than six, generic joints are
/// added, and only the solutions that leave them at zero count.
///
/// core/ik/reference/plain_general_solver.cpp is the same method without the special cases. Read that first.
class GeneralSolver {
 public:
  /// Does the work that depends only on the arm. With `ranks` from a similar arm, it is quicker.
  GeneralSolver(const ScrewChain& arm, TaskKind task, const OrderingRanks* ranks = nullptr);

  struct Roots {
    FixedVector<Vec6, 40> q;            ///< the arm's joints come first
    bool accounted = false;             ///< as in `Closures`
    bool may_hide_a_continuum = false;  ///< as in `Closures`
    bool regular = false;               ///< none is near singular
  };
  /// With too few joints for the task, some of the roots may not quite reach the target.
  [[nodiscard]] Roots solve(const Target& target) const;
  /// Rough joint values for every branch that reaches the target, or that comes near it.
  [[nodiscard]] FixedVector<Vec6, 64> approximate_solutions(const Target& target) const;

  [[nodiscard]] const OrderingRanks& ranks() const { return ranks_; }
  /// The loop's six joint frames with every joint at zero, placed along their axes so that the links are short.
  [[nodiscard]] const std::array<Pose, 6>& frames() const { return open_loop_.frames; }

  /// What is left when every joint but one has been eliminated: a polynomial in x = tan((q − zero) / 2).
  struct Polynomial {
    int axis = 0;
    double zero = 0;
    FixedVector<std::complex<double>, 16> roots;
  };
  /// The one in a revolute joint of the arm. Nothing if its roots would not be just the solutions.
  [[nodiscard]] std::optional<Polynomial> polynomial(const Target& target) const;

 private:
  /// The six joint frames with every joint at zero.
  struct OpenLoop {
    std::array<Pose, 6> frames;
    Loop loop;  ///< its last link is still to be closed
    int padding_from = 6;
  };
  [[nodiscard]] OpenLoop build_loop(double elevation) const;
  /// The motion from home that all six joints together must make.
  [[nodiscard]] Pose wanted_motion(const Target& target) const;

  /// The loop, closed by the target, and the length that is 1 in it.
  [[nodiscard]] std::pair<Loop, double> closed_loop(const OpenLoop& open_loop, const Target& target) const;

  ScrewChain arm_;
  TaskKind task_;
  OpenLoop open_loop_;
  OrderingRanks ranks_{};
};

}  // namespace iklab
