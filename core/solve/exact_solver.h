#pragma once

#include "core/analytic/closed_form.h"
#include "core/analytic/general_solver.h"
#include "core/solve/collect.h"

namespace iklab {

/// All solutions of an arm whose joints are no more than its task can pin. A closed form is the first choice;
/// the general solver takes over when there is none, and helps when the closed form is in doubt.
class ExactSolver {
 public:
  /// Nothing for an arm whose mimic joints have no closed form. `similar` saves work if it has the same joints.
  [[nodiscard]] static std::optional<ExactSolver> prepare(const Arm& arm, TaskKind task,
                                                          const ExactSolver* similar = nullptr);

  /// Fills in the solutions, the method, and whether they are complete.
  void solve(const Problem& problem, const Request& request, Answer& answer) const;

  /// Postures that come near the target, one or more per branch, where they can be had cheaply.
  [[nodiscard]] FixedVector<JointVector, 40> near_misses(const Request& request) const;

  [[nodiscard]] const Arm& arm() const { return arm_; }
  [[nodiscard]] const std::optional<ClosedForm>& closed_form() const { return closed_form_; }
  [[nodiscard]] const std::optional<GeneralSolver>& general() const { return general_; }

 private:
  ExactSolver(const Arm& arm, TaskKind task) : arm_(arm), task_(task) {}

  /// Returns whether the result can stand with no second opinion.
  bool solve_in_closed_form(const Problem& problem, const Request& request, Solutions& solutions) const;
  [[nodiscard]] JointVector joints_of(const Seed& seed, const JointVector& held) const;
  [[nodiscard]] JointVector joints_of(const Vec6& root, const JointVector& held) const;

  Arm arm_;
  TaskKind task_;
  std::optional<ClosedForm> closed_form_;
  std::optional<GeneralSolver> general_;
};

}  // namespace iklab
