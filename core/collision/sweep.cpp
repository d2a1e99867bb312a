// Whether anything is hit between two configurations. Sampling alone would miss an obstacle that is thinner than a
// step. But no gap closes faster than the joints allow, so a configuration with some clearance vouches for those near
// it. Each pair of shapes has its own bound, since two links of a wrist barely move against each other.

#include "core/collision/collider.h"

namespace iklab {

double Collider::travel_of(const Pair& pair, const JointVector& a, const JointVector& b) const {
  return shape_->travel_bound(pair.part, pair.other_part, a, b);
}

double Collider::room_of(const RobotShape::Placement& placement, const Pair& pair, double enough) const {
  Nearest nearest({.cutoff = enough, .slack = 0.5, .wants_depth = false});
  if (nearest.may_improve(least_gap(placement, pair))) measure(placement, pair, nearest);
  return nearest.lower_bound();
}

std::optional<double> Collider::first_contact(const JointVector& a, const JointVector& b, double margin) const {
  if (fixed_.clearance < 0) return 0;
  const double graze = kGraze * shape_->chain().size;
  struct Watch {
    const Pair* pair;
    double travel;
    double since = 0, until = 0;  ///< the shares of the move between which it is known to be clear
  };
  std::vector<Watch> watches;
  watches.reserve(pairs_.size());
  for (const Pair& pair : pairs_) watches.push_back({&pair, travel_of(pair, a, b)});
  for (double share = 0; share < 1;) {
    const RobotShape::Placement placement = shape_->placed_at(a + share * (b - a));
    double next = 1;
    for (Watch& watch : watches) {
      // A pair that is nearly due is measured now, while the robot is placed.
      if (watch.until < 1 && share >= std::lerp(watch.since, watch.until, 0.75)) {
        const double room = room_of(placement, *watch.pair, margin + 2 * graze + (1 - share) * watch.travel) - margin;
        if (room < graze) return share;
        watch.since = share;
        watch.until = watch.travel > 0 ? share + room / watch.travel : 1;
      }
      next = std::min(next, watch.until);
    }
    share = next;
  }
  return std::nullopt;
}

bool Collider::vouches_for(const JointVector& a, const JointVector& b, double detour) const {
  const RobotShape::Placement start = shape_->placed_at(a), end = shape_->placed_at(b);
  return std::all_of(pairs_.begin(), pairs_.end(), [&](const Pair& pair) {
    const double travel = detour * travel_of(pair, a, b), left = travel - room_of(start, pair, travel);
    return left <= 0 || room_of(end, pair, left) >= left;
  });
}

double Collider::travel_bound(const JointVector& a, const JointVector& b) const {
  double most = 0;
  for (const Pair& pair : pairs_) most = std::max(most, travel_of(pair, a, b));
  return most;
}

}  // namespace iklab
