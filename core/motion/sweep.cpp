#include "core/motion/sweep.h"

namespace iklab {

std::optional<double> first_contact(const Collider& collider, const JointVector& a, const JointVector& b, double margin) {
  const double travel = collider.shape().travel_bound(a, b), graze = kGraze * collider.shape().chain().size;
  for (double share = 0;;) {
    const double room = collider.room(a + share * (b - a), margin + 2 * (graze + (1 - share) * travel)) - margin;
    if (room < graze) return share;
    if (room >= (1 - share) * travel) return std::nullopt;
    share += room / travel;
  }
}

}  // namespace iklab
