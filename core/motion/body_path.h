// A closed chain or a whole body along a path. As for a serial arm, the result is the curves that its configurations
// can take and one joint path along them, but each configuration is the whole robot's.
#pragma once

#include "core/ik/parallel/parallel_ik.h"
#include "core/motion/joint_path.h"

namespace iklab {

struct BodyPathProblem {
  IkProblem start;  ///< the robot as it stands, with its targets, its limits switch and its obstacles
  const SampledPath& sampled_path;
  int link = 0;                        ///< the one that follows the path
  TaskKind task = TaskKind::Position;  ///< a position or a pose
  std::string mode;                    ///< a closed chain's working mode; with none, the one that it is in
  /// A closed chain stops where its measure of type II falls below this. A real one has play in its joints, and goes
  /// over to the other assembly mode before it gets to the singularity itself.
  double least_hold = Dexterity::kAlmostSingular;
  bool is_rough = false;  ///< as in a `PathProblem`
  std::function<bool()> cancelled = [] { return false; };
};

/// Traces every working mode, and follows the path in one of them. It never crosses a type II singularity, and unless
/// the mode is named, it does not start on the far side of one either.
[[nodiscard]] PathSolution follow_with_closed_chain(const ParallelIk& solver, const BodyPathProblem& problem);

/// One link follows the path while the other targets hold. Each configuration is found from the one before, so a path
/// on which this stops may still be followed from another posture.
[[nodiscard]] PathSolution follow_with_body(const Robot& robot, const BodyPathProblem& problem);

/// `q` with its motors held, and its other joints moved from there until the loops close as well as they can.
[[nodiscard]] JointVector with_loops_closed(const ParallelIk& solver, const JointVector& q);

}  // namespace iklab
