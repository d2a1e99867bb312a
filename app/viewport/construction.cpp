#include "app/viewport/overlays.h"

namespace iklab {
namespace {

Outline outline_of(const Stage& stage, const Figure& figure) {
  if (figure.kind == Figure::Kind::Point) return stage.project({figure.at});
  if (figure.kind == Figure::Kind::Segment) return stage.project({figure.at, figure.at + figure.span});
  if (figure.kind == Figure::Kind::Circle) return arc(stage.camera, figure.at, figure.axis, figure.span, kTurn);
  // Angles that share a vertex get arcs of different sizes.
  const float points = figure.term == "aim" || figure.term == "bearing" ? 84
                       : figure.term == "swing" || figure.term == "phi" ? 62
                                                                        : 40;
  return arc(stage.camera, figure.at, figure.axis, stage.metres(points, figure.at) * figure.span, figure.sweep);
}

/// Those of the step that is pointed at, or else of the essential steps; and any whose term is lit.
std::vector<const Figure*> shown_figures(const Stage& stage) {
  std::vector<const Figure*> shown;
  const StudySettings& study = stage.view.study;
  const std::vector<WorkingStep>& steps = stage.view.findings.working->steps;
  for (int i = 0; i < count(steps); ++i) {
    for (const Figure& figure : steps[i].figures) {
      const auto is_twin = [&](const Figure* other) {
        return other->term == figure.term && other->kind == figure.kind && other->span == figure.span;
      };
      if ((steps[i].essential || i == study.lit_step || figure.term == study.lit_term) &&
          std::none_of(shown.begin(), shown.end(), is_twin))
        shown.push_back(&figure);
    }
  }
  return shown;
}

}  // namespace

void draw_construction(const Stage& stage, LabelPlacer& labels, Marks& marks) {
  const Palette& palette = stage.palette;
  for (const Figure* figure : shown_figures(stage)) {
    const bool lit = figure->term == stage.view.study.lit_term;
    const Colour colour = lit ? palette.highlight : palette.text;
    const float width = stage.px(lit ? 3.2F : 1.4F);
    Outline line = outline_of(stage, *figure);
    const Pixel vertex = stage.camera.project(figure->at);
    Pixel anchor = line[line.size() / 2], outward = anchor - vertex + Pixel(0.6F, -1);
    switch (figure->kind) {
      case Figure::Kind::Point:
        marks.emplace_back(Disc{vertex, stage.px(lit ? 7 : 5), colour, palette.panel, stage.px(1.5F)});
        break;
      case Figure::Kind::Circle:
        marks.emplace_back(Stroke{line, faded(colour, lit ? 1 : 0.4F), stage.px(lit ? 2 : 1.2F), false, stage.px(5)});
        break;
      case Figure::Kind::Segment:
        if (glm::distance(line[0], line[1]) < stage.px(3)) continue;
        marks.emplace_back(Stroke{line, faded(palette.panel, 0.7F), width + stage.px(2)});
        marks.emplace_back(Stroke{line, colour, width});
        anchor = (line[0] + line[1]) / 2.0F;
        outward = {line[1].y - line[0].y, line[0].x - line[1].x};
        break;
      case Figure::Kind::Angle:
        marks.emplace_back(Stroke{{vertex, glm::mix(vertex, line[0], 1.25F)}, faded(colour, 0.6F), stage.px(1)});
        marks.emplace_back(Stroke{line, colour, width});
        line.insert(line.begin(), vertex);
        marks.emplace_back(Fill{line, faded(colour, lit ? 0.25F : 0.08F), false});
        break;
    }
    if (!figure->label.empty())
      labels.add(marks, anchor, stage.px(9), outward, figure->label, colour, lit ? TextStyle::Bold : TextStyle::Italic);
  }
}

std::string term_under(const Stage& stage, Pixel pointer) {
  if (!stage.view.findings.working) return "";
  std::string term;
  float nearest = stage.px(5);
  for (const Figure* figure : shown_figures(stage)) {
    const float distance = distance_to(outline_of(stage, *figure), pointer);
    if (distance > nearest) continue;
    nearest = distance;
    term = figure->term;
  }
  return term;
}

}  // namespace iklab
