#pragma once

#include <optional>
#include <span>

#include "core/math/pose.h"

namespace iklab {

/// A joint's axis in space.
struct Axis {
  Vec3 direction;  ///< unit length
  Vec3 point;
  bool is_prismatic;

  /// The vector from the axis out to `p`, perpendicular to it.
  [[nodiscard]] Vec3 radius_to(const Vec3& p) const { return across(direction, p - point); }
  [[nodiscard]] Vec3 nearest_to(const Vec3& p) const { return p - radius_to(p); }
};

/// The sine of the angle between two axes: 0 when they are parallel, whichever way they point.
[[nodiscard]] inline double skew(const Axis& a, const Axis& b) { return a.direction.cross(b.direction).norm(); }

/// The point of `a` that is nearest to `b`. They must not be parallel.
[[nodiscard]] inline Vec3 foot_of_common_normal(const Axis& a, const Axis& b) {
  const Vec3 normal = a.direction.cross(b.direction);
  return a.point + (b.point - a.point).cross(b.direction).dot(normal) / normal.squaredNorm() * a.direction;
}

/// Axes within this sine of parallel, or this share of the arm's size of meeting, count as special up to
/// rounding. It admits π typed as 3.14, which is 0.0016 out.
inline constexpr double kRounding = 2.5e-3;

/// Axes whose angle has a smaller sine than this, about 3°, are not treated as crossing. They would meet twenty link
/// lengths away or more, where the formulas lose their digits.
inline constexpr double kClearlyOblique = 0.05;

/// Where two or more revolute axes meet, up to the rounding of an arm of this size, if each crosses the next there.
[[nodiscard]] inline std::optional<Vec3> common_point(std::span<const Axis> axes, double size) {
  for (size_t i = 0; i < axes.size(); ++i) {
    if (axes[i].is_prismatic || (i > 0 && skew(axes[i - 1], axes[i]) < kClearlyOblique)) return std::nullopt;
  }
  const Vec3 centre = foot_of_common_normal(axes[0], axes[1]);
  for (const Axis& axis : axes) {
    if (axis.radius_to(centre).norm() / size > kRounding) return std::nullopt;
  }
  return centre;
}

}  // namespace iklab
