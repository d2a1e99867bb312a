#include "core/library/constraints.h"

#include "core/model/limits.h"

namespace iklab {
namespace {

Contact closest_contact(const PreparedRobot& robot, const JointVector& q) {
  const Collider* collider = robot.collider();
  return collider == nullptr ? Contact() : static_cast<Contact>(collider->closest(q));
}

}  // namespace

std::vector<Kinematics::Violation> broken_constraints(const PreparedRobot& robot, const JointVector& q,
                                                      const Contact& contact) {
  const Chain& chain = robot.whole ? robot.whole->variables() : robot.chain();
  std::vector<Kinematics::Violation> broken;
  for (const Violation& violation : robot.scene.limits_on ? violations(chain, q) : Violations())
    broken.push_back({.what = chain.variables[violation.variable].name, .by = std::abs(violation.excess)});
  if (contact.clearance >= 0) return broken;
  const RobotShape& shape = robot.collider()->shape();
  const auto link_name = [&](int part) { return shape.robot().links[shape.parts()[part].link].name; };
  broken.push_back(
      {true, link_name(contact.part),
       contact.obstacle < 0 ? link_name(contact.other_part) : obstacle_name(robot.scene.world, contact.obstacle),
       -contact.clearance});
  return broken;
}

std::vector<Kinematics::Violation> Kinematics::violations(const std::vector<double>& q) const {
  const JointVector all = prepared_->configuration(q);
  return broken_constraints(*prepared_, all, closest_contact(*prepared_, all));
}

double Kinematics::clearance(const std::vector<double>& q) const {
  return closest_contact(*prepared_, prepared_->configuration(q)).clearance;
}

}  // namespace iklab
