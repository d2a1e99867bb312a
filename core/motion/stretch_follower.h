#pragma once

#include "core/motion/body_path.h"

namespace iklab {

/// What following a path has in common for a closed chain and a whole body. Joint moves cut the path into stretches,
/// and one curve of each is joined to the next.
class StretchFollower {
 public:
  StretchFollower(const Chain& variables, const BodyPathProblem& problem) : variables_(variables), problem_(problem) {}
  virtual ~StretchFollower() = default;

  /// The joint path keeps to the curves that have this slot.
  [[nodiscard]] PathSolution follow(int slot) const;

 protected:
  /// The curves between two samples, for a robot that comes from `near`.
  [[nodiscard]] virtual std::vector<BranchCurve> trace(int first, int last, const JointVector& near) const = 0;
  /// Why no curve of that slot starts at a sample.
  [[nodiscard]] virtual StopCause why_none_starts(int sample, int slot) const = 0;
  /// The configuration at `s` that is next to `guess`.
  [[nodiscard]] virtual std::optional<JointVector> solve_near(double s, const JointVector& guess) const = 0;
  /// In a joint move: the configuration next to `from` whose driven joints are as near to `wanted` as the loops or the
  /// other targets let them be. Nothing if the robot cannot go on.
  [[nodiscard]] virtual std::optional<JointVector> step_toward(const JointVector& from,
                                                               const JointVector& wanted) const = 0;
  /// What has happened if it cannot.
  [[nodiscard]] virtual StopCause why_a_joint_move_stops() const = 0;

  const Chain& variables_;
  const BodyPathProblem& problem_;

 private:
  [[nodiscard]] BranchCurve joint_move(const JointVector& from, const JointVector& to, int sample) const;
};

}  // namespace iklab
