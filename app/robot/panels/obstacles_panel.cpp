#include "app/robot/panels/panels.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

using ui::px;

void obstacle_fields(const FrameContext& context, Obstacle& obstacle) {
  const std::optional<Pose>& plane = context.chain.plane;
  const Pose frame = plane.value_or(Pose()), pose = frame.inverse() * obstacle.origin.pose();
  const auto field = [&](const std::string& label, const std::string& prefix, bool is_angle, int columns,
                         double value) {
    ui::Field made =
        (is_angle ? angle_field : length_field)(context, "Obstacle " + label, prefix, ui::share(columns), "");
    made.terse = true;
    const std::optional<double> changed = ui::number(made, value);
    if (columns > 1) ImGui::SameLine();
    return changed;
  };
  ui::caption("Its place and size, in " + units_note(context) + ":");
  const int axes = plane ? 2 : 3;
  const bool is_floor = obstacle.kind == Obstacle::Kind::Floor,
             turns = obstacle.kind == Obstacle::Kind::Box || obstacle.kind == Obstacle::Kind::Capsule;
  for (int i = is_floor ? axes - 1 : 0; i < axes; ++i) {
    const std::string name = axis_letter(context.chain, i);
    if (const auto value =
            field(name, is_floor ? "height" : name, false, axes - i + (plane && turns ? 1 : 0), pose.p[i]))
      obstacle.origin.xyz += (*value - pose.p[i]) * frame.R.col(i);
  }
  if (plane && turns) {
    const double angle = std::atan2(pose.x().y(), pose.x().x());
    if (const auto value = field("angle", "turn", true, 1, angle))
      obstacle.origin.rpy = to_rpy(rotation_about(plane->z(), *value - angle) * obstacle.origin.pose().R);
  } else if (turns) {
    obstacle.origin.rpy =
        vector_row(angle_field(context, "Obstacle", "", 0), obstacle.origin.rpy, {"roll", "pitch", "yaw"})
            .value_or(obstacle.origin.rpy);
  }
  // A dragged size stops at zero. A typed one below it is refused, with a message.
  const auto size = [&](const char* name, int axis, double factor, int columns) {
    if (const auto value = field(name, name, false, columns, factor * obstacle.size[axis]))
      obstacle.size[axis] = (ImGui::IsMouseDown(0) ? std::max(*value, 0.0) : *value) / factor;
  };
  if (obstacle.kind == Obstacle::Kind::Box) {
    size("w", 0, 2, axes);
    if (!plane) size("d", 1, 2, 2);
    size("h", 2, 2, 1);
  } else if (!is_floor) {
    size("radius", 0, 1, turns ? 2 : 1);
    if (turns) size("length", 2, 2, 1);
  }
}

void obstacle_menus(const FrameContext& context, Commands& commands, CollisionWorld& world) {
  int& chosen = commands.view.chosen_obstacle;
  const bool any = !world.obstacles.empty();
  if (any) {
    if (ui::begin_menu("obstacles",
                       ui::button(obstacle_name(world, chosen) + "##Chosen obstacle", ui::Emphasis::Menu,
                                  "The one whose numbers and knobs are shown", true, ui::room() - px(102)),
                       180)) {
      for (int i = 0; i < count(world.obstacles); ++i)
        chosen = ui::menu_item(obstacle_name(world, i), {}, {}, i == chosen) ? i : chosen;
      ImGui::EndPopup();
    }
    ImGui::SameLine();
    if (ui::button("✕##Remove the obstacle", ui::Emphasis::Quiet, "Remove it", true, px(28)))
      world.obstacles.erase(world.obstacles.begin() + chosen);
    ImGui::SameLine();
  }
  if (!ui::begin_menu(
          "new obstacle",
          ui::button(any ? "+ Add##Add an obstacle" : "+ Add an obstacle##Add an obstacle", ui::Emphasis::Plain,
                     "A sphere, a box, a capsule or a floor", true, any ? px(62) : ui::room()),
          150))
    return;
  for (int i = 0; i < count(Obstacle::kKindNames); ++i) {
    if (!ui::menu_item("A " + std::string(Obstacle::kKindNames[i]))) continue;
    chosen = count(world.obstacles);
    world.obstacles.push_back(fitting_obstacle(context.scene, static_cast<Obstacle::Kind>(i)));
  }
  ImGui::EndPopup();
}

/// What the links collide as.
void shape_controls(const FrameContext& context, Commands& commands, CollisionWorld& world) {
  const std::shared_ptr<const RobotShape>& shape = context.collisions.shape;
  if (has_own_shapes(*context.scene.robot)) {
    bool& shown = commands.view.layers.collision_shapes;
    shown = ui::toggle("Collision shapes", shown,
                       "Draw what collides: each link's collision shapes, or else its visual ones") != shown;
  }
  if (!shape) return;
  if (const std::string stand_ins = describe_stand_ins(*shape); !stand_ins.empty()) {
    ui::paragraph(stand_ins, ui::palette().warning, TextStyle::Small);
    ui::describe_last("Stand-ins", describe_missing_shapes(*shape)[0]);
  }
  if (std::none_of(shape->parts().begin(), shape->parts().end(), std::mem_fn(&RobotShape::Part::stands_in))) return;
  const ui::Field thickness = length_field(context, "Link thickness", "link thickness", 0,
                                           "A link with no shape of its own counts as a capsule of this diameter");
  if (const auto value = ui::number(thickness, world.thickness * context.chain.size))
    world.thickness = std::max(*value, 0.0) / context.chain.size;
}

}  // namespace

void obstacles_panel(const FrameContext& context, Commands& commands) {
  CollisionWorld world = context.scene.world;
  bool& is_on = commands.view.panels.shows_obstacles =
      world.matter() || (world.on && context.view.panels.shows_obstacles);
  if (ui::toggle("Obstacles", is_on, "Things in the robot's way. A branch that hits one stays on screen, marked.")) {
    is_on = !is_on;
    // With nothing in them, switching the controls off is no change to the scene.
    world.on = is_on || !world.matter();
  }
  commands.view.layers.collision_shapes = context.view.layers.collision_shapes && is_on;
  if (is_on) {
    int& chosen = commands.view.chosen_obstacle =
        std::max(0, std::min(context.view.chosen_obstacle, count(world.obstacles) - 1));
    obstacle_menus(context, commands, world);
    if (chosen < count(world.obstacles)) obstacle_fields(context, world.obstacles[chosen]);
    if (context.derived.mechanism() == nullptr)
      world.self_collision =
          ui::toggle("Self-collision", world.self_collision,
                     "Whether the links can hit each other. Neighbours, and links that always touch, never count.") !=
          world.self_collision;
    shape_controls(context, commands, world);
  }
  if (world != context.scene.world) commands.edit(edit::SetWorld{world});
}

}  // namespace iklab
