#include "app/views/explore/loop_workspace.h"
#include "app/views/explore/workspace.h"
#include "core/derivation/digits.h"

namespace iklab {
namespace {

class LoopWorkspacePage final : public Page {
 public:
  void update(const FrameContext& context, Executor& jobs) override {
    choice_.slice.reset();
    if (!is_open(context.view) || context.derived.mechanism()->hinge()) {
      map_ = job_.drop();
      return;
    }
    const Mechanism& mechanism = *context.derived.mechanism();
    const Scene& scene = context.scene;
    const Pose& target = scene.targets[0].goal.pose;
    slot_ = shown_working_slot(context, slot_);
    const LoopProbe probe(mechanism, slot_, scene.limits_on);
    choice_.bounds = probe.bounds();
    if (mechanism.plane()) choice_.bounds.min().z() = choice_.bounds.max().z() = 0;
    const Slice slice = choice_.slice_through(mechanism.plane(), target.p, context.chain.size);
    choice_.slice = slice;
    const Mat3 R = mechanism.turns() ? target.R : Mat3::Identity();
    const bool is_negated = has_angular_columns_first(context), dark = context.view.dark;
    map_ = job_.ask(
        jobs, CacheKey().with(count(mechanism.motors())),
        CacheKey(scene.robot).with(slot_, scene.limits_on, slice.frame, R, is_negated, dark),
        [probe, R, slice, is_negated, dark](const Progress<Shaded<LoopMap>>& progress) {
          constexpr int kCells = 384;
          const auto shade = [&](const LoopMap& map) { return shaded_loop_map(map, is_negated, palette_of(dark)); };
          return shade(map_working_mode(probe, R, slice, kCells, shading_progress<LoopMap>(progress, shade)));
        });
  }
  [[nodiscard]] bool busy() const override { return job_.busy(); }

  void draw(Pass pass, const FrameContext& context, LabelPlacer& /*labels*/, DrawList& picture) const override {
    // The map is of one mode, so the gallery's other tiles have none.
    if (pass != Pass::Background || !context.is_analysed()) return;
    if (context.derived.mechanism()->hinge()) draw_rocker_range(context, picture.under);
    if (map_) draw_slice(context, map_->map.slice, map_->bitmap, picture.under);
  }
  void add_handles(const FrameContext& context, Handles& handles) override {
    add_slice_handle(context, choice_, handles);
  }
  void fit_camera(const FrameContext& context, Camera& camera) const override {
    if (context.derived.mechanism()->hinge()) {
      const std::function<Pose(double)> tool_at = round_the_rocker(*context.derived.mechanism());
      const double crank = context.scene.body->mechanism->lengths[1];
      std::vector<Vec3> points = {{-crank, -crank, 0}, {crank, crank, 0}};
      for (int quarter = 0; quarter < 4; ++quarter) points.push_back(tool_at(quarter * kPi / 2).p);
      camera.frame(points);
      camera.half_span *= 1.15;
    } else if (choice_.slice) {
      camera.centre = choice_.bounds.center();
      camera.shape = Vec2::Ones();
      camera.half_span = 1.08 * choice_.slice->half_width;
    }
  }

  void panel(const FrameContext& context, Commands& commands) override {
    const Mechanism& mechanism = *context.derived.mechanism();
    const float width = std::min(ui::px(280), 0.33F * ui::room());
    if (mechanism.hinge())
      return plot_and_controls(
          width, 110, [&] { four_bar_curves(context, commands); }, [&] { four_bar_words(context); });
    plot_and_controls(
        width, mechanism.plane() ? 120 : 215, [&] { map(context, commands); }, [&] { controls(context, commands); });
  }

  void save(Json& settings) const override {
    if (serves()) choice_.save(settings);
  }
  void load(const JsonNode& settings) override { choice_.load(settings); }
  void report(const FrameContext& /*context*/, Json& report) const override {
    if (map_) report["map_area"] = map_->map.allowed_area();
  }

 private:
  void map(const FrameContext& context, Commands& commands) const {
    if (!map_) return;
    drag_target_on(context, commands,
                   plot_view(context, commands, "Workspace", loop_map_plot(context, map_), "Drag to move the target"),
                   map_->map.slice);
  }

  void controls(const FrameContext& context, Commands& commands) {
    const Mechanism& mechanism = *context.derived.mechanism();
    working_mode_menu(context, commands, slot_);
    if (!mechanism.plane() && choice_.slice) slice_controls(context, choice_);
    if (busy() || !map_) return ui::caption("Refining…");
    const Unit& unit = context.scene.units.length;
    ui::caption(fmt::format(
        "Allowed area: {} {}². {}", format_significant(map_->map.allowed_area() / square(unit.in_si), 3), unit.symbol,
        mechanism.turns() ? "The platform is turned as the target is, at every point."
                          : "Every working mode has the same type I boundary, and type II curves of "
                            "its own, which the motors cannot safely take it across."));
  }

  static void four_bar_curves(const FrameContext& context, Commands& commands) {
    const Mechanism& mechanism = *context.derived.mechanism();
    const ShownPlot shown =
        plot_view(context, commands, "Workspace", four_bar_plot(context),
                  context.inverse() ? "Drag up or down to turn the rocker" : "Drag sideways to turn the crank");
    if (!shown.pulled) return;
    const Vec2 angles = shown.frame.value(shown.pointer);
    if (context.inverse()) return commands.edit(edit::MoveTarget{{round_the_rocker(mechanism)(angles.y())}});
    JointVector q = context.scene.q;
    double& crank = q[mechanism.motors()[0]];
    crank += wrap_angle(angles.x() - crank);
    commands.edit(edit::SetJoints{q});
  }

  static void four_bar_words(const FrameContext& context) {
    ui::paragraph(describe_four_bar(*context.scene.body->mechanism), ui::palette().text, TextStyle::Small);
    ui::caption(
        "Each point of the curves closes the loop. The rocker turns back at a type I singularity, and the crank "
        "at one of type II.");
  }

  SliceChoice choice_;
  int slot_ = 0;
  std::shared_ptr<const Shaded<LoopMap>> map_;
  Background<Shaded<LoopMap>> job_;
};

}  // namespace

ExplorePageType loop_workspace_page() {
  return {.info = {"workspace", "Workspace", "Where the tool can go in one working mode, and where that is singular",
                   /*prefers_side=*/true, unless_closed_chain},
          .make = make_page<LoopWorkspacePage>,
          .order = 103};
}

}  // namespace iklab
