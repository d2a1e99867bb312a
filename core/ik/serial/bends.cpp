#include "core/ik/serial/bends.h"

namespace iklab {

std::string name_of(const Bends& bends, std::string_view separator) {
  std::string name;
  for (const Bend& bend : bends) name.append(name.empty() ? "" : separator).append(bend.words[bend.side()]);
  return name;
}

double sense_along(const Vec3& direction, std::initializer_list<Vec3> guides) {
  for (const Vec3& guide : guides) {
    if (std::abs(direction.dot(guide)) > kClearlyToOneSide) return direction.dot(guide) > 0 ? 1 : -1;
  }
  const Vec3 arbitrary(0.8, 0.5, 0.3);
  return direction.dot(arbitrary) > 0 ? 1 : -1;
}

double sine_about(const Vec3& axis, const Vec3& a, const Vec3& b) {
  const double lengths = across(axis, a).norm() * across(axis, b).norm();
  return lengths > 0 ? axis.dot(a.cross(b)) / lengths : 0;
}

}  // namespace iklab
