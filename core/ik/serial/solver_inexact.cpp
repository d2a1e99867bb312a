// The part of `SerialSolver` that adds solutions which are not exact.

#include "core/ik/iterative/newton_refine.h"
#include "core/ik/serial/continua.h"
#include "core/ik/serial/near_solutions.h"
#include "core/ik/serial/search.h"
#include "core/ik/serial/serial_solver.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

bool any_allowed(const Solutions& solutions, bool limits_on) {
  return std::any_of(solutions.begin(), solutions.end(), [&](const Solution& s) { return is_allowed(s, limits_on); });
}

}  // namespace

bool SerialSolver::add_near_solutions(const IkQuery& query, const Allowance& allowance, IkResult& result) const {
  constexpr int kRandomStarts = 12;
  Solutions& solutions = result.solutions;
  result.roots = 0;
  // Free joints stay where the exact solutions have them, if there are any.
  IkQuery held = query;
  for (int i = 0; i < chain_.dof() && !solutions.empty(); ++i) held.q[i] = free_[i] ? solutions[0].q[i] : query.q[i];
  const auto add_for_held_joints = [&] {
    const Problem problem{chain_, task_, query.target, solved_joints()};
    const std::optional<ExactSolver> exact = exact_ ? exact_at(held.q) : std::nullopt;
    StartingPoints seeds = exact ? exact->approximate_solutions(held, /*beside_double_roots=*/true) : StartingPoints();
    if (seeds.full()) seeds.pop_back();
    seeds.push_back(held.q);
    // Where the formulas or the roots are in doubt, or the error may be large, they do not lead to every valley.
    const bool searches = !exact || !exact->closed_form() || result.smallest_gap == 0 || query.tolerance;
    Rng rng(1);
    for (int start = 0; searches && start < kRandomStarts && !seeds.full(); ++start)
      seeds.push_back(random_start(problem, held.q, rng, false));
    return collect_near_solutions(problem, held, allowance, {seeds.begin(), seeds.end()}, solutions);
  };
  bool added = add_for_held_joints();
  if (solutions.empty() && free_.any()) {
    const Problem problem{chain_, task_, query.target, unlocked_};
    const auto near = near_solution(problem, allowance, nearest_pose(problem, query, {}).q, query.limits_on);
    if (!near) return false;
    held.q = near->q;
    added = add_for_held_joints();
  }
  mark_collisions(query, solutions);
  return added;
}

bool SerialSolver::may_differ_from_ideal(const IkQuery& query, const IkResult& result) const {
  // A whole pose that is given in full came from the arm as written. A direction, such as straight down, did not.
  const bool is_answered =
      task_.kind == TaskKind::Pose ? !result.solutions.empty() : any_allowed(result.solutions, query.limits_on);
  if (!query.rounding.typed && is_answered) return false;
  if (result.smallest_gap < SubproblemOptions::kGeometryLeverage * deviation_ || rank() < task_.dimension())
    return true;
  if (free_.any() && result.solutions.empty()) return !is_beyond_reach(ideal_->chain_, task_, query.target);
  if (any_allowed(result.solutions, query.limits_on)) return false;
  return std::any_of(result.solutions.begin(), result.solutions.end(), [&](const Solution& solution) {
    return !solution.within_limits &&
           largest_excess(chain_, solution.q) < SubproblemOptions::kGeometryLeverage * deviation_;
  });
}

void SerialSolver::add_ideal_solutions(const IkQuery& query, const IkResult& ideal, IkResult& result) const {
  const Problem problem{chain_, task_, query.target, solved_joints()};
  Solutions& solutions = result.solutions;
  result.roots = 0;
  // At a double root, a change in the arm moves its joints by the square root of as much.
  const double same_branch = std::clamp(5 * std::sqrt(deviation_), 0.02, 0.3);
  // Free joints are copied, not solved for, so they agree to rounding. Refined solutions agree far better than 1e-3.
  constexpr double kSameHeldValue = 1e-9, kSameRefinedSolution = 1e-3;
  const auto is_held_alike = [&](const Solution& own) {
    JointVector apart = configuration_difference(chain_, own.q, ideal.solutions[0].q);
    for (int i = 0; i < chain_.dof(); ++i) apart[i] = free_[i] ? apart[i] : 0;
    return apart.norm() < kSameHeldValue;
  };
  if (!ideal.solutions.empty() && !std::all_of(solutions.begin(), solutions.end(), is_held_alike)) {
    // One list has one value for each free joint, so here it is one answer or the other.
    if (any_allowed(solutions, query.limits_on) || !any_allowed(ideal.solutions, query.limits_on)) return;
    solutions.clear();
  }
  for (const Solution& wanted : ideal.solutions) {
    std::optional<Solution> near = from_ideal(problem, wanted, deviation_);
    if (!near || solutions.full()) continue;
    if (query.collider != nullptr) near->contact = static_cast<const Contact&>(query.collider->closest(near->q));
    const Target reached = target_at(ideal_->chain_, task_.kind, tool_pose(ideal_->chain_, wanted.q));
    const std::optional<JointVector> exact = solutions.empty() ? std::nullopt : newton_refine(problem, near->q);
    const auto is_twin = [&](const Solution& own) {
      if (wanted.family_dimension > 0)
        return is_in_family({ideal_->chain_, task_, reached, solved_joints()}, wanted, own.q);
      if (own.exactness == Exactness::RoundedArm) return false;
      return configuration_distance(chain_, own.q, near->q) < same_branch ||
             (exact && configuration_distance(chain_, own.q, *exact) < kSameRefinedSolution);
    };
    // The arm's own solution on that branch stands, unless it is excluded and this one is not.
    const bool is_better = is_allowed(*near, query.limits_on) && (query.rounding.typed || wanted.family_dimension > 0);
    const auto stands = [&](const Solution& own) {
      return (is_allowed(own, query.limits_on) || !is_better) && is_twin(own);
    };
    if (std::any_of(solutions.begin(), solutions.end(), stands)) continue;
    for (int i = solutions.size() - 1; i >= 0; --i) {
      if (is_twin(solutions[i])) solutions.erase(i);
    }
    solutions.push_back(*near);
    result.method = ideal.method;
  }
}

void SerialSolver::add_rounded_solutions(const IkQuery& query, IkResult& result) const {
  // A joint that only rounding gives any say in the task is redundant, and the ideal arm's answer shows it so.
  const bool has_a_false_freedom = ideal_ && ideal_->redundancy() > redundancy();
  if (has_too_few_joints() && !has_a_false_freedom && !query.rounding.half_digits.empty() &&
      (result.solutions.empty() || query.rounding.typed))
    add_near_solutions(query, Allowance::for_digits(chain_, query.rounding), result);
  if (!ideal_ || !may_differ_from_ideal(query, result)) return;
  IkQuery of_ideal = query;
  of_ideal.want_nearest = false;
  IkResult ideal = ideal_->solve(of_ideal);
  for (Solution& solution : ideal.solutions) solution.family_dimension -= redundancy();
  if (result.solutions.empty() && !ideal.solutions.empty()) result.complete = ideal.complete;
  if (query.rounding.typed || result.solutions.empty() || any_allowed(ideal.solutions, query.limits_on))
    add_ideal_solutions(query, ideal, result);
}

void SerialSolver::add_inexact_solutions(const IkQuery& query, IkResult& result) const {
  // A search lists one solution, and a textbook method only what its run reached.
  if (search_only_ && (!result.solutions.empty() || (!query.tolerance && (method_ || proposer_)))) return;
  if (!query.tolerance) {
    add_rounded_solutions(query, result);
  } else if (query.tolerance->length > 0 || query.tolerance->angle > 0) {
    if (add_near_solutions(query, Allowance::within(Exactness::WithinTolerance, *query.tolerance), result))
      result.complete = false;
  }
  if (!search_only_) return;
  std::partition(result.solutions.begin(), result.solutions.end(),
                 [&](const Solution& solution) { return is_allowed(solution, query.limits_on); });
  while (result.solutions.size() > 1) result.solutions.pop_back();
}

bool SerialSolver::is_met_by_ideal(const IkQuery& query) const {
  if (!ideal_ || query.tolerance) return false;
  IkResult ideal;
  ideal_->solve_held(query, ideal);
  return any_allowed(ideal.solutions, query.limits_on);
}

}  // namespace iklab
