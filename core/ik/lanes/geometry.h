#pragma once

// Points, frames and angles, with another one in each lane.

#include "core/ik/lanes/lanes.h"

namespace iklab::IKLAB_LANES {

struct Point {
  Lanes x, y, z;
};

IKLAB_INLINE Point operator+(const Point& a, const Point& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
IKLAB_INLINE Point operator-(const Point& a, const Point& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
IKLAB_INLINE Point operator*(const Lanes& k, const Point& a) { return {k * a.x, k * a.y, k * a.z}; }
IKLAB_INLINE Lanes dot(const Point& a, const Point& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
IKLAB_INLINE Lanes squared_norm(const Point& a) { return dot(a, a); }
IKLAB_INLINE Point cross(const Point& a, const Point& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// A rotation about z.
struct Turn {
  Lanes cos, sin;
};

IKLAB_INLINE Turn operator-(const Turn& a) { return {a.cos, -a.sin}; }
IKLAB_INLINE Turn operator+(const Turn& a, const Turn& b) {
  return {a.cos * b.cos - a.sin * b.sin, a.sin * b.cos + a.cos * b.sin};
}
IKLAB_INLINE Point operator*(const Turn& turn, const Point& v) {
  return {turn.cos * v.x - turn.sin * v.y, turn.sin * v.x + turn.cos * v.y, v.z};
}
/// The turn from the x axis to the direction (x, y).
IKLAB_INLINE Turn turn_toward(const Lanes& x, const Lanes& y) {
  const Lanes shrink = 1 / sqrt(x * x + y * y);
  return {x * shrink, y * shrink};
}
/// The turn by φ, where tan(φ/2) is given.
IKLAB_INLINE Turn turn_of_tangent(const Lanes& tangent) {
  const Lanes shrink = 1 / (1 + tangent * tangent);
  return {(1 - tangent * tangent) * shrink, 2 * tangent * shrink};
}

/// A pose, as its axes and its origin.
struct Frame {
  Point x, y, z, p;

  [[nodiscard]] IKLAB_INLINE Point rotate(const Point& v) const { return v.x * x + v.y * y + v.z * z; }
  [[nodiscard]] IKLAB_INLINE Point rotate_back(const Point& v) const { return {dot(x, v), dot(y, v), dot(z, v)}; }
  [[nodiscard]] IKLAB_INLINE Point carry(const Point& v) const { return p + v.x * x + v.y * y + v.z * z; }
  [[nodiscard]] IKLAB_INLINE Point carry_back(const Point& v) const { return rotate_back(v - p); }
  /// The point at this height on its z axis.
  [[nodiscard]] IKLAB_INLINE Point along_z(const Lanes& height) const { return p + height * z; }
  [[nodiscard]] IKLAB_INLINE Frame inverse() const {
    return {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {-dot(x, p), -dot(y, p), -dot(z, p)}};
  }
};

IKLAB_INLINE Frame operator*(const Frame& a, const Frame& b) {
  return {a.rotate(b.x), a.rotate(b.y), a.rotate(b.z), a.carry(b.p)};
}
IKLAB_INLINE Frame operator*(const Frame& a, const Turn& turn) {
  return {turn.cos * a.x + turn.sin * a.y, turn.cos * a.y - turn.sin * a.x, a.z, a.p};
}
IKLAB_INLINE Frame operator*(const Turn& turn, const Frame& a) {
  return {turn * a.x, turn * a.y, turn * a.z, turn * a.p};
}

/// From a `PlainPose`, or from one for each lane.
template <class Numbers>
IKLAB_INLINE Frame frame_of(const Numbers& n) {
  const auto point = [&](int i) { return Point{Lanes(n[i]), Lanes(n[i + 1]), Lanes(n[i + 2])}; };
  return {point(0), point(3), point(6), point(9)};
}

/// The links of Z₁ L₁ Z₂ L₂ ··· Z₆ L₆ = I, as in `Loop`.
using Links = std::array<Frame, 6>;

/// Proposed solutions of such a loop, which have not been checked yet.
struct Proposals {
  struct Proposal {
    std::array<Turn, 6> turns;
    Mask found;
    unsigned repeats;  ///< one bit for each joint that is as in the proposal before
  };
  std::array<Proposal, 16> all;
  int count = 0;
  Mask doubtful = no_lane();
  /// The arm is only nearly special, and may differ here from the ideal one in how many solutions it has.
  Mask marginal = no_lane();
  /// Its wrist is exactly spherical, so whatever else is rounded, eight solutions are all that there can be.
  Mask has_at_most_eight = no_lane();
  Lanes smallest_gap = 0;
};

}  // namespace iklab::IKLAB_LANES
