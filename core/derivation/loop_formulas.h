// A closed chain in symbols: the inverse of each leg, and the two Jacobians in terms of what that finds.
#pragma once

#include "core/derivation/whole_derivation.h"
#include "core/ik/parallel/loop_jacobians.h"

namespace iklab {

struct LoopFormulas {
  /// Its variables are the motors, and it has one ± for each elbow. Its chain has symbols, but no motions.
  SymbolicInverse inverse;
  std::vector<InverseBranch> modes;  ///< the working modes, by slot
  WholeDerivation::Part jacobians;   ///< A and B

  /// Every symbol's value for this pose of the tool. `q` gives the working mode, and any motor that is free.
  [[nodiscard]] Values values_at(const Mechanism& mechanism, const Pose& tool, const JointVector& q) const;
};

/// `mechanism` is the one that `spec` builds.
[[nodiscard]] LoopFormulas loop_formulas(const MechanismSpec& spec, const Mechanism& mechanism);

/// The legs' steps with the numbers of this target, for the working mode that `q` is in, unless the options give signs.
/// Its answer has a value for each motor.
[[nodiscard]] Derivation work_out(const LoopFormulas& formulas, const Mechanism& mechanism, const Pose& target,
                                  const JointVector& q, const DerivationOptions& options = {});

/// Those steps, the signs of each working mode, and the Jacobians, as paragraphs and formulas for a page.
[[nodiscard]] Derivation document_of(const LoopFormulas& formulas, Derivation worked, const Units& units);

}  // namespace iklab
