#pragma once

#include <memory>
#include <vector>

#include "app/draw/draw_list.h"

namespace iklab {

/// A flat outline, made thick along z, with its edges rounded. Drums, tubes, slabs and blocks are all of this kind.
struct Prism {
  struct Circle {
    Vec2 centre;
    double radius;
  };
  /// The outline is a belt round these, anticlockwise.
  std::vector<Circle> circles;
  double half_height = 1;
  double bevel = 0;  ///< the radius of the edges
  double taper = 1;  ///< the circles' radii at the top, over those at the bottom
};

/// See-through layers from this one on are things in the scene, such as obstacles. Those below it are ghosts, which are
/// drawn behind every opaque solid: they share much of the solid arm's place, and would only stain it.
inline constexpr int kFirstGlassLayer = 102;

/// At the origin, and with no colour yet.
[[nodiscard]] Solid solid_of(const Prism& prism);

/// Its own, or those of its kind of shape.
[[nodiscard]] const MeshPart& triangles_of(const Solid& solid);

}  // namespace iklab
