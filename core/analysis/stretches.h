#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/ik/serial/swivel.h"
#include "core/ik/serial/tracking.h"

namespace iklab {

/// An arm with one redundant joint has a curve of solutions for each branch, and one number runs along them all. These
/// are the stretches of that number over which each branch is allowed, by the branch's name.
struct Stretches {
  /// The range is sampled at the middles of this many equal parts, and an end is only as exact as that.
  static constexpr int kParts = 90;

  Interval range;
  std::map<std::string, std::vector<Interval>> allowed;
};

/// Over the values of the solver's free joint. It is empty unless the branches have names.
[[nodiscard]] Stretches free_joint_stretches(const SerialSolver& solver, const IkQuery& query);

/// Over the swivel angle. `branches` are the solver's for the query.
[[nodiscard]] Stretches swivel_stretches(const SerialSolver& solver, const Swivel& swivel, const IkQuery& query,
                                         const Branches& branches);

}  // namespace iklab
