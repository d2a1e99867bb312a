#include <fmt/format.h>

#include <unordered_map>

#include "core/io/scene/scene_file.h"
#include "core/io/scene/scene_parts.h"
#include "core/io/text/json_reader.h"
#include "core/io/urdf/urdf.h"
#include "core/scene/edits.h"

namespace iklab {
namespace {

Interval read_interval(const JsonNode& node) {
  const std::vector<double> ends = node.numbers(2);
  return {ends[0], ends[1]};
}

Shape read_shape(const JsonNode& node) {
  const auto kind = std::find(Shape::kKindNames.begin(), Shape::kKindNames.end(), node["kind"].text());
  if (kind == Shape::kKindNames.end()) node["kind"].fail("a shape is a box, cylinder, capsule, sphere or mesh");
  Shape shape{static_cast<Shape::Kind>(kind - Shape::kKindNames.begin()),
              read_origin(node),
              node["size"].vec3(),
              node.text("mesh"),
              node.text("name"),
              node.text("material")};
  if (node.has("rgba")) shape.rgba = Eigen::Vector4d(node["rgba"].numbers(4).data());
  return shape;
}

UrdfExtras read_urdf_extras(const JsonNode& node) {
  UrdfExtras extras;
  for (const JsonNode& item : node.items("urdf_elements")) extras.elements.push_back(item.text());
  for (const JsonNode& item : node.items("urdf_attributes"))
    extras.attributes[item["name"].text()] = item["value"].text();
  return extras;
}

Link read_link(const JsonNode& node) {
  Link link{.extras = read_urdf_extras(node)};
  link.name = node["name"].text();
  for (const JsonNode& item : node.items("visuals")) link.visuals.push_back(read_shape(item));
  for (const JsonNode& item : node.items("collisions")) link.collisions.push_back(read_shape(item));
  if (node.has("inertial")) {
    const JsonNode inertial = node["inertial"];
    link.inertial =
        Inertial{read_origin(inertial), inertial["mass"].number(), Vec6(inertial["inertia"].numbers(6).data())};
  }
  return link;
}

Servo read_servo(const JsonNode& node) {
  return {.zero = node["zero"].number(),
          .reversed = node.flag("reversed", false),
          .range = read_interval(node["range"]),
          .pulse_us = read_interval(node["pulse_us"]),
          .channel = node["channel"].index(63),
          .coupled_to = node.text("coupled_to"),
          .coupling = node.number("coupling", 1),
          // Before version 4, the pulses were those at the ends of the range.
          .travel = read_interval(node[node.has("travel") ? "travel" : "range"]),
          .ratio = node.number("ratio", 1)};
}

NamedLength read_named_length(const JsonNode& node, const Chain& chain) {
  NamedLength length{node["name"].text(),
                     node["value"].number(),
                     node.flag("modified", false) ? DhConvention::Modified : DhConvention::Standard,
                     {}};
  for (const JsonNode& use : node["uses"].items())
    length.uses.push_back({use["row"].index(count(chain.joints)), use.flag("in_d", false), use["factor"].number()});
  return length;
}

Joint read_joint(const JsonNode& node) {
  Joint joint;
  joint.name = node["name"].text();
  const std::optional<JointType> type = joint_type_named(node["type"].text());
  if (!type) node["type"].fail(fmt::format("\"{}\" is not a type of joint", node["type"].text()));
  joint.type = *type;
  joint.origin = read_origin(node);
  joint.axis = node.vec3("axis", Vec3::UnitZ());
  if (node.has("limits")) joint.limits = read_interval(node["limits"]);
  if (node.has("mimic"))
    joint.mimic =
        Mimic{node["mimic"]["leader"].text(), node["mimic"].number("multiplier", 1), node["mimic"].number("offset", 0)};
  joint.max_effort = node.number("max_effort", 0);
  joint.max_speed = node.number("max_speed", 0);
  joint.damping = node.number("damping", 0);
  joint.friction = node.number("friction", 0);
  if (node.has("role")) joint.role = static_cast<Role>(node["role"].one_of(kRoleNames));
  if (node.has("ball")) joint.ball = Ball{node["ball"]["cone"].number(), node["ball"]["twist"].number()};
  if (node.has("servo")) joint.servo = read_servo(node["servo"]);
  joint.extras = read_urdf_extras(node);
  return joint;
}

[[noreturn]] void fail_at_flaw(const JsonNode& robot, const Flaw& flaw) {
  if (flaw.joint >= 0) robot["joints"].items()[flaw.joint].fail(flaw.message);
  if (flaw.link >= 0) robot["links"].items()[flaw.link].fail(flaw.message);
  robot.fail(flaw.message);
}

Robot read_robot(const JsonNode& node) {
  Robot robot;
  robot.name = node["name"].text();
  robot.mesh_folder = node.text("mesh_folder");
  // A file must not make Windows contact another computer. The meshes are then looked for beside the file.
  if (robot.mesh_folder.size() > 1 && robot.mesh_folder.find_first_not_of("/\\") > 1) robot.mesh_folder.clear();
  if (node.has("wiring")) robot.wiring = static_cast<Wiring>(node["wiring"].one_of(kWiringNames));
  robot.extras = read_urdf_extras(node);
  std::unordered_map<std::string, int> link_index;
  for (const JsonNode& item : node["links"].items()) {
    if (count(robot.links) == kMaxLinks) item.fail(fmt::format("a robot may have {} links", kMaxLinks));
    robot.links.push_back(read_link(item));
    link_index.emplace(robot.links.back().name, count(robot.links) - 1);
  }
  const auto link = [&](const JsonNode& name) {
    const auto found = link_index.find(name.text());
    return found != link_index.end() ? found->second : read_link_name(name, robot);
  };
  for (const JsonNode& item : node["joints"].items()) {
    Joint joint = read_joint(item);
    joint.parent = link(item["parent"]);
    joint.child = link(item["child"]);
    robot.joints.push_back(std::move(joint));
  }
  if (const auto flaw = tree_flaw(robot)) fail_at_flaw(node, *flaw);
  return robot;
}

FrameTarget read_tool_target(const JsonNode& node, const Robot& robot) {
  return {read_link_name(node["tip"], robot), read_task(node["task"]), read_target(node)};
}

ReachSet read_reach_set(const JsonNode& node) {
  ReachSet reach_set{read_task(node["task"])};
  for (const JsonNode& item : node["sites"].items()) {
    if (count(reach_set.targets) == ReachSet::kMaxTargets)
      item.fail(fmt::format("a study may have {} poses", ReachSet::kMaxTargets));
    reach_set.targets.push_back({item.text("name"), read_target(item)});
  }
  return reach_set;
}

JointVector read_joint_values(const JsonNode& node, const Chain& chain) {
  const std::vector<double> values = node.numbers(chain.dof());
  JointVector q = Eigen::Map<const JointVector>(values.data(), chain.dof());
  if (q.cwiseAbs().maxCoeff() >= kLongestLength) node.fail("a joint's value is too large");
  return q;
}

int read_variable(const JsonNode& node, const Chain& chain) {
  const std::optional<int> variable = chain.find_variable(node.text());
  if (!variable) node.fail(fmt::format("the chain has no joint \"{}\"", node.text()));
  return *variable;
}

CollisionWorld read_collision_world(const JsonNode& node) {
  CollisionWorld world{{},
                       node.flag("on", true),
                       node.flag("self_collision", false),
                       node.number("thickness", CollisionWorld().thickness)};
  for (const JsonNode& item : node.items("obstacles"))
    world.obstacles.push_back({static_cast<Obstacle::Kind>(item["kind"].one_of(Obstacle::kKindNames)),
                               read_origin(item), item["size"].vec3()});
  return world;
}

Preferences read_preferences(const JsonNode& node, const Chain& chain) {
  Preferences preferences{.pole = node.vec3("pole", Vec3::Zero())};
  for (int i = 0; i < kObjectives; ++i)
    preferences.weights[i] = node["weights"].number(std::string(kObjectiveNames[i]), preferences.weights[i]);
  if (node.has("natural")) {
    const JointVector q = read_joint_values(node["natural"], chain);
    preferences.natural.assign(q.begin(), q.end());
  }
  if (node.has("stiffness")) preferences.stiffness = node["stiffness"].numbers(chain.dof());
  return preferences;
}

/// Through the edit, so that a file is held to the same bounds as the window.
void apply_part(Scene& scene, const JsonNode& node, const Edit& change) {
  const Result<Scene> next = edited(scene, change);
  if (!next) node.fail(next.error().message);
  scene = *next;
}

/// Those of a chain, or of a whole body.
void read_surroundings_and_path(const JsonNode& node, Scene& scene) {
  if (node.has("surroundings"))
    apply_part(scene, node["surroundings"], edit::SetWorld{read_collision_world(node["surroundings"])});
  if (!node.has("path")) return;
  Path path = read_path(node["path"], scene.variables());
  if (scene.body && node["path"].has("link")) path.link = read_link_name(node["path"]["link"], *scene.robot);
  apply_part(scene, node["path"], edit::SetPath{path});
}

Unit read_unit(const JsonNode& node, Dimension dimension) {
  const std::optional<Unit> unit = unit_named(node.text());
  if (!unit || unit->dimension != dimension) node.fail(fmt::format("\"{}\" is not a unit for this", node.text()));
  return *unit;
}

}  // namespace

Scene read_scene(const JsonNode& root) {
  // Each version so far only adds parts that may be left out, so one reader serves them all.
  root.expect_format("iklab-scene", kSceneVersion, "scene");

  Scene scene;
  scene.robot = std::make_shared<const Robot>(read_robot(root["robot"]));
  scene.base = read_link_name(root["base"], *scene.robot);
  for (const JsonNode& item : root["targets"].items()) scene.targets.push_back(read_tool_target(item, *scene.robot));
  if (scene.targets.size() != 1) root["targets"].fail("a scene of this format has one target");
  if (const auto flaw = chain_flaws(*scene.robot, scene.base, scene.target().link).fatal)
    fail_at_flaw(root["robot"], *flaw);

  const Chain chain = scene.chain();
  scene.q = read_joint_values(root["q"], chain);
  scene.mode = root.flag("forward", false) ? Mode::Forward : Mode::Inverse;
  scene.limits_on = root.flag("limits_on", true);
  for (const JsonNode& item : root.items("free_joints")) scene.wanted_free.set(read_variable(item, chain));
  for (const JsonNode& item : root.items("poses"))
    scene.poses.push_back({item["name"].text(), read_joint_values(item["q"], chain)});
  for (const JsonNode& item : root.items("named_lengths"))
    scene.named_lengths.push_back(read_named_length(item, chain));
  for (const JsonNode& item : root.items("workings")) scene.workings[item["subject"].text()] = item["text"].text();
  if (root.has("study")) scene.reach_set = read_reach_set(root["study"]);
  if (root.has("objectives"))
    apply_part(scene, root["objectives"], edit::SetPreferences{read_preferences(root["objectives"], chain)});
  read_surroundings_and_path(root, scene);
  if (root.has("body")) {
    read_body(root["body"], scene);
    read_surroundings_and_path(root["body"], scene);
  }
  if (root.has("units"))
    scene.units = {read_unit(root["units"]["length"], Dimension::Length),
                   read_unit(root["units"]["angle"], Dimension::Angle)};
  return scene;
}

Result<Scene> parse_scene(std::string_view text, const std::string& file) {
  Scene scene;
  if (const Result<> read = read_json(text, file, [&](const JsonNode& root) { scene = read_scene(root); }); !read)
    return read.error();
  return scene;
}

}  // namespace iklab
