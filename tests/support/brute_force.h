#pragma once

#include "core/collision/obstacle.h"
#include "core/math/rng.h"

namespace iklab {

inline Vec3 random_point(Rng& rng, double size) {
  return {rng.uniform(-size, size), rng.uniform(-size, size), rng.uniform(-size, size)};
}

inline Obstacle ball_at(const Vec3& p, double radius) { return {Obstacle::Kind::Sphere, {p}, Vec3::Constant(radius)}; }

/// From a point in the obstacle's own frame to points strewn over its surface; negative inside.
inline double by_brute_force(const Obstacle& obstacle, const Vec3& p) {
  const Vec3& size = obstacle.size;
  if (obstacle.kind == Obstacle::Kind::Floor) return p.z();
  double least = INFINITY;
  if (obstacle.kind != Obstacle::Kind::Box) {
    for (int i = -50; i <= 50; ++i)
      least =
          std::min(least, (p - Vec3(0, 0, obstacle.kind == Obstacle::Kind::Capsule ? size.z() * i / 50 : 0)).norm());
    return least - size.x();
  }
  for (int face = 0; face < 6; ++face) {
    Vec3 on_face = p.cwiseMin(size).cwiseMax(-size);
    on_face[face / 2] = (face % 2 == 0 ? 1 : -1) * size[face / 2];
    least = std::min(least, (p - on_face).norm());
  }
  return (p.cwiseAbs().array() < size.array()).all() ? -least : least;
}

}  // namespace iklab
