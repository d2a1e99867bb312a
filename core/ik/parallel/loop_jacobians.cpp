#include "core/ik/parallel/loop_jacobians.h"

#include <Eigen/LU>

#include "core/math/decompositions.h"

namespace iklab {

Rods rods_at(const Mechanism& mechanism, const JointVector& q) {
  Rods rods;
  for (const Mechanism::Leg& leg : mechanism.legs()) {
    if (leg.motor < 0) continue;
    const ChainKinematics kinematics = kinematics_at(leg.limb.chain, leg.limb.gather(q));
    Rod rod{kinematics.axes[leg.pivot].point, kinematics.tool.p};
    rod.rate = rod.direction().dot(geometric_jacobian(leg.limb.chain, kinematics).col(leg.motor).tail<3>());
    rods.push_back(rod);
  }
  return rods;
}

std::optional<Crank> crank_of(const Mechanism::Leg& leg) {
  if (leg.motor != 0) return std::nullopt;
  const ChainKinematics at_zero = kinematics_at(leg.limb.chain, leg.limb.chain.zeros());
  const Axis& motor = at_zero.axes[0];
  const Vec3& elbow = at_zero.axes[leg.pivot].point;
  const Vec3 along = (elbow - motor.point).normalized();
  Crank crank{{Mat3::Identity(), motor.point}, (elbow - motor.point).norm(), (at_zero.tool.p - elbow).norm()};
  crank.frame.R << along, motor.direction.cross(along), motor.direction;
  return crank;
}

int count_working_slots(const Mechanism& mechanism) { return mechanism.turns() ? 1 : 1 << count(mechanism.motors()); }

std::string working_mode_name(const Mechanism& mechanism, int slot, std::string_view separator) {
  std::string name;
  for (int bit = count_working_slots(mechanism) / 2; bit > 0; bit /= 2)
    name.append(name.empty() ? "" : separator).append((slot & bit) != 0 ? "in" : "out");
  return name;
}

std::vector<int> crank_sides(const Mechanism& mechanism, int slot) {
  std::vector<int> sides;
  int bit = count_working_slots(mechanism);
  for (const Mechanism::Leg& leg : mechanism.legs()) {
    if (leg.motor != 0) continue;
    bit /= 2;
    sides.push_back(((slot & bit) != 0) == (leg.outward > 0) ? -1 : 1);
  }
  return sides;
}

double LoopJacobians::det_A() const {
  Mat6 block = Mat6::Zero();
  block.topLeftCorner(A.rows(), A.cols()) = A;
  return determinant(block, static_cast<int>(A.rows()));
}

LoopJacobians::Square LoopJacobians::J() const { return A.partialPivLu().solve(B); }

LoopJacobians loop_jacobians(const Rods& rods, const Vec3& tool, const std::optional<Axis>& hinge) {
  const int n = count(rods);
  LoopJacobians both{LoopJacobians::Square::Zero(n, n), LoopJacobians::Square::Zero(n, n)};
  for (int i = 0; i < n; ++i) {
    const Vec3 direction = rods[i].direction();
    Vec6 line;
    line << direction, (rods[i].end - tool).cross(direction);
    if (hinge) line[0] = direction.dot(hinge->direction.cross(tool - hinge->point));
    both.A.row(i) = line.head(n).transpose();
    both.B(i, i) = rods[i].rate;
  }
  return both;
}

LoopJacobians loop_jacobians(const Mechanism& mechanism, const JointVector& q) {
  return loop_jacobians(rods_at(mechanism, q), mechanism.tool_at(q).p, mechanism.hinge());
}

}  // namespace iklab
