#include <fmt/format.h>

#include "app/views/explore/workspace.h"
#include "app/views/plots.h"
#include "core/collision/cross_section.h"

namespace iklab {
namespace {

void draw_envelope(const FrameContext& context, const Envelope& envelope, Marks& marks) {
  const auto edge = [&](const std::optional<Vec3>& a, const std::optional<Vec3>& b) {
    if (!a || !b || std::min(context.camera.depth(*a), context.camera.depth(*b)) < 0.1) return;
    // The far side is fainter, so that the cage reads as a solid.
    marks.emplace_back(
        Stroke{context.project({*a, *b}),
               faded(context.palette.accent,
                     context.camera.depth(*a) < context.camera.depth(context.arm.bones[0].axis.point) ? 0.5F : 0.17F),
               context.px(1)});
  };
  for (int ring = 0; ring < count(envelope.contours); ++ring) {
    for (int i = 0; i < Envelope::kBearings; ++i) {
      edge(envelope.contours[ring][i], envelope.contours[ring][(i + 1) % Envelope::kBearings]);
      if (ring > 0 && i % 4 == 0) edge(envelope.contours[ring][i], envelope.contours[ring - 1][i]);
    }
  }
}

/// Where they cut the slice, behind the plot's other series. One that is off it is outlined as it is at its middle.
void add_obstacles(const FrameContext& context, const Slice& slice, Plot& plot) {
  const CollisionWorld& world = context.scene.world;
  const Colour colour = mixed(context.palette.obstacle, context.palette.text, 0.5F);
  Series cut{"obstacle", colour, Series::Style::Region, 1.5F},
      off{"off the slice", colour, Series::Style::Dashed, 1.2F};
  const auto outline_of = [&](const Obstacle& obstacle, double offset) {
    std::vector<Vec2> outline = cross_section(obstacle, slice.frame * translation({0, 0, offset}), slice.half_width);
    for (Vec2& corner : outline) corner += on_slice(slice, slice.frame.p);
    return outline;
  };
  for (int i = 0; i < count(world.obstacles) && world.on; ++i) {
    const Obstacle& obstacle = world.obstacles[i];
    if (std::vector<Vec2> outline = outline_of(obstacle, 0); !outline.empty()) {
      cut.pieces.push_back(std::move(outline));
    } else if (obstacle.kind != Obstacle::Kind::Floor) {
      outline = outline_of(obstacle, (slice.frame.inverse() * obstacle.origin.xyz).z());
      if (!outline.empty()) off.pieces.emplace_back(outline).push_back(outline[0]);
    }
  }
  for (Series* series : {&off, &cut}) {
    if (!series->pieces.empty()) plot.series.insert(plot.series.begin(), std::move(*series));
  }
}

}  // namespace

void draw_workspace(const FrameContext& context, const WorkspaceState& state, DrawList& picture) {
  if (state.envelope) draw_envelope(context, *state.envelope, picture.under);
  if (state.workspace) draw_slice(context, state.workspace->map.slice, state.workspace->bitmap, picture.under);
}

void draw_workspace_legend(const FrameContext& context, const WorkspaceState& state, LabelPlacer& labels,
                           Marks& marks) {
  const std::vector<Swatch>& legend = state.workspace->legend;
  const Pixel corner =
      context.camera.rect.min + Pixel(context.px(14), context.px(context.view.buttons.empty() ? 14 : 48));
  const Outline card =
      corners_of({corner - context.px(6),
                  corner + Pixel(context.px(150), context.px(18) * static_cast<float>(legend.size()) + context.px(4))});
  marks.emplace_back(Fill{card, faded(context.palette.panel, 0.85F)});
  add_marks(marks, legend_marks(legend, corner, context.view.scale, context.palette), {0, 0});
  labels.reserve({card[0], card[2]});
}

Plot workspace_plot(const FrameContext& context, const WorkspaceState& state) {
  const std::shared_ptr<const Shaded<WorkspaceMap>>& shaded = state.workspace;
  Plot plot = slice_plot(context, shaded->map.slice);
  plot.map = shaded->bitmap;
  plot.swatches = shaded->legend;
  add_obstacles(context, shaded->map.slice, plot);
  plot.cells = [shaded, x_axis = plot.x, y_axis = plot.y, graded = state.by_manipulability] {
    const WorkspaceMap& map = shaded->map;
    std::string text =
        fmt::format("{},{},{}{}\n", csv_heading(x_axis), csv_heading(y_axis),
                    map.counted ? "solutions,allowed" : "reached", graded ? ",scaled manipulability" : "");
    for (int i = 0; i < count(map.grid.cells); ++i) {
      const ReachCell& cell = map.grid.cells[i];
      const Vec2 p =
          on_slice(map.slice, map.slice.point(map.grid.middle(i % map.grid.size), map.grid.middle(i / map.grid.size)));
      text += fmt::format("{},{},{}{}{}\n", csv_value(x_axis, p.x()), csv_value(y_axis, p.y()),
                          map.counted ? fmt::format("{},", cell.solutions) : "", cell.allowed,
                          graded ? fmt::format(",{:.4g}", cell.manipulability) : "");
    }
    return text;
  };
  return plot;
}

}  // namespace iklab
