#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/ik/serial/lane_solver.h"

namespace iklab {

struct Allowance;

struct SolverOptions {
  JointSet locked;       ///< joints that keep the values of the query, whatever happens
  JointSet wanted_free;  ///< with redundant joints: those that the user would rather choose by hand
  bool search_only = false;
  const IterativeMethod* method = nullptr;  ///< with `search_only`: one run of this method from the query's joints
  MethodSettings settings;
  /// With `search_only`: configurations that reach a target, or nearly, from some other source. Each is refined and
  /// checked.
  std::function<std::vector<JointVector>(const Target&)> proposer;
  bool limits_on = true;    ///< if so, a joint whose limits are equal is held there, unless it is locked
  bool as_written = false;  ///< no ideal arm is sought, so rounding in the arm excuses nothing
  LaneWidth lanes = LaneWidth::Widest;
};

/// The solver for a serial chain. It is prepared once for a chain and a task, and then answers any number of targets,
/// from any number of threads, without allocating. Every solution has been checked by forward kinematics.
class SerialSolver {
 public:
  SerialSolver(Chain chain, Task task, const SolverOptions& options = {});

  [[nodiscard]] IkResult solve(const IkQuery& query) const {
    IkResult result;
    solve(query, result);
    return result;
  }
  /// The same into an answer that is used again, which saves copying it.
  void solve(const IkQuery& query, IkResult& result) const;
  /// The same for many queries, which is up to four times as quick.
  void solve(std::span<const IkQuery> queries, std::span<IkResult> results) const;

  [[nodiscard]] const Chain& chain() const { return chain_; }
  [[nodiscard]] Task task() const { return task_; }
  /// Redundant joints: they keep the values of the query, unless they must move to reach the target.
  [[nodiscard]] JointSet free_joints() const { return free_; }
  [[nodiscard]] JointSet solved_joints() const { return unlocked_ & ~free_; }
  [[nodiscard]] JointSet unlocked_joints() const { return unlocked_; }
  /// How many dimensions the solutions have, away from singularities.
  [[nodiscard]] int redundancy() const { return static_cast<int>(free_.count()); }
  /// How many of the task's numbers the joints can change. With fewer than it has, most targets cannot be met.
  [[nodiscard]] int rank() const { return static_cast<int>(solved_joints().count()); }
  /// Whether the task has more dimensions than there are joints to move.
  [[nodiscard]] bool has_too_few_joints() const { return static_cast<int>(unlocked_.count()) < task_.dimension(); }
  /// `q` with each joint that its limits hold still at that value.
  [[nodiscard]] JointVector with_rangeless_held(JointVector q) const;
  /// The method for a typical target.
  [[nodiscard]] Method method() const;

  /// The exact solver for typical values of the held joints, if the arm has one.
  [[nodiscard]] const std::optional<ExactSolver>& exact() const { return exact_; }
  /// The one for the values in `q`.
  [[nodiscard]] std::optional<ExactSolver> exact_at(const JointVector& q) const;

  /// What solves the regular targets first, if the arm and the task have such a solver.
  [[nodiscard]] const std::optional<LaneSolver>& lanes() const { return lanes_; }

  /// For an arm that is special only up to rounding, the solver of the ideal arm, with the same joints held. Else null.
  [[nodiscard]] const SerialSolver* ideal() const { return ideal_.get(); }
  /// How far the ideal arm is from this one, as in `IdealChain`.
  [[nodiscard]] double deviation() const { return deviation_; }

 private:
  /// Every solution with the locked and free joints exactly as in the query.
  void solve_held(const IkQuery& query, IkResult& result) const;
  /// The two ways to do that, before a look at collisions. The first is false where it does not serve.
  bool solve_in_lanes(const IkQuery& query, IkResult& result) const;
  void solve_held_plainly(const IkQuery& query, IkResult& result) const;
  /// Makes the answer out of the solutions with the held joints as in the query.
  void conclude(const IkQuery& query, IkResult& result) const;
  /// Moves the one free joint as little as a scan of its range shows that it must. False if that finds nothing.
  bool scan_free_joint(const IkQuery& query, IkResult& result) const;
  void resolve_redundancy(const IkQuery& query, IkResult& result) const;
  void search(const IkQuery& query, IkResult& result) const;
  void explain_failure(const IkQuery& query, IkResult& result) const;

  // These are in solver_inexact.cpp.
  void add_inexact_solutions(const IkQuery& query, IkResult& result) const;
  bool add_near_solutions(const IkQuery& query, const Allowance& allowance, IkResult& result) const;
  void add_rounded_solutions(const IkQuery& query, IkResult& result) const;
  void add_ideal_solutions(const IkQuery& query, const IkResult& ideal, IkResult& result) const;
  /// Whether the ideal arm could have a branch that the answer lacks.
  [[nodiscard]] bool may_differ_from_ideal(const IkQuery& query, const IkResult& result) const;
  /// Whether the ideal arm has an allowed solution with the free joints as in the query.
  [[nodiscard]] bool is_met_by_ideal(const IkQuery& query) const;

  Chain chain_;
  Task task_;
  JointSet rangeless_;
  JointSet unlocked_;
  JointSet free_;
  bool search_only_;
  const IterativeMethod* method_;
  MethodSettings settings_;
  std::function<std::vector<JointVector>(const Target&)> proposer_;
  std::optional<ExactSolver> exact_;
  std::optional<LaneSolver> lanes_;
  std::shared_ptr<const SerialSolver> ideal_;
  double deviation_ = 0;
};

}  // namespace iklab
