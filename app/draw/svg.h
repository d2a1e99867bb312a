#pragma once

#include <string>

#include "app/draw/draw_list.h"

namespace iklab {

/// The picture as an SVG file, whose labels stay text. `scale` is pixels per point.
[[nodiscard]] std::string svg_of(const DrawList& picture, const std::string& title, float scale);

}  // namespace iklab
