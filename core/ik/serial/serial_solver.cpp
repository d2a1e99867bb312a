#include "core/ik/serial/serial_solver.h"

#include <bit>

#include "core/ik/iterative/damped_least_squares.h"
#include "core/ik/iterative/quick_descent.h"
#include "core/ik/serial/continua.h"
#include "core/ik/serial/search.h"
#include "core/kinematics/differential.h"
#include "core/kinematics/mobility.h"
#include "core/kinematics/singularity.h"
#include "core/model/ideal.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// In a drag, a solution within this many radians of the arm is taken to be on the arm's branch.
constexpr double kOnSameBranch = 0.5;

/// How far the nearest allowed solution is from `q`; infinite if there is none.
double distance_to_allowed(const Chain& chain, const IkResult& result, const JointVector& q, bool limits_on,
                           bool minds_obstacles) {
  double least = INFINITY;
  for (const Solution& solution : result.solutions) {
    if (minds_obstacles ? is_allowed(solution, limits_on) : solution.within_limits || !limits_on)
      least = std::min(least, configuration_distance(chain, q, solution.q));
  }
  return least;
}

bool has_allowed(const IkResult& result, const IkQuery& query) {
  return std::any_of(result.solutions.begin(), result.solutions.end(), [&](const Solution& solution) {
    return query.avoids ? is_allowed(solution, query.limits_on) : solution.within_limits || !query.limits_on;
  });
}

/// The joints to hold. Where one redundant joint is left to choose, it is one that leaves a closed form, if any does.
JointSet free_joints_for(const Chain& chain, Task task, JointSet unlocked, JointSet wanted) {
  const JointSet usual = choose_free_joints(chain, task, unlocked, wanted);
  const auto leaves_closed_form = [&](JointSet free) {
    const std::optional<ScrewChain> arm = screw_chain_of(chain, generic_joints(chain, 0), unlocked & ~free);
    return arm && ClosedForm::recognise(*arm, task.kind);
  };
  if (task.kind != TaskKind::Pose || usual.count() != 1 || (usual & wanted).any() || leaves_closed_form(usual))
    return usual;
  for (int i = chain.dof() - 1; i >= 0; --i) {
    const JointSet one = JointSet().set(i);
    if (unlocked[i] && leaves_closed_form(one) && choose_free_joints(chain, task, unlocked, one) == one) return one;
  }
  return usual;
}

}  // namespace

SerialSolver::SerialSolver(Chain chain, Task task, const SolverOptions& options)
    : chain_(std::move(chain)),
      task_(task),
      rangeless_(options.limits_on ? rangeless_joints(chain_) & ~options.locked : JointSet()),
      unlocked_(chain_.every_joint() & ~options.locked & ~rangeless_),
      free_(free_joints_for(chain_, task, unlocked_, options.wanted_free)),
      search_only_(options.search_only),
      method_(options.method),
      settings_(options.settings),
      proposer_(options.proposer) {
  const JointVector typical = with_rangeless_held(generic_joints(chain_, 0));
  if (!search_only_) exact_ = exact_at(typical);
  if (exact_) lanes_ = LaneSolver::prepare(chain_, task.kind, *exact_, typical, options.lanes);
  if (std::optional<IdealChain> ideal = options.as_written ? std::nullopt : idealised(chain_)) {
    SolverOptions alike = options;
    alike.wanted_free = free_;
    alike.as_written = true;
    deviation_ = ideal->deviation;
    ideal_ = std::make_shared<const SerialSolver>(std::move(ideal->chain), task, alike);
  }
}

JointVector SerialSolver::with_rangeless_held(JointVector q) const {
  for (int i = 0; i < chain_.dof(); ++i) {
    if (rangeless_[i]) q[i] = chain_.variables[i].limits->min;
  }
  return q;
}

std::optional<ExactSolver> SerialSolver::exact_at(const JointVector& q) const {
  // Rounding can give an arm a freedom that it was not meant to have; no loop of six holds that.
  if (rank() > task_.dimension()) return std::nullopt;
  if (exact_ && solved_joints() == chain_.every_joint()) return exact_;
  const std::optional<ScrewChain> arm = screw_chain_of(chain_, q, solved_joints());
  return arm ? ExactSolver::prepare(*arm, task_.kind, exact_ ? &*exact_ : nullptr) : std::nullopt;
}

Method SerialSolver::method() const {
  if (!exact_) return Method::Search;
  return exact_->closed_form() ? Method::ClosedForm : Method::Algebraic;
}

bool SerialSolver::solve_in_lanes(const IkQuery& query, IkResult& result) const {
  return lanes_ && lanes_->is_quicker_for_one() && lanes_->solve(chain_, {&query, 1}, {&result, 1}) == 0;
}

void SerialSolver::solve_held(const IkQuery& query, IkResult& result) const {
  if (!solve_in_lanes(query, result)) solve_held_plainly(query, result);
  mark_collisions(query, result.solutions);
}

void SerialSolver::solve_held_plainly(const IkQuery& query, IkResult& result) const {
  const Problem problem{chain_, task_, query.target, solved_joints()};
  result.solutions.clear();
  result.roots = 0;
  // Held joints are part of the links, so each set of values makes another arm.
  if (exact_ && problem.moving == chain_.every_joint()) {
    exact_->solve(problem, query, result);
  } else if (const auto held = exact_ ? exact_at(query.q) : std::nullopt) {
    held->solve(problem, query, result);
  } else {
    result.method = Method::Search;
    result.complete = false;
    result.smallest_gap = 0;
    search_many(problem, query.q, result.solutions);
    classify(problem, query, result.solutions);
  }
}

bool SerialSolver::scan_free_joint(const IkQuery& query, IkResult& result) const {
  // The scan knows nothing of obstacles, nor of the branch that a drag must keep.
  if (!lanes_ || !lanes_->is_closed_form() || query.keep_branch || (query.collider != nullptr && query.avoids))
    return false;
  const std::optional<double> value = lanes_->nearest_held_value(chain_, query);
  if (!value) return false;
  IkQuery moved = query;
  moved.q[std::countr_zero(free_.to_ullong())] = *value;
  solve_held(moved, result);
  if (has_allowed(result, query)) return true;
  solve_held(query, result);
  return false;
}

void SerialSolver::resolve_redundancy(const IkQuery& query, IkResult& result) const {
  const auto distance = [&](const IkResult& found, const JointVector& q) {
    return distance_to_allowed(chain_, found, q, query.limits_on, query.avoids);
  };
  const double furthest = query.keep_branch ? kOnSameBranch : INFINITY;
  const double held_distance = distance(result, query.q);
  if (held_distance < furthest || scan_free_joint(query, result)) return;

  // Find some values of the free joints that work: nearby if possible, or else anywhere.
  const Problem problem{chain_, task_, query.target, unlocked_};
  const Descent nearby =
      damped_least_squares(problem, query.q, {.keep_limits = query.limits_on, .reluctant_joints = free_});
  std::optional<JointVector> works;
  const Collider* collider = query.avoids ? query.collider : nullptr;
  if (nearby.stop == Descent::Stop::Converged) {
    works = cleared(problem, nearby.q, query.limits_on, collider);
    // In a drag, an arm that cannot get clear where it is stays there, marked, and does not leap elsewhere.
    if (!works && query.keep_branch) works = nearby.q;
  }
  if (std::isfinite(held_distance) && (!works || configuration_distance(chain_, query.q, *works) > held_distance / 2))
    return;
  if (!works && (is_beyond_reach(chain_, task_, query.target) || is_met_by_ideal(query))) return;
  if (!works) works = search_one(problem, query.q, query.limits_on, collider);
  if (!works && collider != nullptr) works = search_one(problem, query.q, query.limits_on);
  if (!works && query.limits_on && result.solutions.empty()) works = search_one(problem, query.q, false);
  if (!works) return;

  IkQuery moved = query;
  moved.q = *works;
  solve_held(moved, result);
  const Problem held{chain_, task_, query.target, solved_joints()};
  if (!std::isfinite(distance(result, *works))) {
    result.roots = 0;
    // At a double root the exact solver's copy of it may lie just beyond a limit, or it may be missing.
    for (int i = result.solutions.size() - 1; i >= 0; --i) {
      if (is_same_solution(held, result.solutions[i].q, *works)) result.solutions.erase(i);
    }
    if (collect(held, *works, result.solutions))
      result.solutions.back().singular = least_singular_value(held, *works, rank()) < kSingular;
  }
  mark_collisions(query, result.solutions);
  // Then take them back toward the wanted values, by halving, for as long as that branch lasts.
  JointVector fails = turns_near(chain_, query.q, *works, false);
  for (int halving = 0; halving < 6 && std::isfinite(distance(result, *works)); ++halving) {
    for (int i = 0; i < chain_.dof(); ++i) moved.q[i] = free_[i] ? ((*works)[i] + fails[i]) / 2 : (*works)[i];
    IkResult trial;
    solve_held(moved, trial);
    if (distance(trial, moved.q) < furthest) {
      result = trial;
      works = moved.q;
    } else {
      fails = moved.q;
    }
  }
}

void SerialSolver::search(const IkQuery& query, IkResult& result) const {
  const Problem problem{chain_, task_, query.target, unlocked_};
  result.solutions.clear();
  result.nearest.reset();
  result.ran.reset();
  result.roots = 0;
  result.method = Method::Search;
  result.complete = false;
  result.smallest_gap = 0;
  if (proposer_) {
    result.method = Method::Hybrid;
    for (const JointVector& seed : proposer_(query.target)) collect(problem, seed, result.solutions);
    for (Solution& solution : result.solutions)
      solution.singular = least_singular_value(problem, solution.q, rank()) < kSingular;
    mark_collisions(query, result.solutions);
    return;
  }
  std::optional<JointVector> q;
  if (method_) {
    MethodSettings settings = settings_;
    settings.keep_limits = query.limits_on;
    const RunResult run = run_method(*method_, problem, query.q, settings);
    result.ran = {method_, run.stop_reason, run.steps};
    if (run.stop_reason == StopReason::Converged) q = run.q;
    if (!q && query.want_nearest) result.nearest = measure(problem, run.q);
  } else {
    // Most targets are met from the first start, so only then is it worth asking whether this one can be.
    const Descent first = quick_descent(problem, query.q, query.limits_on, false);
    if (first.error_norm > kCreepingError && is_beyond_reach(chain_, task_, query.target)) return;
    q = search_one(problem, first.error_norm < kCreepingError ? first.q : query.q, query.limits_on, query.collider);
  }
  if (!q) return;
  result.solutions.push_back(measure(problem, *q));
  Solution& solution = result.solutions.back();
  // With up to eight joints, the other singular values multiply to less than 20. So this spares a decomposition.
  constexpr double kAmpleManipulability = 1e-4;
  const bool is_plainly_regular = unlocked_ == chain_.every_joint() && chain_.dof() <= 8 &&
                                  std::abs(signed_manipulability(chain_, task_, *q)) > kAmpleManipulability;
  solution.singular = !is_plainly_regular && least_singular_value(problem, *q, rank()) < kSingular;
  mark_collisions(query, result.solutions);
}

void SerialSolver::explain_failure(const IkQuery& query, IkResult& result) const {
  result.complete = result.complete || is_beyond_reach(chain_, task_, query.target);
  result.status = result.complete ? Status::Unreachable : Status::NotFound;
  if (!query.want_nearest || result.nearest) return;
  const Problem problem{chain_, task_, query.target, unlocked_};
  const std::optional<ExactSolver> held = exact_ ? exact_at(query.q) : std::nullopt;
  const auto seeds = held ? held->approximate_solutions(query) : StartingPoints();
  result.nearest = nearest_pose(problem, query, {seeds.begin(), seeds.end()});
  constexpr double kNearlySingular = 1e-4;  // the bottom of a valley is found less exactly than a root is
  result.nearest->singular = least_singular_value(problem, result.nearest->q, rank()) < kNearlySingular;
  // A search gives up on a target that only an obstacle keeps it from, and its nearest pose must then say so.
  if (search_only_ && query.collider != nullptr)
    result.nearest->contact = static_cast<const Contact&>(query.collider->closest(result.nearest->q));
}

void SerialSolver::solve(const IkQuery& query, IkResult& result) const {
  if (rangeless_.any() && query.q != with_rangeless_held(query.q)) {
    IkQuery held = query;
    held.q = with_rangeless_held(query.q);
    solve(held, result);
    return;
  }
  if (search_only_) {
    search(query, result);
  } else if (!solve_in_lanes(query, result)) {
    solve_held_plainly(query, result);
  }
  conclude(query, result);
}

void SerialSolver::solve(std::span<const IkQuery> queries, std::span<IkResult> results) const {
  if (!lanes_ || rangeless_.any()) {
    for (size_t i = 0; i < queries.size(); ++i) solve(queries[i], results[i]);
    return;
  }
  for (size_t first = 0; first < queries.size(); first += kLanes) {
    const size_t size = std::min<size_t>(kLanes, queries.size() - first);
    const LaneSet left = lanes_->solve(chain_, queries.subspan(first, size), results.subspan(first, size));
    for (size_t i = first; i < first + size; ++i) {
      if ((left >> (i - first) & 1U) != 0) solve_held_plainly(queries[i], results[i]);
      conclude(queries[i], results[i]);
    }
  }
}

void SerialSolver::conclude(const IkQuery& query, IkResult& result) const {
  if (!search_only_) {
    result.nearest.reset();
    result.ran.reset();
  }
  const bool may_move = free_.any() && !search_only_;
  if (may_move && (query.collider != nullptr || query.keep_branch || !has_allowed(result, query))) {
    // Resolving the redundancy tries many values of the free joints, and only the last need be measured.
    IkQuery trial = query;
    trial.want_clearance = false;
    mark_collisions(trial, result.solutions);
    resolve_redundancy(trial, result);
  }
  if (!search_only_ && (!may_move || query.want_clearance)) mark_collisions(query, result.solutions);
  if (query.tolerance || ideal_ || !query.rounding.half_digits.empty()) add_inexact_solutions(query, result);
  if (free_.any()) result.complete = false;  // other values of the free joints may have other branches
  if (result.solutions.empty()) {
    explain_failure(query, result);
    return;
  }
  result.status = Status::Excluded;
  const int dimensions = free_.any() ? redundancy() : 0;
  for (Solution& solution : result.solutions) {
    solution.family_dimension += dimensions;
    if (is_allowed(solution, query.limits_on)) result.status = Status::Solved;
  }
}

}  // namespace iklab
