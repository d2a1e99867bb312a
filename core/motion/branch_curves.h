#pragma once

// A branch is not one configuration but a curve of them: as the target moves, each solution moves with it, until it
// merges with another at the edge of reach, or would have to jump at a singularity. Tracing these curves is numerical
// continuation in the path parameter s. Limits and obstacles are checked afterwards, in feasibility.h.

#include <functional>

#include "core/ik/iterative/problem.h"
#include "core/ik/serial/serial_solver.h"
#include "core/motion/sampled_path.h"

namespace iklab {

/// Why a branch cannot go on.
enum class StopCause {
  None,
  Limit,
  Winding,  ///< each configuration is allowed on some turn, but no one turn of a joint serves for all
  Collision,
  Singularity,
  Reach,
  LostHold,  ///< a type II singularity: a closed chain's motors no longer hold its tool
  NotFound,  ///< a whole body's descent gave up, which does not show that there is no way on
};

/// An interval of s in which a branch curve violates a constraint.
struct BlockedInterval {
  double from, to;
  StopCause why;
};

/// One solution, followed for as long as it lasts. Its angles are never wrapped, so they never jump.
struct BranchCurve {
  std::vector<double> s_values;  ///< the values of s: every sample that it covers, and more wherever it moves quickly
  JointSeries q;
  StopCause before = StopCause::None, after = StopCause::None;
  std::vector<double> crossings;  ///< where it goes through a singularity and carries on
  std::vector<BlockedInterval> blocked;

  std::string name;  ///< of its branch, where it starts
  int slot = 0;

  [[nodiscard]] JointVector configuration_at(double s) const { return q.between(index_among(s_values, s)); }
};

/// What following a path needs to know.
struct PathProblem {
  const SerialSolver& solver;
  const SampledPath& sampled_path;
  JointVector near;  ///< where the arm is
  bool limits_on = true;
  const Collider* collider = nullptr;
  std::function<bool()> cancelled = [] { return false; };
  Units units;  ///< in which the path's points were typed
  /// An arm with too few joints may miss the path by the rounding of those points.
  bool excuses_rounding = false;
  /// For trying many paths: obstacles are looked for only at the samples, and redundant joints do not move away from
  /// them.
  bool is_rough = false;

  /// Whether the solver lists every configuration. If it does not, some branch curves may be missing.
  [[nodiscard]] bool is_exhaustive() const { return solver.exact() && solver.redundancy() == 0 && !excuses_rounding; }
  /// The solution at `s` that is next to `guess`: the corrector of the continuation.
  [[nodiscard]] std::optional<JointVector> solve_near(double s, JointVector guess) const;
  [[nodiscard]] IkQuery query_at(double s, const JointVector& from) const;

 private:
  [[nodiscard]] std::optional<JointVector> solve_within_rounding(const Problem& problem, double s,
                                                                 const JointVector& guess) const;
  /// The rounding of the waypoint before `s` or, if `ahead`, of the one after it.
  [[nodiscard]] Rounding rounding_at(double s, bool ahead) const;
};

struct BranchCurves {
  std::vector<BranchCurve> all;
  std::vector<double> junctions;  ///< the samples at which curves may meet, so that the arm can go from one to another
};

/// No joint moves further than this from one point of a branch curve to the next, in radians or arm sizes.
inline constexpr double kMaxJointStep = 0.1;

/// Adds every branch curve between two samples that have no joint move between them.
void trace_branch_curves(const PathProblem& following, int first, int last, BranchCurves& curves);

}  // namespace iklab
