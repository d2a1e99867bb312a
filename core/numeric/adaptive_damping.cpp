#include "core/math/decompositions.h"
#include "core/numeric/schemes.h"

namespace iklab {

/// Damped least squares whose damping goes as the squared error: at the usual setting, ½|e|². Far from the target
/// the linear model is not to be trusted, and the steps are short. Close to it they become Newton's.
JointVector adaptive_damping_step(const Problem& problem, const JointVector& q, const SchemeSettings& settings,
                                  StepTrace* /*trace*/) {
  const auto [e, J] = problem.linearise(q);
  return problem.stepped(q, settings.step_size * least_squares_step(J, e, 5 * settings.damping * e.squaredNorm()));
}

}  // namespace iklab
