#include "core/motion/sweep.h"

namespace iklab {

double travel_bound(const Chain& chain, const JointVector& a, const JointVector& b) {
  double lever = chain.tool.p.norm(), travel = 0;
  for (auto joint = chain.joints.rbegin(); joint != chain.joints.rend(); ++joint) {
    const double from = joint->value(a), to = joint->value(b);
    travel += std::abs(to - from) * (joint->slides ? 1 : lever);
    lever += joint->origin.p.norm() + (joint->slides ? std::max(std::abs(from), std::abs(to)) : 0);
  }
  return travel;
}

std::optional<double> first_contact(const Chain& chain, const Collider& collider, const JointVector& a,
                                    const JointVector& b, double margin) {
  const double travel = travel_bound(chain, a, b);
  for (double share = 0;;) {
    const double room = collider.closest(a + share * (b - a)).clearance - margin;
    if (room < kGraze * chain.size) return share;
    if (room >= (1 - share) * travel) return std::nullopt;
    share += room / travel;
  }
}

}  // namespace iklab
