#include "app/robot/picture/backdrop.h"

#include "app/robot/picture/parts.h"

namespace iklab {
namespace {

/// A round length, 1, 2 or 5 times a power of ten of the scene's unit, that looks about 70 points long.
double grid_step(const FrameContext& context) {
  const double unit = context.scene.units.length.in_si, wanted = context.metres(context.shown.tile ? 45
                                                                                : context.flat()   ? 85
                                                                                                   : 70,
                                                                                context.camera.centre) /
                                                                 unit;
  const double power = std::pow(10, std::floor(std::log10(wanted))), lead = wanted / power;
  return unit * power * (lead < 1.5 ? 1 : lead < 3.5 ? 2 : lead < 7.5 ? 5 : 10);
}

void draw_flat_grid(const FrameContext& context, Marks& marks) {
  const Camera& camera = context.camera;
  const double step = grid_step(context), per_pixel = camera.metres_per_pixel(camera.centre);
  const Vec3 middle = camera.plane->inverse() * camera.centre;
  for (int axis = 0; axis < 2; ++axis) {
    const double half = camera.rect.size()[axis] / 2 * per_pixel, first = std::ceil((middle[axis] - half) / step);
    for (int i = 0; (first + i) * step < middle[axis] + half; ++i) {
      Pixel from = camera.rect.min, to = camera.rect.max;
      const double offset = ((first + i) * step - middle[axis]) / per_pixel * (axis == 0 ? 1 : -1);
      from[axis] = to[axis] = std::floor(camera.rect.centre()[axis] + static_cast<float>(offset)) + 0.5F;
      marks.emplace_back(Stroke{{from, to}, faded(context.palette.muted, first + i == 0 ? 0.3F : 0.1F), context.px(1)});
    }
  }
}

void draw_reach(const FrameContext& context, const Interval& ring, Marks& marks) {
  const Vec3& centre = context.arm.bones[0].axis.point;
  const Pixel middle = context.camera.project(centre);
  const auto pixels = [&](double radius) {
    return static_cast<float>(radius / context.camera.metres_per_pixel(centre));
  };
  if (pixels(ring.max) >= 1e5F) return;
  const Colour fill = faded(context.palette.accent, 0.08F);
  marks.emplace_back(pixels(ring.min) > 1 ? Disc{middle, pixels(ring.middle()), Colour(0), fill, pixels(ring.width())}
                                          : Disc{middle, pixels(ring.max), fill});
  for (const float radius : {pixels(ring.min), pixels(ring.max)}) {
    if (radius > 1)
      marks.emplace_back(Disc{middle, radius, Colour(0), faded(context.palette.accent, 0.5F), context.px(1.2F)});
  }
}

/// A patch of floor under the middle of the view, fading toward its edge.
void draw_floor(const FrameContext& context, Marks& marks) {
  const int cells = context.shown.tile ? 3 : 8;
  const Camera& camera = context.camera;
  const double step = grid_step(context);
  const Vec2 middle = (camera.centre.head<2>() / step).array().round();
  for (int axis = 0; axis < 2; ++axis) {
    for (int line = -cells; line <= cells; ++line) {
      for (int cell = -cells; cell < cells; cell += 2) {
        const auto corner = [&](int along) {
          const Vec2 xy = step * (middle + (axis == 0 ? Vec2(along, line) : Vec2(line, along)));
          return Vec3(xy.x(), xy.y(), camera.floor);
        };
        const auto strength = static_cast<float>(std::min(1.0, 2.2 * (1 - std::hypot(line, cell + 1) / cells)));
        if (strength <= 0 || camera.depth(corner(cell)) < 0.1 || camera.depth(corner(cell + 2)) < 0.1) continue;
        const bool through_origin = !context.shown.tile && middle[1 - axis] + line == 0;
        marks.emplace_back(Stroke{{camera.project(corner(cell)), camera.project(corner(cell + 2))},
                                  through_origin ? faded(context.palette.axis(axis), 0.35F * strength)
                                                 : faded(context.palette.muted, 0.14F * strength),
                                  context.px(1)});
      }
    }
  }
}

/// Which way the axes point, and how long a square of the grid is.
void draw_key(const FrameContext& context, Marks& marks) {
  const Camera& camera = context.camera;
  const Pixel origin(camera.rect.min.x + context.px(context.flat() ? 22 : 44),
                     camera.rect.max.y - context.px(context.flat() ? 42 : 62));
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 seen = camera.orientation().row(axis);
    if (seen.head<2>().norm() < 0.2) continue;
    const Pixel along(seen.x(), -seen.y());
    add_arrow(marks, origin, origin + context.px(26) * along, context.palette.axis(axis), context.px(1.5F));
    marks.emplace_back(Label{origin + context.px(26) * along + context.px(8) * glm::normalize(along) -
                                 Pixel(context.px(3.5F), context.px(9)),
                             std::string(1, "xyz"[axis]), context.palette.axis(axis), TextStyle::Small});
  }
  const Unit& unit = context.scene.units.length;
  marks.emplace_back(Label{{camera.rect.min.x + context.px(16), camera.rect.max.y - context.px(26)},
                           "grid " + format_short(grid_step(context) / unit.in_si, 8) + " " + std::string(unit.symbol),
                           context.palette.muted,
                           TextStyle::Small});
}

std::optional<Interval> shown_reach(const FrameContext& context) {
  return !context.scene.body && context.flat() && context.view.layers.reach && context.shown.shows_reach_ring
             ? reach_ring(context.chain)
             : std::nullopt;
}

}  // namespace

void draw_backdrop(const FrameContext& context, LabelPlacer& labels, DrawList& picture) {
  if (const auto ring = shown_reach(context)) draw_reach(context, *ring, picture.under);
  if (context.flat()) {
    draw_flat_grid(context, picture.under);
  } else {
    draw_floor(context, picture.under);
  }
  if (context.shown.tile) return;
  draw_key(context, picture.under);
  const Pixel corner(context.camera.rect.min.x, context.camera.rect.max.y);
  labels.reserve({corner - Pixel(0, context.px(context.flat() ? 88 : 108)), corner + Pixel(context.px(90), 0)});
}

void label_backdrop(const FrameContext& context, LabelPlacer& labels, DrawList& picture) {
  const auto ring = shown_reach(context);
  if (!ring || context.shown.tile || !context.view.page.empty() ||
      ring->width() < context.metres(110, context.camera.centre))
    return;
  // On the side away from the arm.
  const Vec3& centre = context.arm.bones[0].axis.point;
  const Vec3 away = context.camera.plane->R *
                    Vec3(context.camera.plane->x().dot(context.arm.tool.p - centre) >= 0 ? -0.83 : 0.83, -0.56, 0);
  labels.add(picture.under, context.camera.project(centre + std::lerp(ring->min, ring->max, 0.66) * away), 0, {0, -1},
             context.scene.limits_on ? "within reach, limits aside" : "within reach", context.palette.accent,
             TextStyle::Small);
  labels.add(picture.under, context.camera.project(centre + 1.17 * ring->max * away), 0, {0, 1}, "out of reach",
             context.palette.muted, TextStyle::Small);
}

}  // namespace iklab
