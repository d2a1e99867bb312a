#include "core/analytic/parallel_arm.h"

namespace iklab {
namespace {

/// The joints that place the last turning axis, once the tool is known to turn by `total`. A slide after that
/// axis then has a known direction, and shifts commute: it may as well come first, at the base.
FixedVector<Axis, Arm::kMostAxes> placing_joints(const Arm& arm, int last_turn, const Move& total) {
  FixedVector<Axis, Arm::kMostAxes> axes;
  for (int i = last_turn + 1; i < arm.axes.size(); ++i)
    axes.push_back({turned(arm.axes[last_turn].direction, total, arm.axes[i].direction), arm.axes[i].point, true});
  for (int i = 0; i < last_turn; ++i) axes.push_back(arm.axes[i]);
  return axes;
}

}  // namespace

Roots turns_to_orientation(const Arm& arm, const Vec3& axis, const Mat3& R_from, TaskKind task, const Target& target,
                           Care& care) {
  if (task == TaskKind::Pose) {
    const Vec3 side = axis.unitOrthogonal();
    return {turn_to_face(axis, side, target.pose.R * (R_from.transpose() * side), 1, care)};
  }
  if (task == TaskKind::Pointing) return {turn_to_face(axis, R_from.col(2), target.pose.z(), 1, care)};
  if (task == TaskKind::Elevation) {
    // A given angle from the nearer pole is a given distance from it, which stays exact when pointing straight down.
    const Vec3 pole = std::copysign(1.0, target.angle) * Vec3::UnitZ();
    const double chord = 2 * std::sin((kPi / 2 - std::abs(target.angle)) / 2);
    return turn_to_distance(axis, R_from * arm.last_link, pole, square(chord), 1, care);
  }
  // The tool's x axis must come into the upright plane of the heading, on its forward half.
  const Vec3 forward = arm.R_base_heading * Vec3(std::cos(target.angle), std::sin(target.angle), 0);
  const Vec3 sideways = arm.R_base_heading.col(2).cross(forward);
  Roots found;
  for (const Move& move : turn_to_height(axis, R_from.col(0), sideways, 0, 1, care)) {
    if (turned(axis, move, R_from.col(0)).dot(forward) > 0) found.push_back(move);
  }
  return found;
}

std::optional<ParallelArm> ParallelArm::recognise(const Arm& arm, TaskKind task) {
  int last_turn = arm.axes.size() - 1;
  while (last_turn >= 0 && arm.axes[last_turn].slides) --last_turn;
  if (task == TaskKind::Position || last_turn < 0) return std::nullopt;
  double defect = 0;
  for (const Axis& axis : arm.axes) defect = std::max(defect, axis.slides ? 0 : skew(axis, arm.axes[last_turn]));
  if (defect > kRounding) return std::nullopt;

  // The orientation must tell the turn: it does not if the direction that it pins lies along the axes.
  const Vec3& direction = arm.axes[last_turn].direction;
  const Vec3 pinned = task == TaskKind::Pointing  ? arm.home.z()
                      : task == TaskKind::Heading ? arm.home.x()
                                                  : arm.home.R * arm.last_link;
  if (task != TaskKind::Pose && across(direction, pinned).norm() < 0.05) return std::nullopt;
  if (task == TaskKind::Elevation && across(direction, Vec3::UnitZ()).norm() < 0.05) return std::nullopt;

  const Vec3 centre = arm.axes[last_turn].nearest_to(arm.home.p);
  const auto axes = placing_joints(arm, last_turn, Move::turn(1));
  const auto plan = plan_point({axes.begin(), axes.end()}, centre, arm.size);
  if (!plan) return std::nullopt;
  return ParallelArm{last_turn, centre, *plan, std::max(defect, plan->defect)};
}

void ParallelArm::solve(const Arm& arm, TaskKind task, const Target& target, Care& care, Seeds& seeds) const {
  const Vec3& direction = arm.axes[last_turn].direction;
  const int trailing = arm.axes.size() - 1 - last_turn;
  for (const Move& total : turns_to_orientation(arm, direction, arm.home.R, task, target, care)) {
    const Vec3 p_centre = target.pose.p + turned(direction, total, centre - arm.home.p);
    const auto axes = placing_joints(arm, last_turn, total);
    for (const auto& placed : place_point({axes.begin(), axes.end()}, plan, centre, p_centre, arm.size, care)) {
      Seed& seed = seeds.append();
      Move remaining = total;
      for (int i = 0; i < trailing; ++i) seed[last_turn + 1 + i] = placed[i];
      for (int i = 0; i < last_turn; ++i) {
        seed[i] = placed[trailing + i];
        remaining = remaining - seed[i].seen_about(direction, arm.axes[i].direction);
      }
      seed[last_turn] = remaining;
    }
  }
}

}  // namespace iklab
