#include "app/views/learning/learning.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

void draw_attempt(const FrameContext& context, const Episode& attempt, LabelPlacer& labels, Marks& marks) {
  Outline tool_path;
  for (int i = 0; i < count(attempt.configurations); ++i) {
    const Outline line = context.project(Skeleton(context.chain, attempt.configurations[i]).line());
    const bool collides =
        context.collisions.collider && context.collisions.collider->collides(attempt.configurations[i]);
    tool_path.push_back(line.back());
    if (i % 2 == 0 || collides)
      marks.emplace_back(Stroke{line,
                                faded(collides ? context.palette.bad : context.palette.velocity, i == 0     ? 0.7F
                                                                                                 : collides ? 0.6F
                                                                                                            : 0.2F),
                                context.px(2)});
  }
  marks.emplace_back(Stroke{tool_path, context.palette.velocity, context.px(2)});
  labels.add(marks, tool_path[0], context.px(8), {1, -1}, attempt.collided ? "start: it collides on the way" : "start",
             attempt.collided ? context.palette.bad : context.palette.velocity, TextStyle::SmallBold);
}

}  // namespace

void draw_region(const FrameContext& context, const LearningState& state, Marks& marks) {
  if (state.config.kind == TrainingConfig::Kind::Policy) return;
  for (const RegionBall& ball : state.config.region)
    marks.emplace_back(
        Disc{context.camera.project(ball.centre),
             static_cast<float>(std::min(ball.radius / context.camera.metres_per_pixel(ball.centre), 1e4)),
             mixed(context.palette.canvas, context.palette.good, 0.22F)});
}

void draw_guesses(const FrameContext& context, const LearningState& state, LabelPlacer& labels, Marks& marks) {
  const std::optional<Guesses>& guesses = state.guesses;
  if (!guesses || guesses->model->dof() != context.chain.dof()) return;
  for (const std::vector<Vec3>& trial : guesses->trials)
    marks.emplace_back(Stroke{context.project(trial), faded(context.palette.highlight, 0.4F), context.px(1.2F)});
  if (guesses->attempt) draw_attempt(context, *guesses->attempt, labels, marks);
  for (auto guess = guesses->all.rbegin(); guess != guesses->all.rend(); ++guess) {
    const Outline line = context.project(Skeleton(context.chain, guess->proposal.q).line());
    const bool is_first = guess + 1 == guesses->all.rend();
    marks.emplace_back(Stroke{line, faded(context.palette.panel, 0.7F), context.px(is_first ? 7 : 4.5F)});
    draw_thin_arm(context, line, context.palette.velocity, is_first ? 4 : 2, false, marks);
    marks.emplace_back(Stroke{{line.back(), context.camera.project(context.target())},
                              context.palette.bad,
                              context.px(is_first ? 2 : 1),
                              false,
                              context.px(5)});
    labels.avoid(line);
    if (is_first)
      labels.add(marks, line.back(), context.px(20), line.back() - line[0] + Pixel(0.01F, 0),
                 std::string(guesses->attempt ? "policy" : "network") +
                     (guesses->fit == Fit::Stale ? ", stale: " : ": ") +
                     format_gap(guess->error.tail<3>().norm(), context.scene.units.length) + " off",
                 context.palette.velocity, TextStyle::Bold);
  }
}

Handle paintbrush(const FrameContext& context, LearningState& state) {
  Handle brush = knob_at(context, "Paintbrush", "Drag to paint where the data come from", context.target(), Colour(0));
  brush.shape = Handle::Shape::Hidden;
  brush.reach = INFINITY;
  brush.adjusts = [&state, radius = (context.chain.plane ? 0.14 : 0.22) * context.chain.size](const DragDelta& drag) {
    std::vector<RegionBall>& region = state.config.region;
    const Vec3 at = drag.from + drag.shift;
    const auto is_here = [&](const RegionBall& ball) { return (ball.centre - at).norm() < radius / 3; };
    if (count(region) < TrainingConfig::kMaxRegionBalls && std::none_of(region.begin(), region.end(), is_here))
      region.push_back({at, radius});
  };
  return brush;
}

}  // namespace iklab
