#pragma once

#include "core/analytic/pencil.h"

namespace iklab {

/// Rough solutions of a ring, read off its pencil. They are still to be polished.
struct PencilRoots {
  FixedVector<Vec6, 64> seeds;
  bool converged = true;  ///< the eigenvalue iteration did
  int shared = 1;         ///< the most solutions that shared one value of joint 3
};

/// Roots count as real when their angle's imaginary part is within `window`: rounding can push a close pair of
/// real roots off the axis.
[[nodiscard]] PencilRoots roots_of(const Loop& loop, const Pencil& pencil, double window);

}  // namespace iklab
