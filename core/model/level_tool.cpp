#include "core/model/level_tool.h"

#include "core/model/reshape.h"

namespace iklab {
namespace {

constexpr std::string_view kLevelling = "level_";

/// The place among the chain's joints of the first mimic that keeps the tool level.
int first_levelling_joint(const RobotWithChain& arm) {
  const std::vector<int> joints = layout_of(arm).joints;
  const auto levels = [&](int j) {
    return arm.robot.joints[j].mimic && arm.robot.joints[j].name.starts_with(kLevelling);
  };
  return static_cast<int>(std::ranges::find_if(joints, levels) - joints.begin());
}

}  // namespace

bool has_level_tool(const RobotWithChain& arm) { return first_levelling_joint(arm) < count(layout_of(arm).joints); }

Result<> add_level_tool(RobotWithChain& arm, double length) {
  const Chain chain = make_chain(arm.robot, arm.base, arm.tip);
  // A planar arm is looked at from the side, whichever way its plane lies.
  const Vec3 up = chain.plane ? Vec3(chain.plane->R.col(1)) : Vec3::UnitZ();
  const Layout layout = layout_of(arm);
  const Vec3 pitch = layout.axes.back().direction;
  std::map<int, double> turned;  // by each variable
  bool has_passed_the_upright = false;
  for (int i = count(layout.axes) - 1; i >= 0; --i) {
    const Axis& axis = layout.axes[i];
    if (axis.is_prismatic) continue;
    has_passed_the_upright = has_passed_the_upright || (axis.direction.cross(up).norm() < kRounding && !turned.empty());
    if (has_passed_the_upright && axis.direction.cross(up).norm() < kRounding) continue;
    if (has_passed_the_upright || axis.direction.cross(pitch).norm() > kRounding || std::abs(pitch.dot(up)) > kRounding)
      return Error{
          "parallelograms can keep a tool level only on an arm whose joints turn about the upright, and then about "
          "level axes that are parallel"};
    turned[chain.joints[i].variable] += std::round(axis.direction.dot(pitch)) * chain.joints[i].multiplier;
  }
  std::erase_if(turned, [](const auto& entry) { return entry.second == 0; });
  if (turned.empty()) return Error{"this arm's tool is level already"};

  separate_tool(arm);
  std::vector<Pose> frames = layout.frames;
  const Pose wrist = frames.back();
  const int mount = Tree(arm.robot).joint_into[arm.tip];
  for (const auto& [variable, multiple] : turned) {
    const std::string name = unused_name(arm.robot, std::string(kLevelling) + chain.variables[variable].name, 0);
    const int link = arm.robot.attach(arm.robot.joints[mount].parent,
                                      {.name = name,
                                       .type = JointType::Continuous,
                                       .axis = wrist.R.transpose() * pitch,
                                       .mimic = Mimic{chain.variables[variable].name, -multiple}},
                                      unused_name(arm.robot, name + "_link", 0));
    arm.robot.joints[mount].parent = link;
    frames.push_back(wrist);
  }
  // It points away from the base, along the level.
  const Vec3 level = pitch.cross(up).normalized();
  const Vec3 outward = level.dot(wrist.p - layout.axes[0].point) < 0 ? Vec3(-level) : level;
  frames.back() = {rotation_about(pitch, angle_about(pitch, wrist.R * chain.last_link, outward)) * wrist.R,
                   wrist.p + length * outward};
  place_frames(arm, frames);
  return {};
}

void remove_level_tool(RobotWithChain& arm) {
  while (has_level_tool(arm)) remove_joint(arm, first_levelling_joint(arm));
}

}  // namespace iklab
