#include "app/robot/picture/shapes.h"

namespace iklab {
namespace {

void draw_shape(const FrameContext& context, const Shape& shape, const Pose& T_base_link, const LinkPaint& paint,
                DrawList& picture) {
  const Pose pose = T_base_link * shape.origin.pose();
  const Colour authored =
      shape.rgba ? Colour(shape.rgba->x(), shape.rgba->y(), shape.rgba->z(), 1) : context.palette.shell;
  // Pure black would show no shading.
  const auto shown = [&](Colour colour) {
    return paint.layer > 0 ? paint.tint
                           : mixed(glm::clamp(colour, 0.16F, 1.0F), Colour(glm::vec3(paint.tint), 1), paint.tint.a);
  };
  const auto add = [&](Solid::Shape kind, const Pose& at, const Vec3& scale) {
    picture.solids.push_back({kind, at, scale, shown(authored), paint.layer});
  };
  const Vec3 ball = Vec3::Constant(shape.size.x());
  switch (shape.kind) {
    case Shape::Kind::Box: add(Solid::Shape::Box, pose, shape.size / 2); return;
    case Shape::Kind::Sphere: add(Solid::Shape::Sphere, pose, ball); return;
    case Shape::Kind::Capsule:
      for (const double end : {-0.5, 0.5})
        add(Solid::Shape::Sphere, pose * translation({0, 0, end * shape.size.z()}), ball);
      [[fallthrough]];
    case Shape::Kind::Cylinder:
      add(Solid::Shape::Cylinder, pose, {shape.size.x(), shape.size.y(), shape.size.z() / 2});
      return;
    case Shape::Kind::Mesh: break;
  }
  const auto found = context.view.meshes.meshes.find(shape.mesh);
  if (found == context.view.meshes.meshes.end()) return;
  for (const MeshPart& part : found->second->parts)
    picture.solids.push_back({Solid::Shape::Mesh,
                              pose,
                              shape.size,
                              shown(part.colour.value_or(authored)),
                              paint.layer,
                              {found->second, &part},
                              found->second->bounds});
}

bool are_loaded(const FrameContext& context, const std::vector<Shape>& shapes) {
  return std::all_of(shapes.begin(), shapes.end(), [&](const Shape& shape) {
    return shape.kind != Shape::Kind::Mesh || context.view.meshes.meshes.contains(shape.mesh);
  });
}

/// The first of the two sets that is all there. If neither is, the first that has anything.
const std::vector<Shape>& first_whole(const FrameContext& context, const std::vector<Shape>& first,
                                      const std::vector<Shape>& second) {
  const bool is_second_better = !second.empty() && !are_loaded(context, first) && are_loaded(context, second);
  return first.empty() || is_second_better ? second : first;
}

/// The flat view has only the skeleton, unless the shapes decide what it hits.
bool shows_what_collides(const FrameContext& context) {
  return context.view.layers.collision_shapes || context.view.tool == Tool::PickToolPoint ||
         (context.flat() && context.collider != nullptr);
}

/// Calls `visit` with each link that has shapes on show, and with those.
void for_shown_shapes(const FrameContext& context, const std::function<void(int, const std::vector<Shape>&)>& visit) {
  constexpr size_t kMaxShapes = 3000;
  const Robot& robot = *context.scene.robot;
  const bool as_they_collide = shows_what_collides(context);
  if ((!as_they_collide && (context.flat() || !context.view.layers.shapes)) || context.view.tool == Tool::Reshape ||
      context.shown.hides_arm)
    return;
  const bool has_visuals = std::ranges::any_of(robot.links, [](const Link& link) { return !link.visuals.empty(); });
  size_t shown = 0;
  for (int i = 0; i < count(robot.links) && shown < kMaxShapes; ++i) {
    const Link& link = robot.links[i];
    // On a robot that has visuals, a link with none is meant not to be seen.
    if (!as_they_collide && has_visuals && link.visuals.empty()) continue;
    const std::vector<Shape>& shapes = as_they_collide ? first_whole(context, link.collisions, link.visuals)
                                                       : first_whole(context, link.visuals, link.collisions);
    if (!shapes.empty()) visit(i, shapes);
    shown += shapes.size();
  }
}

}  // namespace

std::vector<Cover> link_cover(const FrameContext& context) {
  std::vector<Cover> cover(context.scene.robot->links.size(), Cover::None);
  for_shown_shapes(context, [&](int link, const std::vector<Shape>& shapes) {
    cover[link] = are_loaded(context, shapes) ? Cover::Whole : Cover::Partial;
  });
  return cover;
}

void draw_link_shapes(const FrameContext& context, const std::vector<Pose>& link_poses,
                      const std::function<LinkPaint(int link)>& paint, DrawList& picture) {
  for_shown_shapes(context, [&](int link, const std::vector<Shape>& shapes) {
    LinkPaint own = paint(link);
    if (!own.is_drawn) return;
    // Two tones of one colour tell a link from the next.
    if (own.layer == 0 && shows_what_collides(context))
      own.tint = mixed(context.palette.warning, context.palette.panel, link % 2 == 0 ? 0.25F : 0.5F);
    for (const Shape& shape : shapes) draw_shape(context, shape, link_poses[link], own, picture);
  });
}

}  // namespace iklab
