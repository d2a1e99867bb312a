#pragma once

// The textbook's iterative methods. Each is one step, in a file of its own; run.h repeats it.
// They work on a `Problem`, whose lengths are in arm sizes.

#include <string>
#include <vector>

#include "core/numeric/problem.h"

namespace iklab {

enum class Scheme { Transpose, Pseudoinverse, FixedDamping, AdaptiveDamping, Ccd, Fabrik };
inline constexpr int kSchemes = 6;

struct SchemeSettings {
  double tolerance = 1e-6;  ///< of the error, in arm sizes and radians
  double step_size = 1;     ///< the share of each step that is taken
  double damping = 0.1;
  int budget = 200;  ///< steps
  bool keep_limits = true;
};

/// What a step did on its way, for a picture of it.
struct StepTrace {
  /// CCD: the posture after each joint's move, and that joint.
  std::vector<std::pair<JointVector, int>> moves;
  /// FABRIK: the chain's points after each pass.
  std::vector<Vec3> backward, forward;
};

/// Each gives the next joint values. `trace` may be null.
using StepFunction = JointVector(const Problem&, const JointVector& q, const SchemeSettings&, StepTrace* trace);
StepFunction transpose_step, newton_step, fixed_damping_step, adaptive_damping_step, ccd_step, fabrik_step;

struct SchemeFacts {
  std::string_view name;  ///< for --method
  std::string_view title, about;
  std::string_view formula;
  StepFunction* step;
  bool is_damped;
};
[[nodiscard]] const SchemeFacts& facts_of(Scheme scheme);
[[nodiscard]] std::optional<Scheme> scheme_named(std::string_view name);
/// Why the method cannot serve this chain and task, if it cannot.
[[nodiscard]] std::optional<std::string> why_unfit(Scheme scheme, const Chain& chain, Task task);

}  // namespace iklab
