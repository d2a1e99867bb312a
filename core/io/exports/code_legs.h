// The part of the generated code that is particular to a closed chain: its legs, in place of an arm's frames.
#pragma once

#include "core/io/exports/code_template.h"

namespace iklab {

struct LegsInCode {
  Chain motors;                        ///< the variables that the code's q lists, with their servos
  std::vector<std::string> modes;      ///< the working modes, with the present one first
  std::vector<std::string> arguments;  ///< of the inverse
  std::vector<std::vector<double>> checks;
};

/// Declares the constants and the flags of assets/code/legs.*.in. `unit` is the code's length in metres.
[[nodiscard]] Result<LegsInCode> declare_legs(const Scene& scene, double unit, CodeTemplate& code);

}  // namespace iklab
