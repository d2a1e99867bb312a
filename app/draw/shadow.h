#pragma once

#include "app/draw/draw_list.h"

namespace iklab {

/// What the picture's opaque solids cast on its floor. The higher a part is, the softer and the paler its shadow.
[[nodiscard]] Shadow floor_shadow(const DrawList& picture, Colour colour);

/// The part of it that is within `visible`. The bitmap is null if there is none.
[[nodiscard]] Image shadow_image(const Shadow& shadow, const Rect& visible);

/// The outlines that together hold every point where the shadow is at least this opaque.
[[nodiscard]] std::vector<Outline> shadow_contour(const Shadow& shadow, float opacity);

}  // namespace iklab
