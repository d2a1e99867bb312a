#pragma once

#include "core/collision/distance.h"
#include "core/kinematics/skeleton.h"

namespace iklab {

/// Which link comes closest to what, and how close.
struct Touch {
  double clearance = INFINITY;  ///< between their surfaces; negative where they overlap
  int joint = -1;               ///< the link is the one after this moving joint
  int obstacle = -1;            ///< −1 for another link of the arm
};

struct Contact : Touch {
  Vec3 point = Vec3::Zero();  ///< on the link's surface
  Vec3 outward = Vec3::UnitZ();
};

/// Measures an arm against its surroundings. Each straight piece of a link is a capsule.
class Collider {
 public:
  Collider(Chain chain, Surroundings surroundings);

  [[nodiscard]] Contact closest(const JointVector& q) const;
  [[nodiscard]] bool collides(const JointVector& q) const { return closest(q).clearance < 0; }
  /// Whether a link that ended at `p` would be in an obstacle.
  [[nodiscard]] bool holds(const Vec3& p) const;
  /// Grows smoothly from 0 as anything comes within `margin` of a link.
  [[nodiscard]] double crowding(const JointVector& q, double margin) const;
  [[nodiscard]] const Surroundings& surroundings() const { return surroundings_; }

 private:
  template <class Visit>
  void for_each_pair(const JointVector& q, const Visit& visit) const;

  Chain chain_;
  Surroundings surroundings_;
  std::vector<Pose> poses_;
  double radius_;
};

}  // namespace iklab
