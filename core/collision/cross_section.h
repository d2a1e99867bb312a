#pragma once

#include "core/collision/obstacle.h"

namespace iklab {

/// The outline that an obstacle cuts from a square about the origin of `plane`, in that frame's x and y.
/// It is empty if the obstacle does not meet the square.
[[nodiscard]] std::vector<Vec2> cross_section(const Obstacle& obstacle, const Pose& plane, double half_width);

}  // namespace iklab
