#include "core/collision/collider.h"

namespace iklab {

Collider::Collider(Chain chain, Surroundings surroundings)
    : chain_(std::move(chain)),
      surroundings_(std::move(surroundings)),
      radius_(surroundings_.thickness * chain_.size / 2) {
  for (const Obstacle& obstacle : surroundings_.obstacles) poses_.push_back(obstacle.origin.pose());
}

template <class Visit>
void Collider::for_each_pair(const JointVector& q, const Visit& visit) const {
  struct Rod {
    Segment segment;
    int joint;
    double start, end;  ///< measured along the arm
  };
  FixedVector<Rod, 3 * kMaxJoints> rods;
  const Skeleton skeleton(chain_, q);
  for (int i = 0; i < skeleton.bones.size(); ++i) {
    Vec3 from = skeleton.bones[i].axis.point;
    for (const Vec3& to : skeleton.bones[i].link) {
      const double start = rods.empty() ? 0 : rods.back().end, length = (to - from).norm();
      if (length > 1e-9 * chain_.size) rods.push_back({{from, to}, i, start, start + length});
      from = to;
    }
  }
  const Axis& first = skeleton.bones[0].axis;
  for (int i = 0; i < rods.size(); ++i) {
    const Rod& rod = rods[i];
    for (int k = 0; k < count(poses_); ++k) {
      const Obstacle& obstacle = surroundings_.obstacles[k];
      // The column that the arm stands on is meant to meet the floor.
      if (obstacle.kind == Obstacle::Kind::Floor && rod.joint == 0 && first.radius_to(rod.segment.to).norm() < radius_)
        continue;
      visit(approach(rod.segment, obstacle, poses_[k]), radius_, rod.joint, k);
    }
    // Links that are neighbours, or nearly, always touch at the joint between them.
    for (int k = 0; k < i && surroundings_.self_collision && rod.start - rods[k].end > 3.5 * radius_; ++k)
      visit(approach(rod.segment, rods[k].segment), 2 * radius_, rod.joint, -1);
  }
}

Contact Collider::closest(const JointVector& q) const {
  Contact best;
  for_each_pair(q, [&](const Approach& found, double radii, int joint, int obstacle) {
    // Where the nearest point is a joint, both of its links tie, and rounding must not choose between them.
    if (found.distance - radii < best.clearance - 1e-12 * chain_.size)
      best = {{found.distance - radii, joint, obstacle}, found.point - radius_ * found.outward, found.outward};
  });
  return best;
}

double Collider::crowding(const JointVector& q, double margin) const {
  double sum = 0;
  for_each_pair(q, [&](const Approach& found, double radii, int, int obstacle) {
    // The arm's own links lie close by design, so they get less room.
    sum += square(std::max(0.0, (obstacle < 0 ? 0.3 : 1) - (found.distance - radii) / margin));
  });
  return sum;
}

bool Collider::holds(const Vec3& p) const {
  for (int k = 0; k < count(poses_); ++k) {
    if (approach({p, p}, surroundings_.obstacles[k], poses_[k]).distance < radius_) return true;
  }
  return false;
}

}  // namespace iklab
