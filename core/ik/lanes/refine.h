#pragma once

#include "core/ik/lanes/geometry.h"

namespace iklab::IKLAB_LANES {

/// Newton's method on the loop, in the lanes that have this proposal. It gives the lanes in which the loop is near a
/// singularity, or a joint moved by more than `furthest`. Whether the loop then closes is still to be checked.
[[nodiscard]] Mask refine(const Links& links, double furthest, Proposals::Proposal& proposal, Lanes& furthest_moved);

}  // namespace iklab::IKLAB_LANES
