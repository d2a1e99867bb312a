#include "app/views/explore/explore.h"
#include "app/views/explore/workspace.h"
#include "core/derivation/digits.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

using ui::px;

void envelope_switch(const FrameContext& context, Commands& commands) {
  commands.view.layers.envelope =
      ui::toggle("Envelope##Outer envelope", context.view.layers.envelope,
                 "The outside of the whole workspace, as a cage") != context.view.layers.envelope;
}

void workspace_controls(const FrameContext& context, Commands& commands, WorkspaceState& state) {
  if (const auto chosen = ui::segmented(
          {{"Solutions##Shade by solutions", "Shade each point by how many allowed solutions it has"},
           {"Manipulability##Shade by manipulability",
            "Shade it by how freely the best of them moves, with lengths in arm sizes. Redundant joints are "
            "held as they are."}},
          state.by_manipulability ? 1 : 0, ui::room()))
    state.by_manipulability = *chosen == 1;
  if (context.derived.able_solver().task().kind != TaskKind::Position)
    state.at_orientation =
        ui::toggle("This orientation", state.at_orientation,
                   "Ask for " + std::string(describe_task(context.derived.able_solver().task().kind)) +
                       " at every point, turned as the target now is") != state.at_orientation;
  if (!context.chain.plane && state.slice) {
    slice_controls(context, state);
    envelope_switch(context, commands);
  }
  if (state.busy()) return ui::caption("Refining…");
  if (!state.workspace) return;
  const Unit& unit = context.scene.units.length;
  ui::caption("Allowed area: " + format_significant(state.workspace->map.allowed_area() / square(unit.in_si), 3) + " " +
              std::string(unit.symbol) + "²." +
              (!context.allows(Control::Extras)          ? ""
               : !context.chain.plane || !context.flat() ? " It follows the links and limits as you change them."
               : context.scene.limits_on                 ? " Drag a limit's green knob, and the map follows."
                                                         : " Switch the joint limits on to see what they cut off."));
}

void workspace_panel(const FrameContext& context, Commands& commands, WorkspaceState& state) {
  const auto map = [&] {
    if (!state.workspace) return;
    drag_target_on(context, commands,
                   plot_view(context, commands, "Workspace", workspace_plot(context, state), "Drag to move the target"),
                   state.workspace->map.slice);
  };
  plot_and_controls(std::min(px(280), 0.33F * ui::room()), context.chain.plane ? 110 : 215, map,
                    [&] { workspace_controls(context, commands, state); });
}

class WorkspacePage final : public Page, public Stateful<WorkspaceState> {
 public:
  [[nodiscard]] bool is_shown(const Scene& /*scene*/, const ViewState& view) const override {
    return wants_map(view) || (serves() && view.layers.envelope);
  }
  void update(const FrameContext& context, Executor& jobs) override {
    state_.update(context, jobs, wants_map(context.view),
                  serves() && context.view.layers.envelope && !context.plane_of_scene);
  }
  [[nodiscard]] bool busy() const override { return state_.busy(); }

  void present(const FrameContext& context, Presentation& shown) const override {
    if (!wants_map(context.view)) return;
    shown.shows_reach_ring = false;
    shown.offers_limits = true;
  }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& labels, DrawList& picture) const override {
    if (pass == Pass::Background) draw_workspace(context, state_, picture);
    // The page's own plot has a legend.
    if (pass == Pass::Annotations && state_.workspace && !is_open(context.view) && !context.shown.tile)
      draw_workspace_legend(context, state_, labels, picture.over);
  }
  void add_handles(const FrameContext& context, Handles& handles) override {
    add_slice_handle(context, state_, handles);
  }
  void fit_camera(const FrameContext& context, Camera& camera) const override {
    if (camera.plane) return;
    const Eigen::AlignedBox3d bounds = reach_bounds(context.chain);
    camera.centre = bounds.center();
    camera.shape = Vec2::Ones();
    camera.half_span =
        std::max(0.56 * bounds.sizes().maxCoeff(), 0.3 * context.chain.size);  // a bare wrist reaches one point
  }
  void panel(const FrameContext& context, Commands& commands) override { workspace_panel(context, commands, state_); }

  void save(Json& settings) const override {
    settings.update({{"by_manipulability", state_.by_manipulability}, {"at_orientation", state_.at_orientation}});
    state_.save(settings);
  }
  void load(const JsonNode& settings) override {
    state_.by_manipulability = settings.flag("by_manipulability", false);
    state_.at_orientation = settings.flag("at_orientation", false);
    state_.load(settings);
  }
  void report(const FrameContext& /*context*/, Json& report) const override {
    report["map_area"] = state_.workspace ? state_.workspace->map.allowed_area() : 0;
  }
  [[nodiscard]] WorkspaceState& state() override { return state_; }

 private:
  [[nodiscard]] bool wants_map(const ViewState& view) const {
    return is_open(view) || (serves() && view.layers.workspace);
  }

  WorkspaceState state_;
};

}  // namespace

ExplorePageType workspace_page() {
  return {.info = {.id = "workspace",
                   .title = "Workspace",
                   .tip = "Where the tool can go, and in how many ways",
                   .prefers_side = true,
                   .suits_a_limb = true},
          .make = make_page<WorkspacePage>,
          .order = 6};
}

}  // namespace iklab
