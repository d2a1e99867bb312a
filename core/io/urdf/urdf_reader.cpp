#include <fmt/format.h>
#include <tinyxml2.h>

#include <unordered_map>

#include "core/io/text/text_file.h"
#include "core/io/text/xml_files.h"
#include "core/io/urdf/urdf.h"
#include "core/io/urdf/urdf_extras.h"
#include "core/math/units.h"

namespace iklab {
namespace {

using Element = XmlElement;

/// Reads one document. The first thing that is wrong is thrown as an `Error`, and caught in `parse_urdf`.
class UrdfReader {
 public:
  explicit UrdfReader(const std::string& file) : file_(file) {}

  RobotFile read(const Element& root) {
    if (std::string_view(root.Name()) != "robot")
      fail_at(root, fmt::format("a URDF file holds a <robot>, not a <{}>", root.Name()));

    const char* name = root.Attribute("name");
    result_.robot.name = name != nullptr ? name : std::filesystem::path(file_).stem().string();
    if (name == nullptr) warn(root, "<robot> has no name");
    if (const char* version = root.Attribute("version");
        version != nullptr && !std::string_view(version).starts_with("1."))
      fail_at(root, fmt::format("this is URDF version {}; iklab reads version 1", version));
    result_.robot.extras = read_extras(root, kRobotChildren, &root, kRobotAttributes);

    for (const Element* e = root.FirstChildElement("material"); e != nullptr; e = e->NextSiblingElement("material"))
      leniently([&] { read_material(*e); });
    for (const Element* e = root.FirstChildElement("link"); e != nullptr; e = e->NextSiblingElement("link"))
      read_link(*e);
    for (const Element* e = root.FirstChildElement("joint"); e != nullptr; e = e->NextSiblingElement("joint"))
      read_joint(*e);
    result_.source = source_of(root);
    if (const auto flaw = tree_flaw(result_.robot)) throw result_.error_for(*flaw);
    return std::move(result_);
  }

 private:
  void warn(const Element& at, std::string_view cause) {
    result_.warnings.push_back(source_of(at).error(cause).message);
  }

  template <int N>
  static Eigen::Matrix<double, N, 1> numbers(const Element* element, const char* attribute,
                                             const Eigen::Matrix<double, N, 1>& usual) {
    const std::vector<double> values =
        element != nullptr ? attribute_numbers(*element, attribute, N, N) : std::vector<double>();
    return values.empty() ? usual
                          : Eigen::Matrix<double, N, 1>(Eigen::Map<const Eigen::Matrix<double, N, 1>>(values.data()));
  }

  static double number(const Element* element, const char* attribute, double fallback) {
    return numbers<1>(element, attribute, Eigen::Matrix<double, 1, 1>(fallback))[0];
  }

  static Origin origin(const Element& parent) {
    const Element* element = parent.FirstChildElement("origin");
    Origin origin{numbers<3>(element, "xyz", Vec3::Zero()), numbers<3>(element, "rpy", Vec3::Zero())};
    if (element != nullptr && element->Attribute("quat_xyzw") != nullptr) {
      const Eigen::Vector4d q = numbers<4>(element, "quat_xyzw", Eigen::Vector4d::Zero());
      if (element->Attribute("rpy") != nullptr) fail_at(*element, "<origin> has both rpy and quat_xyzw; keep one");
      if (q.norm() < 1e-9) fail_at(*element, "the quaternion has zero length");
      origin.rpy = to_rpy(from_quaternion({q[3], q[0], q[1], q[2]}));
    }
    return origin;
  }

  /// URDF gives what is missing a default, so a misspelt name would silently move or turn a joint.
  void note_misspellings(const Element& joint) {
    for (const auto& [name, attributes] :
         {std::pair{"origin", " xyz rpy quat_xyzw "}, {"axis", " xyz "}, {"mimic", " joint multiplier offset "}}) {
      const Element* element = joint.FirstChildElement(name);
      int known = 0;
      const char* unknown = nullptr;
      for (const auto* a = element != nullptr ? element->FirstAttribute() : nullptr; a != nullptr; a = a->Next()) {
        const bool is_known =
            std::string_view(attributes).find(fmt::format(" {} ", a->Name())) != std::string_view::npos;
        known += is_known ? 1 : 0;
        if (!is_known) unknown = a->Name();
      }
      const int needed = name == std::string_view("origin") ? 2 : name == std::string_view("axis") ? 1 : 3;
      if (unknown != nullptr && known < needed)
        result_.doubts.push_back(
            {source_of(joint).error(fmt::format(R"(joint "{}": <{}> has no attribute "{}"; it has {})",
                                                needed_attribute(joint, "name"), name, unknown, trimmed(attributes))),
             {count(result_.robot.joints)}});
    }
  }

  /// For what no answer depends on, a fault is only a warning.
  template <class Read>
  void leniently(Read read) {
    try {
      read();
    } catch (const Error& error) {
      result_.warnings.push_back(error.message + "; it is left out");
    }
  }

  /// A material may give its colour, or only name one that was given before.
  std::optional<Eigen::Vector4d> read_material(const Element& element) {
    std::optional<Eigen::Vector4d>& known = colours_[attribute_or(element, "name")];
    if (const Element* colour = element.FirstChildElement("color"))
      known = numbers<4>(colour, "rgba", Eigen::Vector4d::Ones());
    return known;
  }

  Shape read_shape(const Element& element) {
    const Element* geometry = element.FirstChildElement("geometry");
    const Element* form = geometry != nullptr ? geometry->FirstChildElement() : nullptr;
    const auto kind =
        std::find(Shape::kKindNames.begin(), Shape::kKindNames.end(), form != nullptr ? form->Name() : "");
    if (kind == Shape::kKindNames.end())
      fail_at(element, fmt::format("<{}> has no box, cylinder, capsule, sphere or mesh", element.Name()));
    Shape shape{.kind = static_cast<Shape::Kind>(kind - Shape::kKindNames.begin()),
                .origin = origin(element),
                .name = attribute_or(element, "name")};
    const double radius = number(form, "radius", 0);
    if (shape.kind == Shape::Kind::Mesh) shape.mesh = needed_attribute(*form, "filename");
    shape.size = shape.kind == Shape::Kind::Mesh  ? numbers<3>(form, "scale", Vec3::Ones())
                 : shape.kind == Shape::Kind::Box ? numbers<3>(form, "size", Vec3::Zero())
                                                  : Vec3(radius, radius, number(form, "length", 0));
    if (const Element* material = element.FirstChildElement("material")) {
      shape.material = attribute_or(*material, "name");
      shape.rgba = read_material(*material);
    }
    return shape;
  }

  /// Balance and the load on the joints depend on the mass and its centre, but not on the moments.
  Inertial read_inertial(const Element& element) {
    Inertial inertial{origin(element), number(element.FirstChildElement("mass"), "value", 0)};
    leniently([&] {
      Vec6 moments;
      for (int i = 0; i < 6; ++i) moments[i] = number(element.FirstChildElement("inertia"), kInertiaNames[i], 0);
      inertial.inertia = moments;
    });
    return inertial;
  }

  void read_link(const Element& element) {
    if (count(result_.robot.links) == kMaxLinks) fail_at(element, fmt::format("a robot may have {} links", kMaxLinks));
    Link& link = result_.robot.links.emplace_back();
    link.name = needed_attribute(element, "name");
    link.extras = read_extras(element, kLinkChildren);
    link_index_.emplace(link.name, count(result_.link_sources));
    result_.link_sources.push_back(source_of(element));
    for (const Element* e = element.FirstChildElement(); e != nullptr; e = e->NextSiblingElement()) {
      const std::string_view part = e->Name();
      if (part == "visual") leniently([&] { link.visuals.push_back(read_shape(*e)); });
      if (part == "collision") leniently([&] { link.collisions.push_back(read_shape(*e)); });
      if (part == "inertial") link.inertial = read_inertial(*e);
    }
  }

  int link_of(const Element& joint, const char* role) const {
    const Element* element = joint.FirstChildElement(role);
    if (element == nullptr)
      fail_at(joint, fmt::format("joint \"{}\" has no <{}>", needed_attribute(joint, "name"), role));
    const std::string name = needed_attribute(*element, "link");
    const auto found = link_index_.find(name);
    if (found == link_index_.end()) fail_at(*element, link_named(result_.robot, name).error().message);
    return found->second;
  }

  void read_limits(const Element& element, Joint& joint) {
    const Element* limit = element.FirstChildElement("limit");
    joint.max_effort = number(limit, "effort", 0);
    joint.max_speed = number(limit, "velocity", 0);
    if (joint.type == JointType::Continuous) return;
    if (limit == nullptr) {
      warn(element, fmt::format("joint \"{}\" has no <limit>, so it is taken to have none", joint.name));
      return;
    }
    joint.limits = Interval{number(limit, "lower", 0), number(limit, "upper", 0)};
    if (limit->Attribute("lower") == nullptr && limit->Attribute("upper") == nullptr)
      warn(*limit,
           fmt::format("joint \"{}\" has no lower or upper limit, which URDF reads as locked at 0", joint.name));
    if (limit->Attribute("effort") == nullptr || limit->Attribute("velocity") == nullptr)
      warn(*limit,
           fmt::format("joint \"{}\" lacks an effort or velocity limit; other programs will want them", joint.name));
  }

  void read_joint(const Element& element) {
    Joint joint;
    joint.name = needed_attribute(element, "name");
    const std::optional<JointType> type = joint_type_named(needed_attribute(element, "type"));
    if (!type)
      fail_at(
          element,
          fmt::format(
              R"(joint "{}" has the type "{}"; types are revolute, continuous, prismatic, fixed, planar and floating)",
              joint.name, needed_attribute(element, "type")));
    joint.type = *type;
    joint.parent = link_of(element, "parent");
    joint.child = link_of(element, "child");
    note_misspellings(element);
    joint.origin = origin(element);
    if (joint.moves() || joint.type == JointType::Planar)
      joint.axis = numbers<3>(element.FirstChildElement("axis"), "xyz", Vec3::UnitX());
    if (joint.moves()) read_limits(element, joint);
    leniently([&] {
      joint.damping = number(element.FirstChildElement("dynamics"), "damping", 0);
      joint.friction = number(element.FirstChildElement("dynamics"), "friction", 0);
    });
    if (const Element* mimic = element.FirstChildElement("mimic"); mimic != nullptr && joint.moves())
      joint.mimic =
          Mimic{needed_attribute(*mimic, "joint"), number(mimic, "multiplier", 1), number(mimic, "offset", 0)};
    joint.extras = read_extras(element, kJointChildren, element.FirstChildElement("limit"), kLimitAttributes);
    result_.robot.joints.push_back(std::move(joint));
    result_.joint_sources.push_back(source_of(element));
  }

  const std::string& file_;
  RobotFile result_;
  std::unordered_map<std::string, int> link_index_;
  std::unordered_map<std::string, std::optional<Eigen::Vector4d>> colours_;
};

}  // namespace

Result<RobotFile> parse_urdf(std::string_view text, const std::string& file, const XacroValues& arguments) {
  XmlFiles files;
  try {
    const Element& root = files.parse(text, file);
    if (!is_xacro(root) && arguments.empty()) return UrdfReader(file).read(root);
    const Expansion expansion = expand_xacro(files, root, arguments);
    if (!expansion.root) return expansion.root.error();
    if ((*expansion.root)->FirstChildElement("link") == nullptr && root.FirstChildElement("xacro:macro") != nullptr)
      fail_at(root, "this file only defines macros, and makes no robot. Open the file that includes it");
    RobotFile read = UrdfReader(file).read(**expansion.root);
    read.warnings.insert(read.warnings.begin(), expansion.warnings.begin(), expansion.warnings.end());
    return read;
  } catch (const Error& error) {
    return error;
  }
}

}  // namespace iklab
