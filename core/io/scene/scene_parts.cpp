#include "core/io/scene/scene_parts.h"

namespace iklab {

Origin read_origin(const JsonNode& node) { return {node.vec3("xyz", Vec3::Zero()), node.vec3("rpy", Vec3::Zero())}; }

int read_link_name(const JsonNode& node, const Robot& robot) {
  const Result<int> link = link_named(robot, node.text());
  if (!link) node.fail(link.error().message);
  return *link;
}

TaskKind read_task(const JsonNode& node) {
  const auto task =
      std::find_if(kTaskKinds.begin(), kTaskKinds.end(), [&](TaskKind kind) { return name_of(kind) == node.text(); });
  if (task == kTaskKinds.end()) node.fail("the task must be position, heading, elevation, pointing or pose");
  return *task;
}

Target read_target(const JsonNode& node) {
  Target target;
  target.pose.p = node["position"].vec3();
  if (target.pose.p.norm() >= kLongestLength) node["position"].fail("the target is more than 1000 km away");
  if (node.has("quaternion")) {
    const Eigen::Vector4d quaternion(node["quaternion"].numbers(4).data());
    if (quaternion.norm() < 1e-9) node["quaternion"].fail("the quaternion has zero length");
    target.pose.R = from_quaternion(quaternion);
  }
  target.angle = node.number("angle", 0);
  return target;
}

void write_origin(Json& json, const Origin& origin) {
  if (!origin.xyz.isZero(0)) json["xyz"] = list_of(origin.xyz);
  if (!origin.rpy.isZero(0)) json["rpy"] = list_of(origin.rpy);
}

Json with_target(Json json, const Target& target) {
  json["position"] = list_of(target.pose.p);
  json["quaternion"] = list_of(to_quaternion(target.pose.R));
  json["angle"] = target.angle;
  return json;
}

}  // namespace iklab
