#pragma once

#include "core/model/robot.h"

namespace iklab {

/// Something in the arm's way, in a chain's base frame, or for a whole body in the world's.
struct Obstacle {
  enum class Kind { Sphere, Box, Capsule, Floor };
  static constexpr std::array<std::string_view, 4> kKindNames = {"sphere", "box", "capsule", "floor"};
  Kind kind = Kind::Sphere;
  Origin origin;  ///< at its middle. A capsule lies along its z, and a floor fills all below its xy plane.
  /// A box's half sides. A sphere's or a capsule's radius is the first, and a capsule's half length the last.
  Vec3 size = Vec3::Ones();
  bool operator==(const Obstacle&) const = default;
};

struct CollisionWorld {
  static constexpr int kMaxObstacles = 64;
  std::vector<Obstacle> obstacles;
  bool on = true;
  bool self_collision = false;
  double thickness = 0.04;  ///< of the rods that stand in for links with no shapes, in arm sizes

  [[nodiscard]] bool matter() const { return on && (!obstacles.empty() || self_collision); }
  bool operator==(const CollisionWorld&) const = default;
};

/// "sphere 2".
[[nodiscard]] inline std::string obstacle_name(const CollisionWorld& world, int index) {
  return std::string(Obstacle::kKindNames[static_cast<int>(world.obstacles[index].kind)]) + " " +
         std::to_string(index + 1);
}

}  // namespace iklab
