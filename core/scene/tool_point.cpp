#include "core/scene/tool_point.h"

#include "core/collision/collider.h"

namespace iklab {
namespace {

constexpr std::string_view kToolPoint = "tool_point";

/// All that the last joint carries, in the frame of the tip.
class Hand {
 public:
  explicit Hand(const RobotShape& shape)
      : chain_(shape.chain()), T_tip_base_(tool_pose(chain_, chain_.zeros()).inverse()) {
    for (const RobotShape::Part& part : shape.parts()) {
      if (!shape.is_in_hand(part) || part.role == RobotShape::Role::Limb) continue;
      const CollisionSolid solid = part.solid.moved(T_tip_base_);
      // A rod that stands in for a finger tells where the finger goes, but not how thick it is.
      const double radius = part.role == RobotShape::Role::Own ? solid.radius : 0;
      if (!solid.mesh) {
        balls_.insert(balls_.end(), {{solid.core.from, radius}, {solid.core.to, radius}});
        continue;
      }
      for (const Eigen::Vector3f& corner : solid.mesh->corners())
        balls_.push_back({solid.pose * corner.cast<double>(), 0});
    }
    ahead_ = find_direction();
  }

  /// The middle of the last `depth` of those of its points that are within `range` of `near`.
  [[nodiscard]] std::optional<Vec3> end(double depth, const Vec3& near = Vec3::Zero(), double range = INFINITY) const {
    const auto is_in_range = [&](const Ball& ball) { return (ball.centre - near).norm() - ball.radius <= range; };
    const auto reach_of = [&](const Ball& ball) { return ahead_.dot(ball.centre) + ball.radius; };
    double furthest = -INFINITY;
    for (const Ball& ball : balls_) {
      if (is_in_range(ball)) furthest = std::max(furthest, reach_of(ball));
    }
    const Mat3 R = frame_with_z(ahead_);
    Eigen::AlignedBox3d last;
    for (const Ball& ball : balls_) {
      if (is_in_range(ball) && reach_of(ball) >= furthest - depth) last.extend(R.transpose() * ball.centre);
    }
    if (last.isEmpty()) return std::nullopt;
    return R * Vec3(last.center().x(), last.center().y(), furthest);
  }

  [[nodiscard]] const Vec3& ahead() const { return ahead_; }

  /// A frame at `p`, rounded to a ten-thousandth of the arm or finer, and turned as little as may be from the tip's.
  [[nodiscard]] Pose frame_at(const Vec3& p) const {
    const double digits = std::pow(10, -std::floor(std::log10(1e-4 * chain_.size)));
    return {rotation_between(Vec3::UnitZ(), ahead_), (digits * p).array().round() / digits + 0.0};
  }

 private:
  struct Ball {
    Vec3 centre;
    double radius;
  };

  /// A hand lies along the last axis if that is a roll, and across it if it is a pitch. A bare flange does not say.
  [[nodiscard]] Vec3 find_direction() const {
    Eigen::AlignedBox3d bounds;
    for (const Ball& ball : balls_) bounds.extend(ball.centre);
    if (bounds.isEmpty()) return chain_.last_link;
    const Pose T_tip_joint = chain_.tool.inverse();
    const Vec3 out = bounds.center() - T_tip_joint.p, sideways = across(T_tip_joint.z(), out);
    const double along = T_tip_joint.z().dot(out);
    if (std::max(std::abs(along), sideways.norm()) < 0.03 * chain_.size) return chain_.last_link;
    if (std::abs(along) >= sideways.norm()) return std::copysign(1.0, along) * T_tip_joint.z();
    // A motor on one side shifts the middle, but a maker lays the hand along an axis of its frame.
    Eigen::Index axis = 0;
    const bool is_along_an_axis = sideways.normalized().cwiseAbs().maxCoeff(&axis) > std::cos(to_radians(30));
    return is_along_an_axis ? Vec3(std::copysign(1.0, sideways[axis]) * Vec3::Unit(axis)) : sideways.normalized();
  }

  const Chain& chain_;
  Pose T_tip_base_;
  std::vector<Ball> balls_;
  Vec3 ahead_;
};

}  // namespace

std::optional<Fingertips> find_fingertips(const RobotShape& shape) {
  const Hand hand(shape);
  // Fingers are seldom of just one length.
  const std::optional<Vec3> end = hand.end(0.01 * shape.chain().size);
  if (!end || hand.ahead().dot(*end) < pen_pressure_depth(shape.chain()) / 2) return std::nullopt;
  return Fingertips{hand.frame_at(*end), hand.ahead().dot(*end)};
}

std::optional<Pose> point_on_hand(const RobotShape& shape, const JointVector& q, const Vec3& from,
                                  const Vec3& unit_direction) {
  const double size = shape.chain().size;
  const double touching = 1e-3 * size;  // about a pixel, when the arm fills the view
  const RobotShape::Placement placement = shape.placed_at(q);
  // Nothing is met by going as far as the nearest surface is, so the ray is followed in such steps.
  Vec3 p = from;
  for (int step = 0; step < 500 && unit_direction.dot(p - placement.tool) < 10 * size; ++step) {
    Nearest nearest({.slack = 0.01});
    for (int i = 0; i < count(placement.parts); ++i) {
      if (shape.is_in_hand(shape.parts()[i]))
        placement.parts[i].approach_to({Obstacle::Kind::Sphere, Vec3::Zero()}, translation(p), nearest);
    }
    if (!std::isfinite(nearest.best().distance)) break;
    p += nearest.lower_bound() * unit_direction;
    if (nearest.best().distance > touching) continue;

    const Hand hand(shape);
    const Vec3 hit = tool_pose(shape.chain(), q).inverse() * nearest.best().point;
    // It is an end if a wider look finds nothing further ahead.
    const std::optional<Vec3> end = hand.end(0, hit, 0.02 * size), wider = hand.end(touching, hit, 0.03 * size);
    const bool is_near_an_end =
        end && hand.ahead().dot(*wider - *end) < touching && hand.ahead().dot(*end - hit) > -touching;
    return hand.frame_at(is_near_an_end ? *wider : hit);
  }
  return std::nullopt;
}

bool is_tool_frame(const Robot& robot, int link) {
  const int joint = Tree(robot).joint_into[link];
  return joint >= 0 && !robot.joints[joint].moves() && robot.links[link].visuals.empty();
}

void set_tool_point(RobotWithChain& arm, const Pose& T_tip_point) {
  Robot& robot = arm.robot;
  const Tree tree(robot);
  const Link& tip = robot.links[arm.tip];
  if (tip.name.starts_with(kToolPoint) && is_tool_frame(robot, arm.tip) && tip.collisions.empty() &&
      tree.joints_out_of[arm.tip].empty()) {
    Origin& origin = robot.joints[tree.joint_into[arm.tip]].origin;
    origin = Origin::of(origin.pose() * T_tip_point);
    return;
  }
  Joint mount;
  mount.name = unused_name(robot, std::string(kToolPoint) + "_mount", 0);
  mount.origin = Origin::of(T_tip_point);
  arm.tip = robot.attach(arm.tip, mount, unused_name(robot, std::string(kToolPoint), 0));
}

Result<Scene> with_level_tool(Scene scene, bool is_level) {
  RobotWithChain arm = scene.arm();
  const double opening = gripper_opening(arm.robot), size = scene.chain().size, digit = std::pow(10, std::floor(std::log10(size / 5)));
  set_gripper(arm, 0);
  remove_level_tool(arm);
  if (const Result<> added = is_level ? add_level_tool(arm, digit * std::round(size / 5 / digit)) : Result<>(); !added) return added.error();
  if (const auto flaw = chain_flaws(arm.robot, arm.base, arm.tip).fatal) return Error{flaw->message};
  set_gripper(arm, opening);
  replace_robot(scene, std::move(arm));
  scene.target().task = own_task(scene.chain());
  target_the_tool(scene);
  return scene;
}

}  // namespace iklab
