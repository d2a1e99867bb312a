#pragma once

#include "app/draw/labels.h"
#include "app/frame/context.h"

namespace iklab {

/// What lies behind the arm: the grid and its scale, and a planar arm's reach.
void draw_backdrop(const FrameContext& context, LabelPlacer& labels, DrawList& picture);

/// Its labels, which come last so that they give way to all others.
void label_backdrop(const FrameContext& context, LabelPlacer& labels, DrawList& picture);

}  // namespace iklab
