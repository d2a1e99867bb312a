#pragma once

#include <cmath>
#include <numbers>

namespace iklab {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kTurn = 2 * kPi;

[[nodiscard]] constexpr double to_degrees(double angle) { return angle / kPi * 180; }
[[nodiscard]] constexpr double to_radians(double angle_deg) { return angle_deg / 180 * kPi; }

/// The same direction, in (−π, π]. A half turn that rounding left just above −π counts as +π.
[[nodiscard]] inline double wrap_angle(double angle) {
  if (std::abs(angle) > kPi)
    angle = std::abs(angle) < 3 * kPi ? angle - std::copysign(kTurn, angle) : std::remainder(angle, kTurn);
  return angle < -kPi + 4e-12 ? kPi : angle;
}

}  // namespace iklab
