// The part of a scene file that is about the whole body.
#include "core/body/designs.h"
#include "core/formats/scene_parts.h"

namespace iklab {
namespace {

JointVector read_posture(const JsonNode& node) {
  const int size = count(node.items());
  if (size > kMaxJoints) node.fail("this posture has too many values");
  return Eigen::Map<const JointVector>(node.numbers(size).data(), size);
}

Capture read_capture(const JsonNode& node, const Robot& robot) {
  Capture capture;
  for (const JsonNode& item : node["links"].items()) capture.links.push_back(read_link_name(item, robot));
  for (const JsonNode& item : node["frames"].items()) {
    const std::vector<double> row = item.numbers(1 + 3 * count(capture.links));
    capture.times.push_back(row[0]);
    for (size_t i = 1; i < row.size(); i += 3) capture.points.emplace_back(&row[i]);
  }
  return capture;
}

}  // namespace

Json body_json(const Body& body, const Robot& robot) {
  Json json = {{"posture", list_of(body.q)}, {"rest", list_of(body.rest)}, {"floats", body.floats},
               {"balances", body.balances},  {"softness", body.softness},  {"roughness", body.roughness},
               {"targets", Json::array()}};
  for (const Aim& aim : body.aims) {
    Json item = {{"link", robot.links[aim.link].name},
                 {"kind", Aim::kKindNames[static_cast<int>(aim.kind)]},
                 {"pinned", aim.pinned},
                 {"priority", aim.priority},
                 {"weight", aim.weight}};
    if (aim.pole) item["pole"] = list_of(*aim.pole);
    json["targets"].push_back(with_target(item, {aim.pose}));
  }
  for (const Vec2& footprint : body.footprints) json["footprints"].push_back(list_of(footprint));
  const Capture& capture = *body.capture;
  for (const int link : capture.links) json["capture"]["links"].push_back(robot.links[link].name);
  for (size_t frame = 0; frame < capture.times.size(); ++frame) {
    Json row = {capture.times[frame]};
    for (size_t i = 0; i < 3 * capture.links.size(); ++i)
      row.push_back(capture.points[frame * capture.links.size() + i / 3][static_cast<int>(i % 3)]);
    json["capture"]["frames"].push_back(row);
  }
  if (body.design)
    json["design"] = {{"kind", Design::kKindNames[static_cast<int>(body.design->kind)]},
                      {"lengths", body.design->lengths}};
  return json;
}

Design read_design(const JsonNode& node) {
  const auto kind = static_cast<Design::Kind>(node["kind"].one_of(Design::kKindNames));
  return {kind, node["lengths"].numbers(count(length_names(kind)))};
}

Body read_body(const JsonNode& node, const Robot& robot) {
  Body body{.q = read_posture(node["posture"]),
            .rest = read_posture(node["rest"]),
            .floats = node.flag("floats", false),
            .balances = node.flag("balances", false),
            .softness = node.number("softness", Body().softness),
            .roughness = node.number("roughness", 0)};
  for (const JsonNode& item : node.items("targets")) {
    body.aims.push_back(
        {read_link_name(item["link"], robot), static_cast<Aim::Kind>(item["kind"].one_of(Aim::kKindNames)),
         read_target(item).pose, item.flag("pinned", false),
         item.has("priority") ? item["priority"].index(Aim::kLastPriority) : 1, item.number("weight", 1),
         item.has("pole") ? std::optional(item["pole"].vec3()) : std::nullopt});
  }
  for (const JsonNode& item : node.items("footprints")) body.footprints.emplace_back(item.numbers(2).data());
  if (node.has("capture")) body.capture = read_capture(node["capture"], robot);
  if (node.has("design")) body.design = read_design(node["design"]);
  return body;
}

}  // namespace iklab
