#include "core/solve/exact_solver.h"

#include "core/model/limits.h"
#include "core/numeric/damped_least_squares.h"
#include "core/solve/four_seeds.h"

namespace iklab {
namespace {

/// A continuum can slip through an elimination, which looks for isolated points. A descent finds a point of it.
void collect_from_descents(const Problem& problem, const Request& request, Solutions& solutions) {
  Rng rng(1);
  for (int start = 0; start < 8; ++start) {
    JointVector q = random_joints(problem.chain, rng, false);
    for (int i = 0; i < q.size(); ++i) q[i] = problem.moving[i] && start > 0 ? q[i] : request.q[i];
    const Descent descent = damped_least_squares(problem, q, {.most_steps = 60});
    if (descent.miss < 1e-4) collect(problem, descent.q, solutions);
  }
}

}  // namespace

std::optional<ExactSolver> ExactSolver::prepare(const Arm& arm, TaskKind task, const ExactSolver* similar) {
  ExactSolver solver(arm, task);
  solver.closed_form_ = ClosedForm::recognise(arm, task);
  if (arm.coupled) return solver.closed_form_ ? std::optional(solver) : std::nullopt;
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

bool ExactSolver::solve_in_closed_form(const Problem& problem, const Request& request, Solutions& solutions) const {
  const Chain& chain = problem.chain;
  Care care;
  const Seeds seeds = closed_form_->solve(request.target, care);
  const bool by_fours = (task_ == TaskKind::Pose || task_ == TaskKind::Position) && is_whole_chain(arm_, chain);
  const bool too_few_joints = arm_.variables.size() < problem.task.dimension();
  const bool plain = closed_form_->defect == 0 && !care.near_fold && !care.degenerate;
  // With too few joints, some seeds belong to other targets. They miss by more than rounding can explain.
  const double widest_miss = too_few_joints ? 1e-5 + 10 * std::sqrt(closed_form_->defect) : INFINITY;

  bool lost_a_seed = false;
  std::optional<FourSeeds> four;
  for (int i = 0; i < seeds.size(); ++i) {
    Solution& solution = solutions.append();
    if (by_fours) {
      const int lane = i % 4;
      if (lane == 0) four.emplace(chain, seeds, i, request.target.pose);
      solution.q.resize(chain.dof());
      for (int joint = 0; joint < chain.dof(); ++joint) solution.q[joint] = four->values[joint][lane];
      record_errors(chain, four->shift[lane], task_ == TaskKind::Pose ? four->turn[lane] : 0, solution);
    } else {
      solution = measure(problem, joints_of(seeds[i], request.q));
    }
    if (plain && is_exact(problem, solution)) continue;
    const Solution rough = solution;
    solutions.pop_back();
    if (rough.position_error / chain.size + rough.orientation_error > widest_miss) continue;
    lost_a_seed = !collect(problem, rough.q, solutions) || lost_a_seed;
  }
  if (care.degenerate) return false;
  if (closed_form_->defect > 0 && (care.near_fold || (lost_a_seed && !too_few_joints))) return false;
  if (care.near_fold) classify(problem, request, solutions);
  return true;
}

void ExactSolver::solve(const Problem& problem, const Request& request, Answer& answer) const {
  Solutions& solutions = answer.solutions;
  answer.method = closed_form_ ? Method::ClosedForm : Method::Algebraic;
  answer.complete = true;
  if (closed_form_) {
    if (solve_in_closed_form(problem, request, solutions)) return;
    // Where a joint could take any value the closed form took 0, which may have led it to a dead end.
    for (const JointVector& q : near_misses(request)) {
      const Descent descent = damped_least_squares(problem, q, {.most_steps = 40, .least_gain = 0.01});
      if (descent.miss < 1e-4) collect(problem, descent.q, solutions);
    }
  }
  const int from_closed_form = solutions.size();
  bool plain = false;
  if (general_) {
    const GeneralSolver::Roots roots = general_->solve(request.target);
    for (const Vec6& root : roots.q) collect(problem, joints_of(root, request.q), solutions);
    plain = !closed_form_ && roots.trusted && roots.regular;
    answer.complete = roots.trusted || closed_form_;
  }
  if (plain && !solutions.empty()) return;
  const auto is_regular = [&](const Solution& solution) {
    return least_singular_value(problem, solution.q, arm_.variables.size()) > 1e-4;
  };
  if (closed_form_ && std::any_of(solutions.begin() + from_closed_form, solutions.end(), is_regular))
    answer.method = Method::Algebraic;
  if (solutions.empty() || !answer.complete) collect_from_descents(problem, request, solutions);
  classify(problem, request, solutions);
}

FixedVector<JointVector, 40> ExactSolver::near_misses(const Request& request) const {
  FixedVector<JointVector, 40> found;
  if (closed_form_) {
    Care care;
    care.keep_misses = true;
    for (const Seed& seed : closed_form_->solve(request.target, care)) found.push_back(joints_of(seed, request.q));
  } else if (request.tolerance) {
    for (const Vec6& root : general_->solve(request.target, 0.5).q) found.push_back(joints_of(root, request.q));
  }
  return found;
}

}  // namespace iklab
