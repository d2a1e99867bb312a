#include <fmt/format.h>

#include <cstring>

#include "core/ik/serial/wording.h"
#include "core/io/archive/file_tree.h"
#include "core/io/exports/simulation.h"
#include "core/io/mjcf/mjcf.h"
#include "core/io/text/escape.h"
#include "core/meshes/mesh_file.h"
#include "core/meshes/mesh_paths.h"

namespace iklab {
namespace {

/// MuJoCo keeps the name "world" for itself.
std::string body_name(const Robot& robot, int link) {
  return xml_text(robot.links[link].name == "world" ? unused_name(robot, "world_link", 0) : robot.links[link].name);
}

std::string inertial_element(const std::optional<Inertial>& inertial) {
  if (!inertial || !(inertial->mass > 0)) return "";
  const Vec6& v = inertial->inertia;
  const Mat3 R = from_rpy(inertial->origin.rpy);
  Mat3 I = R * (Mat3() << v[0], v[1], v[2], v[1], v[3], v[4], v[2], v[4], v[5]).finished() * R.transpose();
  const bool is_physical = I(0, 0) > 1e-12 && I.topLeftCorner<2, 2>().determinant() > 1e-24 && I.determinant() > 1e-36;
  if (!is_physical) I = 1e-6 * Mat3::Identity();
  return fmt::format(R"(<inertial pos="{}" mass="{}" fullinertia="{} {}"/>)", exact_text(inertial->origin.xyz),
                     exact_text(inertial->mass), exact_text(I.diagonal()), exact_text({I(0, 1), I(0, 2), I(1, 2)}));
}

bool is_movable(const Joint& joint) { return joint.moves() && joint.axis.norm() > kMinAxisLength; }

std::string mjcf_placement(const Pose& pose) {
  const Eigen::Vector4d q = to_quaternion(pose.R);
  return fmt::format(R"(pos="{}" quat="{} {}")", exact_text(pose.p), exact_text(q[0]), exact_text(q.tail<3>()));
}

/// The robot's own shapes as geoms, with the meshes that they need.
class MjcfGeoms {
 public:
  MjcfGeoms(const Robot& robot, const std::filesystem::path& folder) : robot_(robot), folder_(folder) {}

  /// Those that it is drawn with, or else those that it collides with. None if MuJoCo can read neither.
  std::vector<std::string> of(const Link& link) {
    for (const std::vector<Shape>* shapes : {&link.visuals, &link.collisions}) {
      const auto is_readable = [&](const Shape& shape) {
        return shape.kind == Shape::Kind::Mesh
                   ? file_of(shape).has_value()
                   : shape.size.head<2>().minCoeff() > 0 && (shape.kind == Shape::Kind::Sphere || shape.size[2] > 0);
      };
      if (shapes->empty() || !std::ranges::all_of(*shapes, is_readable)) continue;
      std::vector<std::string> geoms;
      for (const Shape& shape : *shapes) geoms.push_back(geom(shape));
      return geoms;
    }
    if (!link.visuals.empty() || !link.collisions.empty()) ++unreadable;
    return {};
  }

  std::string assets;
  int unreadable = 0;

 private:
  /// MuJoCo reads OBJ, and binary STL of up to 200,000 triangles.
  [[nodiscard]] std::optional<std::filesystem::path> file_of(const Shape& shape) const {
    std::optional<std::filesystem::path> path = find_mesh(shape.mesh, robot_.mesh_folder);
    if (!path || zip_around(*path)) return std::nullopt;
    if (extension_of(*path) == ".obj") return path;
    const Result<std::string> bytes = extension_of(*path) == ".stl" ? read_bytes(*path, 84 + 50 * 200'000) : Error{};
    std::uint32_t triangles = 0;
    if (bytes && bytes->size() > 84) std::memcpy(&triangles, &(*bytes)[80], sizeof triangles);
    return triangles > 0 && bytes->size() == 84 + std::uint64_t{50} * triangles ? path : std::nullopt;
  }

  std::string geom(const Shape& shape) {
    std::string form =
        "size=\"" +
        (shape.kind == Shape::Kind::Box      ? exact_text(Vec3(shape.size / 2))
         : shape.kind == Shape::Kind::Sphere ? exact_text(shape.size[0])
                                             : exact_text(shape.size[0]) + " " + exact_text(shape.size[2] / 2)) +
        "\"";
    if (shape.kind == Shape::Kind::Mesh) {
      std::error_code unknown;
      const std::string asset =
          fmt::format(R"(file="{}" scale="{}")",
                      xml_text(std::filesystem::proximate(*file_of(shape), folder_, unknown).generic_string()),
                      exact_text(shape.size));
      const auto [mesh, is_new] = numbers_.emplace(asset, numbers_.size() + 1);
      if (is_new) assets += fmt::format("    <mesh name=\"mesh {}\" {}/>\n", mesh->second, asset);
      form = fmt::format(R"(mesh="mesh {}")", mesh->second);
    }
    const Eigen::Vector4d rgba = shape.rgba.value_or(Eigen::Vector4d(0.8, 0.8, 0.8, 1));
    return fmt::format(R"(<geom type="{}" {} {} rgba="{} {}"/>)", Shape::kKindNames[static_cast<int>(shape.kind)], form,
                       mjcf_placement(shape.origin.pose()), exact_text(rgba.head<3>()), exact_text(rgba[3]));
  }

  const Robot& robot_;
  const std::filesystem::path& folder_;
  std::map<std::string, size_t> numbers_;
};

/// A servo's stiffness for each joint, with which it holds the rest of the robot straight out to 0.01 rad, or to a
/// hundredth of the arm's size. It comes from the load, since a file's effort is often just some large number.
std::vector<double> servo_stiffnesses(Robot robot, double size) {
  constexpr double kErrorAtThriceTheLoad = 0.03;
  for (Joint& joint : robot.joints) joint.max_effort = 0;
  estimate_missing_dynamics(robot, size);
  std::vector<double> stiffnesses;
  stiffnesses.reserve(robot.joints.size());
  for (const Joint& joint : robot.joints)
    stiffnesses.push_back(joint.max_effort / (kErrorAtThriceTheLoad * (joint.is_prismatic() ? size : 1)));
  return stiffnesses;
}

std::string mjcf_actuators(const Robot& robot, const std::vector<double>& stiffnesses, bool limits_effort) {
  std::string text;
  for (int j = 0; j < count(robot.joints); ++j) {
    const Joint& joint = robot.joints[j];
    if (!is_movable(joint) || joint.mimic) continue;
    text += fmt::format(R"(    <position name="{0}" joint="{0}" kp="{1:.6g}")", xml_text(joint.name), stiffnesses[j]);
    if (limits_effort && joint.max_effort > 0)
      text += fmt::format(R"( forcelimited="true" forcerange="-{0} {0}")", exact_text(joint.max_effort));
    if (joint.limits && joint.limits->width() > 0)
      text += fmt::format(R"( ctrllimited="true" ctrlrange="{} {}")", exact_text(joint.limits->min),
                          exact_text(joint.limits->max));
    text += "/>\n";
  }
  return text;
}

std::string mjcf_joint_element(const Joint& joint, double stiffness) {
  // With this much damping and rotor inertia a servo settles, and is stable at MuJoCo's step of 2 ms however light its
  // link.
  constexpr double kSettlingTime = 0.03, kShortestSwing = 0.01;
  // A mimic's own limits often exclude its real values. MuJoCo refuses an empty range, so a locked joint gets a tiny
  // one.
  const bool limited = joint.limits && joint.limits->width() >= 0 && !joint.mimic;
  const double play = limited && joint.limits->width() == 0 ? 1e-9 : 0;
  return fmt::format(R"(<joint name="{}" type="{}" axis="{}"{} damping="{:.6g}" armature="{:.6g}"/>)",
                     xml_text(joint.name), joint.is_prismatic() ? "slide" : "hinge",
                     exact_text(joint.axis.normalized()),
                     limited ? fmt::format(R"( limited="true" range="{} {}")", exact_text(joint.limits->min - play),
                                           exact_text(joint.limits->max + play))
                             : "",
                     std::max(joint.damping, kSettlingTime * stiffness), square(kShortestSwing) * stiffness);
}

std::string mjcf_bodies(const Robot& robot, int tip, double radius, const std::vector<double>& stiffnesses,
                        MjcfGeoms& geoms) {
  const Tree tree(robot);
  std::string text;
  // A stack and not recursion, since a chain may be thousands of links deep. −1 closes a body.
  std::vector<int> stack{tree.root};
  size_t depth = 2;
  const auto line = [&](const std::string& element) {
    text += element.empty() ? "" : std::string(2 * std::min<size_t>(depth, 40), ' ') + element + "\n";
  };
  while (!stack.empty()) {
    const int link = stack.back();
    stack.pop_back();
    if (link < 0) {
      --depth;
      line("</body>");
      continue;
    }
    const Joint* joint = link == tree.root ? nullptr : &robot.joints[tree.joint_into[link]];
    line(fmt::format(R"(<body name="{}" {}>)", body_name(robot, link),
                     mjcf_placement(joint != nullptr ? joint->origin.pose() : Pose{})));
    ++depth;
    line(inertial_element(robot.links[link].inertial));
    const std::vector<std::string> own = geoms.of(robot.links[link]);
    if (joint != nullptr && is_movable(*joint))
      line(mjcf_joint_element(*joint, stiffnesses[tree.joint_into[link]]) +
           (own.empty() ? "<geom type=\"sphere\"/>" : ""));
    for (const std::string& geom : own) line(geom);
    if (link == tip) line(R"(<site name="tool"/>)");
    stack.push_back(-1);
    for (auto next = tree.joints_out_of[link].rbegin(); next != tree.joints_out_of[link].rend(); ++next) {
      const Joint& child = robot.joints[*next];
      if (own.empty() && child.origin.xyz.norm() > 1e-3 * radius + 1e-6)
        line(fmt::format(R"(<geom type="capsule" fromto="0 0 0 {}"/>)", exact_text(child.origin.xyz)));
      stack.push_back(child.child);
    }
  }
  return text;
}

std::string mjcf_equalities(const Robot& robot) {
  std::string equalities;
  const std::vector<Result<Drive>> drives = resolve_mimics(robot);
  for (int j = 0; j < count(robot.joints); ++j) {
    if (!drives[j] || drives[j]->leader == j || !is_movable(robot.joints[j])) continue;
    equalities += fmt::format("    <joint joint1=\"{}\" joint2=\"{}\" polycoef=\"{} {} 0 0 0\"/>\n",
                              xml_text(robot.joints[j].name), xml_text(robot.joints[drives[j]->leader].name),
                              exact_text(drives[j]->offset), exact_text(drives[j]->multiplier));
  }
  return equalities;
}

}  // namespace

Result<Exported> write_mjcf(const Scene& scene, const ExportSettings& settings) {
  Robot robot = *scene.robot;
  const double size = scene.chain().size, radius = 0.02 * size;
  // A real effort would not hold masses that are only estimates.
  const bool has_masses =
      std::ranges::any_of(robot.links, [](const Link& link) { return link.inertial && link.inertial->mass > 0; });
  const std::vector<double> stiffnesses = servo_stiffnesses(robot, size);
  const std::string actuators = mjcf_actuators(robot, stiffnesses, has_masses);
  estimate_missing_dynamics(robot, size);
  MjcfGeoms geoms(robot, settings.folder);
  const std::string bodies = mjcf_bodies(robot, scene.tip(), radius, stiffnesses, geoms);
  const auto section = [](std::string_view name, const std::string& content) {
    return content.empty() ? "" : fmt::format("  <{0}>\n{1}  </{0}>\n", name, content);
  };
  Exported exported{
      fmt::format("<mujoco model=\"{}\">\n  <compiler angle=\"radian\" balanceinertia=\"true\" "
                  "inertiafromgeom=\"false\" boundmass=\"1e-6\" boundinertia=\"1e-12\"/>\n",
                  xml_text(robot.name))};
  // Equalities are made stiff, as the rods that they stand for are.
  const std::string defaults = fmt::format(
      "    <geom size=\"{}\" contype=\"0\" conaffinity=\"0\" rgba=\"0 0.45 0.7 1\"/>\n"
      "    <equality solref=\"0.005 1\" solimp=\"0.999 0.9999 0.001\"/>\n",
      exact_text(radius));
  exported.text += section("default", defaults) + section("asset", geoms.assets) + section("worldbody", bodies) +
                   section("equality", mjcf_equalities(robot)) + section("actuator", actuators) + "</mujoco>\n";
  exported.notes.emplace_back(
      "Each driven joint has a position actuator. Its gain, damping and armature are estimates, as are any masses that "
      "the robot lacked.");
  if (geoms.unreadable > 0)
    exported.notes.push_back(
        fmt::format("Capsules stand for {} whose meshes are missing, in a zip, or neither OBJ nor binary STL.",
                    counted(geoms.unreadable, "link")));
  return exported;
}

}  // namespace iklab
