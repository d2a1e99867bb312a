#include "app/draw/shadow.h"

#include <algorithm>

namespace iklab {

Shadow floor_shadow(const DrawList& picture, Colour colour) {
  const Camera& camera = picture.camera;
  Shadow shadow{.colour = colour, .flattening = static_cast<float>(std::max(0.08, std::abs(std::sin(camera.pitch()))))};
  // The light is high above the viewer's left shoulder, as it is for the solids.
  const Vec3 right = camera.orientation().col(0), slant = 0.22 * right + 0.16 * Vec3::UnitZ().cross(right);
  const auto on_floor = [&](const Vec3& p) -> Vec3 { return p + (p.z() - camera.floor) * (slant - Vec3::UnitZ()); };
  for (const Solid& solid : picture.solids) {
    if (solid.layer != 0) continue;
    // Each solid counts as a rod along its longest side.
    const Vec3 half = solid.bounds.sizes().cwiseProduct(solid.scale).cwiseAbs() / 2;
    Eigen::Index longest = 0;
    const double length = half.maxCoeff(&longest);
    const double radius = 0.8 * (half.sum() - length - half.minCoeff()) + 0.2 * half.minCoeff();
    const Vec3 middle = solid.pose * Vec3(solid.bounds.center().cwiseProduct(solid.scale));
    const Vec3 along = (length - radius) * solid.pose.R.col(longest);
    // An upright one is cut in pieces, since it is sharp only at its foot.
    const int pieces = std::abs(along.z()) > 0.12 * camera.half_span ? 4 : 1;
    for (int piece = 0; piece < pieces; ++piece) {
      const Vec3 from = middle + (2.0 * piece / pieces - 1) * along, to = from + 2.0 / pieces * along;
      const double height = ((from.z() + to.z()) / 2 - camera.floor) / camera.half_span;
      if (height < -0.02 || camera.depth(on_floor(from)) < 0.2 || camera.depth(on_floor(to)) < 0.2) continue;
      const double metres = camera.metres_per_pixel(on_floor(from));
      const double blur = (0.05 + 0.055 * height) * camera.half_span;
      shadow.blots.push_back(
          {camera.project(on_floor(from)), camera.project(on_floor(to)), static_cast<float>(1.1 * radius / metres),
           static_cast<float>(blur / metres),
           static_cast<float>(std::min(1.0, 1.5 * radius / blur) * (0.5 + 0.5 / (1 + 8 * std::abs(height))))});
    }
  }
  return shadow;
}

Image shadow_image(const Shadow& shadow, const Rect& visible) {
  constexpr int kWidth = 80, kHeight = 56;
  const Pixel squeeze(1, shadow.flattening);
  const auto bounds_of = [&](const Shadow::Blot& blot) {
    const Pixel reach = (blot.radius + blot.blur) * squeeze;
    return Rect{glm::min(blot.from, blot.to) - reach, glm::max(blot.from, blot.to) + reach};
  };
  Rect box{visible.max, visible.min};
  for (const Shadow::Blot& blot : shadow.blots)
    box = {glm::min(box.min, bounds_of(blot).min - 4.0F), glm::max(box.max, bounds_of(blot).max + 4.0F)};
  box = {glm::max(box.min, visible.min), glm::min(box.max, visible.max)};
  if (!(box.size().x > 0 && box.size().y > 0)) return {};

  Bitmap bitmap{kWidth, kHeight, {size_t{kWidth} * kHeight, texel_of(faded(shadow.colour, 0))}};
  const Pixel texel = box.size() / Pixel(kWidth, kHeight);
  for (const Shadow::Blot& blot : shadow.blots) {
    const auto texel_at = [&](Pixel p) {
      return glm::clamp((p - box.min) / texel, Pixel(0), Pixel(kWidth - 1, kHeight - 1));
    };
    const glm::ivec2 first = texel_at(bounds_of(blot).min), last = texel_at(bounds_of(blot).max);
    const Pixel along = (blot.to - blot.from) / squeeze, per_share = along / std::max(glm::dot(along, along), 1e-6F);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        const Pixel p = (box.min + (Pixel(x, y) + 0.5F) * texel - blot.from) / squeeze;
        const float distance = glm::length(p - std::clamp(glm::dot(p, per_share), 0.0F, 1.0F) * along);
        const float cover = glm::smoothstep(-blot.blur, blot.blur, blot.radius - distance);
        glm::u8& opacity = bitmap.at(x, y).a;
        opacity = std::max(opacity, static_cast<glm::u8>(255 * shadow.colour.a * blot.opacity * cover));
      }
    }
  }
  return {std::make_shared<const Bitmap>(std::move(bitmap)),
          {box.min, {box.max.x, box.min.y}, {box.min.x, box.max.y}, box.max}};
}

std::vector<Outline> shadow_contour(const Shadow& shadow, float opacity) {
  const Pixel squeeze(1, shadow.flattening);
  std::vector<Outline> outlines;
  for (const Shadow::Blot& blot : shadow.blots) {
    const float share = opacity / (shadow.colour.a * blot.opacity),
                radius = blot.radius + blot.blur * 0.8F * (1 - 2 * share);
    if (!(share < 1 && radius > 0)) continue;
    for (Pixel& p : outlines.emplace_back(capsule(blot.from / squeeze, blot.to / squeeze, radius))) p *= squeeze;
  }
  return outlines;
}

}  // namespace iklab
