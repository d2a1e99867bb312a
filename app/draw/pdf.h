#pragma once

#include <string>

#include "app/draw/draw_list.h"

namespace iklab {

/// The picture as a PDF file of one page, at 96 pixels to the inch. It holds the outlines of its letters, and its
/// labels can be searched and copied. `scale` is pixels per point.
[[nodiscard]] std::string pdf_of(const DrawList& picture, const std::string& title, float scale);

}  // namespace iklab
