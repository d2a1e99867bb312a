#include "app/draw/primitives.h"
#include "app/robot/handles/handles.h"
#include "app/robot/picture/parts.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

using Bulk = Obstacle::Kind;

/// The obstacle's own axes that lie in a planar view, or all three.
std::vector<int> seen_axes(const FrameContext& context, const Pose& pose) {
  std::vector<int> axes = {0, 1, 2};
  Eigen::Index facing = 0;
  (pose.R.transpose() * context.camera.orientation().col(2)).cwiseAbs().maxCoeff(&facing);
  if (context.chain.plane) (pose.R.transpose() * context.chain.plane->z()).cwiseAbs().maxCoeff(&facing);
  if (context.chain.plane) axes.erase(axes.begin() + facing);
  return axes;
}

/// The middle of a capsule, and a point for anything else.
Segment core_of(const Obstacle& obstacle, const Pose& pose) {
  return pose * Convex{obstacle.kind, obstacle.size}.core();
}

float pixels_at(const FrameContext& context, double metres, const Vec3& at) {
  return static_cast<float>(std::min(metres / context.camera.metres_per_pixel(at), 1e5));
}

Outline flat_outline(const FrameContext& context, const Obstacle& obstacle, const Pose& pose) {
  if (obstacle.kind == Bulk::Box) {
    const std::vector<int> axes = seen_axes(context, pose);
    const Vec3 a = obstacle.size[axes[0]] * pose.R.col(axes[0]), b = obstacle.size[axes[1]] * pose.R.col(axes[1]);
    return context.project({pose.p + a + b, pose.p - a + b, pose.p - a - b, pose.p + a - b});
  }
  if (obstacle.kind == Bulk::Floor) {
    const double far = 12 * context.camera.half_span;
    const Vec3 along = far * pose.z().cross(context.camera.plane->z()),
               middle = context.camera.centre + pose.z().dot(pose.p - context.camera.centre) * pose.z();
    return context.project(
        {middle + along, middle - along, middle - along - 2 * far * pose.z(), middle + along - 2 * far * pose.z()});
  }
  // A sphere that is off the plane cuts a smaller circle from it.
  const double off =
      obstacle.kind == Bulk::Sphere ? context.camera.plane->z().dot(pose.p - context.camera.plane->p) : 0;
  const double radius = std::sqrt(std::max(square(obstacle.size.x()) - square(off), 0.0));
  const Segment core = core_of(obstacle, pose);
  if (obstacle.kind == Bulk::Sphere)
    return arc(context.camera, pose.p, context.camera.plane->z(), radius * context.camera.plane->x(), kTurn);
  return capsule(context.camera.project(core.from), context.camera.project(core.to),
                 pixels_at(context, radius, pose.p));
}

void draw_solid_obstacle(const FrameContext& context, const Obstacle& obstacle, Colour colour, DrawList& picture) {
  const Pose pose = obstacle.origin.pose();
  const Vec3 size = obstacle.size.cwiseMax(1e-4 * context.chain.size), ball = Vec3::Constant(size.x());
  if (obstacle.kind == Bulk::Floor) {
    const Outline rim = arc(context.camera, pose.p, pose.z(),
                            std::min(0.7 * context.chain.size, 2 * context.camera.half_span) * pose.x(), kTurn);
    picture.under.insert(picture.under.end(),
                         {Fill{rim, faded(colour, 0.3F)}, Stroke{rim, colour, context.px(1.2F), true}});
    return;
  }
  // See-through, so that an arm inside it or behind it still shows.
  const auto add = [&](Solid::Shape shape, const Pose& at, const Vec3& scale) {
    picture.solids.push_back({shape, at, scale, faded(colour, 0.8F), kFirstGlassLayer + 1});
  };
  if (obstacle.kind == Bulk::Box) return add(Solid::Shape::Box, pose, size);
  const Segment core = core_of(obstacle, pose);
  add(Solid::Shape::Sphere, translation(core.from), ball);
  if (obstacle.kind == Bulk::Sphere) return;
  add(Solid::Shape::Sphere, translation(core.to), ball);
  add(Solid::Shape::Cylinder, pose, {size.x(), size.x(), size.z()});
}

Handle obstacle_handle(const FrameContext& context, int index, const std::string& part, const Vec3& at,
                       const std::function<void(Obstacle&, const Vec3& shift)>& change) {
  const double unit = context.scene.units.length.in_si,
               step = unit * std::pow(10, std::round(std::log10(context.metres(1, at) / unit)));
  return {.name = "Obstacle " + std::to_string(index + 1) + part,
          .hint = (part.empty() ? "Drag to move " : "Drag to resize ") + obstacle_name(context.scene.world, index),
          .freedom = Handle::Freedom::InPlane,
          .origin = at,
          .direction = context.facing(),
          .shape = Handle::Shape::Knob,
          .outline = {context.camera.project(at)},
          .reach = context.px(10),
          .colour = context.palette.muted,
          .edits =
              [start = context.scene.world.obstacles[index], index, change, step](const DragDelta& drag,
                                                                                  const FrameContext& now) {
                CollisionWorld world = now.scene.world;
                Obstacle& obstacle = world.obstacles[index] = start;
                change(obstacle, drag.shift);
                obstacle.size = (step * (obstacle.size / step).array().round()).max(step);
                return std::vector<Edit>{edit::SetWorld{world}};
              },
          .chooses = [index](ViewState& view) { view.chosen_obstacle = index; }};
}

void add_size_knobs(const FrameContext& context, int index, Handles& handles) {
  const Obstacle& obstacle = context.scene.world.obstacles[index];
  const Pose pose = obstacle.origin.pose();
  const auto knob = [&](const std::string& part, int axis, const Vec3& way) {
    handles.push_back(
        obstacle_handle(context, index, part, pose.p + obstacle.size[axis] * way,
                        [axis, way](Obstacle& changed, const Vec3& shift) { changed.size[axis] += shift.dot(way); }));
  };
  if (obstacle.kind == Bulk::Box) {
    for (const int axis : seen_axes(context, pose)) knob(std::string(" side ") + "xyz"[axis], axis, pose.R.col(axis));
    return;
  }
  const Vec3 aside = pose.z().cross(context.camera.orientation().col(2));
  knob(" radius", 0,
       obstacle.kind == Bulk::Capsule && aside.norm() > 0.1 ? Vec3(aside.normalized())
                                                            : Vec3(context.camera.orientation().col(0)));
  if (obstacle.kind != Bulk::Capsule) return;
  // The capsule's end turns it as well as stretching it.
  handles.push_back(
      obstacle_handle(context, index, " end", core_of(obstacle, pose).to, [pose](Obstacle& changed, const Vec3& shift) {
        const Vec3 half = changed.size.z() * pose.z() + shift;
        if (half.norm() > 0) changed.origin.rpy = to_rpy(rotation_between(pose.z(), half.normalized()) * pose.R);
        changed.size.z() = half.norm();
      }));
}

}  // namespace

void draw_obstacles(const FrameContext& context, DrawList& picture) {
  if (!context.scene.world.matter()) return;
  const bool hits = !context.shown.hides_arm && context.collider != nullptr && context.collider->collides(context.q);
  const ContactPoint contact = hits ? context.collider->closest(context.q) : ContactPoint();
  const std::vector<Obstacle>& obstacles = context.scene.world.obstacles;
  for (int i = 0; i < count(obstacles); ++i) {
    const Colour colour = mixed(context.palette.obstacle, context.palette.bad, contact.obstacle == i ? 0.5F : 0);
    if (!context.flat()) {
      draw_solid_obstacle(context, obstacles[i], colour, picture);
      continue;
    }
    const Outline outline = flat_outline(context, obstacles[i], obstacles[i].origin.pose());
    picture.under.insert(picture.under.end(),
                         {Fill{outline, faded(colour, 0.6F)},
                          Stroke{outline, mixed(colour, context.palette.text, 0.35F), context.px(1.5F), true}});
  }
}

void draw_contacts(const FrameContext& context, LabelPlacer& labels, Marks& marks) {
  // Only for the arm that is drawn solid: the branch that is pointed at, or else the active one.
  const int hovered = context.lifted();
  const bool is_lifted = context.inverse() && hovered >= 0 && context.derived.tree() == nullptr;
  const Collider* collider = is_lifted ? context.collisions.collider.get() : context.collider;
  if (collider == nullptr) return;
  const ContactPoint contact = collider->closest(is_lifted ? context.result.branches[hovered].solution.q : context.q);
  // A pen is always on its paper, which is no news.
  const bool writes =
      !is_lifted && context.shown.has_path && holding_on(context.scene.path) == Holding::Pen && !context.chain.plane;
  if (contact.clearance >= (writes || context.shown.tile ? 0 : 0.2 * context.chain.size)) return;
  const Colour card = faded(context.palette.panel, 0.9F);
  const Outline gap = context.project({contact.point, contact.point - contact.clearance * contact.outward});
  if (contact.clearance < 0) {
    marks.emplace_back(Disc{gap[0], context.px(8.5F), context.palette.bad, context.palette.panel, context.px(1.5F)});
    for (const float lean : {-1.0F, 1.0F}) {
      const Pixel half = context.px(3.5F) * Pixel(lean, 1);
      marks.emplace_back(Stroke{{gap[0] + half, gap[0] - half}, context.palette.panel, context.px(1.6F)});
    }
    // The name of a branch that is pointed at already says what it hits.
    if ((is_lifted && !context.scene.body) || context.shown.tile) return;
    labels.add(marks, gap[0], context.px(16), {1, 1}, describe_contact(*collider, contact, context.scene.units, true),
               context.palette.bad, TextStyle::SmallBold);
    return labels.back_with(marks, card);
  }
  marks.insert(marks.end(),
               {Stroke{gap, context.palette.good, context.px(2)}, Disc{gap[0], context.px(2.5F), context.palette.good},
                Disc{gap[1], context.px(2.5F), context.palette.good}});
  labels.add(marks, (gap[0] + gap[1]) / 2.0F, context.px(8), {gap[1].y - gap[0].y, gap[0].x - gap[1].x + 0.01F},
             format_gap(contact.clearance, context.scene.units.length) +
                 (contact.obstacle == Contact::kRobot ? " from itself" : " clear"),
             context.palette.good, TextStyle::SmallBold);
  labels.back_with(marks, card);
}

void add_obstacle_handles(const FrameContext& context, Handles& handles) {
  const std::vector<Obstacle>& obstacles = context.scene.world.obstacles;
  for (int i = 0; i < count(obstacles) && context.scene.world.on; ++i) {
    const Obstacle& obstacle = obstacles[i];
    const Pose pose = obstacle.origin.pose();
    if (obstacle.kind == Bulk::Floor) {
      const Vec3 aside = across(pose.z(), -context.camera.orientation().col(0));
      Handle& height = handles.emplace_back(
          obstacle_handle(context, i, "", pose.p + 0.6 * std::min(context.chain.size, context.camera.half_span) * aside,
                          [](Obstacle& changed, const Vec3& shift) { changed.origin.xyz += shift; }));
      height.freedom = Handle::Freedom::AlongLine;
      height.direction = pose.z();
      continue;
    }
    Handle& body = handles.emplace_back(obstacle_handle(
        context, i, "", pose.p, [](Obstacle& changed, const Vec3& shift) { changed.origin.xyz += shift; }));
    // All of it can be grabbed: its longest middle line, and as far from that as it is thick.
    Segment core = core_of(obstacle, pose);
    double thickness = obstacle.size.x();
    if (obstacle.kind == Bulk::Box) {
      std::vector<int> axes = seen_axes(context, pose);
      std::sort(axes.begin(), axes.end(), [&](int a, int b) { return obstacle.size[a] > obstacle.size[b]; });
      thickness = 1.1 * obstacle.size[axes[1]];
      const Vec3 half = (obstacle.size[axes[0]] - obstacle.size[axes[1]]) * pose.R.col(axes[0]);
      core = {pose.p - half, pose.p + half};
    }
    body.shape = Handle::Shape::Hidden;
    body.outline = context.project({core.from, core.to});
    body.reach = std::max(context.px(8), pixels_at(context, thickness, pose.p));
    if (i == context.view.chosen_obstacle) add_size_knobs(context, i, handles);
  }
}

}  // namespace iklab
