#include "app/draw/primitives.h"

#include <algorithm>

namespace iklab {
namespace {

/// A point of the outline: on this circle, where it faces this way.
struct RimPoint {
  const Prism::Circle* circle;
  Vec2 normal;
};

/// The way that the belt faces between one circle and the next. It leans toward the smaller.
double belt_angle(const Prism::Circle& from, const Prism::Circle& to) {
  const Vec2 along = to.centre - from.centre;
  const double lean = std::clamp((from.radius - to.radius) / std::max(along.norm(), 1e-30), -0.95, 0.95);
  return std::atan2(along.y(), along.x()) - std::acos(lean);
}

std::vector<RimPoint> rim_of(const std::vector<Prism::Circle>& circles, int sides) {
  std::vector<RimPoint> rim;
  const int n = count(circles);
  for (int i = 0; i < n; ++i) {
    const double from = n == 1 ? 0 : belt_angle(circles[(i + n - 1) % n], circles[i]);
    const double sweep = n == 1 ? kTurn : kPi + wrap_angle(belt_angle(circles[i], circles[(i + 1) % n]) - from - kPi);
    const int steps = std::max(1, static_cast<int>(std::lround(sweep / kTurn * sides / (n > 2 ? 3 : 1))));
    for (int k = 0; k < steps + (n == 1 ? 0 : 1); ++k)
      rim.push_back({&circles[i], {std::cos(from + sweep * k / steps), std::sin(from + sweep * k / steps)}});
  }
  return rim;
}

/// Rings of the outline, from the bottom face round its edge, up the side and round the top edge.
std::vector<MeshVertex> tessellated(const Prism& prism, int sides, int bevel_steps) {
  const std::vector<RimPoint> rim = rim_of(prism.circles, sides);
  const int around = count(rim), rings = 2 * (bevel_steps + 1);
  const auto vertex = [&](int ring, int step) {
    const bool is_top = ring > bevel_steps;
    const double tilt = kPi / 2 * (static_cast<double>(ring - (is_top ? 1 : 0)) / bevel_steps - 1);
    const auto& [circle, normal] = rim[step % around];
    const double radius = circle->radius * (is_top ? prism.taper : 1);
    const double bevel = std::min({prism.bevel, radius, prism.half_height});
    const Vec2 p = circle->centre + (radius - bevel + bevel * std::cos(tilt)) * normal;
    const double z = (is_top ? 1 : -1) * (prism.half_height - bevel) + bevel * std::sin(tilt);
    return MeshVertex{{p.x(), p.y(), z}, {std::cos(tilt) * normal.x(), std::cos(tilt) * normal.y(), std::sin(tilt)}};
  };
  std::vector<MeshVertex> grid, vertices;
  for (int i = 0; i < rings * around; ++i) grid.push_back(vertex(i / around, i % around));
  const auto at = [&](int ring, int step) { return grid[ring * around + step % around]; };
  const auto add = [&](const MeshVertex& a, const MeshVertex& b, const MeshVertex& c) {
    const glm::vec3 u = b.position - a.position, v = c.position - a.position;
    if (glm::length(glm::cross(u, v)) > 1e-5F * std::max(glm::dot(u, u), glm::dot(v, v)))
      vertices.insert(vertices.end(), {a, b, c});
  };
  for (int k = 0; k < around; ++k) {
    for (int ring = 0; ring + 1 < rings; ++ring) {
      add(at(ring, k), at(ring, k + 1), at(ring + 1, k + 1));
      add(at(ring, k), at(ring + 1, k + 1), at(ring + 1, k));
    }
    add(at(0, 0), at(0, k + 1), at(0, k));
    add(at(rings - 1, 0), at(rings - 1, k), at(rings - 1, k + 1));
  }
  return vertices;
}

MeshPart prism_part(const Prism& prism) {
  const bool is_round = prism.bevel > 0.45 * prism.circles[0].radius && prism.circles.size() == 1;
  return {tessellated(prism, 36, is_round ? 7 : 3), tessellated(prism, 14, is_round ? 3 : 1)};
}

MeshPart unit_box() {
  MeshPart box;
  for (int face = 0; face < 6; ++face) {
    glm::vec3 normal(0), u(0), v(0);
    normal[face % 3] = u[(face + 1) % 3] = face < 3 ? 1 : -1;
    v[(face + 2) % 3] = 1;
    for (const glm::vec3 corner : {-u - v, u - v, u + v, -u - v, u + v, v - u})
      box.fine.push_back({normal + corner, normal});
  }
  return box;
}

}  // namespace

Solid solid_of(const Prism& prism) {
  Eigen::AlignedBox3d bounds;
  for (const auto& [centre, radius] : prism.circles) {
    const double widest = radius * std::max(1.0, prism.taper);
    for (const double side : {-1.0, 1.0})
      bounds.extend(Vec3(centre.x() + side * widest, centre.y() + side * widest, side * prism.half_height));
  }
  return {
      Solid::Shape::Built, {}, Vec3::Ones(), Colour(0), 0, std::make_shared<const MeshPart>(prism_part(prism)), bounds};
}

const MeshPart& triangles_of(const Solid& solid) {
  static const std::array kUnitShapes = {prism_part({{{Vec2::Zero(), 1}}}), prism_part({{{Vec2::Zero(), 1}}, 1, 1}),
                                         unit_box()};
  return solid.mesh ? *solid.mesh : kUnitShapes[static_cast<int>(solid.shape)];
}

}  // namespace iklab
