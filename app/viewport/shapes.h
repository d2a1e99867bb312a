#pragma once

#include <functional>

#include "app/viewport/stage.h"

namespace iklab {

/// Draws the shapes and meshes that the robot's links bring, in space. Returns, for each link, whether it now looks
/// whole; one whose mesh is missing still needs its skeleton.
std::vector<bool> draw_link_shapes(const Stage& stage, const std::vector<Pose>& link_poses,
                                   const std::function<Colour(int link)>& tint, Picture& picture);

}  // namespace iklab
