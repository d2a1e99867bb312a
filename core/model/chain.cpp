#include "core/model/chain.h"

#include <fmt/format.h>

namespace iklab {
namespace {

/// A chain shorter than a nanometre has no length at all, like a bare wrist, and gets a size of 1.
constexpr double kMinChainSize = 1e-9;
/// Links that are this small a part of the prismatic joints' travel are only offsets in a gantry.
constexpr double kGantryLinkRatio = 1e-3;
/// A tool this near to an axis or a joint, in arm sizes, is on it. That is a micrometre on an arm of a metre.
constexpr double kToolOffsetTolerance = 1e-6;

/// The joints' axes with every joint at zero, and the tool's pose there.
std::pair<std::vector<Axis>, Pose> axes_at_zero(const Chain& chain) {
  std::vector<Axis> axes;
  Pose frame;
  for (const ChainJoint& joint : chain.joints) {
    frame = frame * joint.origin;
    axes.push_back({frame.z(), frame.p, joint.is_prismatic});
  }
  return {axes, frame * chain.tool};
}

double measure_size(const Chain& chain) {
  double size = chain.tool.p.norm();
  for (int i = 1; i < count(chain.joints); ++i) size += chain.joints[i].origin.p.norm();
  double travel = 0;
  for (const Variable& variable : chain.variables) {
    if (variable.is_prismatic && variable.limits)
      travel += std::max(std::abs(variable.limits->min), std::abs(variable.limits->max));
  }
  // A gantry is all travel. Elsewhere a generous limit must not make a small arm count as a large one.
  size += size > kGantryLinkRatio * travel ? std::min(travel, size) : travel;
  return size > kMinChainSize ? size : 1;
}

/// A chain is planar when its revolute axes are all parallel, and its prismatic axes are perpendicular to them.
std::optional<Pose> find_plane(const std::vector<Axis>& axes, const Vec3& p_tool) {
  const auto revolute = std::find_if(axes.begin(), axes.end(), [](const Axis& axis) { return !axis.is_prismatic; });
  Vec3 normal = Vec3::UnitZ();
  if (revolute != axes.end()) {
    normal = revolute->direction;
  } else if (skew(axes.front(), axes.back()) > 0.1) {
    normal = axes.front().direction.cross(axes.back().direction).normalized();
  }
  for (const Axis& axis : axes) {
    const double tilt = axis.is_prismatic ? std::abs(axis.direction.dot(normal)) : axis.direction.cross(normal).norm();
    if (tilt > kRounding) return std::nullopt;
  }
  // Look at a level plane from above. Look at any other with z up, and x (or else y) to the right.
  Mat3 R;
  if (std::abs(normal.z()) > 0.9) {
    R = frame_with_z(normal.z() > 0 ? normal : Vec3(-normal));
  } else {
    const Vec3 up = across(normal, Vec3::UnitZ()).normalized();
    Vec3 right = up.cross(normal);
    if ((std::abs(right.x()) > 0.5 ? right.x() : right.y()) < 0) right = -right;
    R << right, up, right.cross(up);
  }
  return Pose{R, R.col(2).dot(p_tool) * R.col(2)};
}

/// Where the last link points, in the base frame with every joint at zero.
Vec3 last_link_direction(const std::vector<Axis>& axes, const Pose& T_base_tool, double size) {
  const Axis& last = axes.back();
  if (last.is_prismatic) return last.direction;
  const bool pitches = axes.size() == 1 || skew(last, axes[axes.size() - 2]) < kRounding;
  const Vec3 sideways = last.radius_to(T_base_tool.p);
  const double along = last.direction.dot(T_base_tool.p - last.point);
  if (sideways.norm() > kToolOffsetTolerance * size && (pitches || sideways.norm() > std::abs(along)))
    return sideways.normalized();
  if (pitches) {  // a link of no length: the tool's frame must tell
    const Vec3 x = across(last.direction, T_base_tool.x());
    return x.norm() > 0.1 ? x.normalized() : across(last.direction, T_base_tool.z()).normalized();
  }
  // A roll joint: the link lies along its axis, and points away from the joint before.
  const double outward = last.direction.dot(T_base_tool.p - axes[axes.size() - 2].point);
  return outward < -kToolOffsetTolerance * size ? Vec3(-last.direction) : last.direction;
}

int variable_for(Chain& chain, const Robot& robot, int leader) {
  const Joint& joint = robot.joints[leader];
  if (const auto known = chain.find_variable(joint.name)) return *known;
  chain.variables.push_back({joint.name, leader, joint.is_prismatic(), !joint.is_prismatic(),
                             joint.type == JointType::Continuous ? std::nullopt : joint.limits});
  return chain.dof() - 1;
}

}  // namespace

void attach_servos(Chain& chain, const Robot& robot) {
  chain.wiring = robot.wiring;
  for (int i = 0; i < chain.dof(); ++i) {
    const std::optional<Servo>& servo = robot.joints[chain.variables[i].robot_joint].servo;
    if (!servo) continue;
    chain.servos.push_back({*servo, i, chain.find_variable(servo->coupled_to).value_or(-1)});
    if (!servo->coupled_to.empty()) continue;
    std::optional<Interval>& limits = chain.variables[i].limits;
    const Interval drive = servo->drive_range();
    limits = limits ? Interval{std::max(limits->min, drive.min), std::min(limits->max, drive.max)} : drive;
  }
}

int Chain::joint_of(int variable) const {
  int found = -1;
  for (int i = count(joints) - 1; i >= 0; --i) {
    if (joints[i].robot_joint == variables[variable].robot_joint) return i;
    if (joints[i].variable == variable) found = i;
  }
  return found;
}

std::optional<int> Chain::find_variable(std::string_view name) const {
  for (int i = 0; i < dof(); ++i) {
    if (variables[i].name == name) return i;
  }
  return std::nullopt;
}

std::string joint_names(const Chain& chain, JointSet which) {
  std::string names;
  for (int i = 0; i < chain.dof(); ++i) {
    if (which[i]) names += (names.empty() ? "" : ", ") + chain.variables[i].name;
  }
  return names;
}

Flaws chain_flaws(const Robot& robot, int base, int tip) {
  const auto refusal = [&](std::string_view cause) {
    return Flaws{
        Flaw{fmt::format(R"(from link "{}" to link "{}" {})", robot.links[base].name, robot.links[tip].name, cause), -1,
             tip},
        {}};
  };
  const auto path = joints_between(robot, Tree(robot), base, tip);
  if (!path) return refusal("there is no chain: the tip must hang below the base");
  const auto moving = std::count_if(path->begin(), path->end(), [&](int j) { return robot.joints[j].moves(); });

  const std::vector<Result<Drive>> drives = resolve_mimics(robot);
  std::vector<bool> matters(robot.joints.size());
  for (const int j : *path) {
    matters[j] = true;
    if (drives[j]) matters[drives[j]->leader] = true;
  }
  Flaws flaws;
  for (int j = 0; j < count(robot.joints); ++j) {
    const auto message = drives[j] ? joint_flaw(robot.joints[j]) : drives[j].error().message;
    if (!message) continue;
    if (matters[j]) return {Flaw{*message, j}, {}};
    flaws.warnings.push_back({*message + " (it is not on the chain)", j});
  }
  if (moving == 0) return refusal("no joint moves");
  if (moving > kMaxJoints)
    return refusal(fmt::format("there are {} moving joints; a chain may have {}", moving, kMaxJoints));
  return flaws;
}

Chain make_chain(const Robot& robot, int base, int tip) {
  const std::vector<int> path = *joints_between(robot, Tree(robot), base, tip);
  const std::vector<Result<Drive>> drives = resolve_mimics(robot);
  const auto on_path = [&](int j) { return std::find(path.begin(), path.end(), j) != path.end(); };

  // Number the variables from the base to the tip. A leader on a side branch takes the place of its first follower.
  Chain chain;
  for (const int j : path) {
    if (robot.joints[j].moves() && (drives[j]->leader == j || !on_path(drives[j]->leader)))
      variable_for(chain, robot, drives[j]->leader);
  }
  Pose pending;
  for (const int j : path) {
    const Joint& joint = robot.joints[j];
    pending = pending * joint.origin.pose();
    if (!joint.moves()) continue;
    const Drive& drive = *drives[j];
    const int variable = variable_for(chain, robot, drive.leader);
    if (joint.is_prismatic() || drive.multiplier != std::round(drive.multiplier))
      chain.variables[variable].periodic = false;
    const Pose T_link_aligned = rotation(frame_with_z(joint.axis.normalized()));
    chain.joints.push_back(
        {pending * T_link_aligned, joint.is_prismatic(), variable, drive.multiplier, drive.offset, j});
    pending = T_link_aligned.inverse();
  }
  chain.tool = pending;
  attach_servos(chain, robot);
  chain.size = measure_size(chain);
  find_directions(chain);
  return chain;
}

void find_directions(Chain& chain) {
  const auto [axes, T_base_tool] = axes_at_zero(chain);
  chain.plane = find_plane(axes, T_base_tool.p);
  chain.last_link = T_base_tool.R.transpose() * last_link_direction(axes, T_base_tool, chain.size);
}

std::array<int, 3> plane_axes(const Chain& chain) {
  for (const int right : {0, 1}) {
    if (chain.plane && (chain.plane->x() - Vec3::Unit(right)).norm() < kRounding &&
        (chain.plane->R.col(1) - Vec3::UnitZ()).norm() < kRounding)
      return {right, 2, 1 - right};
  }
  return {0, 1, 2};
}

}  // namespace iklab
