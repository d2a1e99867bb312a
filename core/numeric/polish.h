#pragma once

#include "core/numeric/problem.h"

namespace iklab {

/// Newton's method from a seed that is nearly a solution, to full precision. Nothing if it does not get there.
[[nodiscard]] std::optional<JointVector> polish(const Problem& problem, JointVector q);

}  // namespace iklab
