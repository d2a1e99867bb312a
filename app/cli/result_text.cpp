#include "app/cli/result_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/arguments.h"
#include "app/cli/posing.h"
#include "core/ik/parallel/parallel_ik.h"
#include "core/ik/serial/wording.h"
#include "core/ik/serial_ik.h"
#include "core/kinematics/mobility.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// An exact solution's errors are below this, in radians and arm sizes, and are not worth a remark.
constexpr double kUnremarkableError = 1e-9;
/// A target that is this many arm sizes out of reach was most likely meant in a smaller unit.
constexpr double kSuspiciouslyFar = 20;

std::string pose_text(const Pose& pose) {
  const Vec3 rpy_deg = to_rpy(pose.R) * to_degrees(1);
  return fmt::format("{}, {}, {} m; roll {}°, pitch {}°, yaw {}°", format_short(pose.p.x(), 6),
                     format_short(pose.p.y(), 6), format_short(pose.p.z(), 6), format_short(rpy_deg.x(), 3),
                     format_short(rpy_deg.y(), 3), format_short(rpy_deg.z(), 3));
}

std::string family_text(const Solution& solution) {
  return "one of a family with " + counted(solution.family_dimension, "dimension");
}

/// A solution's row: its name, its joints, and a remark.
TableRow solution_row(const std::string& name, const Chain& joints, const JointVector& q, const std::string& remark) {
  TableRow row = {name};
  for (int i = 0; i < joints.dof(); ++i) row.push_back(joint_text(joints.variables[i], q[i]));
  row.push_back(remark);
  return row;
}

std::string solution_table(const TableRows& rows, const Chain& joints) {
  return table_text(rows, "l" + std::string(joints.dof(), 'r') + "l");
}

std::string arm_remarks(const SerialSolver& solver, const Solution& solution, const IkProblem& problem) {
  const Chain& chain = solver.chain();
  std::vector<std::string> said;
  for (const Violation& violation : problem.limits_on ? violations(chain, solution.q) : Violations()) {
    const Variable& variable = chain.variables[violation.variable];
    said.push_back(fmt::format("{} is {} too {}", variable.name,
                               format_gap(std::abs(violation.excess), Units().of_joint(variable.is_prismatic)),
                               violation.excess > 0 ? "high" : "low"));
  }
  if (solution.contact.clearance < 0) said.push_back(describe_contact(*problem.collider, solution.contact, {}, true));
  if (!said.empty()) said[0] = "excluded: " + said[0];
  if (solution.family_dimension > solver.redundancy()) {
    said.push_back(family_text(solution));
  } else if (solution.singular) {
    said.emplace_back("singular");
  }
  if (const double turns = count_turns(chain, solution.q); turns > 1)
    said.push_back(fmt::format("{:.0f} ways with whole turns", turns));
  if (solution.exactness != Exactness::Exact && solution.exactness != Exactness::Miss) said.emplace_back("not exact");
  if (solution.position_error > kUnremarkableError * chain.size)
    said.push_back("position off by " + format_gap(solution.position_error, kMetre));
  if (solution.orientation_error > kUnremarkableError)
    said.push_back("orientation off by " + format_gap(solution.orientation_error, kDegree));
  return fmt::format("{}", fmt::join(said, "; "));
}

std::string arm_table(const SerialSolver& solver, const IkProblem& problem, const SolveResult& result) {
  const Chain& chain = solver.chain();
  const std::optional<Solution>& nearest = result.serial->nearest;
  TableRows rows = {{"branch"}};
  for (int i = 0; i < chain.dof(); ++i)
    rows[0].push_back(chain.variables[i].name + (solver.free_joints()[i] ? " (free)" : ""));
  for (const Branch& branch : result.branches)
    rows.push_back(
        solution_row(branch.name(), chain, branch.solution.q, arm_remarks(solver, branch.solution, problem)));
  if (nearest) rows.push_back(solution_row("nearest pose", chain, nearest->q, arm_remarks(solver, *nearest, problem)));

  std::string text = solution_table(rows, chain);
  if (const std::string why = why_inexact(*result.serial); !why.empty()) text += "\n" + why + "\n";
  if (nearest && nearest->position_error > kSuspiciouslyFar * chain.size)
    text += "\nLengths are metres unless they name a unit, as in 400mm, or in a column headed x (mm).\n";
  if (nearest && solver.rank() < solver.task().dimension() && !can_match(chain, solver.task().kind))
    text += fmt::format(
        "\nThis arm has too few joints to match {} everywhere. The most it can match is {}; --tolerance accepts near "
        "misses.\n",
        describe_task(solver.task().kind), describe_task(own_task(chain)));
  return text;
}

std::string closed_chain_table(const ParallelIk& solver, const IkProblem& problem, const SolveResult& result) {
  if (result.branches.empty()) return "";
  TableRows rows = {{"mode"}};
  if (result.mode == Mode::Forward) {
    for (const Branch& mode : result.branches)
      rows.push_back({mode.name(), pose_text(solver.mechanism().tool_at(mode.solution.q))});
    return table_text(rows, "l");
  }
  const Limb motors = independent_joints(solver);
  for (const Variable& motor : motors.chain.variables) rows[0].push_back(motor.name);
  for (const Branch& mode : result.branches) {
    JointVector q = motors.gather(mode.solution.q);
    choose_turns(motors.chain, q);
    std::string remark = mode.solution.family_dimension > 0 ? family_text(mode.solution) : "";
    if (mode.solution.contact.clearance < 0)
      remark = "excluded: " + describe_contact(*problem.collider, mode.solution.contact, {}, true);
    if (result.limits_on && !mode.solution.within_limits) remark = "excluded: beyond a limit";
    rows.push_back(solution_row(mode.name(), motors.chain, q, remark));
  }
  return solution_table(rows, motors.chain);
}

std::string tree_table(const BodyIk& solver, const IkProblem& problem, const SolveResult& result) {
  TableRows targets;
  for (int i = 0; i < count(result.targets); ++i) {
    const TargetResult& target = result.targets[i];
    TableRow row = {solver.model().robot().links[problem.targets[i].link].name};
    if (result.mode == Mode::Forward) {
      row.push_back(pose_text(target.reached));
    } else {
      row.push_back(target.is_met ? "met" : describe_error(target, {}));
    }
    if (!target.branches.empty())
      row.push_back("its own limb has " + counted(count(target.branches), "branch", "branches"));
    targets.push_back(row);
  }
  const std::string collision =
      result.contact.clearance < 0
          ? "\nexcluded: " + describe_contact(*problem.collider, result.contact, {}, true) + "\n"
          : "";
  if (result.mode == Mode::Forward) return table_text(targets, "l") + collision;

  TableRows joints;
  for (int i = problem.body.floats ? 0 : kBaseVariables; i < result.q.size(); ++i) {
    const Variable& variable = solver.variables().variables[i];
    joints.push_back({variable.name, joint_text(variable, result.q[i])});
  }
  return table_text(targets, "l") + collision + "\n" + table_text(joints, "lr");
}

}  // namespace

std::string joint_text(const Variable& variable, double value) {
  return variable.is_prismatic ? format_short(value, 6) + " m" : format_short(to_degrees(value), 4) + "°";
}

std::string result_text(const IkSolver& solver, const IkProblem& problem, const SolveResult& result) {
  const std::string heading = fmt::format("{}. {}\n\n", solver.headline(result, {}), solver.how_known(result));
  if (const auto* arm = dynamic_cast<const SerialIk*>(&solver))
    return heading + arm_table(arm->core(), problem, result);
  if (const auto* closed = dynamic_cast<const ParallelIk*>(&solver))
    return heading + closed_chain_table(*closed, problem, result);
  return heading + tree_table(dynamic_cast<const BodyIk&>(solver), problem, result);
}

}  // namespace iklab
