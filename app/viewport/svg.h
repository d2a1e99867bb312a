#pragma once

#include "app/viewport/stage.h"

namespace iklab {

/// The planar view as an SVG drawing of this size, without its handles.
[[nodiscard]] Result<std::string> svg_of(const Scene& scene, const Derived& derived, const ViewState& view, int width,
                                         int height);

}  // namespace iklab
