#include "app/draw/vector_picture.h"

#include <map>

#include "app/draw/shadow.h"
#include "app/draw/tracing.h"

namespace iklab {
namespace {

struct MarkFlattener {
  std::vector<VectorMark>& marks;

  void operator()(const Stroke& stroke) const {
    marks.emplace_back(VectorPath{{stroke.points}, Colour(0), stroke.colour, stroke.width, stroke.closed, stroke.dash});
  }
  void operator()(const Fill& fill) const { marks.emplace_back(VectorPath{{fill.points}, fill.colour}); }
  void operator()(const Disc& disc) const { marks.emplace_back(disc); }
  void operator()(const Label& label) const { marks.emplace_back(label); }

  /// Pale contours, one inside another.
  void operator()(const Shadow& shadow) const {
    constexpr int kContours = 14;
    for (int i = 0; i < kContours; ++i)
      marks.emplace_back(
          VectorPath{shadow_contour(shadow, shadow.colour.a * (static_cast<float>(i) + 0.5F) / kContours),
                     faded(shadow.colour, 1.0F / kContours)});
  }

  /// One path for each colour, made of its runs along the rows.
  void operator()(const Image& image) const {
    const Bitmap& bitmap = *image.bitmap;
    const int side = static_cast<int>(std::lround(std::sqrt(image.lattice.size())));
    const auto place = [&](int x, int y) {
      const Pixel at = Pixel(x, y) / Pixel(bitmap.width, bitmap.height) * static_cast<float>(side - 1);
      const glm::ivec2 cell = glm::min(glm::ivec2(at), side - 2);
      const Pixel* corner = &image.lattice[cell.y * side + cell.x];
      const Pixel share = at - Pixel(cell);
      return glm::mix(glm::mix(corner[0], corner[1], share.x), glm::mix(corner[side], corner[side + 1], share.x),
                      share.y);
    };
    std::map<std::array<int, 4>, VectorPath> paths;
    for (int y = 0; y < bitmap.height; ++y) {
      for (int x = 0, end = 0; x < bitmap.width; x = end) {
        const glm::u8vec4 texel = bitmap.at(x, y);
        while (end < bitmap.width && bitmap.at(end, y) == texel) ++end;
        if (texel.a == 0) continue;
        VectorPath& path = paths[{texel.r, texel.g, texel.b, texel.a}];
        path.fill = Colour(texel) / 255.0F;
        path.is_mosaic = true;
        path.outlines.push_back({place(x, y), place(end, y), place(end, y + 1), place(x, y + 1)});
      }
    }
    for (auto& [colour, path] : paths) marks.emplace_back(std::move(path));
  }
};

void add_layers(const DrawList& picture, float scale, std::vector<VectorLayer>& layers) {
  const auto add = [&](const Marks& marks) {
    const MarkFlattener flattener{layers.emplace_back(VectorLayer{picture.camera.rect}).marks};
    for (const Mark& mark : marks) std::visit(flattener, mark);
  };
  add(picture.under);
  for (VectorPath& path : traced_solids(picture, scale)) layers.back().marks.emplace_back(std::move(path));
  for (const DrawList& tile : picture.tiles) add_layers(tile, scale, layers);
  add(picture.over);
}

}  // namespace

std::vector<VectorLayer> vector_layers(const DrawList& picture, float scale) {
  const Rect& whole = picture.camera.rect;
  std::vector<VectorLayer> layers = {{whole, {VectorPath{{corners_of(whole)}, picture.background}}}};
  add_layers(picture, scale, layers);
  for (VectorLayer& layer : layers) {
    std::erase_if(layer.marks, [](const VectorMark& mark) {
      const auto* path = std::get_if<VectorPath>(&mark);
      return path != nullptr && (path->outlines.empty() || (path->fill.a <= 0 && path->stroke.a <= 0));
    });
  }
  return layers;
}

}  // namespace iklab
