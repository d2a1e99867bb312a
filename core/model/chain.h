#pragma once

#include "core/math/lines.h"
#include "core/model/tree.h"

namespace iklab {

/// One entry of the joint vector q: an independent joint, which mimics no other.
struct Variable {
  std::string name;
  int robot_joint = 0;
  bool is_prismatic = false;
  bool periodic = true;            ///< a whole turn leaves the chain as it was
  std::optional<Interval> limits;  ///< the joint's own, cut down to what its servo can reach
};

/// A variable's servo. One that is coupled limits a sum of two variables, which their own limits cannot express.
struct ChainServo {
  Servo servo;
  int variable = 0;
  int coupled_to = -1;

  [[nodiscard]] double drive(const JointVector& q) const {
    return q[variable] + (coupled_to >= 0 ? servo.coupling * q[coupled_to] : 0);
  }
  [[nodiscard]] double angle(const JointVector& q) const { return servo.angle_for(drive(q)); }
};

/// A moving joint. Its frame is rotated from the one in the robot's file, so that it moves about or along z.
struct ChainJoint {
  Pose origin;  ///< in the frame of the moving joint before it; fixed joints are folded in
  bool is_prismatic = false;
  int variable = 0;
  double multiplier = 1;
  double offset = 0;
  int robot_joint = 0;

  [[nodiscard]] double value(const JointVector& q) const { return multiplier * q[variable] + offset; }
};

/// A serial chain: the joints of a robot from a base link to a tool link, prepared for kinematics.
struct Chain {
  std::vector<ChainJoint> joints;
  std::vector<Variable> variables;
  std::vector<ChainServo> servos;
  Wiring wiring = Wiring::Pca9685;
  Pose tool;  ///< in the last joint's frame

  /// The length that tolerances scale with, so that millimetres behave like metres.
  double size = 1;
  /// For a chain that moves in one plane: a frame whose x and y span the plane of the tool point.
  std::optional<Pose> plane;
  /// The direction of the last link in the tool's frame. Its angle above the horizontal is the elevation.
  Vec3 last_link = Vec3::UnitX();

  [[nodiscard]] int dof() const { return count(variables); }
  /// Whether it stands for a whole robot, and so has variables but no row of joints.
  [[nodiscard]] bool is_whole_robot() const { return joints.empty(); }
  [[nodiscard]] JointVector zeros() const { return JointVector::Zero(dof()); }
  [[nodiscard]] JointSet every_joint() const { return ~JointSet() >> (kMaxJoints - dof()); }
  /// The size of a unit step of a variable: a radian for a revolute joint, the arm's size for a prismatic one.
  [[nodiscard]] double unit(int variable) const { return variables[variable].is_prismatic ? size : 1; }
  /// The index in `joints` of the variable's own joint, or of its first mimic if it is on a side branch.
  [[nodiscard]] int joint_of(int variable) const;
  [[nodiscard]] std::optional<int> find_variable(std::string_view name) const;
};

/// The names of some of the chain's independent joints, with commas between.
[[nodiscard]] std::string joint_names(const Chain& chain, JointSet which = ~JointSet());

/// Every flaw of the robot's joints, split by whether it stops the chain from `base` to `tip` being solved.
struct Flaws {
  std::optional<Flaw> fatal;
  std::vector<Flaw> warnings;
};
[[nodiscard]] Flaws chain_flaws(const Robot& robot, int base, int tip);

/// The chain from `base` to `tip`, which must have no fatal flaw.
[[nodiscard]] Chain make_chain(const Robot& robot, int base, int tip);

/// Gives the chain the robot's wiring and its variables' servos, and cuts their limits down to what those can reach.
void attach_servos(Chain& chain, const Robot& robot);

/// Works out the chain's plane and its last link's direction from its joints.
void find_directions(Chain& chain);

/// Which of the base's axes the x and y of the chain's plane are, and then its normal: {0, 2, 1} for an arm that stands
/// in the x–z plane. A slanting plane goes by its own x, y and z, and a spatial chain by the base's.
[[nodiscard]] std::array<int, 3> plane_axes(const Chain& chain);
[[nodiscard]] inline std::string axis_letter(const Chain& chain, int axis) { return {"xyz"[plane_axes(chain)[axis]]}; }

}  // namespace iklab
