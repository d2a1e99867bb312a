#include "core/ik/serial/swivel.h"

#include <algorithm>

#include "core/ik/analytic/paden_kahan.h"
#include "core/kinematics/forward.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// The line from the shoulder's centre to the wrist's.
Axis swivel_axis(const ChainKinematics& kinematics) {
  const Vec3 shoulder = foot_of_common_normal(kinematics.axes[0], kinematics.axes[1]);
  return {(foot_of_common_normal(kinematics.axes[4], kinematics.axes[5]) - shoulder).normalized(), shoulder, false};
}

/// The further angles of three joints, from axis `first` on, that together rotate what they carry by `R`.
TripleRoots angles_for(const ChainKinematics& kinematics, int first, const Mat3& R) {
  const Vec3& third = kinematics.axes[first + 2].direction;
  const Vec3 side = third.unitOrthogonal();
  SubproblemStatus status;
  return decompose_rotation(kinematics.axes[first].direction, kinematics.axes[first + 1].direction, third, R * third,
                            side, R * side, {}, status);
}

}  // namespace

std::optional<Swivel> Swivel::recognise(const Chain& chain) {
  const auto is_plain = [&](const ChainJoint& joint) {
    return !joint.is_prismatic && joint.multiplier == 1 && joint.variable == &joint - chain.joints.data();
  };
  if (count(chain.joints) != 7 || !std::ranges::all_of(chain.joints, is_plain)) return std::nullopt;
  const ChainKinematics home = kinematics_at(chain, chain.zeros());
  const std::optional<Vec3> shoulder = common_point({home.axes.begin(), 3}, chain.size);
  if (!shoulder || !common_point({home.axes.begin() + 4, 3}, chain.size)) return std::nullopt;
  return Swivel(chain, home.axes[3].nearest_to(*shoulder).z() < shoulder->z() - kRounding * chain.size);
}

std::optional<double> Swivel::angle_at(const JointVector& q) const {
  constexpr double kOnTheLine = 1e-4;  // as a sine, or in arm sizes
  const ChainKinematics kinematics = kinematics_at(*chain_, q);
  const Axis line = swivel_axis(kinematics);
  const Vec3 elbow = line.radius_to(kinematics.axes[3].nearest_to(line.point));
  if (line.direction.isZero() || elbow.norm() < kOnTheLine * chain_->size) return std::nullopt;
  const Vec3 zero = line.direction.head<2>().norm() > kOnTheLine ? Vec3::UnitZ() : Vec3::UnitX();
  const double angle = angle_about(line.direction, zero, elbow);
  return angle < range().min ? angle + kTurn : angle;
}

FixedVector<JointVector, 4> Swivel::turned(const JointVector& q, double by) const {
  const ChainKinematics kinematics = kinematics_at(*chain_, q);
  const Mat3 R = rotation_about(swivel_axis(kinematics).direction, by);
  // The shoulder turns all the arm, and the wrist turns the hand back.
  const TripleRoots wrists = angles_for(kinematics, 4, R.transpose());
  FixedVector<JointVector, 4> found;
  for (const auto& shoulder : angles_for(kinematics, 0, R)) {
    for (const auto& wrist : wrists) {
      JointVector moved = q;
      for (int k = 0; k < 3; ++k) {
        moved[k] += shoulder[k].angle();
        moved[4 + k] += wrist[k].angle();
      }
      if (!found.full()) found.push_back(moved);
    }
  }
  return found;
}

JointVector Swivel::followed(JointVector q, double by) const {
  constexpr double kLongestStep = 0.02;  // radians: short enough that the nearest of the four is the same branch
  const int steps = static_cast<int>(std::ceil(std::min(std::abs(by), 2 * kTurn) / kLongestStep));
  for (int step = 0; step < steps; ++step) {
    const FixedVector<JointVector, 4> next = turned(q, by / steps);
    if (next.empty()) break;
    const auto distance = [&](const JointVector& other) { return configuration_distance(*chain_, q, other); };
    q = turns_near(*chain_, *std::ranges::min_element(next, {}, distance), q, false);
  }
  return q;
}

}  // namespace iklab
