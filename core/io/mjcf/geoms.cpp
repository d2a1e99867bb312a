#include "core/io/mjcf/bodies.h"

namespace iklab::mjcf {

Geoms::Geoms(const Model& model) : model_(model) {
  for (const XmlElement* element : model.entries("asset", "mesh")) {
    if (element->Attribute("file") == nullptr) continue;  // its vertices are in the model, or a plugin makes them
    const Styled mesh = model.styled(*element);
    const std::string address = model.mesh_address(*element);
    const Vec3 scale = mesh.vec3("scale", Vec3::Ones());
    const Eigen::Vector4d turn(mesh.numbers("refquat", {1, 0, 0, 0}).data());
    const Pose T_mesh_geom{turn.norm() > 0 ? from_quaternion(turn) : Mat3::Identity(),
                           mesh.vec3("refpos").cwiseProduct(scale)};
    meshes_[attribute_or(*element, "name", std::filesystem::path(address).stem().string())] = {address, scale,
                                                                                               T_mesh_geom.inverse()};
  }
  for (const XmlElement* element : model.entries("asset", "material"))
    colours_[attribute_or(*element, "name")] =
        Eigen::Vector4d(model.styled(*element).numbers("rgba", {1, 1, 1, 1}).data());
}

std::optional<Shape> Geoms::shape_of(const Styled& geom, const Pose& T_link_geom) const {
  Shape shape{.origin = Origin::of(T_link_geom), .name = attribute_or(geom.element(), "name")};
  if (const auto mesh = meshes_.find(geom.text("mesh")); mesh != meshes_.end()) {
    shape.kind = Shape::Kind::Mesh;
    shape.mesh = mesh->second.address;
    shape.size = mesh->second.scale;
    shape.origin = Origin::of(T_link_geom * mesh->second.T_geom_mesh);
    return shape;
  }
  // MJCF's sizes are radii and half lengths.
  const std::string type = geom.text("type", "sphere");
  Vec3 half(geom.numbers("size", {0, 0, 0}, true).data());
  const bool is_round = type == "capsule" || type == "cylinder";
  if (is_round) half = {half[0], half[0], half[1]};
  if (geom.giver("fromto") != nullptr) {
    const std::vector<double> ends = geom.numbers("fromto", std::vector<double>(6));
    half = {half[0], half[0], (Vec3(ends.data()) - Vec3(&ends[3])).norm() / 2};
  }
  if (type == "box") {
    shape.size = 2 * half;
  } else if (is_round) {
    shape.kind = type == "capsule" ? Shape::Kind::Capsule : Shape::Kind::Cylinder;
    shape.size = {half[0], half[0], 2 * half[2]};
  } else if (type == "sphere" || type == "ellipsoid") {
    // An ellipsoid becomes the capsule along z that holds it.
    const double radius = type == "sphere" ? half[0] : half.head<2>().maxCoeff();
    const double length = type == "sphere" ? 0 : 2 * std::max(half[2] - radius, 0.0);
    shape.kind = length > 0 ? Shape::Kind::Capsule : Shape::Kind::Sphere;
    shape.size = {radius, radius, length};
  } else {
    return std::nullopt;
  }
  return half[0] > 0 ? std::optional(shape) : std::nullopt;
}

void Geoms::add(const Styled& geom, const Pose& T_link_frame, Link& link) const {
  std::optional<Shape> shape = shape_of(geom, T_link_frame * model_.pose_of(geom));
  if (!shape) return;
  if (geom.number("contype", 1) != 0 || geom.number("conaffinity", 1) != 0) link.collisions.push_back(*shape);
  const auto material = colours_.find(geom.text("material"));
  if (material != colours_.end()) shape->rgba = material->second;
  if (geom.giver("rgba") != nullptr && (material == colours_.end() || geom.giver("rgba") == &geom.element()))
    shape->rgba = Eigen::Vector4d(geom.numbers("rgba", {1, 1, 1, 1}).data());
  // MuJoCo shows groups 0 to 2 unless it is told otherwise.
  if (geom.number("group", 0) <= 2 && (!shape->rgba || (*shape->rgba)[3] > 0)) link.visuals.push_back(*shape);
}

}  // namespace iklab::mjcf
