#include "core/io/scene/presets.h"

#include <stdexcept>

#include "core/io/embedded.h"
#include "core/io/scene/scene_parts.h"
#include "core/io/text/json_reader.h"
#include "core/kinematics/mobility.h"
#include "core/model/dh.h"
#include "core/model/level_tool.h"
#include "core/model/reshape.h"

namespace iklab {
namespace {

/// Presets are our own files, so a fault in one is a bug.
void read_preset(std::string_view source, const std::function<void(const JsonNode&)>& read) {
  if (const Result<> done = read_json(source, "preset", read); !done) throw std::logic_error(done.error().message);
}

/// Presets are written as people write tables: in metres and degrees.
double joint_value(double written, bool is_prismatic) { return is_prismatic ? written : to_radians(written); }

RobotWithChain preset_arm(const JsonNode& root) {
  DhTable table;
  table.convention = root.flag("modified", false) ? DhConvention::Modified : DhConvention::Standard;
  table.tool = {rotation_about(Vec3::UnitZ(), to_radians(root.number("tool_turn", 0))),
                root.vec3("tool", Vec3::Zero())};
  const std::vector<JsonNode> rows = root["joints"].items();
  for (const JsonNode& row : rows) {
    table.rows.push_back({row.number("a", 0), to_radians(row.number("alpha", 0)), row.number("d", 0),
                          to_radians(row.number("theta", 0)), 0, row.flag("slides", false),
                          row.flag("reversed", false)});
  }
  RobotWithChain arm = robot_from_dh(table, root["title"].text());
  for (int i = 0; i < count(rows); ++i) {
    Joint& joint = arm.robot.joints[i];
    joint.axis = rows[i].vec3("axis", joint.axis);
    if (rows[i].has("name")) joint.name = rows[i]["name"].text();
    if (!rows[i].has("limits")) continue;
    const std::vector<double> ends = rows[i]["limits"].numbers(2);
    const bool as_written = joint.is_prismatic() || root.flag("limits_in_radians", false);
    set_joint_limits(joint, Interval{joint_value(ends[0], as_written), joint_value(ends[1], as_written)});
  }
  if (root.has("level_tool")) (void)add_level_tool(arm, root["level_tool"].number());
  if (root.has("gripper")) set_gripper(arm, root["gripper"].number());
  return arm;
}

}  // namespace

Scene Preset::scene() const {
  Scene scene;
  read_preset(source, [&](const JsonNode& root) {
    if (!root.has("joints")) {
      scene = body_preset(root);
      scene.units.length = unit_named(root.text("unit")).value_or(kMetre);
      return;
    }
    RobotWithChain arm = preset_arm(root);
    scene.targets = {{.link = arm.tip}};
    scene.robot = std::make_shared<const Robot>(std::move(arm.robot));
    const Chain chain = scene.chain();
    const std::vector<double> start = root["start"].numbers(chain.dof());
    scene.q = chain.zeros();
    for (int i = 0; i < chain.dof(); ++i) scene.q[i] = joint_value(start[i], chain.variables[i].is_prismatic);
    scene.target().task = own_task(chain);
    target_the_tool(scene);
    if (root.has("target")) scene.target().goal.pose.p = root["target"].vec3();
    scene.limits_on = root.flag("limits_on", true);
    if (root.has("unit")) scene.units.length = unit_named(root["unit"].text()).value_or(kMetre);
  });
  return scene;
}

const std::vector<Preset>& presets() {
  static const std::vector<Preset> kPresets = [] {
    std::vector<Preset> all;
    for (const EmbeddedFile& file : preset_files()) {
      read_preset(file.bytes, [&](const JsonNode& root) {
        all.push_back({root["name"].text(), root["title"].text(), root["group"].text(), root["about"].text(),
                       file.bytes, root.has("design") || root.has("targets")});
      });
    }
    return all;
  }();
  return kPresets;
}

const Preset* find_preset(std::string_view name) {
  const auto found =
      std::find_if(presets().begin(), presets().end(), [&](const Preset& preset) { return preset.name == name; });
  return found == presets().end() ? nullptr : &*found;
}

}  // namespace iklab
