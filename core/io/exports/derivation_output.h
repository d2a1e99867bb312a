#pragma once

// What `iklab derive` prints.

#include "core/derivation/loop_formulas.h"

namespace iklab {

/// One line. Expressions are in SymPy's syntax.
[[nodiscard]] std::string derivation_json(const WholeDerivation& whole);
/// For a terminal, with c23 for cos(q2 + q3).
[[nodiscard]] std::string derivation_plain_text(const WholeDerivation& whole);
/// A program for SymPy, MATLAB or NumPy. For NumPy, `values` gives the joints, the target and the signs.
[[nodiscard]] std::string derivation_script(const WholeDerivation& whole, Syntax syntax, const Values& values);

// The same for a closed chain.
[[nodiscard]] std::string derivation_json(const LoopFormulas& formulas);
[[nodiscard]] std::string derivation_plain_text(const LoopFormulas& formulas);
[[nodiscard]] std::string derivation_script(const LoopFormulas& formulas, Syntax syntax, const Values& values);

/// A LaTeX file that compiles as it is. It includes the file `figure`, unless that is empty.
[[nodiscard]] std::string latex_document(const Derivation& document, const std::string& title,
                                         const std::string& figure);

}  // namespace iklab
