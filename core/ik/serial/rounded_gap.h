#pragma once

#include <algorithm>
#include <cmath>

namespace iklab {

/// Whether a branch that the ideal arm lacks by `gap` may be there on an arm that is `geometry_error` from it.
[[nodiscard]] inline bool may_hide_a_branch(double gap, double geometry_error, bool has_solutions) {
  // One subproblem near its double root magnifies the error for the next, by up to about this much. A double root
  // itself moves by the square root of the error.
  constexpr double kMagnification = 1e3;
  return gap < std::min(kMagnification * geometry_error, (has_solutions ? 0.7 : 2) * std::sqrt(geometry_error));
}

}  // namespace iklab
