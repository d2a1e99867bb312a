#include "core/ik/serial/limb_names.h"

#include <algorithm>

#include "core/kinematics/forward.h"
#include "core/kinematics/mobility.h"

namespace iklab {

std::optional<LimbNamer> LimbNamer::recognise(const Chain& chain, JointSet solved) {
  if (chain.dof() != 7 || count(chain.joints) != 7 || solved.count() != 6) return std::nullopt;
  LimbNamer namer(chain);
  // At a generic configuration, so that no value of the held joint makes axes meet by chance.
  const ChainKinematics generic = kinematics_at(chain, generic_joints(chain, 0));
  FixedVector<Axis, 6> axes;
  for (int i = 0; i < 7; ++i) {
    if (!solved[chain.joints[i].variable]) continue;
    namer.joints_[axes.size()] = i;
    axes.push_back(generic.axes[i]);
  }
  for (const int elbow : {3, 2}) {
    if (!axes[elbow].is_prismatic && common_point({axes.begin(), axes.begin() + elbow}, chain.size) &&
        common_point({axes.begin() + elbow + 1, axes.end()}, chain.size))
      namer.elbow_ = elbow;
  }
  if (namer.elbow_ == 0) return std::nullopt;

  // Such an arm is usually drawn straight, where every sine is zero. The base's own axes then say which side is which.
  const ChainKinematics home = kinematics_at(chain, chain.zeros());
  for (int k = 0; k < 6; ++k)
    namer.sense_[k] = sense_along(home.axes[namer.joints_[k]].direction, {Vec3::UnitZ(), Vec3::UnitY(), Vec3::UnitX()});
  const Axis &first = home.axes[namer.joints_[0]], &elbow = home.axes[namer.joints_[namer.elbow_]];
  const Vec3 upper_arm = -elbow.radius_to(foot_of_common_normal(first, home.axes[namer.joints_[1]])).normalized();
  namer.sense_[namer.elbow_] =
      sense_along(elbow.direction.cross(upper_arm), {Vec3::UnitX(), Vec3::UnitY(), Vec3::UnitZ()});
  namer.stands_ = std::abs(first.direction.z()) > 0.9;
  const Vec3 drawn = namer.sines_at(chain.zeros());
  for (const int part : {0, 2}) namer.polarity_[part] = drawn[part] < -kClearlyToOneSide ? -1 : 1;
  return namer;
}

Vec3 LimbNamer::sines_at(const JointVector& q) const {
  const ChainKinematics kinematics = kinematics_at(*chain_, q);
  const auto axis = [&](int k) -> const Axis& { return kinematics.axes[joints_[k]]; };
  const auto direction = [&](int k) -> Vec3 { return sense_[k] * axis(k).direction; };
  const Vec3 shoulder = foot_of_common_normal(axis(0), axis(1)), wrist = foot_of_common_normal(axis(4), axis(5));
  // Three axes have two ways to turn, mirrored in the plane of the first two. Two axes have two ways to aim at the far
  // point, with that point on either side of their plane.
  const auto side = [&](int first, bool has_three, const Vec3& to_far_point) {
    const Vec3 normal = direction(first + 1).cross(direction(first)).normalized();
    return normal.dot(has_three ? direction(first + 2) : to_far_point.normalized());
  };
  const Vec3& elbow = axis(elbow_).point;
  return {side(0, elbow_ == 3, wrist - shoulder), sine_about(direction(elbow_), elbow - shoulder, wrist - elbow),
          side(elbow_ + 1, elbow_ == 2, shoulder - wrist)};
}

Bends LimbNamer::bends_at(const JointVector& q) const {
  using Words = std::array<std::string_view, 3>;
  const Vec3 sines = sines_at(q).cwiseProduct(polarity_);
  const Words shoulder = !stands_      ? Words{"shoulder-unflipped", "shoulder-flipped", "shoulder-between"}
                         : elbow_ == 3 ? Words{"shoulder-forward", "shoulder-back", "shoulder-upright"}
                                       : Words{"front", "back", "sideways"};
  const auto variable = [&](int k) { return chain_->joints[joints_[k]].variable; };
  return {{Bend::Kind::Shoulder, shoulder, sines[0], variable(1)},
          {Bend::Kind::Elbow, {"elbow-flexed", "elbow-reversed", "elbow-straight"}, sines[1], variable(elbow_)},
          {Bend::Kind::Wrist,
           {"wrist-unflipped", "wrist-flipped", elbow_ == 2 ? "wrist-straight" : "wrist-sideways"},
           sines[2],
           variable(4)}};
}

}  // namespace iklab
