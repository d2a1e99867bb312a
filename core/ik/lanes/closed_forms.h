#pragma once

#include "core/ik/lanes/geometry.h"

namespace iklab::IKLAB_LANES {

/// The eight branches of an arm with a spherical wrist, or with three parallel axes.
void propose_in_closed_form(const LanePlan& plan, const Links& links, Proposals& proposals);

}  // namespace iklab::IKLAB_LANES
