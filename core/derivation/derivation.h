#pragma once

#include "core/derivation/inverse.h"

namespace iklab {

struct DerivationStep {
  std::string title;  ///< of the part of the problem that starts here, if one does
  std::string says;
  std::vector<std::string> identities;  ///< formulas in joints that are not known yet, which so have no numbers
  std::vector<std::string> formulas;
  std::vector<Figure> figures;
  std::optional<double> cosine;  ///< one that must lie between −1 and 1 for there to be a solution
  bool essential = false;        ///< its figures are drawn even while it is not pointed at
  bool fails = false;            ///< it shows that the target is not met
};

/// A closed form's steps as they are read, with the numbers of one target.
struct Derivation {
  std::vector<DerivationStep> steps;
  std::vector<int> signs;        ///< the side taken at each ±, whose term is called "sign 0", "sign 1" and so on
  std::optional<JointVector> q;  ///< what the last line says; nothing if a step could not be taken
  Values values;                 ///< of every symbol
};

struct DerivationOptions {
  Units units;
  MathStyle style = MathStyle::Both;
  std::vector<int> signs;  ///< they pick the branch, if they are given
};

/// Adds the inverse's steps to a derivation that has its given values, up to the first step that has no answer. Returns
/// whether they all have one.
bool write_steps(const SymbolicInverse& inverse, const DerivationOptions& options, Derivation& derivation);

/// Works the inverse out for the branch that `near` is on, which also gives the held joints. `solver` is the one that
/// the inverse was derived for.
[[nodiscard]] Derivation work_out(const SymbolicInverse& inverse, const SerialSolver& solver, const Target& target,
                                  const JointVector& near, const DerivationOptions& options = {});

/// For a derivation of the task `worked`, where `whole` was asked for more: its answer says how far it is from that.
void compare_with_whole_task(Derivation& derivation, const SerialSolver& whole, TaskKind worked, const Target& target,
                             const Units& units);

[[nodiscard]] std::string derivation_latex(const Derivation& derivation);
[[nodiscard]] std::string derivation_markdown(const Derivation& derivation);
/// A step's formulas, with \\\\ between the lines.
[[nodiscard]] std::string lines_latex(const DerivationStep& step);
/// One of our own sentences, with its Greek letters, subscripts and signs put into mathematics.
[[nodiscard]] std::string sentence_latex(std::string text);

}  // namespace iklab
