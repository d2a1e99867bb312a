// What `iklab solve --json` and `iklab fk --json` print. Lengths are metres and angles radians, at full precision.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/ik/solver.h"

namespace iklab {

/// The solutions of an inverse problem, for any robot, on one line.
[[nodiscard]] std::string result_json(const IkSolver& solver, const IkProblem& problem, const SolveResult& result);
/// The same straight from a serial solver. `branches` are the answer's solutions, identified, and `collider` is what
/// they were judged by.
[[nodiscard]] std::string result_json(const Chain& chain, const IkResult& answer, const Branches& branches,
                                      bool limits_on, const Collider* collider = nullptr);

/// The poses of a forward problem, for any robot, on one line. `tool` is the pose that comes first.
[[nodiscard]] std::string forward_json(const IkSolver& solver, const IkProblem& problem, const SolveResult& result,
                                       const Pose& tool, std::span<const double> singular_values);

}  // namespace iklab
