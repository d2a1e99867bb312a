#pragma once

#include <functional>

#include "app/frame/context.h"

namespace iklab {

// The shapes and meshes that the robot's links bring: those to look at, or those that collide.

/// How far they cover each link. One whose mesh is missing still needs something to stand in for it.
[[nodiscard]] std::vector<Cover> link_cover(const FrameContext& context);

struct LinkPaint {
  Colour tint{0};  ///< a solid link takes as much of it as it is opaque, and a ghost is all of it
  int layer = 0;
  bool is_drawn = true;
};

void draw_link_shapes(const FrameContext& context, const std::vector<Pose>& link_poses,
                      const std::function<LinkPaint(int link)>& paint, DrawList& picture);

}  // namespace iklab
