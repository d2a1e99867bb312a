#include "app/robot/gallery/gallery.h"
#include "app/robot/panels/panels.h"
#include "app/robot/picture/parts.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

void position_fields(const FrameContext& context, Commands& commands, Target target) {
  if (const auto p = point_row(context, "Target", target.pose.p, "Where the tool should be")) {
    target.pose.p = *p;
    commands.edit(edit::MoveTarget{target});
  }
}

void orientation_fields(const FrameContext& context, Commands& commands, Target target) {
  const TaskKind task = context.scene.target().task;
  const Target before = target;
  if (task == TaskKind::Heading) {
    if (const auto phi = ui::number(angle_field(context, "Target heading", "heading φ", 0,
                                                "The direction of the tool's x axis, seen from above"),
                                    target.angle)) {
      target.pose.R = rotation_about(heading_frame(context.chain).col(2), *phi - target.angle) * target.pose.R;
      target.angle = *phi;
    }
  } else if (task == TaskKind::Elevation) {
    target.angle = ui::number(angle_field(context, "Target elevation", "elevation", 0,
                                          "The last link's angle above the horizontal: −90° points straight down"),
                              target.angle)
                       .value_or(target.angle);
  } else if (task == TaskKind::Pointing) {
    // Two angles, since three components could not be typed one at a time and stay a unit vector.
    const Vec3 z = target.pose.z();
    const double level = z.head<2>().norm(),
                 bearing = level > 1e-9 ? std::atan2(z.y(), z.x())
                                        : std::atan2(target.pose.y().y(), target.pose.y().x()) - kPi / 2;
    const double tilt = std::atan2(z.z(), level);
    const auto turned = ui::number(angle_field(context, "Target bearing", "bearing", ui::share(2),
                                               "Which way the tool's z axis points, seen from above"),
                                   wrap_angle(bearing));
    ImGui::SameLine();
    const auto tilted = ui::number(angle_field(context, "Target tilt", "tilt", 0,
                                               "The tool's z axis above the horizontal: −90° points straight down"),
                                   tilt);
    if (turned || tilted)
      target.pose.R =
          from_rpy({0, kPi / 2 - std::clamp(tilted.value_or(tilt), -kPi / 2, kPi / 2), turned.value_or(bearing)});
  } else if (task == TaskKind::Pose) {
    target.pose.R = whole_orientation_fields(context, commands, target.pose.R).value_or(target.pose.R);
  }
  if (!(target == before)) commands.edit(edit::MoveTarget{target});
}

/// The kinds of orientation that mean something for this arm, if there is more than one.
void task_choice(const FrameContext& context, Commands& commands) {
  const std::array<std::string, 5> tips = {
      "", "Which way the tool faces, seen from above", "How steeply the last link points up or down",
      "Where the tool's z axis points; it may still spin about it", "All three angles of the tool"};
  const TaskKind current = context.scene.target().task;
  std::vector<TaskKind> kinds;
  std::vector<ui::Choice> choices;
  for (const TaskKind kind : kTaskKinds) {
    if (kind == TaskKind::Position || (context.chain.plane && kind != TaskKind::Heading && kind != current)) continue;
    std::string label(name_of(kind));
    label[0] = static_cast<char>(label[0] - 'a' + 'A');
    const bool fits = context.analysis->can_match[static_cast<int>(kind)];
    kinds.push_back(kind);
    choices.push_back(
        {label, tips[static_cast<int>(kind)] + (fits ? "." : ". This arm's joints cannot match that everywhere.")});
  }
  if (kinds.size() < 2) return;
  const int at = static_cast<int>(std::find(kinds.begin(), kinds.end(), current) - kinds.begin());
  if (const auto chosen = ui::segmented(choices, at, ui::room())) commands.edit(edit::SetTask{kinds[*chosen]});
}

}  // namespace

void target_panel(const FrameContext& context, Commands& commands) {
  if (ui::section(context.chain.plane ? "Target" : "Target, in " + units_note(context),
                  !context.allows(Control::Extras) || context.view.embedded ? "" : "Paste matrix",
                  "Take the target from a 4 × 4 matrix on the clipboard (Ctrl+V)"))
    commands.later([](Host& host) { host.paste(); });
  position_fields(context, commands, context.scene.target().goal);
  orientation_fields(context, commands, context.scene.target().goal);
}

void joints_panel(const FrameContext& context, Commands& commands) {
  const Chain& chain = context.chain;
  const Scene& scene = context.scene;
  if (ui::section("Joints", "All to zero", "Put every joint at zero: the pose that the chain's tables describe"))
    commands.edit(edit::SetJoints{chain.zeros()});
  for (int i = 0; i < chain.dof(); ++i) {
    const bool alarmed = scene.limits_on && limit_excess(chain, i, scene.q[i]) != 0;
    if (const auto value = ui::slider(joint_field(context, i, "Joint " + std::to_string(i + 1)), scene.q[i],
                                      usual_range(chain, i, scene.limits_on), alarmed)) {
      JointVector q = scene.q;
      q[i] = *value;
      commands.edit(edit::SetJoints{q});
    }
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) commands.view.hover.joint = chain.joint_of(i);
  }
}

void limits_switch(const FrameContext& context, Commands& commands) {
  const Scene& scene = context.scene;
  ui::section("Constraints");
  if (context.allows(Control::Limits) &&
      ui::toggle("Joint limits", scene.limits_on,
                 "A real joint turns only so far. A branch that needs more stays on screen, marked. (L)"))
    commands.edit(edit::SwitchLimits{!scene.limits_on});
  const auto has_limits = [](const Variable& variable) { return variable.limits.has_value(); };
  if (scene.limits_on && !scene.body &&
      std::none_of(context.chain.variables.begin(), context.chain.variables.end(), has_limits))
    ui::caption("No joint has limits yet. Set them under Chain.");
}

void constraints_panel(const FrameContext& context, Commands& commands) {
  const Scene& scene = context.scene;
  limits_switch(context, commands);
  if (scene.mode == Mode::Forward || !context.allows(Control::Orientation)) return;
  const bool oriented = scene.target().task != TaskKind::Position;
  if (ui::toggle("Tool orientation", oriented,
                 "Ask for the way the tool faces as well as where it is. Each angle that you fix uses up a joint. (O)"))
    switch_orientation(context, commands);
  if (oriented) task_choice(context, commands);
}

void layers_panel(const FrameContext& context, Commands& commands) {
  Layers& layers = commands.view.layers;
  const bool flat = context.view.camera.plane.has_value();
  // `why_hidden` is for a layer that the open page keeps out of the picture.
  const auto layer = [](const std::string& label, bool& shown, const std::string& tip,
                        const char* why_hidden = nullptr) {
    shown = ui::toggle(label, shown, tip) != shown;
    if (shown && why_hidden != nullptr) ui::caption(why_hidden);
  };
  constexpr const char* kBuried = "Hidden while this page draws on the arm.";
  ui::section("Show");
  if (context.scene.mode == Mode::Inverse)
    layer("Other branches", layers.ghosts, "The other ways to reach the same target, as ghosts",
          shows_gallery(context)     ? "In the gallery, each has its own tile."
          : context.shown.is_diagram ? kBuried
                                     : nullptr);
  if (flat && reach_ring(context.chain))
    layer("Reach ring", layers.reach, "Everywhere that the tool could go if no joint had limits",
          context.shown.shows_reach_ring ? nullptr : "The workspace map takes its place.");
  layer(context.chain.plane ? "Workspace map" : "Workspace slice", layers.workspace,
        "Where the tool can go within the limits, and in how many ways. The drawer's Workspace page has more.");
  if (!context.chain.plane)
    layer("Workspace envelope", layers.envelope, "The outside of the whole workspace, as a cage");
  layer(flat ? "Velocity ellipse" : "Velocity ellipsoid", flat ? layers.planar_velocity : layers.spatial_velocity,
        "How fast the tool can go in each direction for the same effort of the joints. It flattens at a singularity.",
        (context.shown.shows_velocity && !context.shown.is_diagram) || context.shown.ellipsoid.seconds > 0 ? nullptr
                                                                                                           : kBuried);
  if (!flat && has_own_shapes(*context.scene.robot)) {
    layer("Shapes and meshes", layers.shapes, "The robot as its file draws it, in place of a plain body");
    if (const auto& failures = context.view.meshes.failures; !failures.empty()) {
      ui::caption(counted(count(failures), "mesh is", "meshes are") + " missing. A link with none gets a plain body.");
      ui::describe_last("Missing meshes",
                        failures[0] + (kInBrowser ? "\nOpen or drop the robot's whole folder."
                                                  : "\nKeep the file in its package, or set ROS_PACKAGE_PATH."));
    }
  }
  layer("Joint frames", layers.frames, "The x, y and z axes that each joint carries, and the tool's");
}

void switch_orientation(const FrameContext& context, Commands& commands) {
  if (context.scene.body) return;
  const TaskKind own = context.analysis->own_task;
  const TaskKind least_more = context.chain.plane ? TaskKind::Heading : TaskKind::Pointing;
  const bool is_on = context.scene.target().task != TaskKind::Position;
  commands.edit(edit::SetTask{is_on ? TaskKind::Position : own != TaskKind::Position ? own : least_more});
}

}  // namespace iklab
