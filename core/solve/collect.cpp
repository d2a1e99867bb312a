#include "core/solve/collect.h"

#include "core/kinematics/singularity.h"
#include "core/math/decompositions.h"
#include "core/model/limits.h"
#include "core/numeric/polish.h"
#include "core/numeric/self_motion.h"

namespace iklab {
namespace {

constexpr double kCurveSpacing = 0.25;

/// Two solutions are one if they are close and the posture between them is a solution too. Around a double
/// root that is a wide valley, where Newton's method stops at a different spot each time.
bool is_same_solution(const Problem& problem, const JointVector& a, const JointVector& b) {
  if (std::abs(wrap_angle((a[0] - b[0]) / problem.chain.unit(0))) > 5e-3) return false;  // the usual, quick case
  const JointVector difference = posture_difference(problem.chain, a, b);
  const double distance = difference.cwiseAbs().maxCoeff();
  return distance < 1e-6 || (distance < 5e-3 && problem.miss(problem.stepped(a, difference / 2)) < 2 * kExactEnough);
}

const JointVector& nearest_of(const Chain& chain, const FamilyCurve& curve, const JointVector& q) {
  const JointVector* nearest = curve.begin();
  double least = INFINITY;
  for (const JointVector& point : curve) {
    const double distance = posture_difference(chain, point, q).squaredNorm();
    if (distance >= least) continue;
    least = distance;
    nearest = &point;
  }
  return *nearest;
}

bool is_on_family(const Problem& problem, const FamilyCurve& curve, int dimension, const JointVector& q) {
  const JointVector& start = nearest_of(problem.chain, curve, q);
  if (dimension == 1 && posture_distance(problem.chain, start, q) > kCurveSpacing) return false;
  return posture_distance(problem.chain, glide(problem, start, q, problem.moving), q) < 2e-3;
}

Solution representative(const Problem& problem, const Request& request, const FamilyCurve& curve) {
  const Chain& chain = problem.chain;
  Solution nearest = measure(problem, glide(problem, nearest_of(chain, curve, request.q), request.q, problem.moving));
  if (is_allowed(nearest, request.limits_on)) return nearest;
  FamilyCurve allowed;
  for (JointVector point : curve) {
    if (choose_turns(chain, point)) allowed.push_back(point);
  }
  if (!allowed.empty()) return measure(problem, nearest_of(chain, allowed, request.q));
  JointVector middle(chain.dof());
  for (int i = 0; i < chain.dof(); ++i) middle[i] = usual_range(chain, i).middle();
  const Solution central = measure(problem, glide(problem, nearest.q, middle, problem.moving));
  return central.within_limits ? central : nearest;
}

}  // namespace

void record_errors(const Chain& chain, double position_error, double orientation_error, Solution& solution) {
  solution.position_error = position_error;
  solution.orientation_error = orientation_error;
  solution.family_dimension = 0;
  solution.within_limits = choose_turns(chain, solution.q);
  solution.singular = false;
  solution.touch = {};
}

Solution measure(const Problem& problem, const JointVector& q) {
  Solution solution;
  solution.q = q;
  const Vec6 error = task_error(problem.chain, problem.task, problem.target, tool_pose(problem.chain, q));
  record_errors(problem.chain, error.tail<3>().norm(), error.head<3>().norm(), solution);
  return solution;
}

bool collect(const Problem& problem, const JointVector& seed, Solutions& solutions) {
  Solution solution = measure(problem, seed);
  if (!is_exact(problem, solution)) {
    const std::optional<JointVector> polished = polish(problem, seed);
    if (!polished) return false;
    solution = measure(problem, *polished);
  }
  for (const Solution& known : solutions) {
    if (is_same_solution(problem, known.q, solution.q)) return false;
  }
  if (solutions.full()) {
    // Only samples of a continuum can fill the list, and the most singular is the one to spare.
    const int rank = static_cast<int>(problem.moving.count());
    for (int i = solutions.size() - 1; i >= 0 && solutions.full(); --i) {
      if (least_singular_value(problem, solutions[i].q, rank) < kSingular) solutions.erase(i);
    }
    if (solutions.full()) return false;
  }
  solutions.push_back(solution);
  return true;
}

void mark_collisions(const Request& request, Solutions& solutions) {
  if (request.collider == nullptr) return;
  for (Solution& solution : solutions)
    solution.touch = static_cast<const Touch&>(request.collider->closest(solution.q));
}

double least_singular_value(const Problem& problem, const JointVector& q, int rank) {
  return rank == 0 ? 1 : decompose(problem.linearise(q).J).sigma[std::min(rank, 6) - 1];
}

void classify(const Problem& problem, const Request& request, Solutions& solutions) {
  const int rank = static_cast<int>(problem.moving.count());
  for (Solution& solution : solutions) solution.singular = least_singular_value(problem, solution.q, rank) < kSingular;
  for (int i = 0; i < solutions.size(); ++i) {
    const int dimension = solutions[i].singular ? family_dimension(problem, solutions[i].q) : 0;
    if (dimension == 0) continue;
    const FamilyCurve curve = trace_family(problem, solutions[i].q, kCurveSpacing);
    for (int other = solutions.size() - 1; other >= 0; --other) {
      if (other == i || !solutions[other].singular || !is_on_family(problem, curve, dimension, solutions[other].q))
        continue;
      solutions.erase(other);
      if (other < i) --i;
    }
    solutions[i] = representative(problem, request, curve);
    solutions[i].singular = true;
    solutions[i].family_dimension = dimension;
  }
  // Families that cross can be represented by the same posture.
  for (int i = solutions.size() - 1; i > 0; --i) {
    const auto same = [&](const Solution& other) { return is_same_solution(problem, other.q, solutions[i].q); };
    if (std::any_of(solutions.begin(), solutions.begin() + i, same)) solutions.erase(i);
  }
}

}  // namespace iklab
