#include "core/motion/motion.h"

#include <fmt/format.h>

#include "core/ik/serial/wording.h"
#include "core/kinematics/forward.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// The joint that is beyond a limit, or that a small move in either direction takes there.
int joint_at_limit(const Chain& chain, const JointVector& q) {
  for (const double nudge : {0.0, 1e-4, 1e-3, 1e-2, 1e-1}) {
    for (const double sign : {-1.0, 1.0}) {
      JointVector moved = q;
      for (int i = 0; i < chain.dof(); ++i) moved[i] += sign * nudge * chain.unit(i);
      if (!choose_turns(chain, moved))
        return worst_of(chain, violations(chain, turns_near_limits(chain, moved))).variable;
    }
  }
  return 0;
}

}  // namespace

Motion make_motion(const PathProblem& following, const JointPathChoice& choice, const MotionLimits& motion_limits) {
  PathSolution followed = follow(following, choice);
  Motion motion{following.solver.task(),   following.sampled_path,         std::move(followed.curves),
                following.is_exhaustive(), std::move(followed.joint_path), motion_limits};
  if (!motion.joint_path.q.empty()) {
    motion.trajectory = time_joint_path(following.solver.chain(), motion.sampled_path, motion.joint_path, motion_limits,
                                        following.cancelled);
  } else if (motion.joint_path.failure) {
    motion.trajectory = Error{"the arm cannot reach the start of the path"};
  }
  return motion;
}

std::string describe_path_position(const SampledPath& sampled_path, double s, std::string_view point) {
  const PathSample& ahead = sampled_path.ahead_of(s);
  if (sampled_path.is_drawing)
    return fmt::format("{} stroke {}", ahead.inks ? "in" : "with the pen up, at", ahead.leg + 1);
  const int to = sampled_path.sample_of[ahead.leg];
  if (s >= to) return fmt::format("at {} {}", point, ahead.leg + 1);
  const int from = sampled_path.sample_of[ahead.leg - 1];
  return fmt::format("{:.0f}% of the way from {} {} to {}", 100 * (s - from) / (to - from), point, ahead.leg,
                     ahead.leg + 1);
}

std::string describe_failure(const Chain& chain, const Collider* collider, const PathFailure& failure,
                             const Units& units) {
  switch (failure.why) {
    case StopCause::Limit: {
      // A joint that is beyond its limit by less than about 0.1° is said to meet it, and no amount is given.
      constexpr double kVisibleExcess = 2e-3;
      JointVector q = failure.q;
      const bool is_beyond = !choose_turns(chain, q);
      const Violations broken = violations(chain, turns_near_limits(chain, q));
      if (is_beyond && !broken.empty() && std::abs(worst_of(chain, broken).excess) > kVisibleExcess)
        return describe_violation(chain, worst_of(chain, broken), units);
      return joint_symbol(chain, joint_at_limit(chain, failure.q)) + " meets its limit";
    }
    case StopCause::Winding:
      return (failure.joint >= 0 ? joint_symbol(chain, failure.joint) : "a joint") +
             " runs out of turns, and would have to unwind";
    case StopCause::Collision:
      return collider != nullptr ? describe_contact(*collider, collider->closest(failure.q), units, false)
                                 : "a link hits something";
    case StopCause::LostHold: return "at a type II singularity, the motors would lose their hold on the tool";
    case StopCause::NotFound: return "no posture was found that meets the path while the other targets hold";
    case StopCause::Singularity: return "at a singularity, the joints would have to jump";
    case StopCause::Reach:
      if (failure.q.size() == 0) return "the point is out of reach";
      return chain.is_whole_robot() ? "a leg is stretched or folded, and the path leaves its reach"
                                    : "the path leaves this branch's reach";
    case StopCause::None: break;
  }
  return "";
}

std::string describe_rounding_error(const Tolerance& error, const Units& units) {
  return fmt::format("The tool keeps to the path only up to rounding: within {}{}.",
                     format_gap(error.length, units.length),
                     error.angle > 0 ? " and " + format_gap(error.angle, units.angle) : "");
}

Pose block_pose(const Limb& carrier, const Trajectory& trajectory, const Vec3& start, double tick) {
  const Chain& chain = carrier.chain;
  Pose block{heading_frame(chain), start};
  std::optional<Pose> T_tool_block;
  for (const Trajectory::Grasp& grasp : trajectory.grasps) {
    if (grasp.tick > tick) break;
    const Pose tool = carrier.end_at(trajectory.q[grasp.tick]);
    if (T_tool_block) block = tool * *T_tool_block;
    T_tool_block.reset();
    if (grasp.closes && (block.p - tool.p).norm() < block_size(chain)) T_tool_block = tool.inverse() * block;
  }
  return T_tool_block ? carrier.end_at(trajectory.q.between(tick)) * *T_tool_block : block;
}

}  // namespace iklab
