#pragma once

#include "core/ik/serial/branch_names.h"

namespace iklab {

/// A solution with an identity that lasts through a drag.
struct Branch {
  Solution solution;
  Bends bends;   ///< empty when it has only a letter
  int slot = 0;  ///< decides its colour, its letter and its place in the list

  [[nodiscard]] std::string name(std::string_view separator = " ") const;
};
using Branches = std::vector<Branch>;

/// The usual slot of a name: its two-way choices as binary digits. "Neither" counts as the first side.
[[nodiscard]] int slot_of(const Bends& bends);
/// With no history, letters go by the joint values, so that they do not depend on the order of discovery.
[[nodiscard]] bool has_earlier_letter(const JointVector& a, const JointVector& b);

/// Names and orders the solutions. Those without names take the slot of the nearest of the `previous` branches.
[[nodiscard]] Branches identify(const SerialSolver& solver, const Solutions& solutions, const Branches& previous = {});

/// The branch that an arm at `q`, last seen in `slot`, is on now. It keeps its slot, unless that would take a
/// wild swing where another branch simply carries on, as when passing through a straight wrist.
[[nodiscard]] int continue_branch(const SerialSolver& solver, const Branches& branches, const JointVector& q,
                                  std::optional<int> slot);

}  // namespace iklab
