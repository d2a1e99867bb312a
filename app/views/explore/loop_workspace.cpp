#include "app/views/explore/loop_workspace.h"

#include <fmt/format.h>

namespace iklab {
namespace {

LoopSweep sweep_of_rocker(const Mechanism& mechanism, int slot) {
  return sweep_working_mode(LoopProbe(mechanism, slot, false), round_the_rocker(mechanism), {-kPi, kPi}, 720);
}

}  // namespace

Shaded<LoopMap> shaded_loop_map(const LoopMap& map, bool is_negated, const Palette& palette) {
  enum Ink { Positive, Negative, Refused, TypeI, TypeII, Empty };
  const std::array<Swatch, 6> inks = {{{"det A > 0", faded(rgb(palette.dark ? 0x2B6660 : 0x8FCBD6), 0.85F)},
                                       {"det A < 0", faded(rgb(palette.dark ? 0x66663A : 0xF3EDBE), 0.85F)},
                                       {"beyond a limit", faded(palette.muted, 0.16F)},
                                       {"type I: det B = 0", colour_of(SingularityType::TypeI, palette)},
                                       {"type II: det A = 0", colour_of(SingularityType::TypeII, palette)},
                                       {"", faded(palette.canvas, 0)}}};
  const auto ink_at = [&](int x, int y) {
    const LoopCell& cell = map.grid.at(x, y);
    if (const std::optional<SingularityType> type = map.singularity_at(x, y))
      return type == SingularityType::TypeI ? TypeI : TypeII;
    if (!cell.is_allowed) return cell.is_reached ? Refused : Empty;
    return cell.is_positive != is_negated ? Positive : Negative;
  };
  std::array<bool, 6> occurs{};
  Shaded<LoopMap> shaded{map, painted(map.grid.size, [&](int x, int y) {
                           const Ink ink = ink_at(x, y);
                           occurs[ink] = true;
                           return texel_of(inks[ink].colour);
                         })};
  for (int ink = 0; ink < Empty; ++ink) {
    if (occurs[ink]) shaded.legend.push_back(inks[ink]);
  }
  return shaded;
}

Plot loop_map_plot(const FrameContext& context, const std::shared_ptr<const Shaded<LoopMap>>& shaded) {
  const Slice& slice = shaded->map.slice;
  const Vec2 low = on_slice(slice, slice.point(0, 0)), high = on_slice(slice, slice.point(1, 1));
  const Unit& unit = context.scene.units.length;
  Plot plot{"The workspace of one working mode",
            {slice.frame.x().x() > 0.5 ? "x" : "y", unit, {low.x(), high.x()}},
            {slice.frame.y().y() > 0.5 ? "y" : "z", unit, {low.y(), high.y()}},
            shaded->bitmap,
            true};
  plot.swatches = shaded->legend;
  Series legs{"legs", context.palette.text, Series::Style::Line, 1.6F, {}, false};
  for (const Mechanism::Leg& leg : context.derived.mechanism()->legs()) {
    legs.pieces.emplace_back();
    for (const Vec3& p : Skeleton(leg.limb.chain, leg.limb.gather(context.q)).line())
      legs.pieces.back().push_back(on_slice(slice, p));
  }
  const Vec2 target = on_slice(slice, context.scene.targets[0].goal.pose.p);
  plot.series = {legs, {"target", context.palette.text, Series::Style::Rings, 4, {{target}}}};
  plot.cells = [shaded, x_axis = plot.x, y_axis = plot.y, sign = has_angular_columns_first(context) ? -1 : 1] {
    const Grid<LoopCell>& grid = shaded->map.grid;
    const Slice& square = shaded->map.slice;
    std::string text = fmt::format("{},{},reached,allowed,sign of det A\n", csv_heading(x_axis), csv_heading(y_axis));
    for (int i = 0; i < count(grid.cells); ++i) {
      const LoopCell& cell = grid.cells[i];
      const Vec2 p = on_slice(square, square.point(grid.middle(i % grid.size), grid.middle(i / grid.size)));
      text += fmt::format("{},{},{:d},{:d},{}\n", csv_value(x_axis, p.x()), csv_value(y_axis, p.y()), cell.is_reached,
                          cell.is_allowed, cell.is_reached ? std::to_string(cell.is_positive ? sign : -sign) : "");
    }
    return text;
  };
  return plot;
}

Plot four_bar_plot(const FrameContext& context) {
  const Mechanism& mechanism = *context.derived.mechanism();
  const Unit& unit = context.scene.units.angle;
  Plot plot{"The rocker's angle against the crank's",
            {"crank θ₁", unit, {-kPi, kPi}},
            {"rocker ψ", unit, {-kPi, kPi}},
            nullptr,
            true};
  const auto place = [](const LoopSweep::Point& point) { return Vec2(point.sample.first_motor, point.at); };
  JointPlane torus;
  torus.wraps = {true, true};
  std::vector<LoopSweep::Crossing> singularities;
  for (int slot = 0; slot < 2; ++slot) {
    const LoopSweep sweep = sweep_of_rocker(mechanism, slot);
    Series curve{"elbow " + working_mode_name(mechanism, slot), context.palette.branch(slot),
                 slot == 0 ? Series::Style::Line : Series::Style::Dashed, 2.4F};
    for (const std::vector<LoopSweep::Point>& stretch : sweep.stretches) {
      std::vector<JointVector> path;
      path.reserve(stretch.size());
      for (const LoopSweep::Point& point : stretch) path.emplace_back(place(point));
      std::ranges::move(wrapped_path(torus, path), std::back_inserter(curve.pieces));
    }
    plot.series.push_back(std::move(curve));
    std::ranges::copy(sweep.singularities, std::back_inserter(singularities));
  }
  add_singular_points(singularities, context.palette, place, plot);
  const Vec2 now(wrap_angle(context.q[mechanism.motors()[0]]), rocker_angle(mechanism, mechanism.tool_at(context.q).p));
  plot.series.push_back({"now", context.palette.text, Series::Style::Dots, 4, {{now}}});
  return plot;
}

void draw_rocker_range(const FrameContext& context, Marks& marks) {
  const Mechanism& mechanism = *context.derived.mechanism();
  const std::function<Pose(double)> tool_at = round_the_rocker(mechanism);
  // Both modes reach the same arcs.
  for (const std::vector<LoopSweep::Point>& stretch : sweep_of_rocker(mechanism, 0).stretches) {
    Outline way;
    for (const LoopSweep::Point& point : stretch) way.push_back(context.camera.project(tool_at(point.at).p));
    marks.emplace_back(Stroke{way, faded(context.palette.good, 0.45F), context.px(7)});
  }
}

std::string describe_four_bar(const MechanismSpec& spec) {
  std::vector<double> sorted = spec.lengths;
  std::ranges::sort(sorted);
  const double excess = sorted[0] + sorted[3] - sorted[1] - sorted[2];
  if (std::abs(excess) < 1e-12 * sorted[3])
    return "The shortest and the longest link add up to the other two, so all four can lie in line: a change point.";
  if (excess > 0)
    return "The shortest and the longest link add up to more than the other two, so no link turns right round.";
  constexpr std::array kTurning = {"the crank and the rocker both turn right round", "the crank turns right round",
                                   "only the coupler turns right round",
                                   "the rocker turns right round, and the crank swings"};
  return fmt::format("It meets Grashof's condition, and {}.",
                     kTurning[std::ranges::min_element(spec.lengths) - spec.lengths.begin()]);
}

}  // namespace iklab
