// A body over time: it walks, or it follows tracked points. Each frame is solved from the one before.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/ik/ik_problem.h"
#include "core/ik/prioritized/body_model.h"
#include "core/motion/timing.h"

namespace iklab {

/// The height of the ground. It is level where the body first stands.
[[nodiscard]] double ground_height(const BodyModel& model, const Body& body, const Vec2& at);

struct Footstep {
  int target;  ///< the foot's, among the problem's
  Pose to;
  double heading;  ///< by how much the body has turned by then
  int footprint;
};

/// With two feet, each footprint is a step, and the feet take turns. With more, the footprints are places for the body
/// to walk to, one foot at a time.
[[nodiscard]] std::vector<Footstep> plan_steps(const BodyModel& model, const IkProblem& problem);

/// The footprints once the user has clicked `place`. If that is more than a step for two feet, steps lead to it.
[[nodiscard]] std::vector<Vec2> footprints_to(const BodyModel& model, const IkProblem& problem, const Vec2& place);

struct BodyTrajectory {
  static constexpr double kFrame = 1.0 / 30;

  JointSeries q;
  std::vector<FrameTargets> targets;  ///< for each frame
  double worst_error = 0;             ///< of a tracked point
  std::optional<int> missed_footprint;
  std::string collision;  ///< the first, if there is one: "After 1.2 s, left shin hits box 1."

  [[nodiscard]] double duration() const { return kFrame * std::max(q.size() - 1, 0); }
  [[nodiscard]] int frame_at(double time) const {
    return std::clamp(static_cast<int>(std::lround(time / kFrame)), 0, q.size() - 1);
  }
};

/// The walk if there are footprints, and else the capture. The walk is static: the centre of mass is over the planted
/// feet before one is lifted.
[[nodiscard]] BodyTrajectory plan_body_trajectory(
    const Robot& robot, const IkProblem& problem, const std::function<bool()>& cancelled = [] { return false; });

/// The same motion at every tick. Between two frames, each joint moves smoothly and stays between its two values.
[[nodiscard]] Trajectory at_every_tick(const BodyTrajectory& frames);

}  // namespace iklab
