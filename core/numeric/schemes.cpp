#include "core/numeric/schemes.h"

namespace iklab {

const SchemeFacts& facts_of(Scheme scheme) {
  static constexpr std::array<SchemeFacts, kSchemes> kFacts = {{
      {"transpose", "Jacobian transpose",
       "Pull the tool toward the target as with a spring. No matrix is inverted, but it creeps.",
       R"(\Delta q = \alpha\,J^\mathsf{T}e)", transpose_step, false},
      {"pseudoinverse", "Pseudoinverse (Newton)",
       "Take the step that would be exact if the arm were linear. Very fast near a solution, and wild near a "
       "singularity.",
       R"(\Delta q = J^{+}e)", newton_step, false},
      {"dls", "Damped least squares",
       "Newton's step, held back by a fixed damping. Enough of it keeps a singularity calm, but slows the finish.",
       R"(\Delta q = J^\mathsf{T}(JJ^\mathsf{T} + \lambda^2 I)^{-1}e)", fixed_damping_step, true},
      {"adaptive-dls", "Adaptive damping",
       "The damping shrinks with the error: calm far away, and as fast as Newton close by.",
       R"(\Delta q = J^\mathsf{T}(JJ^\mathsf{T} + 5\lambda|e|^2 I)^{-1}e)", adaptive_damping_step, true},
      {"ccd", "CCD",
       "Cyclic coordinate descent: from the tool back to the base, give one joint at a time its best value.", "",
       ccd_step, false},
      {"fabrik", "FABRIK", "Drag the chain to the target by its tip, and then back to the base by its root.", "",
       fabrik_step, false},
  }};
  return kFacts[static_cast<int>(scheme)];
}

std::optional<Scheme> scheme_named(std::string_view name) {
  for (int i = 0; i < kSchemes; ++i) {
    if (facts_of(static_cast<Scheme>(i)).name == name) return static_cast<Scheme>(i);
  }
  return std::nullopt;
}

std::optional<std::string> why_unfit(Scheme scheme, const Chain& chain, Task task) {
  if (scheme != Scheme::Ccd && scheme != Scheme::Fabrik) return std::nullopt;
  if (count(chain.joints) != chain.dof())
    return std::string(facts_of(scheme).title) +
           " moves one joint at a time, and here a mimic joint must move with another.";
  if (scheme == Scheme::Fabrik && task.kind != TaskKind::Position && !(task.kind == TaskKind::Heading && chain.plane))
    return "FABRIK moves points, which carry no orientation in space. Ask for the position only.";
  return std::nullopt;
}

}  // namespace iklab
