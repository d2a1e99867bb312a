#pragma once

// Whether anything is hit between two postures. Sampling alone would miss an obstacle that is thinner than a step. But
// no point of the arm moves faster than its joints allow, so a posture with some clearance vouches for those near it.

#include "core/collision/collider.h"

namespace iklab {

/// A link that comes within this many arm sizes of something between two samples counts as touching it.
inline constexpr double kGraze = 1e-4;

/// The share of a joint move after which a link first has less than `margin` of room; nothing if it never does.
[[nodiscard]] std::optional<double> first_contact(const Collider& collider, const JointVector& a,
                                                  const JointVector& b, double margin = 0);

}  // namespace iklab
