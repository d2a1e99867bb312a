#include "core/io/exports/code_legs.h"

#include "core/ik/parallel/parallel_ik.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

Chain motors_alone(const Chain& whole, const std::vector<int>& columns) {
  Chain motors{.wiring = whole.wiring, .size = whole.size};
  for (const int column : columns) {
    for (const ChainServo& fitted : whole.servos) {
      if (fitted.variable == column) motors.servos.push_back({fitted.servo, motors.dof()});
    }
    motors.variables.push_back(whole.variables[column]);
  }
  return motors;
}

/// A leg that has no motor is a rod on a crank of no length.
std::vector<double> crank_leg_row(const Mechanism::Leg& leg, double unit) {
  const ChainKinematics zero = kinematics_at(leg.limb.chain, leg.limb.chain.zeros());
  const Axis& first = zero.axes[0];
  const Vec3 &elbow = zero.axes[leg.pivot].point, crank = elbow - first.point;
  const Vec3 base = (first.point - leg.anchor) / unit, u = crank.normalized(), v = first.direction.cross(u);
  return {base.x(),
          base.y(),
          base.z(),
          u.x(),
          u.y(),
          u.z(),
          v.x(),
          v.y(),
          v.z(),
          crank.norm() / unit,
          (zero.tool.p - elbow).norm() / unit};
}

std::vector<double> sliding_leg_row(const Mechanism::Leg& leg, double unit) {
  const Vec3 foot = leg.limb.chain.joints[0].origin.p / unit, anchor = leg.anchor / unit;
  return {foot.x(), foot.y(), foot.z(), anchor.x(), anchor.y(), anchor.z()};
}

/// The sign of the determinant of the rods, in the order that the code has them, with −z as a planar mechanism's third.
double assembly_sign(const std::vector<Mechanism::Leg>& legs, const JointVector& q) {
  std::array<Vec3, 3> rods = {Vec3::Zero(), Vec3::Zero(), -Vec3::UnitZ()};
  for (size_t i = 0; i < legs.size(); ++i) {
    const ChainKinematics now = kinematics_at(legs[i].limb.chain, legs[i].limb.gather(q));
    rods[i] = now.tool.p - now.axes[legs[i].pivot].point;
  }
  return std::copysign(1.0, rods[0].dot(rods[1].cross(rods[2])));
}

/// Returns the modes' names, in the order of the table of signs.
std::vector<std::string> declare_cranks(const Mechanism& mechanism, const JointVector& q, double unit,
                                        CodeTemplate& code) {
  std::vector<Mechanism::Leg> legs = mechanism.legs();
  std::stable_partition(legs.begin(), legs.end(), [](const Mechanism::Leg& leg) { return leg.motor >= 0; });
  std::vector<std::vector<double>> rows, signs;
  rows.reserve(legs.size());
  for (const Mechanism::Leg& leg : legs) rows.push_back(crank_leg_row(leg, unit));
  code.table("LEGS", rows,
             "Each leg: its motor less its anchor, its crank's direction at 0 and at pi/2, its crank and its rod.");
  const std::vector<std::string> names = mechanism.working_mode_names(" ");
  const int motors = count(mechanism.motors()), present = mechanism.working_slot(q);
  std::vector<std::string> modes;
  for (int i = 0; i < count(names); ++i) {
    const int slot = i ^ present;
    modes.push_back(names[slot]);
    std::vector<double>& row = signs.emplace_back(motors);
    for (int k = 0; k < motors; ++k) row[k] = (slot >> (motors - 1 - k) & 1) == 0 ? legs[k].outward : -legs[k].outward;
  }
  code.table("SIGNS", signs, "For each working mode: which way each crank is turned from the line to the tool.");
  code.constant("ASSEMBLY", assembly_sign(legs, q),
                "The assembly mode that it is built in, 1 or -1: the side of the elbows that the tool is on.");
  code.text("LEG_COUNT", std::to_string(legs.size()));
  return modes;
}

std::vector<double> pose_arguments(const Mechanism& mechanism, const Pose& tool, double unit) {
  const Vec3 p = tool.p / unit, rpy = to_rpy(tool.R);
  std::vector<double> values = {p.x(), p.y(), p.z(), rpy.x(), rpy.y(), rpy.z()};
  values.resize(mechanism.turns() ? 6 : mechanism.plane() ? 2 : 3);
  return values;
}

/// Three configurations near `q`, in its modes and within the limits; fewer if so many are not found.
std::vector<JointVector> configurations_to_check(const Mechanism& mechanism, const JointVector& q, double size) {
  const Pose tool = mechanism.tool_at(q);
  const std::optional<Axis> hinge = mechanism.hinge();
  std::vector<JointVector> found;
  Rng rng(1);
  for (int attempt = 0; attempt < 300 && found.size() < 3; ++attempt) {
    const double reach = 0.04 + 0.001 * attempt;
    Vec3 shift{rng.uniform(-reach, reach), rng.uniform(-reach, reach), rng.uniform(-reach, reach)};
    if (mechanism.plane()) shift.z() = 0;
    Pose near{from_rpy(shift) * tool.R, tool.p + size * shift};
    if (hinge) near.p = hinge->point + rotation_about(hinge->direction, 5 * shift.x()) * (tool.p - hinge->point);
    for (const Branch& mode : mechanism.working_modes(near, q)) {
      const LoopDexterity dexterity = mechanism.dexterity(mode.solution.q);
      if (mode.slot == mechanism.working_slot(q) && mode.solution.within_limits &&
          mechanism.assembly_slot(mode.solution.q) == mechanism.assembly_slot(q) &&
          std::min(dexterity.type_1, dexterity.type_2) > Dexterity::kAlmostSingular)
        found.push_back(mode.solution.q);
    }
  }
  return found;
}

}  // namespace

Result<LegsInCode> declare_legs(const Scene& scene, double unit, CodeTemplate& code) {
  const ParallelIk solver(*scene.robot);
  const Mechanism& mechanism = solver.mechanism();
  const std::vector<JointVector> checked = configurations_to_check(mechanism, scene.q, solver.variables().size);
  if (checked.size() < 3 || !mechanism.is_closed(mechanism.gap(scene.q)) ||
      mechanism.dexterity(scene.q).type_2 < Dexterity::kAlmostSingular)
    return Error{
        "the code is for the mechanism as it is assembled on screen, so put it within its limits first, with its loops "
        "closed and clear of a type II singularity"};
  LegsInCode legs{.motors = motors_alone(solver.variables(), mechanism.motors()),
                  .arguments = {"x", "y", "z", "roll", "pitch", "yaw"}};
  const std::vector<double> home = pose_arguments(mechanism, mechanism.tool_at(scene.q), unit);
  legs.arguments.resize(home.size());
  for (const char* flag : {"loops", "closed_form", "by_branch"}) code.flag(flag);
  code.flag("planar", mechanism.plane().has_value());
  code.flag("rocker", mechanism.hinge().has_value());
  code.flag("platform", mechanism.turns());
  if (mechanism.turns()) {
    std::vector<std::vector<double>> rows;
    for (const Mechanism::Leg& leg : mechanism.legs()) rows.push_back(sliding_leg_row(leg, unit));
    code.table("LEGS", rows, "Each leg: its foot in the base's frame, and its anchor in the platform's.");
    code.list("HOME", home, "Where the search for the platform starts: x, y, z, roll, pitch and yaw.");
    legs.modes = {"only"};
  } else {
    legs.modes = declare_cranks(mechanism, scene.q, unit, code);
  }
  for (const JointVector& q : checked) {
    std::vector<double>& row = legs.checks.emplace_back();
    for (const int motor : mechanism.motors())
      row.push_back(q[motor] / (solver.variables().variables[motor].is_prismatic ? unit : 1));
    const Pose tool = mechanism.tool_at(q);
    for (const double coordinate : tool.p) row.push_back(coordinate / unit);
    for (const double argument : pose_arguments(mechanism, tool, unit)) row.push_back(argument);
  }
  return legs;
}

}  // namespace iklab
