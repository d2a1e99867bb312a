#pragma once

#include <variant>
#include <vector>

#include "app/draw/draw_list.h"

namespace iklab {

// A picture as lines, areas and text alone, which is what SVG and PDF have in common.

/// Where its outlines overlap it is filled once, and one that runs the other way round cuts a hole.
struct VectorPath {
  std::vector<Outline> outlines;
  Colour fill{0};
  Colour stroke{0};
  float width = 0;
  bool closed = true;
  float dash = 0;
  bool is_mosaic = false;  ///< it abuts others, and smoothing its edges would show the seams
};

using VectorMark = std::variant<VectorPath, Disc, Label>;

struct VectorLayer {
  Rect clip;
  std::vector<VectorMark> marks;
};

/// From the back to the front, with the background first.
[[nodiscard]] std::vector<VectorLayer> vector_layers(const DrawList& picture, float scale);

}  // namespace iklab
