#pragma once

#include "app/draw/vector_picture.h"

namespace iklab {

/// The picture's solids as flat areas of colour, with what is hidden left out. They are sampled a few times in each
/// pixel, and the areas are traced from the samples, so their number does not grow with a mesh's triangles. It needs no
/// OpenGL. `scale` is pixels per point.
[[nodiscard]] std::vector<VectorPath> traced_solids(const DrawList& picture, float scale);

}  // namespace iklab
