#include "app/viewport/overlays.h"
#include "core/solve/wording.h"

namespace iklab {
namespace {

void draw_attempt(const Stage& stage, const Episode& attempt, LabelPlacer& labels, Marks& marks) {
  Outline way;
  for (int i = 0; i < count(attempt.postures); ++i) {
    const Outline line = stage.project(Skeleton(stage.chain, attempt.postures[i]).line());
    const bool collides = stage.derived.collider && stage.derived.collider->collides(attempt.postures[i]);
    way.push_back(line.back());
    if (i % 2 == 0 || collides)
      marks.emplace_back(Stroke{line,
                                faded(collides ? stage.palette.bad : stage.palette.velocity, i == 0     ? 0.7F
                                                                                             : collides ? 0.6F
                                                                                                        : 0.2F),
                                stage.px(2)});
  }
  marks.emplace_back(Stroke{way, stage.palette.velocity, stage.px(2)});
  labels.add(marks, way[0], stage.px(8), {1, -1}, attempt.collided ? "start: it collides on the way" : "start",
             attempt.collided ? stage.palette.bad : stage.palette.velocity, TextStyle::SmallBold);
}

}  // namespace

void draw_region(const Stage& stage, Marks& marks) {
  if (!is_learned_topic(stage.view.study.topic) || stage.view.learning.recipe.kind == Recipe::Kind::Policy) return;
  for (const Dab& dab : stage.view.learning.recipe.region)
    marks.emplace_back(Disc{stage.camera.project(dab.centre),
                            static_cast<float>(std::min(dab.radius / stage.camera.metres_per_pixel(dab.centre), 1e4)),
                            mixed(stage.palette.canvas, stage.palette.good, 0.22F)});
}

void draw_guesses(const Stage& stage, LabelPlacer& labels, Marks& marks) {
  const std::optional<Guesses>& guesses = stage.view.findings.guesses;
  if (!guesses || guesses->model->dof() != stage.chain.dof()) return;
  for (const std::vector<Vec3>& trial : guesses->trials)
    marks.emplace_back(Stroke{stage.project(trial), faded(stage.palette.highlight, 0.4F), stage.px(1.2F)});
  if (guesses->attempt) draw_attempt(stage, *guesses->attempt, labels, marks);
  for (auto guess = guesses->all.rbegin(); guess != guesses->all.rend(); ++guess) {
    const Outline line = stage.project(Skeleton(stage.chain, guess->proposal.q).line());
    const bool is_first = guess + 1 == guesses->all.rend();
    marks.emplace_back(Stroke{line, faded(stage.palette.panel, 0.7F), stage.px(is_first ? 7 : 4.5F)});
    draw_thin_arm(stage, line, stage.palette.velocity, is_first ? 4 : 2, false, marks);
    marks.emplace_back(Stroke{{line.back(), stage.camera.project(stage.target())},
                              stage.palette.bad,
                              stage.px(is_first ? 2 : 1),
                              false,
                              stage.px(5)});
    labels.avoid(line);
    if (is_first)
      labels.add(marks, line.back(), stage.px(20), line.back() - line[0] + Pixel(0.01F, 0),
                 std::string(guesses->attempt ? "policy" : "network") +
                     (guesses->fit == Fit::Stale ? ", stale: " : ": ") +
                     format_gap(guess->error.tail<3>().norm(), stage.scene.units.length) + " off",
                 stage.palette.velocity, TextStyle::Bold);
  }
}

Handle paintbrush(const Stage& stage) {
  Handle brush = knob_at(stage, "Paintbrush", "Drag to paint where the data come from", stage.target(), Colour(0));
  brush.shape = Handle::Shape::Hidden;
  brush.reach = INFINITY;
  brush.adjusts = [radius = (stage.chain.plane ? 0.14 : 0.22) * stage.chain.size](const Pull& pull, ViewState& view) {
    std::vector<Dab>& region = view.learning.recipe.region;
    const Vec3 at = pull.from + pull.shift;
    const auto is_here = [&](const Dab& dab) { return (dab.centre - at).norm() < radius / 3; };
    if (count(region) < Recipe::kMostDabs && std::none_of(region.begin(), region.end(), is_here))
      region.push_back({at, radius});
  };
  return brush;
}

}  // namespace iklab
