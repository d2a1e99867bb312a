#pragma once

// From proposed joint values to a list of solutions: each is checked, listed once, and classified.

#include "core/numeric/problem.h"
#include "core/solve/answer.h"

namespace iklab {

/// Puts `q` on its proper turns and measures it. It is assumed to be regular.
[[nodiscard]] Solution measure(const Problem& problem, const JointVector& q);
/// The same for a solution whose joints are filled in, and whose errors are known.
void record_errors(const Chain& chain, double position_error, double orientation_error, Solution& solution);

[[nodiscard]] inline bool is_exact(const Problem& problem, const Solution& solution) {
  return solution.position_error <= kExactEnough / 10 * problem.chain.size &&
         solution.orientation_error <= kExactEnough / 10;
}

/// Polishes `seed` if it needs it, and lists the result unless it is there already. Says whether it was new.
bool collect(const Problem& problem, const JointVector& seed, Solutions& solutions);

void mark_collisions(const Request& request, Solutions& solutions);

/// The least singular value that the moving joints have at `q`, of `rank` that they should have.
[[nodiscard]] double least_singular_value(const Problem& problem, const JointVector& q, int rank);

/// Marks the singular solutions, and replaces all the samples of each continuum by one member: the nearest to
/// `request.q`, and one within limits if the request needs that and there is one.
void classify(const Problem& problem, const Request& request, Solutions& solutions);

}  // namespace iklab
