#pragma once

#include "core/derivation/loop_formulas.h"
#include "core/derivation/root_function.h"

namespace iklab {

/// What the Derivation page shows.
struct DerivationState {
  std::optional<SymbolicInverse> inverse;
  std::optional<LoopFormulas> legs;      ///< in place of that, for a closed chain
  std::optional<Derivation> derivation;  ///< either, with the target's numbers
  std::optional<RootFunction> roots;     ///< for an arm that has neither
};

}  // namespace iklab
