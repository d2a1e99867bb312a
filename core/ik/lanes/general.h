#pragma once

#include "core/ik/lanes/geometry.h"

namespace iklab::IKLAB_LANES {

/// One rough solution for each real root of any loop of six revolute joints. A lane is doubtful unless each of its
/// other roots is clearly complex. If the lanes `are_one` loop, each of its solutions is in one lane only.
void propose_by_elimination(const LanePlan& plan, const Links& links, bool are_one, Proposals& proposals);

}  // namespace iklab::IKLAB_LANES
