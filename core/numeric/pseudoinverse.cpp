#include "core/math/decompositions.h"
#include "core/numeric/schemes.h"

namespace iklab {

/// Newton's method: Δq = J⁺e, the least joint motion that would remove the error if the arm were linear. Along each
/// singular direction it divides by the singular value, so near a singularity the step is huge.
JointVector newton_step(const Problem& problem, const JointVector& q, const SchemeSettings& settings,
                        StepTrace* /*trace*/) {
  const auto [e, J] = problem.linearise(q);
  return problem.stepped(q, settings.step_size * least_squares_step(J, e, 0));
}

}  // namespace iklab
