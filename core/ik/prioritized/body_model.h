#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "core/ik/body.h"
#include "core/kinematics/forward.h"
#include "core/model/chain.h"
#include "core/model/tree.h"

namespace iklab {

/// A chain through a body. All that is known about chains serves for it.
struct Limb {
  Chain chain;
  std::vector<int> columns;  ///< where each of its variables is among the body's

  [[nodiscard]] JointVector gather(const JointVector& body_q) const {
    JointVector q(chain.dof());
    for (int i = 0; i < chain.dof(); ++i) q[i] = body_q[columns[i]];
    return q;
  }
  [[nodiscard]] JointVector scatter(const JointVector& q, JointVector body_q) const {
    for (int i = 0; i < chain.dof(); ++i) body_q[columns[i]] = q[i];
    return body_q;
  }
  [[nodiscard]] Pose end_at(const JointVector& body_q) const { return tool_pose(chain, gather(body_q)); }
};

/// The angle from where a ball joint's link rests, and its twist, from its three joints' values.
[[nodiscard]] inline double swing_of(const Vec3& ball) { return std::acos(std::cos(ball[0]) * std::cos(ball[1])); }
[[nodiscard]] inline double twist_of(const Vec3& ball) {
  return ball[2] + 2 * std::atan(std::tan(ball[0] / 2) * std::tan(ball[1] / 2));
}

/// Why a robot cannot be taken as a whole, if it cannot.
[[nodiscard]] Result<> check_whole(const Robot& robot);

/// A whole robot in the form that kinematics wants. Its base hangs from the world by six virtual joints, so a floating
/// base is no special case.
class BodyModel {
 public:
  struct BallJoint {
    std::array<int, 3> columns;
    int joint;
    Ball limits;
  };

  /// The robot must pass `check_whole`.
  explicit BodyModel(const Robot& robot);

  /// With those six joints and their links after its own.
  [[nodiscard]] const Robot& robot() const { return robot_; }
  [[nodiscard]] const Tree& tree() const { return tree_; }
  /// The robot's own first link.
  [[nodiscard]] int root() const { return root_; }
  /// Every variable, and no joints. It serves for what is asked of variables alone, such as limits.
  [[nodiscard]] const Chain& whole() const { return whole_; }
  [[nodiscard]] double size() const { return whole_.size; }
  [[nodiscard]] const Joint& joint_of(int column) const { return robot_.joints[whole_.variables[column].robot_joint]; }
  [[nodiscard]] const std::vector<BallJoint>& balls() const { return balls_; }

  /// The chain from the world to a link. Its first six joints are those of the floating base.
  [[nodiscard]] const Limb& joints_to(int link) const { return joints_to_[link]; }
  [[nodiscard]] Limb limb(int base, int tip) const;
  /// In the world's frame.
  [[nodiscard]] std::vector<Pose> link_poses(const JointVector& q) const { return link_poses_.at(q); }
  [[nodiscard]] Pose link_pose(int link, const JointVector& q) const { return joints_to_[link].end_at(q); }

  /// How far each variable goes for one unit of effort. Those that carry much of the body go least, so an arm reaches
  /// before the spine bends.
  [[nodiscard]] const JointVector& inverse_weights() const { return inverse_weights_; }
  /// The nearest configuration within all limits, cones and twists.
  [[nodiscard]] JointVector confined(JointVector q) const;
  [[nodiscard]] bool is_confined(const JointVector& q) const;

  [[nodiscard]] bool has_mass() const { return mass_ > 0; }
  /// With `gradient`, also how fast each variable moves it.
  [[nodiscard]] Vec3 centre_of_mass(const JointVector& q, Jacobian* gradient = nullptr) const;

 private:
  Robot robot_;
  Tree tree_;
  int root_;
  Chain whole_;
  LinkPoses link_poses_;
  std::vector<Limb> joints_to_;
  std::vector<BallJoint> balls_;
  JointVector inverse_weights_;
  double mass_ = 0;
};

}  // namespace iklab
