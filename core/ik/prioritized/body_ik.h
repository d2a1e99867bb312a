// What the solvers for trees and for closed chains share.
#pragma once

#include <memory>

#include "core/ik/prioritized/body_model.h"
#include "core/ik/prioritized/body_task.h"
#include "core/ik/solver.h"

namespace iklab {

/// A solver for a robot that is taken as a whole.
class BodyIk : public IkSolver {
 public:
  /// The robot must pass `check_whole`.
  explicit BodyIk(const Robot& robot) : model_(std::make_shared<const BodyModel>(robot)) {}

  [[nodiscard]] const Chain& variables() const override { return model_->whole(); }
  /// The links of the floating base's virtual joints follow the robot's own.
  [[nodiscard]] std::vector<Pose> link_poses(const JointVector& q) const override { return model_->link_poses(q); }

  [[nodiscard]] const BodyModel& model() const { return *model_; }

 protected:
  std::shared_ptr<const BodyModel> model_;
};

/// The target as a task, at the level of its priority.
[[nodiscard]] BodyTask body_task_of(const FrameTarget& target);

/// How near the target's link is at `q`. In Forward a target only follows its link, so it counts as met.
[[nodiscard]] TargetResult measure_body_target(const BodyModel& model, const FrameTarget& target, const JointVector& q,
                                               Mode mode);

/// What the body at `q` comes closest to among the problem's obstacles.
[[nodiscard]] Contact contact_at(const IkProblem& problem, const JointVector& q);

/// The goal that the target's link meets when it is at `T_world_link`. A gaze looks half of `body_size` ahead.
[[nodiscard]] Target goal_met_at(const FrameTarget& target, const Pose& T_world_link, double body_size);
/// Puts every target where its link is at `q`.
void put_targets_at_links(const BodyModel& model, const JointVector& q, FrameTargets& targets);

}  // namespace iklab
