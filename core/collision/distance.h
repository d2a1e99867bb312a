#pragma once

#include "core/collision/obstacle.h"

namespace iklab {

struct Segment {
  Vec3 from, to;
  [[nodiscard]] Vec3 at(double share) const { return from + share * (to - from); }
  [[nodiscard]] Vec3 nearest_to(const Vec3& p) const;
};

/// The closest approach of a segment to a shape.
struct Approach {
  double distance;  ///< negative inside it: how deep the deepest point is
  Vec3 point;       ///< on the segment
  Vec3 outward;     ///< the unit direction, at that point, away from the shape
};

[[nodiscard]] Approach approach(const Segment& segment, const Segment& other);
/// `T_base_obstacle` is the obstacle's origin as a pose, worked out once.
[[nodiscard]] Approach approach(const Segment& segment, const Obstacle& obstacle, const Pose& T_base_obstacle);

}  // namespace iklab
