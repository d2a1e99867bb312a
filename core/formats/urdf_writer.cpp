#include <fmt/format.h>

#include "core/formats/escape.h"
#include "core/formats/urdf.h"

namespace iklab {
namespace {

/// URDF has no slide without limits, so one gets this many metres either way.
constexpr double kEndlessSlide = 1000;

std::string origin_element(const Origin& origin) {
  return fmt::format(R"(<origin xyz="{}" rpy="{}"/>)", exact_text(origin.xyz), exact_text(origin.rpy));
}

std::string joint_element(const Robot& robot, const Joint& joint) {
  const JointType type = joint.type == JointType::Revolute && !joint.limits ? JointType::Continuous : joint.type;
  std::string text =
      fmt::format("  <joint name=\"{}\" type=\"{}\">\n    <parent link=\"{}\"/>\n    <child link=\"{}\"/>\n    {}\n",
                  xml_text(joint.name), name_of(type), xml_text(robot.links[joint.parent].name),
                  xml_text(robot.links[joint.child].name), origin_element(joint.origin));
  // Not every reader normalises the axis.
  const bool is_unit = std::abs(joint.axis.norm() - 1) < 1e-14;
  if (joint.moves() || type == JointType::Planar)
    text += fmt::format("    <axis xyz=\"{}\"/>\n", exact_text(is_unit ? joint.axis : joint.axis.normalized()));
  if (joint.moves()) {
    const Interval limits = joint.limits.value_or(Interval{-kEndlessSlide, kEndlessSlide});
    const std::string range =
        type == JointType::Continuous
            ? ""
            : fmt::format(R"(lower="{}" upper="{}" )", exact_text(limits.min), exact_text(limits.max));
    text += fmt::format("    <limit {}effort=\"{}\" velocity=\"{}\"/>\n", range, exact_text(joint.max_effort),
                        exact_text(joint.max_speed));
  }
  if (joint.damping != 0 || joint.friction != 0)
    text += fmt::format("    <dynamics damping=\"{}\" friction=\"{}\"/>\n", exact_text(joint.damping),
                        exact_text(joint.friction));
  if (joint.mimic)
    text += fmt::format("    <mimic joint=\"{}\" multiplier=\"{}\" offset=\"{}\"/>\n", xml_text(joint.mimic->leader),
                        exact_text(joint.mimic->multiplier), exact_text(joint.mimic->offset));
  return text + "  </joint>\n";
}

std::string geometry_element(const Shape& shape) {
  const std::string radius = exact_text(shape.size.x());
  switch (shape.kind) {
    case Shape::Kind::Box: return fmt::format(R"(<box size="{}"/>)", exact_text(shape.size));
    case Shape::Kind::Sphere: return fmt::format(R"(<sphere radius="{}"/>)", radius);
    case Shape::Kind::Mesh:
      return fmt::format(R"(<mesh filename="{}"{}/>)", xml_text(shape.mesh),
                         shape.size == Vec3::Ones() ? "" : " scale=\"" + exact_text(shape.size) + '"');
    default:
      return fmt::format(R"(<{} radius="{}" length="{}"/>)", Shape::kKindNames[static_cast<int>(shape.kind)], radius,
                         exact_text(shape.size.z()));
  }
}

std::string shape_element(std::string_view tag, const Shape& shape) {
  std::string text = fmt::format("    <{}{}>\n      {}\n      <geometry>{}</geometry>\n", tag,
                                 shape.name.empty() ? "" : " name=\"" + xml_text(shape.name) + '"',
                                 origin_element(shape.origin), geometry_element(shape));
  if (shape.rgba || !shape.material.empty()) {
    const std::string colour = shape.rgba ? fmt::format(R"(<color rgba="{} {}"/>)", exact_text(shape.rgba->head<3>()),
                                                        exact_text(shape.rgba->w()))
                                          : "";
    text += fmt::format("      <material name=\"{}\">{}</material>\n", xml_text(shape.material), colour);
  }
  return text + fmt::format("    </{}>\n", tag);
}

std::string link_element(const Link& link) {
  std::string body;
  if (link.inertial) {
    std::string inertia;
    for (int i = 0; i < 6; ++i)
      inertia += fmt::format(" {}=\"{}\"", kInertiaNames[i], exact_text(link.inertial->inertia[i]));
    body += fmt::format("    <inertial>\n      {}\n      <mass value=\"{}\"/>\n      <inertia{}/>\n    </inertial>\n",
                        origin_element(link.inertial->origin), exact_text(link.inertial->mass), inertia);
  }
  for (const Shape& shape : link.visuals) body += shape_element("visual", shape);
  for (const Shape& shape : link.collisions) body += shape_element("collision", shape);
  return fmt::format("  <link name=\"{}\"{}\n", xml_text(link.name), body.empty() ? "/>" : ">\n" + body + "  </link>");
}

}  // namespace

std::string urdf_text(const Robot& robot) {
  std::string text = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<robot name=\"{}\">\n",
                                 xml_text(robot.name.empty() ? "robot" : robot.name));
  for (const Link& link : robot.links) text += link_element(link);
  for (const Joint& joint : robot.joints) text += joint_element(robot, joint);
  return text + "</robot>\n";
}

}  // namespace iklab
