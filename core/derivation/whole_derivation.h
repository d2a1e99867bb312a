#pragma once

// All of an arm's mathematics in symbols, from its links' matrices to its inverse.

#include "core/algebra/printing.h"
#include "core/derivation/derivation.h"
#include "core/derivation/symbolic_kinematics.h"

namespace iklab {

struct WholeDerivation {
  struct Part {
    std::string title;
    std::string says;
    std::vector<Equation> equations;
  };

  SymbolicKinematics kinematics;
  TaskKind task = TaskKind::Position;
  Vec3 last_link;           ///< in the tool's frame: its angle above the horizontal is the elevation
  Mat3 R_base_heading;      ///< a heading is measured from this frame's x axis, about its z
  std::vector<Part> parts;  ///< up to the determinant
  ExprMatrix pose;
  ExprMatrix jacobian;  ///< the geometric one, linear rows first
  std::optional<Expr> determinant;
  /// Only if it is exact for the arm of the other formulas.
  std::optional<SymbolicInverse> inverse;
  std::vector<InverseBranch> branches;
  std::vector<std::string> notes;  ///< what was rounded, and what is left out and why
};

/// For the task of `solver`, which is for the scene's chain. It fails only if the pose or the Jacobian is too large.
[[nodiscard]] Result<WholeDerivation> whole_derivation(const Scene& scene, const SerialSolver& solver,
                                                       DhConvention convention, std::optional<Book> book = {});

/// The inverse's lines, in order.
[[nodiscard]] std::vector<Equation> equations_of(const SymbolicInverse& inverse);

// Paragraphs of a document.
[[nodiscard]] DerivationStep symbols_step(const SymbolicChain& chain, const std::string& opening, const Units& units);
[[nodiscard]] DerivationStep part_step(const WholeDerivation::Part& part, const Units& units);
/// The signs of each branch. `noun` is what one is called.
[[nodiscard]] DerivationStep signs_step(std::string title, std::string_view noun,
                                        const std::vector<InverseBranch>& branches);

/// All of it as paragraphs and formulas for a page, where a wide matrix is given entry by entry. `worked` is its
/// inverse.
[[nodiscard]] Derivation document_of(const WholeDerivation& whole, const std::optional<Derivation>& worked,
                                     const Units& units);

}  // namespace iklab
