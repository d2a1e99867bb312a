#include <fmt/format.h>

#include "app/views/explore/loop_pages.h"

namespace iklab {
namespace {

constexpr std::array<const char*, 6> kSweptCoordinates = {"x", "y", "z", "roll", "pitch", "yaw"};

/// The poses that the tool goes through as one of its coordinates changes.
struct SweptLine {
  PlotAxis axis;
  double now = 0;
  std::function<Pose(double)> tool_at;
};

int count_tool_coordinates(const Mechanism& mechanism) { return count(mechanism.motors()); }

SweptLine swept_line(const FrameContext& context, const LoopProbe& probe, int coordinate) {
  const Mechanism& mechanism = *context.derived.mechanism();
  const Units& units = context.scene.units;
  const Pose tool = context.scene.targets[0].goal.pose;
  if (mechanism.hinge())
    return {{"the rocker's angle ψ", units.angle, {-kPi, kPi}},
            rocker_angle(mechanism, tool.p),
            round_the_rocker(mechanism)};
  const std::string name = kSweptCoordinates[coordinate];
  if (coordinate >= 3) {
    const Vec3 rpy = to_rpy(tool.R);
    return {{name, units.angle, {-kPi, kPi}}, rpy[coordinate - 3], [=](double angle) {
              Vec3 turned = rpy;
              turned[coordinate - 3] = angle;
              return Pose{from_rpy(turned), tool.p};
            }};
  }
  const Eigen::AlignedBox3d bounds = probe.bounds();
  const double middle = bounds.center()[coordinate], half = 0.52 * bounds.sizes()[coordinate];
  return {{name, units.length, {middle - half, middle + half}}, tool.p[coordinate], [=](double place) {
            Pose moved = tool;
            moved.p[coordinate] = place;
            return moved;
          }};
}

/// The two determinants have different units, so each is drawn as a share of its own largest size.
Series determinant_series(Series series, const LoopSweep& sweep, double LoopSample::*determinant, double sign) {
  double largest = std::numeric_limits<double>::min();
  for (const std::vector<LoopSweep::Point>& stretch : sweep.stretches) {
    for (const LoopSweep::Point& point : stretch) largest = std::max(largest, std::abs(point.sample.*determinant));
  }
  for (const std::vector<LoopSweep::Point>& stretch : sweep.stretches) {
    series.pieces.emplace_back();
    for (const LoopSweep::Point& point : stretch)
      series.pieces.back().emplace_back(point.at, sign * point.sample.*determinant / largest);
  }
  return series;
}

Plot determinants_plot(const FrameContext& context, const SweptLine& line, const LoopSweep& sweep) {
  const Palette& p = context.palette;
  Plot plot{"The determinants, as shares of their largest", line.axis, {"scaled", kPlain, {-1.1, 1.1}}};
  plot.series = {{"the target", p.muted, Series::Style::Line, 1.2F, {{{line.now, -1.1}, {line.now, 1.1}}}, false},
                 determinant_series({"det B", colour_of(SingularityType::TypeI, p), Series::Style::Dashed, 2}, sweep,
                                    &LoopSample::det_B, 1),
                 determinant_series({"det A", colour_of(SingularityType::TypeII, p), Series::Style::Line, 2}, sweep,
                                    &LoopSample::det_A, has_angular_columns_first(context) ? -1 : 1)};
  add_singular_points(
      sweep.singularities, p, [](const LoopSweep::Point& point) { return Vec2(point.at, 0); }, plot);
  return plot;
}

void loop_singularity_verdict(const FrameContext& context) {
  const Palette& p = ui::palette();
  if (!context.result.loops_close) return ui::paragraph("The loops do not close", p.bad, TextStyle::Bold);
  const LoopDexterity dexterity = context.derived.mechanism()->dexterity(context.scene.q);
  const double least = std::min(dexterity.type_1, dexterity.type_2);
  if (least >= Dexterity::kNearSingular) return ui::paragraph("Clear of singularities", p.good, TextStyle::Bold);
  ui::paragraph(fmt::format("{} a type {} singularity", least < kSingular ? "At" : "Near",
                            dexterity.type_1 < dexterity.type_2 ? "I" : "II"),
                least < kSingular ? p.bad : p.warning, TextStyle::Bold);
}

class LoopSingularityPage final : public Page {
 public:
  void update(const FrameContext& context, Executor& /*jobs*/) override {
    if (!is_open(context.view)) return;
    slot_ = shown_working_slot(context, slot_);
    if (coordinate_ >= count_tool_coordinates(*context.derived.mechanism())) coordinate_ = 0;
  }
  void draw(Pass pass, const FrameContext& context, LabelPlacer& /*labels*/, DrawList& picture) const override {
    if (pass != Pass::Guides || coordinate_ >= 3 || context.shown.tile) return;
    const LoopProbe probe = probe_of(context);
    const SweptLine line = swept_line(context, probe, coordinate_);
    const LoopSweep sweep = sweep_working_mode(probe, line.tool_at, line.axis.range);
    for (const std::vector<LoopSweep::Point>& stretch : sweep.stretches) {
      Outline way;
      for (const LoopSweep::Point& point : stretch) way.push_back(context.camera.project(line.tool_at(point.at).p));
      picture.under.emplace_back(Stroke{way, context.palette.muted, context.px(1.4F)});
    }
    for (const LoopSweep::Crossing& crossing : sweep.singularities) {
      const Colour colour = colour_of(crossing.type, context.palette);
      picture.over.emplace_back(Disc{context.camera.project(line.tool_at(crossing.point.at).p), context.px(5),
                                     crossing.type == SingularityType::TypeI ? Colour(0) : colour, colour,
                                     context.px(2)});
    }
  }

  void panel(const FrameContext& context, Commands& commands) override {
    columns(
        0.6F * ui::room(), [&] { words(context); }, [&] { plot(context, commands); });
  }

  void save(Json& settings) const override {
    if (coordinate_ != 0) settings["swept"] = kSweptCoordinates[coordinate_];
  }
  void load(const JsonNode& settings) override {
    const std::vector<std::string_view> names(kSweptCoordinates.begin(), kSweptCoordinates.end());
    coordinate_ = settings.has("swept") ? settings["swept"].one_of(names) : 0;
  }

 private:
  [[nodiscard]] LoopProbe probe_of(const FrameContext& context) const {
    return {*context.derived.mechanism(), slot_, /*limits_on=*/false};
  }

  void words(const FrameContext& context) {
    loop_singularity_verdict(context);
    std::vector<ui::Choice> choices(count_tool_coordinates(*context.derived.mechanism()));
    for (int i = 0; i < count(choices); ++i)
      choices[i] = {fmt::format("{0}##Along {0}", kSweptCoordinates[i]),
                    fmt::format("Change the target's {} alone", kSweptCoordinates[i])};
    if (choices.size() > 1) coordinate_ = ui::segmented(choices, coordinate_, ui::room()).value_or(coordinate_);
    ui::caption("The plot follows this working mode as the target moves, limits aside.");
    ui::caption(
        "Where det B is zero, a leg is stretched or folded: that is type I. Where det A is zero, the motors "
        "do not hold the platform: that is type II.");
  }

  void plot(const FrameContext& context, Commands& commands) const {
    const LoopProbe probe = probe_of(context);
    const SweptLine line = swept_line(context, probe, coordinate_);
    const LoopSweep sweep = sweep_working_mode(probe, line.tool_at, line.axis.range);
    const ShownPlot shown = plot_view(context, commands, "Determinants", determinants_plot(context, line, sweep),
                                      context.inverse() ? "Drag to move the target · click a singularity to go there"
                                                        : "In Inverse, a drag here moves the target");
    if (!shown.pulled || !context.inverse()) return;
    double at = line.axis.range.clamp(shown.frame.value(shown.pointer).x());
    for (const LoopSweep::Crossing& crossing : sweep.singularities) {
      if (shown.pressed && glm::distance(shown.frame.place({crossing.point.at, 0}), shown.pointer) < ui::px(8))
        at = crossing.point.at;
    }
    commands.edit(edit::MoveTarget{{line.tool_at(at)}});
  }

  int slot_ = 0, coordinate_ = 0;
};

}  // namespace

ExplorePageType loop_singularity_page() {
  return {.info = {"singularity", "Singularity", "Where each of the two Jacobians loses rank", /*prefers_side=*/false,
                   unless_closed_chain},
          .make = make_page<LoopSingularityPage>,
          .order = 102};
}

}  // namespace iklab
