#pragma once

// Raghavan and Roth's fourteen features of a line, as in core/ik/analytic/general/line_features.h.

#include "core/ik/lanes/geometry.h"

namespace iklab::IKLAB_LANES {

/// First the six that a turn about z leaves alone. Then the x and y of p, of l, of p × l and of ½(p·p) l − (p·l) p.
using LineFeatures = std::array<Lanes, 14>;
inline constexpr int kUnturned = 6;

struct Line {
  Point p, l;

  [[nodiscard]] IKLAB_INLINE LineFeatures features() const {
    const Lanes half_pp = 0.5 * dot(p, p), pl = dot(p, l);
    const Point moment = cross(p, l), mirror = half_pp * l - pl * p;
    return {p.z, l.z, moment.z, mirror.z, half_pp, pl, p.x, p.y, l.x, l.y, moment.x, moment.y, mirror.x, mirror.y};
  }
};

IKLAB_INLINE Line z_axis_of(const Frame& frame) { return {frame.p, frame.z}; }
IKLAB_INLINE Line operator*(const Turn& turn, const Line& line) { return {turn * line.p, turn * line.l}; }
IKLAB_INLINE Line operator*(const Frame& link, const Line& line) { return {link.carry(line.p), link.rotate(line.l)}; }
/// The turn by none, one or two right angles, where x = tan(φ/2) is 0, 1 and ∞.
IKLAB_INLINE Turn right_angles(int count) { return {1.0 - count, count == 1 ? 1.0 : 0.0}; }

}  // namespace iklab::IKLAB_LANES
