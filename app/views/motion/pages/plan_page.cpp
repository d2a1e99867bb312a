#include <fmt/format.h>

#include "app/views/motion/motion.h"
#include "app/views/motion/motion_plots.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

using ui::px;

void planning_offer(const FrameContext& context, Commands& commands, MotionState& state) {
  ui::caption(
      "When a waypoint's move is set to Planned, and going straight there would hit an obstacle, a path round it is "
      "planned. "
      "Its trees are shown here.");
  if (!ui::button("Show me an example", ui::Emphasis::Primary,
                  "Replaces the waypoints with one move, and puts an obstacle in its way"))
    return;
  const Result<Scene> example = with_detour_example(context.scene);
  if (example) commands.edit(edit::SetWorld{example->world});
  adopt_path(context, commands, state, example ? Result<Path>(example->path) : example.error());
  MotionSettings& settings = state.settings;
  settings.playing = false;
  settings.growth = 0;
  settings.grows = true;
}

void plan_panel(const FrameContext& context, Commands& commands, MotionState& state, const JointSpaceMaps& maps) {
  const std::shared_ptr<const MotionResult> result = state.result;
  if (!result || result->motion.joint_path.planned_moves.empty()) return planning_offer(context, commands, state);
  motion_transport(context, state, ui::room());
  MotionSettings& settings = state.settings;
  const std::vector<PlannedMove>& planned_moves = result->motion.joint_path.planned_moves;
  const auto chosen = std::find_if(planned_moves.begin(), planned_moves.end(),
                                   [&](const PlannedMove& planned) { return planned.leg == settings.waypoint; });
  const PlannedMove& planned = chosen != planned_moves.end() ? *chosen : planned_moves[0];
  const auto controls = [&] {
    joint_pair_menus(context, commands);
    if (ui::button("Grow the trees", ui::Emphasis::Plain, "Replay the search")) {
      settings.growth = 0;
      settings.grows = true;
    }
    ui::paragraph(
        fmt::format("To waypoint {}: {} after {}", planned.leg + 1, planned.goal >= 0 ? "the trees met" : "it gave up",
                    counted(count(planned.nodes), "configuration")),
        planned.goal >= 0 ? ui::palette().good : ui::palette().bad, TextStyle::SmallBold);
    ui::caption(
        "RRT-Connect grows a tree of clear configurations from the start, and one from each allowed branch at the "
        "goal, "
        "until two meet. Shortcuts then smooth the path.");
    if (context.chain.dof() > 2) ui::caption("The trees grow in all the joints. This is their shadow on two.");
  };
  columns(
      std::min(px(320), 0.4F * ui::room()),
      [&] {
        if (context.chain.dof() > 1) plot_view(context, commands, "Trees", planner_plot(context, state, maps, planned));
      },
      controls);
}

class PlanPage final : public Page {
 public:
  explicit PlanPage(MotionState& state) : state_(state) {}

  void update(const FrameContext& context, Executor& jobs) override {
    maps_.update(context, jobs, is_open(context.view) && context.chain.dof() == 2);
  }
  [[nodiscard]] bool busy() const override { return maps_.busy(); }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& /*labels*/, DrawList& picture) const override {
    if (pass == Pass::Guides) maps_.draw_self_motion(context, picture.over);
  }
  void panel(const FrameContext& context, Commands& commands) override { plan_panel(context, commands, state_, maps_); }

 private:
  MotionState& state_;
  JointSpaceMaps maps_;
};

}  // namespace

MotionPageType plan_page() {
  const WhyNot why_not = [](const Scene& scene) -> std::string_view {
    return scene.body ? "The planner moves each joint of one serial chain freely. Here, lead the path round an "
                        "obstacle with a waypoint."
                      : "";
  };
  return {.info = {.id = "plan", .title = "Plan", .tip = "How a path round an obstacle is found", .why_not = why_not},
          .make = make_page<PlanPage>,
          .order = 5};
}

}  // namespace iklab
