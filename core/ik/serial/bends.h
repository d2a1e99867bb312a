#pragma once

#include <array>
#include <initializer_list>
#include <string>
#include <string_view>

#include "core/math/fixed_vector.h"
#include "core/math/pose.h"

namespace iklab {

/// One two-way choice of an arm's configuration, such as elbow-up or elbow-down, and how far it is from being neither.
struct Bend {
  enum class Kind { Shoulder, Elbow, Prismatic, Wrist, Tool };
  Kind kind;
  std::array<std::string_view, 3> words;  ///< for a positive sine, a negative one, and neither
  double sine;                            ///< it passes through zero only at a singularity
  int joint;                              ///< the chain's variable that bends

  /// The index of its word. Two solutions that are closer than 1e-6 are listed as one, so that much counts as neither.
  [[nodiscard]] int side() const {
    constexpr double kFlat = 1e-6;
    if (sine > kFlat) return 0;
    return sine < -kFlat ? 1 : 2;
  }
};
using Bends = FixedVector<Bend, 3>;

/// "front elbow-up wrist-flipped", with `separator` between the words.
[[nodiscard]] std::string name_of(const Bends& bends, std::string_view separator = " ");

/// A sine of about a degree, well above what rounding in a file can leave.
inline constexpr double kClearlyToOneSide = 0.02;

/// +1 or −1: the sign of `direction` along the first of the `guides` that it is not perpendicular to.
[[nodiscard]] double sense_along(const Vec3& direction, std::initializer_list<Vec3> guides);
/// The sine of the angle from `a` to `b`, seen along `axis`.
[[nodiscard]] double sine_about(const Vec3& axis, const Vec3& a, const Vec3& b);

}  // namespace iklab
