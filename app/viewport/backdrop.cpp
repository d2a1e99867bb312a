#include "app/viewport/backdrop.h"

namespace iklab {
namespace {

/// A round length, 1, 2 or 5 times a power of ten of the scene's unit, that looks about 70 points long.
double grid_step(const Stage& stage) {
  const double unit = stage.scene.units.length.in_si,
               wanted = stage.metres(stage.flat() ? 85 : 70, stage.camera.centre) / unit;
  const double power = std::pow(10, std::floor(std::log10(wanted))), lead = wanted / power;
  return unit * power * (lead < 1.5 ? 1 : lead < 3.5 ? 2 : lead < 7.5 ? 5 : 10);
}

void draw_flat_grid(const Stage& stage, Marks& marks) {
  const Camera& camera = stage.camera;
  const double step = grid_step(stage), per_pixel = camera.metres_per_pixel(camera.centre);
  const Vec3 middle = camera.plane->inverse() * camera.centre;
  for (int axis = 0; axis < 2; ++axis) {
    const double half = camera.rect.size()[axis] / 2 * per_pixel, first = std::ceil((middle[axis] - half) / step);
    for (int i = 0; (first + i) * step < middle[axis] + half; ++i) {
      Pixel from = camera.rect.min, to = camera.rect.max;
      const double offset = ((first + i) * step - middle[axis]) / per_pixel * (axis == 0 ? 1 : -1);
      from[axis] = to[axis] = std::floor(camera.rect.centre()[axis] + static_cast<float>(offset)) + 0.5F;
      marks.emplace_back(Stroke{{from, to}, faded(stage.palette.muted, first + i == 0 ? 0.3F : 0.1F), stage.px(1)});
    }
  }
}

void draw_reach(const Stage& stage, const Interval& ring, Marks& marks) {
  const Vec3& centre = stage.arm.bones[0].axis.point;
  const Colour rim = mixed(stage.palette.canvas, stage.palette.accent, 0.5F);
  for (const auto& [radius, fill] : {std::pair{ring.max, mixed(stage.palette.canvas, stage.palette.accent, 0.08F)},
                                     std::pair{ring.min, stage.palette.canvas}}) {
    const auto pixels = static_cast<float>(radius / stage.camera.metres_per_pixel(centre));
    if (pixels > 1 && pixels < 1e5F)
      marks.emplace_back(Disc{stage.camera.project(centre), pixels, fill, rim, stage.px(1.2F)});
  }
}

/// A patch of floor under the middle of the view, fading toward its edge.
void draw_floor(const Stage& stage, Marks& marks) {
  constexpr int kCells = 8;
  const Camera& camera = stage.camera;
  const double step = grid_step(stage);
  const Vec2 middle = (camera.centre.head<2>() / step).array().round();
  for (int axis = 0; axis < 2; ++axis) {
    for (int line = -kCells; line <= kCells; ++line) {
      for (int cell = -kCells; cell < kCells; ++cell) {
        const auto corner = [&](int along) {
          const Vec2 xy = step * (middle + (axis == 0 ? Vec2(along, line) : Vec2(line, along)));
          return Vec3(xy.x(), xy.y(), camera.floor);
        };
        const auto strength = static_cast<float>(std::min(1.0, 2.2 * (1 - std::hypot(line, cell + 0.5) / kCells)));
        if (strength <= 0 || camera.depth(corner(cell)) < 0.1 || camera.depth(corner(cell + 1)) < 0.1) continue;
        const bool through_origin = middle[1 - axis] + line == 0;
        marks.emplace_back(Stroke{{camera.project(corner(cell)), camera.project(corner(cell + 1))},
                                  through_origin ? faded(stage.palette.axis(axis), 0.35F * strength)
                                                 : faded(stage.palette.muted, 0.2F * strength),
                                  stage.px(1)});
      }
    }
  }
}

void draw_shadow(const Stage& stage, Marks& marks) {
  // From the side a shadow would be a thick line, and not a flat patch.
  const double tilt = std::min(1.0, 0.25 + std::abs(std::sin(stage.camera.pitch())));
  const Colour shade = mixed(stage.palette.canvas, rgb(0x000814), stage.palette.dark ? 0.35F : 0.07F);
  std::vector<Vec3> line = stage.arm.line();
  for (Vec3& p : line) p.z() = stage.camera.floor;
  for (int i = 1; i < count(line); ++i) {
    const auto radius = static_cast<float>(0.03 * tilt * stage.chain.size / stage.camera.metres_per_pixel(line[i]));
    marks.emplace_back(
        Fill{capsule(stage.camera.project(line[i - 1]), stage.camera.project(line[i]), std::min(radius, stage.px(40))),
             shade});
  }
}

/// Which way the axes point, and how long a square of the grid is.
void draw_key(const Stage& stage, Marks& marks) {
  const Camera& camera = stage.camera;
  const Pixel origin(camera.rect.min.x + stage.px(stage.flat() ? 22 : 44),
                     camera.rect.max.y - stage.px(stage.flat() ? 42 : 62));
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 seen = camera.orientation().row(axis);
    if (seen.head<2>().norm() < 0.2) continue;
    const Pixel along(seen.x(), -seen.y());
    add_arrow(marks, origin, origin + stage.px(26) * along, stage.palette.axis(axis), stage.px(1.5F));
    marks.emplace_back(
        Label{origin + stage.px(26) * along + stage.px(8) * glm::normalize(along) - Pixel(stage.px(3.5F), stage.px(9)),
              std::string(1, "xyz"[axis]), stage.palette.axis(axis), TextStyle::Small});
  }
  const Unit& unit = stage.scene.units.length;
  marks.emplace_back(Label{{camera.rect.min.x + stage.px(16), camera.rect.max.y - stage.px(26)},
                           "grid " + format_short(grid_step(stage) / unit.in_si, 8) + " " + std::string(unit.symbol),
                           stage.palette.muted,
                           TextStyle::Small});
}

std::optional<Interval> shown_reach(const Stage& stage) {
  return !stage.scene.body && stage.flat() && stage.view.layers.reach && !stage.view.shows_workspace()
             ? reach_ring(stage.chain)
             : std::nullopt;
}

}  // namespace

void draw_backdrop(const Stage& stage, Picture& picture) {
  if (const auto ring = shown_reach(stage)) draw_reach(stage, *ring, picture.under);
  if (stage.flat()) {
    draw_flat_grid(stage, picture.under);
  } else {
    if (!stage.view.sketch.hides_arm && !stage.scene.body) draw_shadow(stage, picture.under);
    draw_floor(stage, picture.under);
  }
  draw_key(stage, picture.under);
}

void label_backdrop(const Stage& stage, LabelPlacer& labels, Picture& picture) {
  const auto ring = shown_reach(stage);
  if (!ring || stage.view.study.topic != Topic::None || ring->width() < stage.metres(110, stage.camera.centre)) return;
  // On the side away from the arm.
  const Vec3& centre = stage.arm.bones[0].axis.point;
  const Vec3 away = stage.camera.plane->R *
                    Vec3(stage.camera.plane->x().dot(stage.arm.tool.p - centre) >= 0 ? -0.83 : 0.83, -0.56, 0);
  labels.add(picture.under, stage.camera.project(centre + std::lerp(ring->min, ring->max, 0.66) * away), 0, {0, -1},
             stage.scene.limits_on ? "within reach, limits aside" : "within reach", stage.palette.accent,
             TextStyle::Small);
  labels.add(picture.under, stage.camera.project(centre + 1.17 * ring->max * away), 0, {0, 1}, "out of reach",
             stage.palette.muted, TextStyle::Small);
}

}  // namespace iklab
