#pragma once

#include "core/numeric/schemes.h"

namespace iklab {

enum class Ending { Converged, AtLimit, LocalMinimum, Diverged, OutOfSteps };
[[nodiscard]] constexpr std::string_view name_of(Ending ending) {
  return std::array{"converged", "stalled at a limit", "stalled in a local minimum", "diverged",
                    "out of steps"}[static_cast<int>(ending)];
}

struct Iterate {
  JointVector q;
  double error = 0;  ///< in arm sizes and radians
  StepTrace trace;   ///< of the step that led here
};

struct RunResult {
  Ending ending = Ending::OutOfSteps;
  int steps = 0;
  JointVector q;  ///< the closest posture met
  double error = 0;
};

/// Repeats a method's step from `start`. With `iterates`, it records the start and every step.
[[nodiscard]] RunResult run_scheme(Scheme scheme, const Problem& problem, const JointVector& start,
                                   const SchemeSettings& settings, std::vector<Iterate>* iterates = nullptr);

}  // namespace iklab
