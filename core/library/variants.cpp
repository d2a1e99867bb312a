// A robot with one thing changed. Each is an edit of its scene, and is refused where the window would refuse it.

#include "core/library/prepared_robot.h"

namespace iklab {
namespace {

std::shared_ptr<const PreparedRobot> after_edit(const PreparedRobot& robot, const Edit& change) {
  return robot.with(or_throw(edited(robot.scene, change)));
}

}  // namespace

Kinematics Kinematics::with_obstacles(const std::vector<Obstacle>& obstacles, bool self_collision) const {
  CollisionWorld world{.self_collision = self_collision, .thickness = prepared_->scene.world.thickness};
  static_assert(static_cast<int>(Obstacle::Shape::Floor) == static_cast<int>(iklab::Obstacle::Kind::Floor));
  for (const Obstacle& obstacle : obstacles)
    world.obstacles.push_back({static_cast<iklab::Obstacle::Kind>(obstacle.shape),
                               Origin::of(checked_pose(obstacle.pose)), Vec3(obstacle.size.data())});
  return Kinematics(after_edit(*prepared_, edit::SetWorld{world}));
}

Kinematics Kinematics::with_limits(bool on) const { return Kinematics(after_edit(*prepared_, edit::SwitchLimits{on})); }

Kinematics Kinematics::with_tool(const Matrix& T_tip_tool) const {
  return Kinematics(after_edit(*prepared_, edit::SetToolPoint{checked_pose(T_tip_tool)}));
}

Kinematics Kinematics::with_saved_pose(const std::string& name, const std::vector<double>& q) const {
  prepared_->require_chain("a saved pose");
  std::vector<NamedPose> poses = prepared_->scene.poses;
  poses.push_back({name, prepared_->checked_joints(q)});
  return Kinematics(after_edit(*prepared_, edit::SetPoses{poses}));
}

Kinematics Kinematics::posed(const std::vector<double>& q) const {
  Scene scene = or_throw(edited(prepared_->scene, edit::SetJoints{prepared_->configuration(q)}));
  scene.mode = Mode::Forward;
  return Kinematics(prepared_->with(std::move(scene)));
}

}  // namespace iklab
