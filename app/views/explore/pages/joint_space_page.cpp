#include "app/views/explore/explore.h"
#include "app/views/explore/joint_space_plot.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

using ui::px;

struct JointSpaceState : JointSpaceMaps {
  bool slides_bead = false;  ///< the drag began on a self-motion curve
};

void joint_space_view(const FrameContext& context, Commands& commands, JointSpaceState& state) {
  const JointPlane& plane = state.joint_space->map.plane;
  const bool has_curves = state.self_motion && context.scene.mode == Mode::Inverse;
  const ShownPlot shown =
      plot_view(context, commands, "Joint space", joint_space_plot(context, state, context.editor.trail()),
                has_curves ? "Drag along a purple curve to keep the tool still · drag elsewhere to move the arm"
                           : "Drag to move the arm · click a dot to take that branch");
  const int branch = shown.area.held && !shown.pressed
                         ? -1
                         : branch_under(context, commands, shown, [&](const JointVector& q) { return plane.place(q); });
  if (!shown.pulled) return;
  if (shown.pressed && branch >= 0 && branch != context.result.active) {
    state.slides_bead = has_curves;
    return commands.edit(context.editor.take_branch(branch));
  }
  const std::optional<JointVector> bead =
      has_curves && (shown.pressed || state.slides_bead)
          ? slide_bead(context, state, shown.frame, shown.pointer, shown.pressed, px(9))
          : std::nullopt;
  if (shown.pressed) state.slides_bead = bead.has_value();
  if (bead) return commands.edit(edit::TakeConfiguration{*bead});
  JointVector q = context.scene.q;
  const Vec2 value = shown.frame.value(shown.pointer);
  for (int k = 0; k < 2; ++k) q[plane.joints[k]] = plane.wraps[k] ? value[k] : plane.ranges[k].clamp(value[k]);
  commands.edit(edit::SetJoints{turns_near(context.chain, q, context.scene.q, context.scene.limits_on)});
}

void joint_space_panel(const FrameContext& context, Commands& commands, JointSpaceState& state) {
  if (context.chain.dof() < 2) return ui::caption("Joint space is shown for two joints. Add one under Chain.");
  plot_and_controls(
      std::min(px(280), 0.3F * ui::room()), 110,
      [&] {
        if (state.joint_space) joint_space_view(context, commands, state);
      },
      [&] {
        joint_pair_menus(context, commands);
        ui::caption(
            "Each point is a configuration. Drag in the plot to move the arm. An angle that leaves by one edge comes "
            "back by "
            "the other.");
        if (context.chain.dof() > 2) ui::caption("The shading is for the other joints as they are now.");
        if (!state.self_motion) return;
        ui::paragraph(state.busy() ? "Tracing…" : counted(count(state.self_motion->curves), "self-motion curve"),
                      ui::palette().velocity, TextStyle::SmallBold);
        ui::caption("Slide the ring along one, and the tool stays still.");
      });
}

class JointSpacePage final : public Page {
 public:
  void update(const FrameContext& context, Executor& jobs) override {
    state_.update(context, jobs, is_open(context.view) && context.chain.dof() > 1);
  }
  [[nodiscard]] bool busy() const override { return state_.busy(); }
  void present(const FrameContext& /*context*/, Presentation& shown) const override { shown.offers_limits = true; }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& /*labels*/, DrawList& picture) const override {
    if (pass == Pass::Guides) state_.draw_self_motion(context, picture.over);
  }
  void panel(const FrameContext& context, Commands& commands) override { joint_space_panel(context, commands, state_); }

 private:
  JointSpaceState state_;
};

}  // namespace

ExplorePageType joint_space_page() {
  return {.info = {.id = "joint-space",
                   .title = "Joint space",
                   .tip = "Every configuration as a point, with the solutions, limits and singularities",
                   .prefers_side = true,
                   .suits_a_limb = true},
          .make = make_page<JointSpacePage>,
          .order = 7};
}

}  // namespace iklab
