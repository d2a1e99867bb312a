#include "app/viewport/handles.h"

namespace iklab {
namespace {

Handle mover(const Stage& stage, const Gizmo& gizmo, std::string name, Handle::Freedom freedom, const Vec3& direction,
             Colour colour) {
  Handle handle{.name = std::move(name),
                .freedom = freedom,
                .origin = gizmo.goal.target.pose.p,
                .direction = direction,
                .colour = colour};
  handle.reach = stage.px(7);
  handle.edits = [start = gizmo.goal.target, edits = gizmo.edits](const Pull& pull, const Stage& now) {
    Target target = start;
    target.pose.p += pull.shift;
    return edits(target, now);
  };
  return handle;
}

/// Turns the target about `axis`. A heading or an elevation changes by the same angle.
Handle turner(const Stage& stage, const Gizmo& gizmo, std::string name, const Vec3& axis, Colour colour) {
  Handle handle = mover(stage, gizmo, std::move(name), Handle::Freedom::AboutAxis, axis, colour);
  handle.hint = "Drag to turn the target";
  handle.shape = Handle::Shape::Ring;
  handle.outline =
      arc(stage.camera, handle.origin, axis, stage.metres(62, handle.origin) * axis.unitOrthogonal(), kTurn);
  handle.edits = [goal = gizmo.goal, axis, edits = gizmo.edits](const Pull& pull, const Stage& now) {
    Target target = goal.target;
    target.pose.R = rotation_about(axis, pull.angle) * target.pose.R;
    if (goal.task == TaskKind::Heading) target.angle = wrap_angle(target.angle + pull.angle);
    if (goal.task == TaskKind::Elevation) target.angle += pull.angle;
    return edits(target, now);
  };
  return handle;
}

/// An arrow that shows which way the tool should point, and turns it about `axis`.
Handle pointer(const Stage& stage, const Gizmo& gizmo, const Vec3& axis, const Vec3& direction) {
  Handle handle = turner(stage, gizmo, "Target direction", axis, stage.palette.text);
  handle.shape = Handle::Shape::Arrow;
  handle.reach = stage.px(10);
  handle.outline = stage.project({gizmo.goal.target.pose.p + stage.metres(15, gizmo.goal.target.pose.p) * direction,
                                  gizmo.goal.target.pose.p + stage.metres(74, gizmo.goal.target.pose.p) * direction});
  return handle;
}

void add_turners(const Stage& stage, const Gizmo& gizmo, Handles& handles) {
  const Goal& goal = gizmo.goal;
  const Mat3& R = goal.target.pose.R;
  if (goal.task == TaskKind::Heading) {
    const Mat3 frame = heading_frame(stage.chain);
    handles.push_back(
        pointer(stage, gizmo, frame.col(2), frame * Vec3(std::cos(goal.target.angle), std::sin(goal.target.angle), 0)));
    if (!stage.flat()) handles.push_back(turner(stage, gizmo, "Heading ring", frame.col(2), stage.palette.axis(2)));
  } else if (goal.task == TaskKind::Elevation) {
    // In the upright plane of the last link; when that is vertical, of the arm.
    Vec3 level = across(Vec3::UnitZ(), stage.arm.tool.R * stage.chain.last_link);
    if (level.norm() < 1e-3)
      level = across(Vec3::UnitZ(), gizmo.goal.target.pose.p - stage.arm.bones[0].axis.point) + Vec3(1e-9, 0, 0);
    level.normalize();
    const Vec3 axis = level.cross(Vec3::UnitZ());
    handles.push_back(pointer(stage, gizmo, axis, rotation_about(axis, goal.target.angle) * level));
    handles.push_back(turner(stage, gizmo, "Elevation ring", axis, stage.palette.velocity));
  } else if (goal.task != TaskKind::Position && stage.flat()) {
    handles.push_back(pointer(stage, gizmo, stage.camera.plane->z(),
                              goal.task == TaskKind::Pose ? Vec3(R * stage.chain.last_link) : Vec3(R.col(2))));
  } else if (goal.task != TaskKind::Position) {
    // The rings are the tool's own axes, so they show its orientation as well as change it.
    for (int i = 0; i < (goal.task == TaskKind::Pose ? 3 : 2); ++i)
      handles.push_back(turner(stage, gizmo, std::string("Ring ") + "xyz"[i], R.col(i), stage.palette.axis(i)));
    if (goal.task == TaskKind::Pointing)
      handles.push_back(pointer(stage, gizmo, stage.camera.orientation().col(2), R.col(2)));
  }
}

void add_arrows_and_planes(const Stage& stage, const Gizmo& gizmo, Handles& handles) {
  const Vec3& p = gizmo.goal.target.pose.p;
  const Vec3 sight = stage.camera.ray(stage.camera.project(p)).direction;
  const double point = stage.metres(1, p);
  for (int i = 0; i < 3; ++i) {
    const Vec3 axis = Vec3::Unit(i), u = point * Vec3::Unit((i + 1) % 3), v = point * Vec3::Unit((i + 2) % 3);
    // One that is seen end on or edge on could not be dragged with any control.
    if (std::abs(sight.dot(axis)) < 0.96) {
      Handle& arrow = handles.emplace_back(mover(stage, gizmo, std::string("Arrow ") + "xyz"[i],
                                                 Handle::Freedom::AlongLine, axis, stage.palette.axis(i)));
      arrow.hint = std::string("Drag to move the target along ") + "xyz"[i];
      arrow.shape = Handle::Shape::Arrow;
      arrow.outline = stage.project({p + 12 * point * axis, p + 104 * point * axis});
    }
    if (std::abs(sight.dot(axis)) > 0.2) {
      const std::string plane = std::array{"yz", "xz", "xy"}[i];
      Handle& patch = handles.emplace_back(
          mover(stage, gizmo, "Plane " + plane, Handle::Freedom::InPlane, axis, stage.palette.axis(i)));
      patch.hint = "Drag to move the target in the " + plane + " plane";
      patch.shape = Handle::Shape::Patch;
      patch.outline = stage.project({p + 22 * (u + v), p + 38 * u + 22 * v, p + 38 * (u + v), p + 22 * u + 38 * v});
      patch.reach = stage.px(8);
    }
  }
}

}  // namespace

void add_gizmo(const Stage& stage, const Gizmo& gizmo, Handles& handles) {
  Handle& centre =
      handles.emplace_back(mover(stage, gizmo, "Target", Handle::Freedom::InPlane, stage.facing(), gizmo.colour));
  centre.hint = stage.plane_of_scene ? "Drag to move the target" : "Drag to move the target in the plane of the screen";
  centre.shape = Handle::Shape::Bullseye;
  centre.outline = {stage.camera.project(centre.origin)};
  centre.reach = stage.px(stage.flat() ? 20 : 12);
  if (!gizmo.is_whole) return;
  if (!stage.plane_of_scene) add_arrows_and_planes(stage, gizmo, handles);
  add_turners(stage, gizmo, handles);
}

void add_target_handles(const Stage& stage, Handles& handles) {
  const bool reached = stage.derived.answer.status == Status::Solved || stage.view.sketch.hides_arm,
             is_locked = stage.view.sketch.locks_target;
  add_gizmo(stage,
            {stage.scene.goal(), reached ? stage.palette.text : stage.palette.bad,
             !is_locked && !stage.played && (stage.flat() || !stage.is_diagram()),
             [](const Target& target, const Stage&) { return std::vector<Edit>{edit::MoveTarget{target}}; }},
            handles);
  if (is_locked) handles.back().reach = -1;
  if (stage.played) handles.back().hint = "Drag the target to take the arm off the path, and record more";
}

}  // namespace iklab
