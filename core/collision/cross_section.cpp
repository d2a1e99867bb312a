#include "core/collision/cross_section.h"

#include "core/collision/distance.h"

namespace iklab {

std::vector<Vec2> cross_section(const Obstacle& obstacle, const Pose& plane, double half_width) {
  const Pose T_obstacle_plane = obstacle.origin.pose().inverse() * plane;
  const auto in_obstacle = [&](const Vec2& p) { return T_obstacle_plane * Vec3(p.x(), p.y(), 0); };
  std::vector<Vec2> outline = {
      {-half_width, -half_width}, {half_width, -half_width}, {half_width, half_width}, {-half_width, half_width}};
  // A convex shape lies behind each of its tangent planes. So the corner that stands out most is cut off by one, until
  // none stands out.
  for (int cut = 0; cut < 200; ++cut) {
    Approach furthest{0};
    for (const Vec2& corner : outline) {
      const Approach found = approach(in_obstacle(corner), Convex{obstacle.kind, obstacle.size});
      if (found.distance > furthest.distance) furthest = found;
    }
    if (furthest.distance < 2e-4 * half_width) break;
    const auto height = [&](const Vec2& p) { return furthest.outward.dot(in_obstacle(p) - furthest.reversed().point); };
    std::vector<Vec2> kept;
    for (size_t i = 0; i < outline.size(); ++i) {
      const Vec2 &from = outline[i], &to = outline[(i + 1) % outline.size()];
      if (height(from) <= 0) kept.push_back(from);
      if ((height(from) <= 0) != (height(to) <= 0))
        kept.emplace_back(from + height(from) / (height(from) - height(to)) * (to - from));
    }
    outline = std::move(kept);
  }
  return outline;
}

}  // namespace iklab
