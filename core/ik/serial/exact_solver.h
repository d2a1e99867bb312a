#pragma once

#include "core/ik/analytic/closed_form.h"
#include "core/ik/analytic/general/general_solver.h"
#include "core/ik/analytic/general/quartic.h"
#include "core/ik/serial/collect.h"

namespace iklab {

/// Configurations to start a descent from.
using StartingPoints = FixedVector<JointVector, 64>;

/// All solutions of an arm whose joints are no more than its task can pin. A closed form is the first choice;
/// the general solver takes over when there is none, and helps when the closed form is in doubt.
class ExactSolver {
 public:
  /// Nothing for an arm whose mimic joints have no closed form. `similar` saves work if it has the same joints.
  [[nodiscard]] static std::optional<ExactSolver> prepare(const ScrewChain& arm, TaskKind task,
                                                          const ExactSolver* similar = nullptr);

  /// Fills in the solutions, the method, and whether they are complete.
  void solve(const Problem& problem, const IkQuery& query, IkResult& result) const;

  /// Configurations that come near the target, one or more per branch. Without `beside_double_roots`, only those that a
  /// closed form gives cheaply. With it, a branch near a double root gets one on each side, since it may be nearest on
  /// either.
  [[nodiscard]] StartingPoints approximate_solutions(const IkQuery& query, bool beside_double_roots = false) const;

  [[nodiscard]] const ScrewChain& arm() const { return arm_; }
  [[nodiscard]] const std::optional<ClosedForm>& closed_form() const { return closed_form_; }
  [[nodiscard]] const std::optional<GeneralSolver>& general() const { return general_; }

 private:
  ExactSolver(const ScrewChain& arm, TaskKind task) : arm_(arm), task_(task) {}

  /// Returns whether the result can stand with no second opinion.
  bool solve_in_closed_form(const Problem& problem, const IkQuery& query, IkResult& result) const;
  bool solve_by_quartic(const Problem& problem, const IkQuery& query, Solutions& solutions) const;
  /// Where a joint could take any value, what follows may work for only some. This tries values all round the circle.
  /// Returns whether a descent ended in a flat valley with no solution.
  bool sample_free_angles(const Problem& problem, const IkQuery& query, Solutions& solutions) const;
  [[nodiscard]] JointVector joints_of(const Seed& seed, const JointVector& held) const;
  [[nodiscard]] JointVector joints_of(const Vec6& root, const JointVector& held) const;

  ScrewChain arm_;
  TaskKind task_;
  std::optional<ClosedForm> closed_form_;
  std::optional<PositionQuartic> quartic_;
  std::optional<GeneralSolver> general_;
};

}  // namespace iklab
