#include <fmt/format.h>

#include "app/robot/panels/body_panels.h"
#include "app/views/motion/motion.h"
#include "core/ik/serial/wording.h"
#include "core/io/drawing/path_files.h"
#include "core/scene/scene_motion.h"

namespace iklab {
namespace {

using ui::Emphasis;
using ui::px;

void ask_for_path_file(Commands& commands, MotionState& state) {
  commands.ask_to_read("Import a drawing or a table of points", "Import", {".svg", ".csv", ".tsv", ".txt"},
                       [&state](const FrameContext& now, Commands& then, const std::filesystem::path& file) {
                         import_path_file(now, then, state, file);
                       });
}

struct OfferedExample {
  Example example;
  const char *title, *tip;
};

std::vector<OfferedExample> examples_for(const FrameContext& context) {
  const Mechanism* mechanism = context.derived.mechanism();
  if (mechanism != nullptr && mechanism->hinge()) return {{Example::Line, "A swing of the rocker", "There and back"}};
  std::vector<OfferedExample> offered = {{Example::Line, "A straight line", "Two waypoints"},
                                         {Example::Circle, "A circle", "Two arcs"},
                                         {Example::PickAndPlace, "Pick and place", "The gripper moves a block"}};
  if (mechanism != nullptr)
    offered.push_back({Example::PastSingularity, "Into a type II singularity", "A line that the motors cannot finish"});
  if (context.scene.body) return offered;
  offered.push_back({Example::PastSingularity, "Past a singularity",
                     "A line on which a joint must move very fast. See it on the Timing page."});
  offered.push_back({Example::BranchLoop, "A loop that changes branch", "Only a cuspidal arm can do this"});
  return offered;
}

void examples_menu(const FrameContext& context, Commands& commands, MotionState& state) {
  if (!ui::begin_menu("examples",
                      ui::button("Examples", Emphasis::Menu, "Paths that are fitted to this robot", true, ui::room()),
                      250))
    return;
  for (const OfferedExample& offered : examples_for(context)) {
    if (!ui::menu_item(offered.title, offered.tip)) continue;
    adopt_path(context, commands, state, example_path(scene_for_path(context), offered.example));
    state.settings.shows_demand = offered.example == Example::PastSingularity && !context.scene.body;
    if (state.settings.shows_demand) commands.view.page = "timing";
  }
  if (ui::menu_item("Import a file…", "A table of targets, or an SVG drawing")) ask_for_path_file(commands, state);
  ImGui::EndPopup();
}

void waypoint_rows(const FrameContext& context, MotionState& state) {
  const std::vector<Waypoint>& points = *context.scene.path.waypoints;
  int& chosen = state.settings.waypoint;
  ImGui::BeginChild("waypoints", {0, px(27) * static_cast<float>(std::min(count(points), 6))});
  ImGuiListClipper rows;
  rows.Begin(count(points));
  while (rows.Step()) {
    for (int i = rows.DisplayStart; i < rows.DisplayEnd; ++i) {
      const Waypoint& point = points[i];
      const std::string travel(i == 0                            ? "start"
                               : point.travel == Travel::Planned ? "planned"
                                                                 : kTravelNames[static_cast<int>(point.travel)]);
      if (ui::menu_item(fmt::format("  {}   {}##Waypoint row {}", i + 1, travel, i + 1), {},
                        point.grip == Grip::Keep    ? ""
                        : point.grip == Grip::Close ? "closes  "
                                                    : "opens  ",
                        i == chosen))
        chosen = i;
    }
  }
  ImGui::EndChild();
}

void waypoint_editor(const FrameContext& context, Commands& commands, MotionState& state) {
  Path path = context.scene.path;
  const int index = std::min(state.settings.waypoint, count(*path.waypoints) - 1);
  Waypoint point = (*path.waypoints)[index];
  std::vector<ui::Choice> moves = {
      {"Line", "The tool goes straight"},
      {"Arc", "Along a circle, through a point that you drag"},
      {"Spline", "Along a smooth curve through the waypoints"},
      {"Joints##Joint move", "Each joint goes steadily, and the tool goes where that takes it"},
      {"Planned", "A joint move. If that would hit an obstacle, a path round it is planned."}};
  if (context.scene.body) moves.pop_back();  // the planner is for one chain
  // A four-bar's tool has only its circle to go along.
  const bool has_a_choice =
      index > 0 && !(context.derived.mechanism() != nullptr && context.derived.mechanism()->hinge());
  const auto travel = !has_a_choice ? std::nullopt : ui::segmented(moves, static_cast<int>(point.travel), ui::room());
  if (travel) point.travel = static_cast<Travel>(*travel);
  if (travel && point.travel == Travel::Arc) {
    const Vec3 from = (*path.waypoints)[index - 1].target.pose.p, chord = point.target.pose.p - from;
    point.via = from + 0.5 * chord + 0.25 * heading_frame(context.chain).col(2).cross(chord);
  }
  if (const auto grip =
          ui::segmented({{"No grip", "The gripper stays as it is"},
                         {"Close", "On arrival, the gripper closes. A block is put here if there is none."},
                         {"Open##Open the gripper", "On arrival, the gripper opens"}},
                        static_cast<int>(point.grip), ui::room()))
    point.grip = static_cast<Grip>(*grip);
  point.target.pose.p =
      point_row(context, "Waypoint", point.target.pose.p, "Where the tool passes").value_or(point.target.pose.p);
  const float third = ui::share(3);
  const int followed = target_of_link(context.scene.targets, path_link(context.scene));
  if (ui::button("Go to it", Emphasis::Plain, "Put the target at this waypoint", followed >= 0, third))
    commands.edit(edit::MoveTarget{point.target, followed});
  ImGui::SameLine();
  if (ui::button("Replace", Emphasis::Plain, "Make it where the target is, orientation and all", true, third))
    return change_path(context, commands, with_target_recorded(context.scene, index));
  ImGui::SameLine();
  const bool deletes = ui::button("Delete", Emphasis::Plain, "Take this waypoint out", true, third);
  if (!deletes && point == (*path.waypoints)[index]) return;
  std::vector<Waypoint> points = *path.waypoints;
  points[index] = point;
  if (deletes) points.erase(points.begin() + index);
  const auto closing =
      std::find_if(points.begin(), points.end(), [](const Waypoint& other) { return other.grip == Grip::Close; });
  path.block = closing == points.end() ? std::nullopt : std::optional(path.block.value_or(closing->target.pose.p));
  path.waypoints = std::move(points);
  change_path(context, commands, path);
}

void waypoints_panel(const FrameContext& context, Commands& commands, MotionState& state) {
  const Path& path = context.scene.path;
  if (ui::button("Record", Emphasis::Primary, "Add a waypoint where the target is", true, ui::share(2))) {
    state.settings.waypoint = count(*path.waypoints);
    state.settings.on_path = state.settings.playing = false;
    change_path(context, commands, with_target_recorded(scene_for_path(context), count(*path.waypoints)));
  }
  ImGui::SameLine();
  examples_menu(context, commands, state);
  if (context.scene.path.waypoints->empty())
    return ui::caption(
        "Drag the target, and record it in each place that the tool should pass. Or choose Text, and type a word.");
  if (ui::section(counted(count(*context.scene.path.waypoints), "waypoint") + ", in " + units_note(context),
                  "Clear##Clear the waypoints", "Take them all out")) {
    Path cleared = context.scene.path;
    cleared.waypoints = {};
    cleared.block.reset();
    change_path(context, commands, cleared);
  }
  waypoint_rows(context, state);
  waypoint_editor(context, commands, state);
}

void paper_fields(const FrameContext& context, Commands& commands, MotionState& state) {
  Path path = context.scene.path;
  Drawing& drawing = path.drawing();
  if (drawing.strokes->empty()) return;
  if (!context.scene.body) pen_offer(context, commands);
  if (ui::section("Paper, in " + units_note(context), context.scene.body ? "Fit to the robot" : "Fit to the arm",
                  "Lay it where the robot can draw it, as large as may be"))
    return adopt_path(context, commands, state, with_drawing_placed(context.scene, path));
  drawing.paper.xyz =
      point_row(context, "Paper", drawing.paper.xyz, "The middle of the drawing").value_or(drawing.paper.xyz);
  if (!context.chain.plane)
    drawing.paper.rpy =
        vector_row(angle_field(context, "Paper", "", 0, "How the paper is turned. The pen turns with it."),
                   drawing.paper.rpy, {"roll", "pitch", "yaw"})
            .value_or(drawing.paper.rpy);
  const double extent = std::max(drawing.bounds().sizes().maxCoeff(), 1e-9);
  if (const auto size =
          ui::number(length_field(context, "Drawing size", "size", ui::share(2), "The drawing's longer side"),
                     drawing.scale * extent))
    drawing.scale = std::max(*size, 1e-3 * context.chain.size) / extent;
  if (!context.chain.plane) {
    ImGui::SameLine();
    drawing.lift = std::max(
        0.0,
        ui::number(length_field(context, "Pen lift", "lift", 0, "How far the pen rises between strokes"), drawing.lift)
            .value_or(drawing.lift));
  }
  change_path(context, commands, path);
}

void text_panel(const FrameContext& context, Commands& commands, MotionState& state) {
  std::string text = context.scene.path.writing.text;
  const bool entered = ui::text_input("Word", text, ui::room(), "Type a word, and press Enter");
  if (text != context.scene.path.writing.text) {
    const ImportedPath spelt = path_spelling(scene_for_path(context), text);
    commands.view.needs_framing = context.view.needs_framing || context.scene.path.writing.text.empty();
    if (context.view.needs_framing) face_paper(spelt.path, commands.view.camera);
    change_path(context, commands, spelt.path);
    if (!spelt.remarks.empty()) commands.notice = {Notice::Kind::Warning, spelt.remarks[0] + "."};
  }
  if (entered && !context.scene.path.empty()) state.settings.play_from_start();
  ui::caption("The robot writes it in single strokes. A | starts a new line.");
  paper_fields(context, commands, state);
}

void drawing_panel(const FrameContext& context, Commands& commands, MotionState& state) {
  bool& sketches = state.settings.sketches;
  const float third = ui::share(3);
  Path path = context.scene.path;
  if (ui::button("Import…", Emphasis::Plain, "An SVG file, or a table of x and y", true, third))
    ask_for_path_file(commands, state);
  ImGui::SameLine();
  if (ui::button(sketches ? "Done##Sketch" : "Sketch", sketches ? Emphasis::Primary : Emphasis::Plain,
                 "Draw strokes in the view, by hand", true, third)) {
    sketches = !sketches;
    if (sketches && path.empty()) {
      path.picture.text = kFreehand;
      path = with_drawing_placed(scene_for_path(context), path);
      face_paper(path, commands.view.camera);
      commands.view.needs_framing = true;
    }
    if (!sketches && !path.empty() && !state.hardware->arm) state.settings.play_from_start();
  }
  ImGui::SameLine();
  if (ui::button("Clear##Clear the drawing", Emphasis::Plain, "Take all the strokes away", !path.empty(), third)) {
    path.picture = {};
    sketches = false;
  }
  change_path(context, commands, path);
  ui::caption(sketches       ? "Drag on the paper to draw. Undo takes back a stroke."
              : path.empty() ? "Import a drawing, or sketch one in the view."
                             : counted(count(*path.picture.strokes), "stroke") + ".");
  paper_fields(context, commands, state);
}

/// Which of a whole body's targets follows the path. A drawing is laid anew for its new limb.
void follower_choice(const FrameContext& context, Commands& commands, MotionState& state) {
  Scene scene = scene_for_path(context);
  const int present = path_link(scene);
  const auto name_of_link = [&](int link) { return scene.robot->links[link].name; };
  const bool clicked = ui::button("Followed by " + name_of_link(present) + "##Follower", Emphasis::Menu,
                                  "This link follows the path, while the other targets hold", true, ui::room());
  if (!ui::begin_menu("follower", clicked, 240)) return;
  for (const FrameTarget& target : context.scene.targets) {
    if (target.is_gaze || !ui::menu_item(name_of_link(target.link) + "##Follow with " + name_of_link(target.link), {},
                                         target.pinned ? "pinned" : "", target.link == present))
      continue;
    scene.path.link = target.link;
    commands.view.chosen_link = target.link;
    const bool is_drawn = scene.path.kind != Path::Kind::Waypoints && scene.path.drawing() != Drawing();
    adopt_path(context, commands, state, is_drawn ? with_drawing_placed(scene, scene.path) : scene.path);
  }
  ImGui::EndPopup();
}

}  // namespace

void path_column(const FrameContext& context, Commands& commands, MotionState& state) {
  ui::section("Path");
  if (const auto kind = ui::segmented({{"Waypoints", "Poses that you record"},
                                       {"Text", "A word to write"},
                                       {"Drawing", "An SVG file, a table or a sketch"}},
                                      static_cast<int>(context.scene.path.kind), ui::room())) {
    Path path = context.scene.path;
    path.kind = static_cast<Path::Kind>(*kind);
    change_path(context, commands, path);
    commands.view.needs_framing = !path.empty();
    if (path.kind == Path::Kind::Text) ui::give_keyboard_to("Word");
    state.settings.show_at(0);
    state.settings.sketches = false;
  }
  if (context.derived.tree() != nullptr) follower_choice(context, commands, state);
  switch (context.scene.path.kind) {
    case Path::Kind::Waypoints: waypoints_panel(context, commands, state); break;
    case Path::Kind::Text: text_panel(context, commands, state); break;
    case Path::Kind::Strokes: drawing_panel(context, commands, state); break;
  }
  if (context.scene.path.kind == Path::Kind::Waypoints || context.view.page == "live")
    context.scene.body ? body_target_fields(context, commands) : target_panel(context, commands);
  limits_switch(context, commands);
  Path path = context.scene.path;
  if (path.task != TaskKind::Position &&
      ui::toggle("Keep the orientation", path.oriented,
                 fmt::format("The tool matches the path's {}, and not only its position", name_of(path.task)))) {
    path.oriented = !path.oriented;
    change_path(context, commands, path);
  }
  obstacles_panel(context, commands);
  servos_panel(context, commands);
}

}  // namespace iklab
