// A rod keeps its length, so its two ends move alike along it. With the rod's direction n, and the arm r from the tool
// to where the rod holds the platform, each leg gives  n · (v + ω × r) = b q̇.  Together they are  A ẋ = B q̇.
#pragma once

#include <string>

#include "core/ik/parallel/mechanism.h"

namespace iklab {

/// The part of a driven leg that holds the platform.
struct Rod {
  Vec3 start, end;
  double rate = 1;  ///< how fast the motor pushes the end along the rod, for each unit of its own speed

  [[nodiscard]] Vec3 direction() const { return (end - start).normalized(); }
};
/// One for each motor, in their order.
using Rods = FixedVector<Rod, 6>;
[[nodiscard]] Rods rods_at(const Mechanism& mechanism, const JointVector& q);

/// A leg whose motor swings an elbow round a circle.
struct Crank {
  Pose frame;  ///< at the motor: z is its axis, and x is along the crank when the motor is at zero
  double length = 0, rod = 0;
};
/// Nothing for a leg that has no motor, or a prismatic one.
[[nodiscard]] std::optional<Crank> crank_of(const Mechanism::Leg& leg);

/// The number of slots that working modes can have, and the name of the mode in one. A Stewart platform's only mode
/// has no name.
[[nodiscard]] int count_working_slots(const Mechanism& mechanism);
[[nodiscard]] std::string working_mode_name(const Mechanism& mechanism, int slot, std::string_view separator = " ");
/// For each motor, 1 if that mode has its crank ahead of the line from the motor to the leg's end, and −1 if behind.
[[nodiscard]] std::vector<int> crank_sides(const Mechanism& mechanism, int slot);

/// The platform's velocity ẋ has as many entries as there are motors: a rocker's angular speed; v in a plane or in
/// space; or v and then ω.
struct LoopJacobians {
  using Square = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, 0, 6, 6>;
  Square A;  ///< the direct Jacobian, with a row for each rod. It loses rank at a type II singularity.
  Square B;  ///< the inverse Jacobian, which is diagonal. It loses rank at a type I singularity.

  [[nodiscard]] double det_A() const;
  [[nodiscard]] double det_B() const { return B.diagonal().prod(); }
  /// J = A⁻¹ B, so that ẋ = J q̇. It has no bound at a type II singularity.
  [[nodiscard]] Square J() const;
};
/// `hinge` is the mechanism's.
[[nodiscard]] LoopJacobians loop_jacobians(const Rods& rods, const Vec3& tool, const std::optional<Axis>& hinge);
[[nodiscard]] LoopJacobians loop_jacobians(const Mechanism& mechanism, const JointVector& q);

}  // namespace iklab
