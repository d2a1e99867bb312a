#pragma once

#include "app/viewport/stage.h"

namespace iklab {

/// Draws the shapes and meshes that the robot's links bring, in space. Returns, for each link, whether it now looks
/// whole; one whose mesh is missing still needs its skeleton.
std::vector<bool> draw_link_shapes(const Stage& stage, const std::vector<Pose>& link_poses, Colour tint,
                                   Picture& picture);

}  // namespace iklab
