// The part of a scene file that is about the whole body.
#include "core/ik/parallel/mechanism_robots.h"
#include "core/ik/prioritized/rigging.h"
#include "core/io/scene/scene_parts.h"
#include "core/kinematics/singularity.h"
#include "core/scene/scene_body.h"

namespace iklab {
namespace {

JointVector read_configuration(const JsonNode& node) {
  const int size = count(node.items());
  if (size > kMaxJoints) node.fail("this configuration has too many values");
  return Eigen::Map<const JointVector>(node.numbers(size).data(), size);
}

MotionCapture read_capture(const JsonNode& node, const Robot& robot) {
  MotionCapture capture;
  for (const JsonNode& item : node["links"].items()) capture.links.push_back(read_link_name(item, robot));
  for (const JsonNode& item : node["frames"].items()) {
    const std::vector<double> row = item.numbers(1 + 3 * count(capture.links));
    capture.times.push_back(row[0]);
    for (size_t i = 1; i < row.size(); i += 3) capture.points.emplace_back(&row[i]);
  }
  return capture;
}

FrameTarget read_body_target(const JsonNode& node, const Robot& robot) {
  const int link = read_link_name(node["link"], robot);
  const auto kind = static_cast<TargetKind>(node["kind"].one_of(kTargetKindNames));
  FrameTarget target = make_frame_target(link, kind, read_target(node).pose);
  target.pinned = node.flag("pinned", false);
  if (node.has("priority")) target.priority = node["priority"].index(FrameTarget::kLastPriority);
  target.weight = node.number("weight", 1);
  if (node.has("pole")) target.pole = node["pole"].vec3();
  return target;
}

/// A file with a body also has values for the chain's joints. This program writes those that the body has, but a file
/// from an earlier one may hold a pose that the user gave the chain before taking the whole body.
bool is_chosen_pose(const Scene& scene, const JointVector& q) {
  if (scene.body->mechanism) return false;  // no chain in it could ever be posed alone
  const Limb limb = BodyModel(*scene.robot).limb(scene.base, scene.tip());
  const auto is_same = [&](const JointVector& other) {
    constexpr double kSamePose = 1e-9;  // far below what a user can set, and far above rounding
    return (other - q).norm() < kSamePose;
  };
  // A robot from a URDF starts in a comfortable configuration, and a preset with several limbs starts at rest.
  const bool is_starting_pose = is_same(comfortable_joints(limb.chain)) ||
                                (count_limbs(*scene.robot) > 1 && is_same(limb.gather(scene.body->rest)));
  const bool is_kept = is_same(limb.gather(scene.q)) || std::ranges::any_of(scene.poses, is_same, &NamedPose::q);
  return !is_starting_pose && !is_kept;
}

}  // namespace

Json body_json(const Scene& scene) {
  const Robot& robot = *scene.robot;
  const Body& body = *scene.body;
  Json json = {{"posture", list_of(scene.q)}, {"rest", list_of(body.rest)}, {"floats", body.floats},
               {"balances", body.balances},   {"softness", body.softness},  {"roughness", body.roughness},
               {"targets", Json::array()}};
  for (const FrameTarget& target : scene.targets) {
    Json item = {{"link", robot.links[target.link].name},
                 {"kind", kTargetKindNames[static_cast<int>(target.kind())]},
                 {"pinned", target.pinned},
                 {"priority", target.priority},
                 {"weight", target.weight}};
    if (target.pole) item["pole"] = list_of(*target.pole);
    json["targets"].push_back(with_target(item, {target.goal.pose}));
  }
  for (const Vec2& footprint : body.footprints) json["footprints"].push_back(list_of(footprint));
  const MotionCapture& capture = *body.capture;
  for (const int link : capture.links) json["capture"]["links"].push_back(robot.links[link].name);
  for (size_t frame = 0; frame < capture.times.size(); ++frame) {
    Json row = {capture.times[frame]};
    for (size_t i = 0; i < capture.links.size(); ++i) {
      for (const double coordinate : capture.points[frame * capture.links.size() + i]) row.push_back(coordinate);
    }
    json["capture"]["frames"].push_back(row);
  }
  if (scene.path != Path()) json["path"] = path_json(scene.path);
  if (scene.path.link >= 0) json["path"]["link"] = robot.links[scene.path.link].name;
  if (body.mechanism)
    json["design"] = {{"kind", MechanismSpec::kKindNames[static_cast<int>(body.mechanism->kind)]},
                      {"lengths", body.mechanism->lengths}};
  return json;
}

MechanismSpec read_mechanism(const JsonNode& node) {
  const auto kind = static_cast<MechanismSpec::Kind>(node["kind"].one_of(MechanismSpec::kKindNames));
  return {kind, node["lengths"].numbers(count(length_names(kind)))};
}

void read_body(const JsonNode& node, Scene& scene) {
  const Robot& robot = *scene.robot;
  const JointVector q = read_configuration(node["posture"]);
  Body body{.rest = read_configuration(node["rest"]),
            .floats = node.flag("floats", false),
            .balances = node.flag("balances", false),
            .softness = node.number("softness", Body().softness),
            .roughness = node.number("roughness", 0)};
  FrameTargets targets;
  for (const JsonNode& item : node.items("targets")) targets.push_back(read_body_target(item, robot));
  for (const JsonNode& item : node.items("footprints")) body.footprints.emplace_back(item.numbers(2).data());
  if (node.has("capture")) body.capture = read_capture(node["capture"], robot);
  if (node.has("design")) body.mechanism = read_mechanism(node["design"]);

  const JointVector chain_q = scene.q;
  if (const Result<> set = set_body(scene, q, targets, body); !set) node.fail(set.error().message);
  if (is_chosen_pose(scene, chain_q)) scene.poses.push_back({"Before the whole body", chain_q});
}

}  // namespace iklab
