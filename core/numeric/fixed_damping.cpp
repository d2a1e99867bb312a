#include "core/math/decompositions.h"
#include "core/numeric/schemes.h"

namespace iklab {

/// Damped least squares: the step that makes |J Δq − e|² + λ²|Δq|² least, which is Δq = Jᵀ (J Jᵀ + λ² I)⁻¹ e.
/// Where Newton's method divides by σ, this multiplies by σ / (σ² + λ²), which is never more than 1 / 2λ.
JointVector fixed_damping_step(const Problem& problem, const JointVector& q, const SchemeSettings& settings,
                               StepTrace* /*trace*/) {
  const auto [e, J] = problem.linearise(q);
  return problem.stepped(q, settings.step_size * least_squares_step(J, e, square(settings.damping)));
}

}  // namespace iklab
