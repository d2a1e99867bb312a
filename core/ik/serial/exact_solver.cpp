#include "core/ik/serial/exact_solver.h"

#include "core/ik/fast/four_seeds.h"
#include "core/ik/iterative/damped_least_squares.h"
#include "core/ik/iterative/newton_refine.h"
#include "core/ik/iterative/self_motion.h"
#include "core/ik/serial/continua.h"
#include "core/ik/serial/rounded_gap.h"
#include "core/ik/serial/search.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// Arms are built of right angles, and so their roots of high multiplicity lie at right angles. A descent only creeps
/// toward one. This holds each joint that is near a right angle there, and solves for the rest.
bool collect_at_right_angles(Problem problem, JointVector q, Solutions& solutions) {
  constexpr double kNear = 0.2;  // radians: a descent toward a root of high multiplicity stalls within this
  const Problem whole = problem;
  for (int i = 0; i < q.size(); ++i) {
    const double right_angle = kPi / 2 * std::round(q[i] / (kPi / 2));
    if (!problem.moving[i] || problem.chain.variables[i].is_prismatic || std::abs(q[i] - right_angle) > kNear) continue;
    q[i] = right_angle;
    problem.moving.reset(i);
  }
  const std::optional<JointVector> found = newton_refine(problem, q);
  return found && collect(whole, *found, solutions);
}

/// A descent can stall at this error, in the flat valley of an arm that is nearly special.
constexpr double kStalledError = 1e-3;
/// At an error this small, a solution that Newton's method cannot find may still be near.
constexpr double kSuspectError = 1e-4;
/// At this error, only rounding in the arm or the target can be what is left.
constexpr double kValleyFloorError = 1e-6;

/// Lists the solution that a descent from `start` leads to, if it comes within `largest_error`. Returns its error if it
/// does and yet there is no solution, or else infinity.
double collect_from_descent(const Problem& problem, const JointVector& start, double largest_error,
                            Solutions& solutions, bool& in_doubt) {
  const Descent descent = damped_least_squares(problem, start, {.max_iterations = 60, .least_gain = 0.01});
  if (descent.error_norm > largest_error) return INFINITY;
  const bool is_new = collect(problem, descent.q, solutions);
  if (is_new || descent.error_norm <= kExactEnough) return INFINITY;
  if (solutions.empty() && collect_at_right_angles(problem, descent.q, solutions)) return INFINITY;
  // There may be solutions along a flat valley, and nothing here can find them.
  in_doubt = in_doubt || (descent.error_norm < kValleyFloorError && is_in_flat_valley(problem, descent.q));
  return descent.error_norm;
}

/// A continuum can slip through an elimination, which looks for isolated points. A descent finds a point of it.
double collect_from_descents(const Problem& problem, const IkQuery& query, int starts, double largest_error,
                             Solutions& solutions, bool& in_doubt) {
  Rng rng(1);
  double least = INFINITY;
  for (int attempt = 0; attempt < starts; ++attempt) {
    const JointVector start = attempt == 0 ? query.q : random_start(problem, query.q, rng, false);
    least = std::min(least, collect_from_descent(problem, start, largest_error, solutions, in_doubt));
  }
  return least;
}

/// Whether an arm that is special only up to `geometry_error` may have solutions that the ideal arm lacks.
/// `furthest_refinement` is how far Newton's method moved a seed of the ideal arm.
bool may_have_other_solutions(double geometry_error, const SubproblemStatus& status, double furthest_refinement,
                              bool has_solutions) {
  // A double root moves by the square root of the error. A solution that moved further lies in a valley so flat that
  // the error may have made others.
  return status.near_double_root || furthest_refinement > std::sqrt(geometry_error) ||
         may_hide_a_branch(status.smallest_gap, geometry_error, has_solutions);
}

}  // namespace

std::optional<ExactSolver> ExactSolver::prepare(const ScrewChain& arm, TaskKind task, const ExactSolver* similar) {
  ExactSolver solver(arm, task);
  solver.closed_form_ = ClosedForm::recognise(arm, task);
  if (arm.coupled) return solver.closed_form_ ? std::optional(solver) : std::nullopt;
  if (!solver.closed_form_) solver.quartic_ = PositionQuartic::prepare(arm, task);
  solver.general_.emplace(arm, task, similar != nullptr && similar->general_ ? &similar->general_->ranks() : nullptr);
  return solver;
}

JointVector ExactSolver::joints_of(const Seed& seed, const JointVector& held) const {
  JointVector q = held;
  for (int i = 0; i < arm_.variables.size(); ++i) q[arm_.variables[i]] = seed[i].value();
  return q;
}

JointVector ExactSolver::joints_of(const Vec6& root, const JointVector& held) const {
  JointVector q = held;
  for (int i = 0; i < arm_.variables.size(); ++i) q[arm_.variables[i]] = root[i];
  return q;
}

bool ExactSolver::solve_in_closed_form(const Problem& problem, const IkQuery& query, IkResult& result) const {
  const Chain& chain = problem.chain;
  Solutions& solutions = result.solutions;
  SubproblemStatus status;
  const Seeds seeds = closed_form_->solve(query.target, {}, status);
  const bool is_borderline = status.near_double_root || status.degenerate;
  result.smallest_gap = is_borderline ? 0 : status.smallest_gap;
  const double geometry_error = closed_form_->geometry_error();
  const bool by_fours = (task_ == TaskKind::Pose || task_ == TaskKind::Position) && is_whole_chain(arm_, chain);
  const bool too_few_joints = arm_.variables.size() < problem.task.dimension();
  const bool plain = geometry_error == 0 && !is_borderline;
  // With too few joints, some seeds belong to other targets, and their error is more than rounding can explain. A
  // double root takes the square root of the geometry error, and a second one the square root of that.
  constexpr double kRoundedSeedError = 1e-5;
  const double largest_error = too_few_joints ? kRoundedSeedError + 3 * std::sqrt(std::sqrt(geometry_error)) : INFINITY;

  bool lost_a_seed = false;
  double furthest_refinement = 0;
  std::optional<FourSeeds> four;
  for (int i = 0; i < seeds.size(); ++i) {
    Solution& solution = solutions.append();
    if (by_fours) {
      const int lane = i % 4;
      if (lane == 0) four.emplace(chain, seeds, i, query.target.pose);
      solution.q.resize(chain.dof());
      for (int joint = 0; joint < chain.dof(); ++joint) solution.q[joint] = four->values[joint][lane];
      record_errors(chain, four->position_error[lane], task_ == TaskKind::Pose ? four->orientation_error[lane] : 0,
                    solution);
    } else {
      solution = measure(problem, joints_of(seeds[i], query.q));
    }
    if (plain && is_exact(problem, solution)) continue;
    const Solution rough = solution;
    solutions.pop_back();
    if (rough.position_error / chain.size + rough.orientation_error > largest_error) continue;
    if (collect(problem, rough.q, solutions)) {
      furthest_refinement = std::max(furthest_refinement, configuration_distance(chain, rough.q, solutions.back().q));
    } else {
      lost_a_seed = true;
    }
  }
  // With too few joints, the formulas solve part of the task. That part can be at a double root where the whole is
  // regular.
  if (status.degenerate || (too_few_joints && status.near_double_root)) return false;
  // A double root has half its digits, so a root that the next subproblem narrowly lacks may be there after all.
  constexpr double kNarrowGap = 1e-3;
  if (status.near_double_root && status.smallest_gap < kNarrowGap) return false;
  if (geometry_error > 0) {
    if (lost_a_seed && !too_few_joints) return false;
    if (may_have_other_solutions(geometry_error, status, furthest_refinement, !solutions.empty())) return false;
  }
  if (status.near_double_root) result.complete = classify(problem, query, solutions);
  return true;
}

bool ExactSolver::solve_by_quartic(const Problem& problem, const IkQuery& query, Solutions& solutions) const {
  const std::optional<Seeds> seeds = quartic_->solve(query.target.pose.p);
  const auto is_new = [&](const Seed& seed) { return collect(problem, joints_of(seed, query.q), solutions); };
  return seeds && std::all_of(seeds->begin(), seeds->end(), is_new);
}

bool ExactSolver::sample_free_angles(const Problem& problem, const IkQuery& query, Solutions& solutions) const {
  constexpr int kSamples = 6;
  constexpr double kFirstSample = 0.3;  // keeps the samples off right angles
  bool in_doubt = false;
  StartingPoints tried;
  for (int sample = 0; sample <= kSamples; ++sample) {
    SubproblemOptions options{.keep_nearest = true};
    if (sample > 0) options.free_angle = JointMotion::revolute(kFirstSample + kTurn * sample / kSamples);
    SubproblemStatus status;
    for (const Seed& seed : closed_form_->solve(query.target, options, status)) {
      const JointVector q = joints_of(seed, query.q);
      if (std::find(tried.begin(), tried.end(), q) != tried.end()) continue;
      if (!tried.full()) tried.push_back(q);
      collect_from_descent(problem, q, kStalledError, solutions, in_doubt);
    }
    if (!status.degenerate) break;
  }
  return in_doubt;
}

void ExactSolver::solve(const Problem& problem, const IkQuery& query, IkResult& result) const {
  constexpr double kRegular = 1e-4;  // a least singular value above this is well clear of `kSingular`
  Solutions& solutions = result.solutions;
  result.method = closed_form_ ? Method::ClosedForm : Method::Algebraic;
  result.complete = true;
  if (closed_form_ && solve_in_closed_form(problem, query, result)) return;
  result.smallest_gap = 0;
  if (quartic_ && solve_by_quartic(problem, query, solutions)) return;

  const GeneralSolver::Roots roots = general_ ? general_->solve(query.target) : GeneralSolver::Roots();
  const bool is_plain = roots.accounted && roots.regular && !roots.may_hide_a_continuum;
  // Rounding leaves an arm no more special than any other, so roots that are plain settle it too.
  const bool is_settled =
      is_plain && !roots.q.empty() &&
      (!closed_form_ || (closed_form_->geometry_error() > 0 && task_ == TaskKind::Pose && arm_.axes.size() == 6));
  bool in_doubt = closed_form_ && !(is_settled && solutions.size() == roots.q.size()) &&
                  sample_free_angles(problem, query, solutions);
  const int from_closed_form = solutions.size();
  for (const Vec6& root : roots.q) collect(problem, joints_of(root, query.q), solutions);

  const auto is_regular = [&](const Solution& solution) {
    return least_singular_value(problem, solution.q, arm_.variables.size()) > kRegular;
  };
  if (closed_form_ && std::any_of(solutions.begin() + from_closed_form, solutions.end(), is_regular))
    result.method = Method::Algebraic;
  if (is_settled && (closed_form_ ? solutions.size() == roots.q.size() : !solutions.empty())) return;
  const bool by_formulas = closed_form_ && closed_form_->geometry_error() == 0;
  if (solutions.empty() || !(is_plain || by_formulas)) {
    const double least_error = collect_from_descents(problem, query, roots.may_hide_a_continuum ? 16 : 8,
                                                     is_plain ? kSuspectError : kStalledError, solutions, in_doubt);
    // A root of high multiplicity can leave the perturbed loops with nothing that is nearly real.
    in_doubt = in_doubt || (solutions.empty() && roots.may_hide_a_continuum && least_error < kSuspectError);
  }
  if (solutions.empty() && (in_doubt || !roots.accounted))
    collect_from_descents(problem, query, 60, kStalledError, solutions, in_doubt);
  result.complete = classify(problem, query, solutions);
  if (by_formulas) return;
  // Counting roots says nothing of how many continua there are, nor of what rounding has left of one.
  const auto is_in_a_valley = [&](const Solution& solution) {
    return solution.family_dimension > 0 || (!is_regular(solution) && is_in_flat_valley(problem, solution.q));
  };
  result.complete = roots.accounted && !in_doubt && std::none_of(solutions.begin(), solutions.end(), is_in_a_valley);
}

StartingPoints ExactSolver::approximate_solutions(const IkQuery& query, bool beside_double_roots) const {
  StartingPoints found;
  if (closed_form_) {
    const SubproblemOptions options{.geometry_error = beside_double_roots ? kMaxRoundedShift / 2 : 0,
                                    .keep_nearest = true};
    SubproblemStatus status;
    for (const Seed& seed : closed_form_->solve(query.target, options, status))
      found.push_back(joints_of(seed, query.q));
  } else if (beside_double_roots) {
    for (const Vec6& root : general_->approximate_solutions(query.target)) found.push_back(joints_of(root, query.q));
  }
  return found;
}

}  // namespace iklab
