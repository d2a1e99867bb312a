#include "app/viewport/shapes.h"

namespace iklab {
namespace {

/// Returns false for a mesh that is not there.
bool draw_shape(const Stage& stage, const Shape& shape, const Pose& T_base_link, Colour tint, Picture& picture) {
  const Pose pose = T_base_link * shape.origin.pose();
  const Colour authored =
      shape.rgba ? Colour(shape.rgba->x(), shape.rgba->y(), shape.rgba->z(), 1) : stage.palette.structure;
  // Pure black would show no shading. A tint of the branch's colour ties the robot to its row in the list.
  const auto shown = [&](Colour colour) {
    return mixed(glm::clamp(colour, 0.16F, 1.0F), Colour(tint.r, tint.g, tint.b, 1), tint.a);
  };
  const auto add = [&](Solid::Shape kind, const Pose& at, const Vec3& scale) {
    picture.solids.push_back({kind, at, scale, shown(authored)});
  };
  const Vec3 ball = Vec3::Constant(shape.size.x());
  switch (shape.kind) {
    case Shape::Kind::Box: add(Solid::Shape::Box, pose, shape.size / 2); return true;
    case Shape::Kind::Sphere: add(Solid::Shape::Sphere, pose, ball); return true;
    case Shape::Kind::Capsule:
      for (const double end : {-0.5, 0.5})
        add(Solid::Shape::Sphere, pose * translation({0, 0, end * shape.size.z()}), ball);
      [[fallthrough]];
    case Shape::Kind::Cylinder:
      add(Solid::Shape::Cylinder, pose, {shape.size.x(), shape.size.y(), shape.size.z() / 2});
      return true;
    case Shape::Kind::Mesh: break;
  }
  const auto found = stage.view.meshes.find(shape.mesh);
  if (found == stage.view.meshes.end()) return false;
  for (const MeshPart& part : found->second->parts)
    picture.solids.push_back({Solid::Shape::Mesh,
                              pose,
                              shape.size,
                              shown(part.colour.value_or(authored)),
                              0,
                              {found->second, &part},
                              found->second->bounds});
  return true;
}

}  // namespace

std::vector<bool> draw_link_shapes(const Stage& stage, const std::vector<Pose>& link_poses,
                                   const std::function<Colour(int link)>& tint, Picture& picture) {
  constexpr size_t kMostSolids = 3000;
  const Robot& robot = *stage.scene.robot;
  std::vector<bool> whole(robot.links.size());
  if (stage.flat() || !stage.view.layers.shapes || stage.view.tool == Tool::Reshape || stage.view.sketch.hides_arm)
    return whole;

  for (int link = 0; link < count(robot.links) && picture.solids.size() < kMostSolids; ++link) {
    whole[link] = !robot.links[link].visuals.empty();
    for (const Shape& shape : robot.links[link].visuals) {
      if (!draw_shape(stage, shape, link_poses[link], tint(link), picture)) whole[link] = false;
    }
  }
  return whole;
}

}  // namespace iklab
