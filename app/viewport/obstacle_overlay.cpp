#include "app/viewport/overlays.h"
#include "core/solve/wording.h"

namespace iklab {
namespace {

using Bulk = Obstacle::Kind;

/// The obstacle's own axes that lie in a planar view, or all three.
std::vector<int> seen_axes(const Stage& stage, const Pose& pose) {
  std::vector<int> axes = {0, 1, 2};
  Eigen::Index facing = 0;
  (pose.R.transpose() * stage.camera.orientation().col(2)).cwiseAbs().maxCoeff(&facing);
  if (stage.chain.plane) (pose.R.transpose() * stage.chain.plane->z()).cwiseAbs().maxCoeff(&facing);
  if (stage.chain.plane) axes.erase(axes.begin() + facing);
  return axes;
}

/// The middle of a capsule, and a point for anything else.
Segment core_of(const Obstacle& obstacle, const Pose& pose) {
  return pose * Convex{obstacle.kind, obstacle.size}.core();
}

float pixels_at(const Stage& stage, double metres, const Vec3& at) {
  return static_cast<float>(std::min(metres / stage.camera.metres_per_pixel(at), 1e5));
}

Outline flat_outline(const Stage& stage, const Obstacle& obstacle, const Pose& pose) {
  if (obstacle.kind == Bulk::Box) {
    const std::vector<int> axes = seen_axes(stage, pose);
    const Vec3 a = obstacle.size[axes[0]] * pose.R.col(axes[0]), b = obstacle.size[axes[1]] * pose.R.col(axes[1]);
    return stage.project({pose.p + a + b, pose.p - a + b, pose.p - a - b, pose.p + a - b});
  }
  if (obstacle.kind == Bulk::Floor) {
    const double far = 6 * stage.camera.half_span;
    const Vec3 along = far * pose.z().cross(stage.camera.plane->z()),
               middle = stage.camera.centre + pose.z().dot(pose.p - stage.camera.centre) * pose.z();
    return stage.project(
        {middle + along, middle - along, middle - along - 2 * far * pose.z(), middle + along - 2 * far * pose.z()});
  }
  // A sphere that is off the plane cuts a smaller circle from it.
  const double off = obstacle.kind == Bulk::Sphere ? stage.camera.plane->z().dot(pose.p - stage.camera.plane->p) : 0;
  const double radius = std::sqrt(std::max(square(obstacle.size.x()) - square(off), 0.0));
  const Segment core = core_of(obstacle, pose);
  if (obstacle.kind == Bulk::Sphere)
    return arc(stage.camera, pose.p, stage.camera.plane->z(), radius * stage.camera.plane->x(), kTurn);
  return capsule(stage.camera.project(core.from), stage.camera.project(core.to), pixels_at(stage, radius, pose.p));
}

void draw_solid_obstacle(const Stage& stage, const Obstacle& obstacle, Colour colour, Picture& picture) {
  const Pose pose = obstacle.origin.pose();
  const Vec3 size = obstacle.size.cwiseMax(1e-4 * stage.chain.size), ball = Vec3::Constant(size.x());
  if (obstacle.kind == Bulk::Floor) {
    const Outline rim = arc(stage.camera, pose.p, pose.z(),
                            std::min(0.7 * stage.chain.size, 2 * stage.camera.half_span) * pose.x(), kTurn);
    picture.under.insert(picture.under.end(),
                         {Fill{rim, faded(colour, 0.3F)}, Stroke{rim, colour, stage.px(1.2F), true}});
    return;
  }
  // See-through, so that an arm inside it or behind it still shows.
  const auto add = [&](Solid::Shape shape, const Pose& at, const Vec3& scale) {
    picture.solids.push_back({shape, at, scale, faded(colour, 0.8F), 103});
  };
  if (obstacle.kind == Bulk::Box) return add(Solid::Shape::Box, pose, size);
  const Segment core = core_of(obstacle, pose);
  add(Solid::Shape::Sphere, translation(core.from), ball);
  if (obstacle.kind == Bulk::Sphere) return;
  add(Solid::Shape::Sphere, translation(core.to), ball);
  add(Solid::Shape::Cylinder, pose, {size.x(), size.x(), size.z()});
}

Handle obstacle_handle(const Stage& stage, int index, const std::string& part, const Vec3& at,
                       const std::function<void(Obstacle&, const Vec3& shift)>& change) {
  const double unit = stage.scene.units.length.in_si,
               step = unit * std::pow(10, std::round(std::log10(stage.metres(1, at) / unit)));
  return {
      .name = "Obstacle " + std::to_string(index + 1) + part,
      .hint = (part.empty() ? "Drag to move " : "Drag to resize ") + obstacle_name(stage.scene.surroundings, index),
      .freedom = Handle::Freedom::InPlane,
      .origin = at,
      .direction = stage.facing(),
      .shape = Handle::Shape::Knob,
      .outline = {stage.camera.project(at)},
      .reach = stage.px(10),
      .colour = stage.palette.muted,
      .edits =
          [start = stage.scene.surroundings.obstacles[index], index, change, step](const Pull& pull, const Stage& now) {
            Surroundings surroundings = now.scene.surroundings;
            Obstacle& obstacle = surroundings.obstacles[index] = start;
            change(obstacle, pull.shift);
            obstacle.size = (step * (obstacle.size / step).array().round()).max(step);
            return std::vector<Edit>{edit::SetSurroundings{surroundings}};
          },
      .chooses = [index](ViewState& view) { view.chosen_obstacle = index; }};
}

void add_size_knobs(const Stage& stage, int index, Handles& handles) {
  const Obstacle& obstacle = stage.scene.surroundings.obstacles[index];
  const Pose pose = obstacle.origin.pose();
  const auto knob = [&](const std::string& part, int axis, const Vec3& way) {
    handles.push_back(
        obstacle_handle(stage, index, part, pose.p + obstacle.size[axis] * way,
                        [axis, way](Obstacle& changed, const Vec3& shift) { changed.size[axis] += shift.dot(way); }));
  };
  if (obstacle.kind == Bulk::Box) {
    for (const int axis : seen_axes(stage, pose)) knob(std::string(" side ") + "xyz"[axis], axis, pose.R.col(axis));
    return;
  }
  const Vec3 aside = pose.z().cross(stage.camera.orientation().col(2));
  knob(" radius", 0,
       obstacle.kind == Bulk::Capsule && aside.norm() > 0.1 ? Vec3(aside.normalized())
                                                            : Vec3(stage.camera.orientation().col(0)));
  if (obstacle.kind != Bulk::Capsule) return;
  // The capsule's end turns it as well as stretching it.
  handles.push_back(
      obstacle_handle(stage, index, " end", core_of(obstacle, pose).to, [pose](Obstacle& changed, const Vec3& shift) {
        const Vec3 half = changed.size.z() * pose.z() + shift;
        if (half.norm() > 0) changed.origin.rpy = to_rpy(rotation_between(pose.z(), half.normalized()) * pose.R);
        changed.size.z() = half.norm();
      }));
}

}  // namespace

void draw_obstacles(const Stage& stage, Picture& picture) {
  if (!stage.scene.surroundings.matter()) return;
  const bool hits = !stage.view.sketch.hides_arm && stage.collider != nullptr && stage.collider->collides(stage.q);
  const Contact contact = hits ? stage.collider->closest(stage.q) : Contact();
  const std::vector<Obstacle>& obstacles = stage.scene.surroundings.obstacles;
  for (int i = 0; i < count(obstacles); ++i) {
    const Colour colour = mixed(stage.palette.obstacle, stage.palette.bad, contact.obstacle == i ? 0.5F : 0);
    if (!stage.flat()) {
      draw_solid_obstacle(stage, obstacles[i], colour, picture);
      continue;
    }
    const Outline outline = flat_outline(stage, obstacles[i], obstacles[i].origin.pose());
    picture.under.insert(picture.under.end(),
                         {Fill{outline, faded(colour, 0.6F)},
                          Stroke{outline, mixed(colour, stage.palette.text, 0.35F), stage.px(1.5F), true}});
  }
}

void draw_contacts(const Stage& stage, LabelPlacer& labels, Marks& marks) {
  // Only for the arm that is drawn solid: the branch that is pointed at, or else the active one.
  const int hovered = stage.view.hovered_branch;
  const bool is_lifted = stage.inverse() && hovered >= 0 && hovered != stage.active;
  const Collider* collider = is_lifted ? stage.derived.collider.get() : stage.collider;
  if (collider == nullptr) return;
  const Contact contact = collider->closest(is_lifted ? stage.derived.branches[hovered].solution.q : stage.q);
  // A pen is always on its paper, which is no news.
  const bool writes =
      !is_lifted && stage.view.findings.played && holding_on(stage.scene.path) == Holding::Pen && !stage.chain.plane;
  if (contact.clearance >= (writes ? 0 : 0.2 * stage.chain.size)) return;
  const Colour card = faded(stage.palette.panel, 0.9F);
  const Outline gap = stage.project({contact.point, contact.point - contact.clearance * contact.outward});
  if (contact.clearance < 0) {
    marks.emplace_back(Disc{gap[0], stage.px(8.5F), stage.palette.bad, stage.palette.panel, stage.px(1.5F)});
    for (const float lean : {-1.0F, 1.0F}) {
      const Pixel half = stage.px(3.5F) * Pixel(lean, 1);
      marks.emplace_back(Stroke{{gap[0] + half, gap[0] - half}, stage.palette.panel, stage.px(1.6F)});
    }
    // The name of a branch that is pointed at already says what it hits.
    if (is_lifted) return;
    labels.add(marks, gap[0], stage.px(16), {1, 1}, describe_touch(*collider, contact, stage.scene.units, true),
               stage.palette.bad, TextStyle::SmallBold);
    return labels.back_with(marks, card);
  }
  marks.insert(marks.end(),
               {Stroke{gap, stage.palette.good, stage.px(2)}, Disc{gap[0], stage.px(2.5F), stage.palette.good},
                Disc{gap[1], stage.px(2.5F), stage.palette.good}});
  labels.add(marks, (gap[0] + gap[1]) / 2.0F, stage.px(8), {gap[1].y - gap[0].y, gap[0].x - gap[1].x + 0.01F},
             format_gap(contact.clearance, stage.scene.units.length) +
                 (contact.obstacle == Touch::kRobot ? " from itself" : " clear"),
             stage.palette.good, TextStyle::SmallBold);
  labels.back_with(marks, card);
}

void add_obstacle_handles(const Stage& stage, Handles& handles) {
  const std::vector<Obstacle>& obstacles = stage.scene.surroundings.obstacles;
  for (int i = 0; i < count(obstacles) && stage.scene.surroundings.on; ++i) {
    const Obstacle& obstacle = obstacles[i];
    const Pose pose = obstacle.origin.pose();
    if (obstacle.kind == Bulk::Floor) {
      const Vec3 aside = across(pose.z(), -stage.camera.orientation().col(0));
      Handle& height = handles.emplace_back(
          obstacle_handle(stage, i, "", pose.p + 0.6 * std::min(stage.chain.size, stage.camera.half_span) * aside,
                          [](Obstacle& changed, const Vec3& shift) { changed.origin.xyz += shift; }));
      height.freedom = Handle::Freedom::AlongLine;
      height.direction = pose.z();
      continue;
    }
    Handle& body = handles.emplace_back(obstacle_handle(
        stage, i, "", pose.p, [](Obstacle& changed, const Vec3& shift) { changed.origin.xyz += shift; }));
    // All of it can be grabbed: its longest middle line, and as far from that as it is thick.
    Segment core = core_of(obstacle, pose);
    double thickness = obstacle.size.x();
    if (obstacle.kind == Bulk::Box) {
      std::vector<int> axes = seen_axes(stage, pose);
      std::sort(axes.begin(), axes.end(), [&](int a, int b) { return obstacle.size[a] > obstacle.size[b]; });
      thickness = 1.1 * obstacle.size[axes[1]];
      const Vec3 half = (obstacle.size[axes[0]] - obstacle.size[axes[1]]) * pose.R.col(axes[0]);
      core = {pose.p - half, pose.p + half};
    }
    body.shape = Handle::Shape::Hidden;
    body.outline = stage.project({core.from, core.to});
    body.reach = std::max(stage.px(8), pixels_at(stage, thickness, pose.p));
    if (i == stage.view.chosen_obstacle) add_size_knobs(stage, i, handles);
  }
}

}  // namespace iklab
