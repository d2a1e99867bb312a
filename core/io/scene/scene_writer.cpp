#include <nlohmann/json.hpp>

#include "core/io/scene/scene_file.h"
#include "core/io/scene/scene_parts.h"

namespace iklab {
namespace {

Json shape_json(const Shape& shape) {
  Json json = {{"kind", Shape::kKindNames[static_cast<int>(shape.kind)]}, {"size", list_of(shape.size)}};
  write_origin(json, shape.origin);
  if (!shape.mesh.empty()) json["mesh"] = shape.mesh;
  if (!shape.name.empty()) json["name"] = shape.name;
  if (!shape.material.empty()) json["material"] = shape.material;
  if (shape.rgba) json["rgba"] = list_of(*shape.rgba);
  return json;
}

void write_extras(Json& json, const UrdfExtras& extras) {
  if (!extras.elements.empty()) json["urdf_elements"] = extras.elements;
  for (const auto& [name, value] : extras.attributes)
    json["urdf_attributes"].push_back({{"name", name}, {"value", value}});
}

Json link_json(const Link& link) {
  Json json = {{"name", link.name}};
  for (const Shape& shape : link.visuals) json["visuals"].push_back(shape_json(shape));
  for (const Shape& shape : link.collisions) json["collisions"].push_back(shape_json(shape));
  if (link.inertial) {
    json["inertial"] = {{"mass", link.inertial->mass}, {"inertia", list_of(link.inertial->inertia)}};
    write_origin(json["inertial"], link.inertial->origin);
  }
  write_extras(json, link.extras);
  return json;
}

Json servo_json(const Servo& servo) {
  return {{"zero", servo.zero},
          {"reversed", servo.reversed},
          {"range", {servo.range.min, servo.range.max}},
          {"travel", {servo.travel.min, servo.travel.max}},
          {"pulse_us", {servo.pulse_us.min, servo.pulse_us.max}},
          {"ratio", servo.ratio},
          {"channel", servo.channel},
          {"coupled_to", servo.coupled_to},
          {"coupling", servo.coupling}};
}

Json named_length_json(const NamedLength& length) {
  Json json = {{"name", length.name},
               {"value", length.value},
               {"modified", length.convention == DhConvention::Modified},
               {"uses", Json::array()}};
  for (const NamedLength::Use& use : length.uses)
    json["uses"].push_back({{"row", use.row}, {"in_d", use.in_d}, {"factor", use.factor}});
  return json;
}

Json joint_json(const Robot& robot, const Joint& joint) {
  Json json = {{"name", joint.name},
               {"type", name_of(joint.type)},
               {"parent", robot.links[joint.parent].name},
               {"child", robot.links[joint.child].name}};
  write_origin(json, joint.origin);
  if (joint.moves() || joint.axis != Vec3::UnitZ()) json["axis"] = list_of(joint.axis);
  if (joint.limits) json["limits"] = {joint.limits->min, joint.limits->max};
  if (joint.mimic)
    json["mimic"] = {
        {"leader", joint.mimic->leader}, {"multiplier", joint.mimic->multiplier}, {"offset", joint.mimic->offset}};
  if (joint.max_effort != 0) json["max_effort"] = joint.max_effort;
  if (joint.max_speed != 0) json["max_speed"] = joint.max_speed;
  if (joint.damping != 0) json["damping"] = joint.damping;
  if (joint.friction != 0) json["friction"] = joint.friction;
  if (joint.role != Role::Driven) json["role"] = kRoleNames[static_cast<int>(joint.role)];
  if (joint.ball) json["ball"] = {{"cone", joint.ball->cone}, {"twist", joint.ball->twist}};
  if (joint.servo) json["servo"] = servo_json(*joint.servo);
  write_extras(json, joint.extras);
  return json;
}

Json collision_world_json(const CollisionWorld& world) {
  Json json = {{"on", world.on},
               {"self_collision", world.self_collision},
               {"thickness", world.thickness},
               {"obstacles", Json::array()}};
  for (const Obstacle& obstacle : world.obstacles) {
    json["obstacles"].push_back(
        {{"kind", Obstacle::kKindNames[static_cast<int>(obstacle.kind)]}, {"size", list_of(obstacle.size)}});
    write_origin(json["obstacles"].back(), obstacle.origin);
  }
  return json;
}

Json preferences_json(const Preferences& preferences) {
  Json json;
  for (int i = 0; i < kObjectives; ++i) json["weights"][std::string(kObjectiveNames[i])] = preferences.weights[i];
  json["pole"] = list_of(preferences.pole);
  if (!preferences.natural.empty()) json["natural"] = list_of(preferences.natural);
  if (!preferences.stiffness.empty()) json["stiffness"] = list_of(preferences.stiffness);
  return json;
}

/// Whether a value is written over several lines: the file itself, its large parts, and lists of objects.
bool is_spread(const Json& json, int depth) {
  if (json.is_array()) return !json.empty() && json[0].is_object();
  return depth == 0 || json.contains("joints") || json.contains("sites") || json.contains("self_collision") ||
         json.contains("waypoints") || json.contains("posture");
}

/// One line per link, joint or target, so that a scene can be read and compared by eye. The library has no such layout.
void lay_out(const Json& json, int depth, std::string& text) {
  if (!is_spread(json, depth)) {
    text += json_line(json);
    return;
  }
  text += json.is_object() ? '{' : '[';
  for (auto item = json.begin(); item != json.end(); ++item) {
    text.append(item == json.begin() ? "\n" : ",\n").append(2 * static_cast<size_t>(depth + 1), ' ');
    if (json.is_object()) text += json_line(item.key()) + ": ";
    lay_out(*item, depth + 1, text);
  }
  text.append("\n").append(2 * static_cast<size_t>(depth), ' ').append(json.is_object() ? "}" : "]");
}

}  // namespace

std::string scene_text(const Scene& scene) {
  const Robot& robot = *scene.robot;
  const Chain chain = scene.chain();
  Json links = Json::array(), joints = Json::array(), targets = Json::array(), free_joints = Json::array();
  for (const Link& link : robot.links) links.push_back(link_json(link));
  for (const Joint& joint : robot.joints) joints.push_back(joint_json(robot, joint));
  // The format has a configuration and a target for the chain even beside a whole body. They are those that going back
  // to the chain would give. A closed chain has none to go back to, so its are those of every joint at zero.
  const JointVector q = robot.loops.empty() ? scene.chain_configuration() : chain.zeros();
  const FrameTarget& tool = scene.target();
  const Target goal = scene.body ? target_at(chain, tool.task, tool_pose(chain, q)) : tool.goal;
  targets.push_back(with_target({{"tip", robot.links[tool.link].name}, {"task", name_of(tool.task)}}, goal));
  for (int i = 0; i < chain.dof(); ++i) {
    if (scene.wanted_free[i]) free_joints.push_back(chain.variables[i].name);
  }
  Json json = {
      {"format", "iklab-scene"},
      {"version", kSceneVersion},
      {"robot", {{"name", robot.name}, {"links", links}, {"joints", joints}}},
      {"base", robot.links[scene.base].name},
      {"targets", targets},
      {"q", list_of(q)},
      {"forward", scene.mode == Mode::Forward},
      {"limits_on", scene.limits_on},
      {"free_joints", free_joints},
      {"units", {{"length", scene.units.length.symbol}, {"angle", scene.units.angle == kDegree ? "deg" : "rad"}}},
  };
  if (!robot.mesh_folder.empty()) json["robot"]["mesh_folder"] = robot.mesh_folder;
  if (robot.wiring != Wiring::Pca9685) json["robot"]["wiring"] = kWiringNames[static_cast<int>(robot.wiring)];
  write_extras(json["robot"], robot.extras);
  for (const NamedPose& pose : scene.poses) json["poses"].push_back({{"name", pose.name}, {"q", list_of(pose.q)}});
  for (const NamedLength& length : scene.named_lengths) json["named_lengths"].push_back(named_length_json(length));
  for (const auto& [subject, text] : scene.workings) json["workings"].push_back({{"subject", subject}, {"text", text}});
  if (scene.preferences != Preferences()) json["objectives"] = preferences_json(scene.preferences);
  if (scene.body) json["body"] = body_json(scene);
  // A whole body has the obstacles in its own frame, and a path of its own beside its chain's.
  if (scene.world != CollisionWorld())
    (scene.body ? json["body"] : json)["surroundings"] = collision_world_json(scene.world);
  if (const Path& path = scene.body ? scene.remembered_path : scene.path; path != Path())
    json["path"] = path_json(path);
  if (!scene.reach_set.targets.empty()) json["study"]["task"] = name_of(scene.reach_set.task);
  for (const ReachTarget& wanted : scene.reach_set.targets)
    json["study"]["sites"].push_back(with_target({{"name", wanted.name}}, wanted.target));
  std::string text;
  lay_out(json, 0, text);
  return text + "\n";
}

}  // namespace iklab
