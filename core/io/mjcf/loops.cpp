#include "core/io/mjcf/loops.h"

#include <fmt/format.h>

#include "core/ik/parallel/mechanism_robots.h"
#include "core/model/layout.h"
#include "core/scene/scene_body.h"

namespace iklab::mjcf {
namespace {

/// A loop is closed if its gap is no more than this share of its length, which allows for five digits in the file.
constexpr double kClosedGap = 2e-5;
constexpr size_t kMostJointsInALoop = 16;

class Loop {
 public:
  Loop(const Bodies& bodies, const Connection& connection)
      : robot_(bodies.read.robot), connection_(connection), at_rest_(bodies.references) {
    const std::vector<Result<Drive>> drives = resolve_mimics(robot_);
    const std::vector<Pose> poses = poses_at(robot_, at_rest_);
    for (const std::vector<int>& leg : loop_joints(robot_, connection.links)) {
      for (const int j : leg) {
        if (drives[j]) variables.insert(drives[j]->leader);
        size = std::max(size,
                        (poses[robot_.joints[j].child].p - poses[connection.links[0]] * connection.points[0]).norm());
      }
    }
  }

  [[nodiscard]] Vec3 gap(const std::map<int, double>& changes) const {
    std::vector<double> values = at_rest_;
    for (const auto& [joint, change] : changes) values[joint] += change;
    const std::vector<Pose> poses = poses_at(robot_, values);
    return poses[connection_.links[0]] * connection_.points[0] - poses[connection_.links[1]] * connection_.points[1];
  }
  /// How fast a joint opens the gap.
  [[nodiscard]] Vec3 rate(int joint) const {
    constexpr double kStep = 1e-5;
    return (gap({{joint, kStep}}) - gap({{joint, -kStep}})) / (2 * kStep);
  }

  std::set<int> variables;  ///< the independent joints that move it
  double size = 0;

 private:
  const Robot& robot_;
  const Connection& connection_;
  const std::vector<double>& at_rest_;
};

/// For each passive joint, the multiple of each driven one that it turns by.
using Sums = std::map<int, std::map<int, double>>;

/// The sums that keep the gap shut to first order, rounded to whole multiples.
Sums first_order_sums(const Loop& loop, const std::set<int>& actuated) {
  // The passive joints are the last ones that can each take up a direction of the gap.
  std::vector<int> passive, driven;
  Mat3 rates = Mat3::Zero();
  std::vector<Vec3> directions;
  for (auto joint = loop.variables.rbegin(); joint != loop.variables.rend(); ++joint) {
    Vec3 fresh = loop.rate(*joint);
    for (const Vec3& direction : directions) fresh = across(direction, fresh);
    const bool is_passive = !actuated.contains(*joint) && fresh.norm() > 1e-3 * loop.size && passive.size() < 3;
    if (is_passive) {
      rates.col(count(passive)) = loop.rate(*joint);
      directions.push_back(fresh.normalized());
    }
    (is_passive ? passive : driven).push_back(*joint);
  }
  Mat3 normal = rates.transpose() * rates;
  for (int i = count(passive); i < 3; ++i) normal(i, i) = 1;
  Sums sums;
  for (const int leader : driven) {
    const Vec3 multiples = (-normal.inverse() * rates.transpose() * loop.rate(leader)).array().round();
    for (int i = 0; i < count(passive); ++i) sums[passive[i]][leader] = multiples[i];
  }
  return sums;
}

bool stays_closed(const Loop& loop, const Sums& sums) {
  for (int trial = 1; trial <= 4; ++trial) {
    std::map<int, double> changes;
    for (const int joint : loop.variables) changes[joint] = std::sin(2.3 * trial + 1.7 * trial * joint);
    for (const auto& [passive, multiples] : sums) {
      changes[passive] = 0;
      for (const auto& [leader, multiple] : multiples) changes[passive] += multiple * changes[leader];
    }
    if (!(loop.gap(changes).norm() <= kClosedGap * loop.size)) return false;
  }
  return true;
}

/// A mimic has one leader, so a joint that follows several gets a further joint on its axis for each.
void follow(Bodies& bodies, int passive, const std::map<int, double>& multiples, const XmlElement& source) {
  Robot& robot = bodies.read.robot;
  const double rest = bodies.references[passive];
  robot.joints[passive].limits = Interval{rest, rest};  // unless it follows any, it is locked
  if (!robot.joints[passive].is_prismatic()) robot.joints[passive].type = JointType::Revolute;
  for (const auto& [leader, multiple] : multiples) {
    if (multiple == 0) continue;
    const Joint joint = robot.joints[passive];
    const Mimic mimic{robot.joints[leader].name, multiple, -multiple * bodies.references[leader]};
    if (!joint.mimic) {
      robot.joints[passive].mimic = Mimic{mimic.leader, multiple, rest + mimic.offset};
      robot.joints[passive].limits.reset();
      if (!joint.is_prismatic()) robot.joints[passive].type = JointType::Continuous;
      continue;
    }
    const std::string name = unused_name(robot, joint.name + " follows " + mimic.leader, 0);
    robot.joints[passive].parent = bodies.attach(
        joint.parent, {.name = name, .type = joint.type, .origin = joint.origin, .axis = joint.axis, .mimic = mimic},
        name, source);
    robot.joints[passive].origin = {};
  }
}

/// The scene of a linkage whose pivots lie at these points of the plane, going round from its first motor.
Scene linkage_scene(const std::vector<Vec2>& p, const MechanismSpec& design, const std::string& name) {
  const bool has_five = p.size() == 5;
  const Vec2 tool = p[2] - Vec2(has_five ? design.lengths[0] / 2 : 0, 0);
  Scene scene = scene_of_mechanism(design, name, {tool.x(), tool.y(), 0});
  const auto bearing = [&](size_t from, size_t to) {
    return std::atan2(p[to].y() - p[from].y(), p[to].x() - p[from].x());
  };
  // The design's joints are those of its first leg, and then those of its second.
  std::vector<double> angles = {bearing(0, 1), bearing(1, 2) - bearing(0, 1), bearing(p.size() - 1, p.size() - 2)};
  if (has_five) angles.push_back(bearing(3, 2) - bearing(4, 3));
  for (int i = 0; i < count(angles); ++i) scene.q[kBaseVariables + i] = wrap_angle(angles[i]);
  return scene;
}

}  // namespace

std::vector<Pose> poses_at(const Robot& robot, const std::vector<double>& values) {
  const std::vector<Result<Drive>> drives = resolve_mimics(robot);
  std::vector<Pose> poses(robot.links.size());
  for (const int j : Tree(robot).joints_from_root) {
    const Joint& joint = robot.joints[j];
    const double value = drives[j] ? drives[j]->multiplier * values[drives[j]->leader] + drives[j]->offset : 0;
    const Vec3 axis = joint.axis.normalized();
    const Pose motion = joint.is_prismatic() ? translation(value * axis)
                        : joint.moves()      ? rotation(rotation_about(axis, value))
                                             : Pose();
    poses[joint.child] = poses[joint.parent] * joint.origin.pose() * motion;
  }
  return poses;
}

std::array<std::vector<int>, 2> loop_joints(const Robot& robot, const std::array<int, 2>& links) {
  const Tree tree(robot);
  std::array legs = {*joints_between(robot, tree, tree.root, links[0]),
                     *joints_between(robot, tree, tree.root, links[1])};
  const auto shared = std::ranges::mismatch(legs[0], legs[1]).in1 - legs[0].begin();
  for (std::vector<int>& leg : legs) {
    leg.erase(leg.begin(), leg.begin() + shared);
    std::erase_if(leg, [&](int j) { return !robot.joints[j].moves(); });
  }
  return legs;
}

bool close_with_mimics(Bodies& bodies, const Connection& connection, const std::set<int>& actuated) {
  const Loop loop(bodies, connection);
  if (loop.variables.size() > kMostJointsInALoop) return false;
  const Sums sums = first_order_sums(loop, actuated);
  if (!stays_closed(loop, sums)) return false;
  for (const auto& [passive, multiples] : sums) follow(bodies, passive, multiples, *connection.source);
  return true;
}

std::optional<Opened> planar_linkage(const Bodies& bodies, const Connection& connection,
                                     const std::set<int>& actuated) {
  const Robot& robot = bodies.read.robot;
  const auto [first, second] = loop_joints(robot, connection.links);
  std::vector<int> pivots = first;
  pivots.push_back(-1);  // the connection itself
  pivots.insert(pivots.end(), second.rbegin(), second.rend());
  if ((pivots.size() != 4 && pivots.size() != 5) ||
      std::ranges::count_if(robot.joints, &Joint::moves) + 1 != count(pivots))
    return std::nullopt;
  if (pivots.size() == 4 && (actuated.contains(pivots.back()) || pivots.front() < 0))
    std::reverse(pivots.begin(), pivots.end());
  // The designs have their motors on the ground.
  const auto is_grounded = [&](int joint) {
    return joint == pivots.front() || (pivots.size() == 5 && joint == pivots.back());
  };
  if (!std::ranges::all_of(actuated, is_grounded)) return std::nullopt;

  const std::vector<Pose> poses = poses_at(robot, bodies.references);
  const auto axis_of = [&](int j) { return Vec3(poses[robot.joints[j].child].R * robot.joints[j].axis.normalized()); };
  const Vec3 normal = axis_of(first.empty() ? second[0] : first[0]);
  std::vector<Vec3> points;
  bool has_limits = false;
  for (const int j : pivots) {
    if (j >= 0 &&
        (robot.joints[j].is_prismatic() || robot.joints[j].mimic || axis_of(j).cross(normal).norm() > kClosedGap))
      return std::nullopt;
    has_limits = has_limits || (j >= 0 && robot.joints[j].limits);
    points.push_back(
        across(normal, j >= 0 ? poses[robot.joints[j].child].p : poses[connection.links[0]] * connection.points[0]));
  }
  const Vec3 x = (points.back() - points[0]).normalized();
  const Vec3 y = normal.cross(x) * (normal.cross(x).dot(points[2] - points[0]) < 0 ? -1 : 1);
  std::vector<Vec2> p;
  p.reserve(points.size());
  for (const Vec3& point : points) p.emplace_back(x.dot(point - points[0]), y.dot(point - points[0]));
  const auto bar = [&](size_t a, size_t b) { return (p[a] - p[b]).norm(); };
  const MechanismSpec design =
      p.size() == 4
          ? MechanismSpec{MechanismSpec::Kind::FourBar, {bar(0, 3), bar(0, 1), bar(1, 2), bar(2, 3)}}
          : MechanismSpec{MechanismSpec::Kind::FiveBar, {bar(0, 4), bar(0, 1), bar(1, 2), bar(4, 3), bar(3, 2)}};
  if (!robot_of(design)) return std::nullopt;
  Opened opened{linkage_scene(p, design, robot.name)};
  opened.notes.push_back(fmt::format(
      "this is a {}. It is laid in the x–y plane with its ground along x, and its angles are measured from that",
      MechanismSpec::kKindNames[static_cast<int>(design.kind)]));
  if (has_limits)
    opened.warnings.push_back(source_of(*connection.source)
                                  .error("the joints of this loop have ranges, which a linkage in iklab does not keep")
                                  .message);
  return opened;
}

}  // namespace iklab::mjcf
