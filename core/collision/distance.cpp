#include "core/collision/distance.h"

namespace iklab {
namespace {

Approach apart(const Vec3& point, const Vec3& other, const Segment& segment) {
  const double distance = (point - other).norm();
  const Vec3 along = segment.to - segment.from;
  // Where they touch, any way square to the segment leads out.
  return {distance, point,
          distance > 0      ? Vec3((point - other) / distance)
          : along.isZero(0) ? Vec3::UnitZ()
                            : along.unitOrthogonal()};
}

/// From a point to a box about the origin: outside, to its nearest point; inside, to its nearest face.
double box_distance(const Vec3& p, const Vec3& half) {
  const Vec3 beyond = p.cwiseAbs() - half;
  return beyond.cwiseMax(0).norm() + std::min(beyond.maxCoeff(), 0.0);
}

Approach approach_box(const Segment& segment, const Vec3& half) {
  // The distance to a convex shape is convex along a line, so a golden-section search finds its least.
  constexpr double kGolden = 0.6180339887498949;
  double low = 0, high = 1, left = 1 - kGolden, right = kGolden;
  double at_left = box_distance(segment.at(left), half), at_right = box_distance(segment.at(right), half);
  for (int step = 0; step < 44; ++step) {
    if (at_left < at_right) {
      high = std::exchange(right, left);
      at_right = std::exchange(at_left, box_distance(segment.at(left = high - kGolden * (high - low)), half));
    } else {
      low = std::exchange(left, right);
      at_left = std::exchange(at_right, box_distance(segment.at(right = low + kGolden * (high - low)), half));
    }
  }
  const Vec3 p = segment.at(left), beyond = p.cwiseAbs() - half;
  Eigen::Index face = 0;
  const bool is_outside = beyond.maxCoeff(&face) > 0;
  return {at_left, p,
          is_outside ? Vec3((p - p.cwiseMin(half).cwiseMax(-half)).normalized())
                     : Vec3(std::copysign(1.0, p[face]) * Vec3::Unit(face))};
}

}  // namespace

Vec3 Segment::nearest_to(const Vec3& p) const {
  const double length_squared = (to - from).squaredNorm();
  return length_squared > 0 ? at(std::clamp((p - from).dot(to - from) / length_squared, 0.0, 1.0)) : from;
}

Approach approach(const Segment& segment, const Segment& other) {
  // Start where the two whole lines come closest. If that is off either segment, its end is the place.
  const Vec3 along = segment.to - segment.from, other_along = other.to - other.from, normal = along.cross(other_along);
  const double share =
      normal.isZero(0) ? 0 : (other.from - segment.from).cross(other_along).dot(normal) / normal.squaredNorm();
  const Vec3 theirs = other.nearest_to(segment.at(std::clamp(share, 0.0, 1.0)));
  return apart(segment.nearest_to(theirs), theirs, segment);
}

Approach approach(const Segment& segment, const Obstacle& obstacle, const Pose& T_base_obstacle) {
  const Pose& T = T_base_obstacle;
  if (obstacle.kind == Obstacle::Kind::Floor) {
    const Vec3& lower = T.z().dot(segment.to - segment.from) < 0 ? segment.to : segment.from;
    return {T.z().dot(lower - T.p), lower, T.z()};
  }
  if (obstacle.kind == Obstacle::Kind::Box) {
    const Approach local =
        approach_box({T.R.transpose() * (segment.from - T.p), T.R.transpose() * (segment.to - T.p)}, obstacle.size);
    return {local.distance, T * local.point, T.R * local.outward};
  }
  // A capsule is everything within its radius of a segment, and a sphere is one whose segment is a point.
  const Vec3 half = obstacle.kind == Obstacle::Kind::Capsule ? Vec3(obstacle.size.z() * T.z()) : Vec3::Zero();
  Approach found = approach(segment, Segment{T.p - half, T.p + half});
  found.distance -= obstacle.size.x();
  return found;
}

}  // namespace iklab
