#pragma once

#include "app/draw/plot.h"
#include "core/analysis/grid.h"

namespace iklab {

// Maps as pictures with legends. Every scale runs from light to dark, so it reads without its hues.

/// A map with its picture and the picture's legend.
template <class Map>
struct Shaded {
  Map map;
  std::shared_ptr<const Bitmap> bitmap;
  std::vector<Swatch> legend;
};

/// Passes a map's coarse pictures on, shaded.
template <class Map, class Shade>
[[nodiscard]] Progress<Map> shading_progress(const Progress<Shaded<Map>>& outer, const Shade& shade) {
  return {outer.cancelled, [&outer, &shade](const Map& coarse) { outer.show(shade(coarse)); }};
}

/// A bitmap whose texel (x, y) is `colour(x, y)`.
template <class Paint>
[[nodiscard]] std::shared_ptr<const Bitmap> painted(int size, const Paint& colour) {
  auto bitmap =
      std::make_shared<Bitmap>(Bitmap{size, size, std::vector<glm::u8vec4>(static_cast<size_t>(size) * size)});
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) bitmap->texels[static_cast<size_t>(y) * size + x] = colour(x, y);
  }
  return bitmap;
}

}  // namespace iklab
