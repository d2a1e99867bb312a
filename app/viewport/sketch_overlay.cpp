#include "app/viewport/overlays.h"

namespace iklab {
namespace {

/// Until it is dragged, the arrow lies askew to the last link, so that it favours no answer.
Vec3 direction_arrow(const Stage& stage) {
  const Vec3 last = stage.arm.tool.R * stage.chain.last_link, &direction = *stage.view.sketch.direction;
  return stage.metres(80, stage.arm.tool.p) * (direction.isZero()
                                                   ? Vec3(rotation_about(stage.camera.orientation().col(2), 0.9) * last)
                                                   : direction.normalized());
}

void draw_pin(const Stage& stage, const Pin& pin, LabelPlacer& labels, Marks& marks) {
  const Palette& palette = stage.palette;
  const Pixel at = stage.camera.project(pin.at);
  const Colour colour = pin.avoid ? palette.bad : pin.done || pin.touched ? palette.good : palette.highlight;
  const float radius = std::max(stage.px(6), static_cast<float>(pin.radius / stage.camera.metres_per_pixel(pin.at)));
  if (stage.view.sketch.cup)
    marks.emplace_back(
        Fill{capsule(at + Pixel(stage.px(-4), stage.px(17)), at + Pixel(stage.px(64), stage.px(17)), stage.px(3)),
             palette.structure});
  marks.emplace_back(Disc{at, radius, faded(colour, pin.radius > 0 ? 0.18F : 0.9F), colour, stage.px(2)});
  if (pin.touched) marks.emplace_back(Disc{at, radius + stage.px(12), Colour(0), faded(colour, 0.7F), stage.px(2)});
  labels.add(marks, at, radius + stage.px(8), {1, -1}, pin.label + (pin.done ? " ✓" : ""), colour, TextStyle::Bold);
}

/// Upright when the tool's heading is zero. Its drink stays level, and spills over the rim.
void draw_cup(const Stage& stage, LabelPlacer& labels, Marks& marks) {
  const double tilt = heading_of(stage.chain, stage.arm.tool.R);
  const Pixel centre = stage.camera.project(stage.arm.tool.p), along(std::cos(tilt), -std::sin(tilt)),
              up(along.y, -along.x);
  const auto corner = [&](float x, float y) { return centre + stage.px(x + 28) * along + stage.px(y) * up; };
  const Outline cup = {corner(-13, 16), corner(-10, -13), corner(10, -13), corner(13, 16)};
  const float level =
      std::max({centre.y - stage.px(28) * static_cast<float>(std::sin(tilt)) - stage.px(10), cup[0].y, cup[3].y});
  Outline drink;
  for (int i = 0; i < 4; ++i) {
    const Pixel a = cup[i], b = cup[(i + 1) % 4];
    if (a.y >= level) drink.push_back(a);
    if ((a.y >= level) != (b.y >= level)) drink.push_back(glm::mix(a, b, (level - a.y) / (b.y - a.y)));
  }
  marks.emplace_back(Fill{cup, stage.palette.panel});
  if (drink.size() > 2) marks.emplace_back(Fill{drink, rgb(0xB07A45)});
  marks.emplace_back(Stroke{cup, stage.palette.text, stage.px(2)});
  if (std::abs(tilt) > to_radians(3))
    labels.add(marks, corner(0, 16), stage.px(8), {1, -1}, "tilted " + format_quantity(std::abs(tilt), kDegree, -1),
               stage.palette.bad, TextStyle::SmallBold);
}

}  // namespace

void draw_sketch(const Stage& stage, LabelPlacer& labels, Marks& marks) {
  const Sketch& sketch = stage.view.sketch;
  const Palette& palette = stage.palette;
  for (const Pin& pin : sketch.pins)
    labels.avoid(capsule(stage.camera.project(pin.at), stage.camera.project(pin.at), stage.px(8)));
  for (int i = 0; i < count(sketch.axes); ++i) {
    const Axis& axis = stage.arm.bones[sketch.axes[i]].axis;
    const Outline line = stage.project({axis.point - stage.metres(70, axis.point) * axis.direction,
                                        axis.point + stage.metres(110, axis.point) * axis.direction});
    const Colour colour = i % 2 == 0 ? palette.velocity : palette.highlight;
    marks.emplace_back(Stroke{line, colour, stage.px(2), false, stage.px(6)});
    labels.add(marks, line[1], stage.px(4), line[1] - line[0] + Pixel(0.01F, 0),
               "axis " + std::to_string(sketch.axes[i] + 1), colour, TextStyle::Bold);
  }
  for (const SketchedArm& arm : sketch.arms) {
    const Colour colour = arm.role == SketchedArm::Role::Mistake ? palette.bad
                          : arm.role == SketchedArm::Role::Kept  ? palette.good
                                                                 : palette.velocity;
    const Outline line = stage.project(arm.line);
    for (size_t i = 1; i < line.size(); ++i) {
      if (glm::distance(line[i - 1], line[i]) < 1) continue;
      marks.emplace_back(Fill{capsule(line[i - 1], line[i], stage.px(5)), faded(colour, 0.3F)});
      if (arm.role != SketchedArm::Role::Kept)
        marks.emplace_back(Stroke{{line[i - 1], line[i]}, colour, stage.px(2), false, stage.px(7)});
      marks.emplace_back(Disc{line[i], stage.px(4), faded(colour, 0.8F)});
    }
    labels.avoid(line);
    if (!arm.label.empty())
      labels.add(marks, line.back(), stage.px(14), line.back() - line[0] + Pixel(0.01F, 0), arm.label, colour,
                 TextStyle::Bold);
  }
  for (const Pin& pin : sketch.pins) draw_pin(stage, pin, labels, marks);
  if (sketch.cup && !sketch.hides_arm && stage.flat()) draw_cup(stage, labels, marks);
  if (sketch.guess)
    labels.add(marks, stage.camera.project(*sketch.guess), stage.px(12), {1, 1}, "your guess", palette.highlight,
               TextStyle::Bold);
  if (sketch.direction)
    add_arrow(marks, stage.camera.project(stage.arm.tool.p),
              stage.camera.project(stage.arm.tool.p + 0.92 * direction_arrow(stage)), palette.highlight, stage.px(3));
}

void add_sketch_handles(const Stage& stage, Handles& handles) {
  const auto knob = [&](const char* name, const char* hint, const Vec3& at, std::optional<Vec3> Sketch::*value,
                        const Vec3& start) {
    handles.push_back({.name = name,
                       .hint = hint,
                       .freedom = Handle::Freedom::InPlane,
                       .origin = at,
                       .direction = stage.camera.orientation().col(2),
                       .shape = Handle::Shape::Knob,
                       .outline = {stage.camera.project(at)},
                       .reach = stage.px(14),
                       .colour = stage.palette.highlight,
                       .adjusts = [value, start](const Pull& pull, ViewState& view) {
                         view.sketch.*value = start + pull.shift;
                         view.sketch.was_dragged = true;
                       }});
  };
  const Sketch& sketch = stage.view.sketch;
  if (sketch.guess)
    knob("Guess", "Drag it to where you think the tool is", *sketch.guess, &Sketch::guess, *sketch.guess);
  if (sketch.direction)
    knob("Direction", "Drag to aim the arrow", stage.arm.tool.p + direction_arrow(stage), &Sketch::direction,
         direction_arrow(stage));
}

}  // namespace iklab
