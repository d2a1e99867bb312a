#include "app/robot/handles/handles.h"
#include "app/views/motion/motion.h"

namespace iklab {
namespace {

/// More waypoints than this came from a file, and are moved only together.
constexpr int kMaxWaypointKnobs = 100;

Handle path_knob(const FrameContext& context, std::string name, std::string hint, const Vec3& at,
                 const std::function<void(Path&, const DragDelta&)>& change) {
  Handle knob = knob_at(context, std::move(name), std::move(hint), at, context.palette.accent);
  knob.edits = [start = context.scene.path, change](const DragDelta& drag, const FrameContext&) {
    Path path = start;
    change(path, drag);
    return std::vector<Edit>{edit::SetPath{path}};
  };
  return knob;
}

void add_waypoint_handles(const FrameContext& context, MotionState& state, Handles& handles) {
  const std::vector<Waypoint>& points = *context.scene.path.waypoints;
  const auto shift_one = [](int index, bool is_via) {
    return [=](Path& path, const DragDelta& drag) {
      std::vector<Waypoint> moved = *path.waypoints;
      if (!is_via && path.block == moved[index].target.pose.p) *path.block += drag.shift;
      (is_via ? moved[index].via : moved[index].target.pose.p) += drag.shift;
      path.waypoints = std::move(moved);
    };
  };
  for (int i = 0; i < count(points) && count(points) <= kMaxWaypointKnobs; ++i) {
    const std::string number = std::to_string(i + 1);
    handles.push_back(path_knob(context, "Waypoint " + number, "Drag to move waypoint " + number,
                                points[i].target.pose.p, shift_one(i, false)));
    handles.back().chooses = [&state, i](ViewState&) { state.settings.waypoint = i; };
    if (i == 0 || points[i].travel != Travel::Arc) continue;
    handles.push_back(path_knob(context, "Arc " + number, "Drag to bend the arc", points[i].via, shift_one(i, true)));
    handles.back().colour = context.palette.muted;
  }
  if (const std::optional<Vec3>& block = context.scene.path.block) {
    handles.push_back(path_knob(context, "Block", "Drag to move the block", *block,
                                [](Path& path, const DragDelta& drag) { *path.block += drag.shift; }));
    handles.back().shape = Handle::Shape::Hidden;
    handles.back().reach = context.px(18);
  }
  if (points.size() < 2) return;
  const Vec3& first = points[0].target.pose.p;
  handles.push_back(path_knob(context, "Whole path", "Drag to move the whole path",
                              first + context.metres(26, first) * (context.camera.orientation() * Vec3(-1, 1, 0)),
                              [](Path& path, const DragDelta& drag) {
                                std::vector<Waypoint> moved = *path.waypoints;
                                for (Waypoint& point : moved) {
                                  point.target.pose.p += drag.shift;
                                  point.via += drag.shift;
                                }
                                path.waypoints = std::move(moved);
                                if (path.block) *path.block += drag.shift;
                              }));
  handles.back().stem = context.camera.project(first);
  handles.back().colour = context.palette.text;
}

void add_paper_handles(const FrameContext& context, Handles& handles) {
  const Pose paper = context.scene.path.drawing().paper.pose();
  const std::vector<Vec3> corners = sheet_corners(context.scene.path);
  const auto add = [&](const char* name, const char* hint, const Vec3& at,
                       const std::function<void(Drawing&, const DragDelta&)>& change) -> Handle& {
    handles.push_back(path_knob(context, name, hint, at,
                                [change](Path& path, const DragDelta& drag) { change(path.drawing(), drag); }));
    handles.back().direction = paper.z();
    return handles.back();
  };
  const auto move = [](Drawing& drawing, const DragDelta& drag) { drawing.paper.xyz += drag.shift; };
  add("Paper", "Drag to move the drawing", corners[0], move).colour = context.palette.text;
  add("Paper size", "Drag to make the drawing larger or smaller", corners[1],
      [out = Vec3(corners[1] - paper.p)](Drawing& drawing, const DragDelta& drag) {
        drawing.scale *= std::max(0.05, 1 + drag.shift.dot(out) / std::max(out.squaredNorm(), 1e-18));
      });
  Handle& turn =
      add("Paper turn", "Drag to turn the drawing", corners[2], [paper](Drawing& drawing, const DragDelta& drag) {
        const Mat3 R = rotation_about(Vec3::UnitZ(), to_radians(std::round(to_degrees(drag.angle))));
        drawing.paper.rpy = to_rpy(paper.R * R);
        drawing.pen.rpy = to_rpy(R.transpose() * drawing.pen.pose().R);  // the pen stays as it was held
      });
  turn.freedom = Handle::Freedom::AboutAxis;
  turn.origin = paper.p;
  turn.colour = context.palette.velocity;
  if (!context.chain.plane) {
    Handle& height = add("Paper height", "Drag to raise or lower the drawing",
                         corners[0] + context.metres(34, corners[0]) * paper.z(), move);
    height.freedom = Handle::Freedom::AlongLine;
    height.stem = context.camera.project(corners[0]);
    height.colour = context.palette.axis(2);
  }
  Handle& sheet = add("Sheet", "Drag to move the drawing", paper.p, move);
  sheet.shape = Handle::Shape::Hidden;
  sheet.outline = context.project({(corners[0] + corners[3]) / 2, (corners[1] + corners[2]) / 2});
  sheet.reach = distance_to(sheet.outline, context.camera.project(corners[0]));
}

/// The whole view is the paper, and a drag is a stroke.
Handle pencil(const FrameContext& context) {
  const Drawing& drawing = context.scene.path.picture;
  const Pose paper = drawing.paper.pose();
  Handle handle = knob_at(context, "Pencil", "Drag to draw a stroke", paper.p, Colour(0));
  handle.direction = paper.z();
  handle.shape = Handle::Shape::Hidden;
  handle.reach = INFINITY;
  handle.edits = [before = count(*drawing.strokes), T_paper_base = paper.inverse(), scale = drawing.scale,
                  spacing = context.metres(5, paper.p) / drawing.scale](const DragDelta& drag,
                                                                        const FrameContext& now) {
    const auto on_paper = [&](const Vec3& p) { return Vec2((T_paper_base * p).head<2>() / scale); };
    Path path = now.scene.path;
    std::vector<Polyline> strokes = *path.picture.strokes;
    if (count(strokes) <= before) strokes.push_back({on_paper(drag.from)});
    Polyline& line = strokes.back();
    const Vec2 p = on_paper(drag.from + drag.shift);
    if ((p - line.back()).norm() < spacing) return std::vector<Edit>();
    // A pointer moves in whole pixels. Left in, each of those steps would be a corner that the arm has to slow for.
    if (line.size() > 1 && (p - line.back()).norm() < 4 * spacing)
      line.back() = (line[line.size() - 2] + 2 * line.back() + p) / 4;
    line.push_back(p);
    path.picture.strokes = std::move(strokes);
    return std::vector<Edit>{edit::SetPath{path}};
  };
  return handle;
}

}  // namespace

void add_path_handles(const FrameContext& context, MotionState& state, Handles& handles) {
  const Path& path = context.scene.path;
  if (state.settings.sketches && path.kind == Path::Kind::Strokes) return handles.push_back(pencil(context));
  if (context.allows(Control::Base) && !path.empty() && !context.scene.body) add_base_handles(context, handles);
  if (!context.allows(Control::Extras)) return;
  if (path.kind == Path::Kind::Waypoints) return add_waypoint_handles(context, state, handles);
  if (path.drawing() != Drawing()) add_paper_handles(context, handles);
}

}  // namespace iklab
