// Numbers that the learner has worked out. A wrong one is diagnosed by making each usual slip, and seeing which
// gives what was typed.

#include <fmt/format.h>

#include "app/draw/prose.h"
#include "app/views/lessons/course/checks/checks.h"
#include "core/ik/serial/wording.h"
#include "core/kinematics/mobility.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

constexpr const char* kUnfilled = "Fill in every box first.";

JointVector with_turns_scaled(const Chain& chain, JointVector q, double factor) {
  for (int i = 0; i < chain.dof(); ++i) q[i] *= chain.variables[i].is_prismatic ? 1 : factor;
  return q;
}

/// The joint values of an arm whose links have the directions `angles`, each measured from the base's x axis.
JointVector from_absolute(const JointVector& angles) {
  JointVector q = angles;
  for (int i = 1; i < q.size(); ++i) q[i] -= angles[i - 1];
  return q;
}

struct Slip {
  JointVector q;
  std::string says, label;
};

/// Why a typed solution misses: the slip that, undone, would make it reach.
Verdict diagnose_solution(const Attempt& attempt, const JointVector& typed) {
  const Chain& chain = attempt.chain;
  const FrameTarget& tool_target = attempt.scene.target();
  const bool in_degrees = attempt.scene.units.angle == kDegree;
  const auto has_their_first = [&](const Branch& branch) {
    return std::abs(wrap_angle(branch.solution.q[0] - typed[0])) < 0.03;
  };
  const bool may_have_turned_its_back = !chain.plane && std::ranges::any_of(wanted_branches(attempt), has_their_first);
  std::vector<Slip> slips = {
      {with_turns_scaled(chain, typed, in_degrees ? 180 / kPi : kPi / 180),
       in_degrees ? "These are radians. The boxes want degrees: multiply by 180/π."
                  : "These are degrees. The boxes want radians."},
      {typed + kPi * JointVector::Unit(chain.dof(), 0),
       may_have_turned_its_back ? "θ₁ is that of one solution, and the rest are those of another. When the base turns "
                                  "half a turn, the joints after it must change too."
                                : "θ₁ is half a turn out: the wrong quadrant. atan(y/x) cannot tell (x, y) from (−x, "
                                  "−y), but atan2(y, x) can."}};
  if (chain.plane && chain.dof() > 1) {
    slips.push_back({from_absolute(typed),
                     "Your θ₂ is the second link's direction from the x axis. A joint's angle counts from the link "
                     "before it: subtract θ₁."});
    slips.push_back({typed - 2 * typed[1] * JointVector::Unit(chain.dof(), 1),
                     "This θ₁ belongs to the other branch. Each sign of θ₂ has its own θ₁."});
    slips.push_back(
        {typed + (std::copysign(kPi, typed[1]) - 2 * typed[1]) * JointVector::Unit(chain.dof(), 1),
         "Your θ₂ is the triangle's inside angle. The joint's angle is the bend from straight: 180° less that."});
  }
  for (const Slip& slip : slips) {
    if (attempt.meets(slip.q, tool_target.goal, tool_target.task)) return {.says = slip.says, .mistake = slip.says};
  }
  for (const Branch& branch : wanted_branches(attempt)) {
    if (chain.dof() == 2 && std::abs(wrap_angle(branch.solution.q[1] - typed[1])) < 0.03)
      return {.says =
                  "θ₂ is right, and θ₁ is not. Aim at the target, then turn back by the angle that the bend swings "
                  "the tip.",
              .mistake = "θ₂ is right, and θ₁ is not."};
  }
  const Vec6 error = task_error(chain, task_for(chain, tool_target.task), tool_target.goal, tool_pose(chain, typed));
  if (error.tail<3>().norm() <= attempt.tolerance())
    return {.says = "The position is right, but the tool is turned " +
                    format_gap(error.head<3>().norm(), attempt.scene.units.angle) + " from the target.",
            .mistake = "The position is right, and the orientation is not."};
  return {.says = "It misses by " + attempt.gap((tool_pose(chain, typed).p - tool_target.goal.pose.p).norm()) + "."};
}

/// Which joints have the values of whichever solution they are most like.
std::vector<bool> joints_shared(const Attempt& attempt, const Branches& branches, const JointVector& typed) {
  std::vector<bool> best(typed.size());
  for (const Branch& branch : branches) {
    if (!is_allowed(branch.solution, attempt.scene.limits_on)) continue;
    std::vector<bool> shared;
    for (int k = 0; k < typed.size(); ++k) {
      const double gap = typed[k] - branch.solution.q[k];
      shared.push_back(std::abs(attempt.chain.variables[k].is_prismatic ? gap / attempt.chain.size : wrap_angle(gap)) <
                       attempt.check.within / 2);
    }
    if (std::ranges::count(shared, true) > std::ranges::count(best, true)) best = shared;
  }
  return best;
}

Verdict diagnose_position(const Attempt& attempt, const Vec3& said) {
  const Chain& chain = attempt.chain;
  const JointVector& q = attempt.scene.q;
  const auto leads_there = [&](const JointVector& joints) {
    return attempt.meets(joints, {translation(said)}, TaskKind::Position);
  };
  if (leads_there(q)) return {Verdict::Kind::Right};
  // In a plane, the marker at that point has its own label.
  const auto label = [&](const std::string& words) { return chain.plane ? "" : words; };
  std::vector<Slip> slips = {
      {with_turns_scaled(chain, q, 180 / kPi),
       "Your calculator took the degrees for radians. Switch it to degrees, or multiply the angles by π/180.",
       "degrees taken as radians"}};
  if (chain.plane && chain.dof() > 1) {
    slips.push_back(
        {from_absolute(q),
         "You measured θ₂ from the x axis. It counts from the link before it, so the second link points at θ₁ + θ₂.",
         "θ₂ from the x axis"});
    slips.push_back({q - 2 * q[1] * JointVector::Unit(chain.dof(), 1),
                     "Your elbow bends the other way. A positive angle turns anticlockwise.",
                     "the elbow the other way"});
    slips.push_back({kPi / 2 * JointVector::Unit(chain.dof(), 0) - q,
                     "Sine and cosine have changed places: x goes with the cosine.", "x and y exchanged"});
  }
  for (const Slip& slip : slips) {
    if (leads_there(slip.q))
      return {Verdict::Kind::Wrong, slip.says, {attempt.drawn(slip.q, label(slip.label))}, 0, "", slip.says};
  }
  const SerialSolver solver(chain, task_for(chain, TaskKind::Position));
  const IkResult answer = solver.solve({.target = {translation(said)}, .q = q, .limits_on = false});
  if (answer.nearest)
    return {Verdict::Kind::Wrong,
            "No joint values put the tool there: that point is out of this arm's reach.",
            {attempt.drawn(answer.nearest->q, "as near as it gets")}};
  const Branches branches = identify(solver, answer.solutions);
  const JointVector& needed = branches[continue_branch(solver, branches, q, std::nullopt)].solution.q;
  std::string angles;
  for (int i = 0; i < chain.dof(); ++i)
    angles += (i > 0 ? ", " : "") + joint_symbol(chain, i) + " = " +
              with_minus(format_quantity(needed[i], attempt.scene.units.of_joint(chain.variables[i].is_prismatic), -1));
  return {Verdict::Kind::Wrong,
          "To be there, the arm would need " + angles + ". Compare those with the given ones.",
          {attempt.drawn(needed, label("your answer"))}};
}

}  // namespace

Result<Eigen::MatrixXd> typed_values(const Response& response, const Blanks& blanks) {
  const int columns = count(blanks.columns);
  Eigen::MatrixXd values = Eigen::MatrixXd::Constant(count(blanks.rows), columns, NAN);
  for (int i = 0; i < std::min(count(blanks.units), count(response.typed)); ++i) {
    if (trimmed(response.typed[i]).empty()) continue;
    const std::string box = blanks.is_matrix() ? fmt::format("Row {}, column {}", i / columns + 1, i % columns + 1)
                                               : blanks.columns[i % columns];
    const Result<double> value = parse_quantity(with_replaced(response.typed[i], {{",", "."}}), blanks.units[i]);
    if (!value) return Error{box + ": " + plain_as_prose(value.error().message)};
    if (!(std::abs(*value) < kLongestLength)) return Error{box + " is far too large."};
    values(i / columns, i % columns) = *value;
  }
  return values;
}

Branches wanted_branches(const Attempt& attempt) {
  Branches branches = attempt.branches_at(attempt.target().goal, attempt.target().task);
  std::erase_if(branches, [&](const Branch& branch) { return !is_allowed(branch.solution, attempt.scene.limits_on); });
  return branches;
}

Blanks blanks_of(const Attempt& attempt) {
  const Chain& chain = attempt.chain;
  const Check& check = attempt.check;
  if (attempt.loops) return mode_blanks(attempt);
  Blanks blanks;
  if (check.kind == Check::Kind::Numbers) {
    if (Result<Sought> sought = sought_in(attempt)) blanks = std::move(sought->blanks);
  } else if (check.kind == Check::Kind::ToolPosition) {
    blanks = {{""}, {"x", "y", "z"}, std::vector(chain.plane ? 2 : 3, attempt.scene.units.length)};
    blanks.columns.resize(blanks.units.size());
  } else if (check.kind == Check::Kind::JointValues) {
    for (int i = 0; i < chain.dof(); ++i) blanks.columns.push_back(joint_symbol(chain, i));
    // A lesson asks for all of them by name. Fewer may be any.
    const Branches branches = wanted_branches(attempt);
    const int rows = check.number == 0 ? count(branches) : std::min(check.number, count(branches));
    for (int i = 0; i < rows; ++i) {
      const bool is_named = check.number == 0 && !branches[i].bends.empty();
      blanks.rows.push_back(check.is_question ? rows > 1 ? fmt::format("Solution {}", i + 1) : ""
                            : is_named        ? branches[i].name()
                                              : "");
      for (const Variable& variable : chain.variables)
        blanks.units.push_back(attempt.scene.units.of_joint(variable.is_prismatic));
    }
  }
  return blanks;
}

Verdict judge_tool_position(const Attempt& attempt) {
  const Chain& chain = attempt.chain;
  const Result<Eigen::MatrixXd> typed = typed_values(attempt.response, blanks_of(attempt));
  if (!typed) return {Verdict::Kind::Wrong, typed.error().message};
  const Pose frame = chain.plane.value_or(Pose());
  const Vec3 truth = frame.inverse() * tool_pose(chain, attempt.scene.q).p;
  Vec3 said = Vec3::Zero();
  said.head(typed->size()) = typed->transpose();
  Verdict verdict = said.hasNaN() ? Verdict{.says = kUnfilled} : diagnose_position(attempt, frame * said);
  if (verdict.kind == Verdict::Kind::Right) return verdict;
  // Each is held to its share of the tolerance, so that all cannot be right while the point is wrong.
  for (int i = 0; i < typed->size(); ++i)
    verdict.right_boxes.emplace_back(std::abs(said[i] - truth[i]) * std::sqrt(typed->size()) < attempt.tolerance());
  verdict.count_right(static_cast<int>(std::ranges::count(verdict.right_boxes, true)), count(verdict.right_boxes),
                      "coordinates");
  return verdict;
}

Verdict judge_typed_solutions(const Attempt& attempt) {
  const Blanks blanks = blanks_of(attempt);
  const Result<Eigen::MatrixXd> rows = typed_values(attempt.response, blanks);
  if (!rows) return {Verdict::Kind::Wrong, rows.error().message};
  if (rows->rows() == 0)
    return {Verdict::Kind::Wrong,
            "This target has no allowed solution, so the exercise cannot be done. Tell its author."};
  const FrameTarget& tool_target = attempt.scene.target();
  const Branches branches = attempt.branches_at(tool_target.goal, tool_target.task);
  const SerialSolver solver(attempt.chain, task_for(attempt.chain, tool_target.task));
  const int dof = attempt.chain.dof(), wanted = count(blanks.rows);
  std::vector<int> taken;
  bool is_astray = false;
  std::vector<bool> right_boxes(blanks.units.size());
  std::optional<Verdict> first_wrong;
  for (int row = 0; row < wanted; ++row) {
    const JointVector q = rows->row(row).transpose();
    const std::string& name = blanks.rows[row];
    Verdict wrong;
    if (q.hasNaN() || !attempt.meets(q, tool_target.goal, tool_target.task)) {
      is_astray = true;
      wrong = q.hasNaN() ? Verdict{.says = kUnfilled, .mistake = "Left a solution out"} : diagnose_solution(attempt, q);
    } else if (const auto fault = attempt.fault_of(q)) {
      wrong = {.says = "It reaches, but " + *fault + ".", .mistake = "Gave a solution that is not allowed"};
    } else if (const int found = continue_branch(solver, branches, q, std::nullopt);
               !attempt.check.is_question && !name.empty() && branches[found].name() != name) {
      wrong = {.says = "It reaches, but it is the other branch, " + branches[found].name() + ".",
               .mistake = "Swapped the branches"};
    } else if (std::ranges::count(taken, found) > 0) {
      wrong = {.says = "That is the same solution twice.", .mistake = "Gave the same solution twice"};
    } else {
      taken.push_back(found);
      std::fill_n(right_boxes.begin() + static_cast<std::ptrdiff_t>(row) * dof, dof, true);
      continue;
    }
    if (!q.hasNaN() && !name.empty()) wrong.says = fmt::format("{}: {}", name, wrong.says);
    if (!q.hasNaN()) wrong.arms = {attempt.drawn(q, name.empty() ? "your answer" : "your " + lower_case(name))};
    if (!first_wrong) first_wrong = wrong;
  }
  if (!first_wrong) return {Verdict::Kind::Right};

  // Of several, each counts whole or not at all, since a solution shares joints with others. One alone counts by
  // joints.
  Verdict& verdict = *first_wrong;
  verdict.count_right(count(taken), wanted, "solutions");
  if (wanted == 1 && is_astray) {
    right_boxes = joints_shared(attempt, branches, rows->row(0).transpose());
    verdict.count_right(std::min(dof - 1, static_cast<int>(std::ranges::count(right_boxes, true))), dof, "joints");
  }
  verdict.right_boxes.assign(right_boxes.begin(), right_boxes.end());
  return verdict;
}

}  // namespace iklab
