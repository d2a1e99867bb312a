#include <fmt/format.h>

#include "app/views/motion/motion.h"
#include "app/views/motion/motion_plots.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

using ui::px;

/// The arm on one of the two moves, seen as in the view, and fitted so that both moves are to one scale.
void move_picture(const FrameContext& context, const MotionState& state, int move, const Rect& rect) {
  const std::vector<MoveComparison>& comparisons = state.result->comparisons;
  std::vector<Vec3> points;
  for (const MoveComparison& each : comparisons) {
    for (int tick = 0; tick < each.trajectory.q.size(); tick += 1 + each.trajectory.q.size() / 12) {
      for (const std::vector<Vec3>& line : robot_lines(context, each.trajectory.q[tick]))
        points.insert(points.end(), line.begin(), line.end());
    }
  }
  ViewState view{.camera = context.camera, .scale = context.view.scale};
  view.camera.rect = rect;
  view.camera.margin = Pixel(px(8));
  view.camera.frame(points);
  const FrameContext small(context.editor, view);
  const SampledTrajectory& trajectory = comparisons[move].trajectory;
  Marks marks;
  for (int i = 0; i <= 6; ++i) {
    for (const std::vector<Vec3>& line : robot_lines(context, trajectory.at(trajectory.duration() * i / 6)))
      marks.emplace_back(Stroke{small.project(line), faded(context.palette.muted, 0.25F), px(2)});
  }
  marks.emplace_back(Stroke{small.project(trajectory.tool), move_colour(move, context.palette), px(2.5F)});
  for (const std::vector<Vec3>& line : robot_lines(context, trajectory.at(state.settings.time)))
    draw_thin_arm(small, small.project(line), context.palette.text, 2.5F, false, marks);
  ui::box(rect, context.palette.canvas);
  ui::draw_marks(marks, rect);
}

void move_pane(const FrameContext& context, Commands& commands, MotionState& state, int index) {
  const MoveComparison& move = state.result->comparisons[index];
  const Unit& unit = context.scene.units.length;
  const MoveComparison& straight = state.result->comparisons[1];
  const bool parts =
      index == 0 && !context.scene.body && !move.error && !straight.error && !move.trajectory.q.empty() &&
      !straight.trajectory.q.empty() &&
      configuration_distance(context.chain, move.trajectory.q.back(), straight.trajectory.q.back()) > 0.1;
  const Rect title = ui::area(index == 0 ? "Joint move" : "Cartesian move", {ui::room(), px(38)}).rect;
  ui::draw_text(title.min, index == 0 ? "Joint move: the joints go straight" : "Cartesian move: the tool goes straight",
                move_colour(index, context.palette), TextStyle::Bold);
  ui::text_in({title.min + Pixel(0, px(20)), title.max}, 0,
              move.error ? "✕ It stops: " + *move.error
              : parts    ? fmt::format("{:.1f} s · it takes a short cut to another branch", move.trajectory.duration())
                         : fmt::format("{:.1f} s · the tool goes {}, and strays {}", move.trajectory.duration(),
                                       format_quantity(move.tool_travel, unit), format_quantity(move.stray, unit)),
              move.error ? context.palette.bad : context.palette.muted, TextStyle::Small);
  if (move.trajectory.q.empty()) return;
  move_picture(
      context, state, index,
      ui::area(fmt::format("Picture {}", index + 1), {0.42F * ui::room(), ImGui::GetContentRegionAvail().y}).rect);
  ImGui::SameLine();
  plot_over_time(context, commands, state, index == 0 ? "Joint move's joints" : "Cartesian move's joints",
                 move_plot(context, state, index));
}

void compare_moves_panel(const FrameContext& context, Commands& commands, MotionState& state) {
  const Path& path = context.scene.path;
  if (path.kind != Path::Kind::Waypoints || path.waypoints->size() < 2) {
    ui::caption("This page goes from one waypoint to the next in two ways. Record two waypoints, or:");
    if (ui::button("Show me an example", ui::Emphasis::Primary, "Replaces the path with one move"))
      adopt_path(context, commands, state, example_path(scene_for_path(context), Example::Line));
    return;
  }
  if (!motion_transport(context, state, ui::room() - px(130)) || state.result->comparisons.empty()) return;
  ImGui::SameLine();
  const int leg = std::max(state.settings.waypoint, 1);
  ui::text_in(ui::area("Leg", {ui::room(), px(28)}, "Choose another waypoint on the left").rect, 1,
              fmt::format("waypoint {} to {}", leg, leg + 1), ui::palette().muted, TextStyle::Small);
  side_by_side(2, [&](int index) { move_pane(context, commands, state, index); });
}

}  // namespace

MotionPageType compare_moves_page() {
  return {.info = {"compare", "Joint vs Cartesian move",
                   "A joint move and a straight move of the tool between the same two poses"},
          .make = make_page<PanelPage<MotionState, compare_moves_panel>>,
          .order = 2};
}

}  // namespace iklab
