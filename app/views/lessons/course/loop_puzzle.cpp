#include "app/views/lessons/course/loop_puzzle.h"

#include <fmt/format.h>

#include "app/views/lessons/course/printed.h"
#include "core/editor/editor.h"
#include "core/ik/parallel/mechanism_robots.h"
#include "core/model/limits.h"
#include "core/motion/body_path.h"

namespace iklab {
namespace {

using MechanismKind = MechanismSpec::Kind;

double to_round_length(double value, const Chain& variables) {
  return length_step(variables) * std::round(value / length_step(variables));
}

/// The scene with the motors of `q`, and the rest as the loops then have it, if that is well clear of a singularity
/// and in the assembly mode of `q`.
Result<Scene> closed_with_motors(const Scene& scene, const JointVector& q, int assembly) {
  constexpr double kClearOfSingular = 0.1;  // so that the rounding of a given cannot change an answer by much
  const ParallelIk solver(*scene.robot);
  const Mechanism& mechanism = solver.mechanism();
  const JointVector closed = with_loops_closed(solver, q);
  const LoopDexterity dexterity = mechanism.dexterity(closed);
  if (!mechanism.is_closed(mechanism.gap(closed)) || mechanism.assembly_slot(closed) != assembly ||
      std::min(dexterity.type_1, dexterity.type_2) < kClearOfSingular ||
      (scene.limits_on && !violations(solver.variables(), closed).empty()))
    return Error{"with these numbers the mechanism is near a singularity or beyond a limit, or cannot be assembled"};
  return edited(scene, edit::SetJoints{closed});
}

std::string motor_symbol(const Variable& motor, int index) {
  return (motor.is_prismatic ? "d" : "θ") + subscript(index + 1);
}

std::vector<GivenLine> mechanism_lines(const Scene& scene) {
  const MechanismSpec& spec = *scene.body->mechanism;
  const Unit& unit = scene.units.length;
  if (spec.kind == MechanismKind::Stewart) {
    std::vector<GivenLine> lines = {
        {fmt::format("A Stewart platform. Each leg goes from a foot, in the base frame, to an "
                     "anchor, in the platform's. In {}:",
                     unit.symbol),
         true}};
    const Unit bare{"", Dimension::Length, unit.in_si, unit.decimals};
    const ParallelIk solver(*scene.robot);
    for (const Mechanism::Leg& leg : solver.mechanism().legs())
      lines.push_back(
          {fmt::format("d{}: {} to {}", subscript(count(lines)), tuple_text(leg.limb.chain.joints[0].origin.p, bare, 2),
                       tuple_text(leg.anchor, bare, 2))});
    lines.push_back({"Every foot and anchor has z = 0.", true});
    return lines;
  }
  constexpr std::array kNotes = {
      "A four-bar. The crank turns about (0, 0) and the rocker about (ground, 0). The tool joins the coupler to the "
      "rocker. θ₁ is the crank's angle, anticlockwise from the x axis. It is out if it lies anticlockwise from the "
      "line "
      "to the tool, and else in.",
      "A five-bar. Its motors are at (−ground/2, 0) and (ground/2, 0). θ₁ is the left crank's angle and θ₂ the right "
      "one's, anticlockwise from the x axis. The left elbow is out if it lies anticlockwise from the line from its "
      "motor to the tool, and the right one if it lies clockwise.",
      "A delta. Its motors are on the base's circle at z = 0, at 0°, 120° and 240° from the x axis, and the level "
      "platform's anchors are at the same bearings. Each θ is an upper arm's angle down from pointing outward. An "
      "elbow is out if its θ is less than that of the line from its motor to its anchor."};
  std::vector<GivenLine> lines = {{kNotes[static_cast<int>(spec.kind)], true}};
  const std::vector<std::string_view> names = length_names(spec.kind);
  for (size_t i = 0; i < names.size(); ++i)
    lines.push_back({fmt::format("{} = {}", names[i], Printed(spec.lengths[i], unit).text())});
  return lines;
}

std::string motors_line(const Scene& scene, bool limits) {
  const ParallelIk solver(*scene.robot);
  const std::vector<int>& motors = solver.mechanism().motors();
  std::vector<std::string> parts;
  for (int i = 0; i < count(motors); ++i) {
    const Variable& motor = solver.variables().variables[motors[i]];
    const Unit& unit = scene.units.of_joint(motor.is_prismatic);
    if (!limits) parts.push_back(motor_symbol(motor, i) + " = " + Printed(scene.q[motors[i]], unit).text());
    if (limits && motor.limits && scene.limits_on)
      parts.push_back(fmt::format("{} ≤ {} ≤ {}", Printed(motor.limits->min, unit).text(), motor_symbol(motor, i),
                                  Printed(motor.limits->max, unit).text()));
  }
  return fmt::format("{}", fmt::join(parts, ",  "));
}

std::vector<GivenLine> loop_target_lines(const Scene& scene) {
  const Pose& goal = scene.targets[0].goal.pose;
  std::vector<GivenLine> lines = {
      {"Target: " + tuple_text(goal.p, scene.units.length, scene.variables().plane ? 2 : 3)}};
  if (scene.targets[0].task != TaskKind::Pose) return lines;
  const Vec3 rpy = to_rpy(goal.R);
  const auto angle = [&](int i) { return Printed(rpy[i], scene.units.angle).text(); };
  lines.push_back({fmt::format("roll {},  pitch {},  yaw {}", angle(0), angle(1), angle(2))});
  lines.push_back({R"(The platform's rotation is $R_z(\text{yaw})\,R_y(\text{pitch})\,R_x(\text{roll})$.)", true});
  return lines;
}

}  // namespace

Result<Scene> with_motors_nudged(const Scene& scene, double least, double most, Rng& rng) {
  constexpr int kTries = 12;
  const ParallelIk solver(*scene.robot);
  const Chain& variables = solver.variables();
  const int assembly = solver.mechanism().assembly_slot(scene.q);
  Result<Scene> nudged = Error{};
  for (int tries = 0; tries < kTries && !nudged; ++tries) {
    JointVector q = scene.q;
    for (const int motor : solver.mechanism().motors()) {
      // One draw to a statement: a student's numbers must not depend on the order that a compiler chooses.
      double step = to_radians(rng.uniform(least, most));
      if (!rng.chance(0.5)) step = -step;
      // A leg that slides turns its platform about as far as this turns a crank.
      q[motor] = variables.variables[motor].is_prismatic
                     ? to_round_length(q[motor] + 0.15 * step * variables.size, variables)
                     : to_radians(std::round(to_degrees(q[motor] + step)));
    }
    nudged = closed_with_motors(scene, q, assembly);
  }
  return nudged;
}

Result<Scene> varied_closed_chain(Scene scene, const Setup& setup, Rng& rng, Rng& arm_rng) {
  if (setup.vary_lengths == 0 && setup.vary_joints == 0) return scene;
  const ParallelIk solver(*scene.robot);
  const Mechanism& mechanism = solver.mechanism();
  Body body = *scene.body;
  // Lengths that are equal stay so, for a mechanism that is symmetric is meant to be.
  std::map<double, double> varied;
  for (double& length : body.mechanism->lengths) {
    const double factor = 1 + arm_rng.uniform(-setup.vary_lengths, setup.vary_lengths);
    if (setup.vary_lengths > 0 && length > 5 * length_step(solver.variables()))
      length = varied.try_emplace(length, to_round_length(length * factor, solver.variables())).first->second;
  }
  Result<Scene> made = edited(scene, edit::SetBody{body});
  if (made) made = closed_with_motors(*made, scene.q, mechanism.assembly_slot(scene.q));
  if (made && setup.vary_joints > 0) made = with_motors_nudged(*made, 0, setup.vary_joints, rng);
  if (made && ParallelIk(*made->robot).mechanism().working_slot(made->q) != mechanism.working_slot(scene.q))
    return Error{"with these numbers the mechanism is in another working mode"};
  return made;
}

Scene with_target_met(const Scene& scene, const Pose& goal) {
  Editor editor(scene);
  editor.apply(edit::SetMode{Mode::Inverse});
  editor.apply(edit::MoveTarget{{goal}});
  return editor.scene();
}

Scene with_round_target(const Scene& scene) {
  if (scene.body->mechanism->kind == MechanismKind::FourBar) return scene;  // its target must be on its circle
  const Chain variables = scene.variables();
  Pose goal = scene.targets[0].goal.pose;
  goal.p = goal.p.unaryExpr([&](double x) { return to_round_length(x, variables); });
  goal.R = from_rpy(to_rpy(goal.R).unaryExpr([](double angle) { return to_radians(std::round(to_degrees(angle))); }));
  return with_target_met(scene, goal);
}

std::vector<GivenLine> closed_chain_lines(Given given, const Puzzle& puzzle) {
  const Scene& scene = puzzle.start;
  switch (given) {
    case Given::Joints:
    case Given::Limits: return {{motors_line(scene, given == Given::Limits)}};
    case Given::Pose:
    case Given::Target: return loop_target_lines(scene);
    default: return mechanism_lines(scene);
  }
}

Result<Puzzle> closed_chain_as_given(const Step& step, const Puzzle& puzzle) {
  const Units& units = puzzle.start.units;
  Body body = *puzzle.start.body;
  for (double& length : body.mechanism->lengths) length = Printed(length, units.length).value();
  const Result<Scene> rebuilt = edited(puzzle.start, edit::SetBody{body});
  if (!rebuilt) return rebuilt.error();
  Puzzle known{.start = *rebuilt, .branch = puzzle.branch};
  Scene& scene = known.start;
  scene.limits_on = scene.limits_on && step.gives(Given::Limits);
  const ParallelIk solver(*scene.robot);
  for (const int motor : solver.mechanism().motors()) {
    const Unit& unit = units.of_joint(solver.variables().variables[motor].is_prismatic);
    scene.q[motor] = step.gives(Given::Joints) ? Printed(scene.q[motor], unit).value() : 0;
  }
  Pose& goal = scene.targets[0].goal.pose;
  goal = step.gives(Given::Target) ? goal : Pose();
  goal.p = goal.p.unaryExpr([&](double x) { return Printed(x, units.length).value(); });
  goal.R = from_rpy(to_rpy(goal.R).unaryExpr([&](double angle) { return Printed(angle, units.angle).value(); }));
  if (const std::optional<Axis> hinge = solver.mechanism().hinge())
    goal.p = hinge->point + body.mechanism->lengths.back() * (goal.p - hinge->point).normalized();
  return known;
}

}  // namespace iklab
