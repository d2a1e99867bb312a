#include "app/robot/picture/brush.h"

namespace iklab {

void Brush::rod(const Vec3& from, const Vec3& to, double radius, const Look& look) {
  if (context_.flat()) {
    const Outline outline = capsule(context_.camera.project(from), context_.camera.project(to), pixels(radius));
    picture_.over.emplace_back(Fill{outline, look.colour});
    if (look.refused)
      picture_.over.emplace_back(
          Stroke{outline, faded(context_.palette.bad, 0.8F), context_.px(1.2F), true, context_.px(5)});
    return;
  }
  const double length = (to - from).norm();
  if (length < 1e-6 * context_.chain.size) return;
  solid(Solid::Shape::Cylinder, {frame_with_z((to - from) / length), (from + to) / 2}, {radius, radius, length / 2},
        look);
  solid(Solid::Shape::Sphere, translation(to), Vec3::Constant(radius), look);
  if (look.refused)
    picture_.over.emplace_back(Stroke{context_.project({from, to}), faded(context_.palette.bad, 0.55F),
                                      context_.px(1.2F), false, context_.px(5)});
}

void Brush::hub(const Pose& frame, bool is_prismatic, double radius, const Look& look, Colour cap) {
  const Palette& palette = context_.palette;
  const bool ghost = look.layer > 0;
  // Among obstacles a joint is no thicker than its links, for it would be seen to go into what it does not hit.
  const bool is_flush = context_.collider != nullptr && !context_.scene.body;
  if (!context_.flat()) {
    if (ghost) return solid(Solid::Shape::Sphere, frame, Vec3::Constant(0.9 * radius), look);
    if (is_flush) {
      solid(Solid::Shape::Sphere, frame, Vec3::Constant(1.02 * radius), {look.colour});
      return solid(Solid::Shape::Cylinder, frame, Vec3(0.45, 0.45, 1.04) * radius, {cap});
    }
    solid(is_prismatic ? Solid::Shape::Box : Solid::Shape::Cylinder, frame, Vec3(1.32, 1.32, 1.4) * radius,
          {palette.trim});
    if (!is_prismatic) solid(Solid::Shape::Cylinder, frame, Vec3(0.55, 0.55, 1.55) * radius, {cap});
    return;
  }
  const Colour rim = ghost ? faded(look.colour, 2) : palette.text;
  if (!is_prismatic) {
    picture_.over.emplace_back(
        Disc{context_.camera.project(frame.p), (is_flush ? 1 : 1.25F) * pixels(radius), cap, rim, context_.px(2)});
    return;
  }
  const Vec3 along = 1.6 * radius * frame.z(),
             aside = (is_flush ? 1 : 1.2) * radius * context_.camera.plane->z().cross(frame.z());
  const Outline block = context_.project(
      {frame.p + along + aside, frame.p + along - aside, frame.p - along - aside, frame.p - along + aside});
  picture_.over.emplace_back(Fill{block, palette.panel});
  picture_.over.emplace_back(Stroke{block, rim, context_.px(2), true});
}

}  // namespace iklab
