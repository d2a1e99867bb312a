// Questions about a closed chain: its motors' values in each working mode, its tool's place in each assembly mode, and
// its two types of singularity.

#include <fmt/format.h>

#include "app/views/lessons/course/checks/checks.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

bool asks_for_motors(const Attempt& attempt) { return attempt.check.kind == Check::Kind::JointValues; }

/// What would be typed for the configuration `q`.
Eigen::RowVectorXd mode_numbers(const Attempt& attempt, const JointVector& q) {
  const Mechanism& mechanism = attempt.loops->mechanism();
  if (!asks_for_motors(attempt)) return mechanism.tool_at(q).p.head(mechanism.plane() ? 2 : 3).transpose();
  Eigen::RowVectorXd values(mechanism.motors().size());
  for (int i = 0; i < values.size(); ++i) {
    const int motor = mechanism.motors()[i];
    values[i] = attempt.chain.variables[motor].is_prismatic ? q[motor] : wrap_angle(q[motor]);
  }
  return values;
}

/// Every mode that there is, whether it is wanted or not.
Branches all_modes(const Attempt& attempt) {
  return asks_for_motors(attempt) ? attempt.branches_at(attempt.target().goal, attempt.target().task)
                                  : attempt.loops->mechanism().assembly_modes(attempt.scene.q);
}

bool is_wanted_mode(const Attempt& attempt, const Branch& mode) {
  if (!asks_for_motors(attempt)) return true;
  return is_allowed(mode.solution, attempt.scene.limits_on) &&
         (attempt.puzzle.branch.empty() || mode.name() == attempt.puzzle.branch);
}

/// Which of the typed numbers are those of the mode. An angle may be on any turn.
std::vector<bool> numbers_shared(const Attempt& attempt, const Branch& mode, const Eigen::RowVectorXd& typed) {
  const bool are_angles =
      asks_for_motors(attempt) && !attempt.chain.variables[attempt.loops->mechanism().motors()[0]].is_prismatic;
  const Eigen::RowVectorXd errors = typed - mode_numbers(attempt, mode.solution.q);
  std::vector<bool> shared;
  // Lengths are held to half, since their errors add up at the tool.
  for (const double error : errors)
    shared.push_back(are_angles ? std::abs(wrap_angle(error)) < attempt.check.within
                                : std::abs(error) < attempt.tolerance() / 2);
  return shared;
}

/// The mode that has all of these numbers, or −1. Where two nearly meet, a wanted one that is not `taken` comes first.
int mode_with(const Attempt& attempt, const Branches& modes, const Eigen::RowVectorXd& typed,
              const std::vector<int>& taken = {}) {
  int found = -1;
  for (int i = 0; i < count(modes); ++i) {
    if (std::ranges::count(numbers_shared(attempt, modes[i], typed), false) > 0) continue;
    if (is_wanted_mode(attempt, modes[i]) && std::ranges::count(taken, i) == 0) return i;
    found = i;
  }
  return found;
}

/// Why a row that is no new and wanted mode is wrong. `found` is the mode that it is, or −1.
Verdict diagnose_mode(const Attempt& attempt, const Branches& modes, const Eigen::RowVectorXd& typed, int found) {
  if (typed.hasNaN()) return {.says = "Fill in every box first.", .mistake = "Left a mode out"};
  if (found >= 0 && is_wanted_mode(attempt, modes[found]))
    return {.says = "That is the same mode twice.", .mistake = "Gave the same mode twice"};
  if (found >= 0) {
    const JointVector& q = modes[found].solution.q;
    const bool is_other = !attempt.puzzle.branch.empty() && modes[found].name() != attempt.puzzle.branch;
    return {.says = is_other ? fmt::format("It reaches, but in the working mode {}, and not {}.", modes[found].name(),
                                           attempt.puzzle.branch)
                             : "It reaches, but " + attempt.fault_of(q).value_or("it is not allowed") + ".",
            .arms = {attempt.drawn(q, "your answer")},
            .mistake = is_other ? "Took another working mode" : "Gave a mode that is not allowed"};
  }
  if (!asks_for_motors(attempt)) {
    Vec3 said = Vec3::Zero();
    said.head(typed.size()) = typed.transpose();
    return {
        .says = "The rods cannot all reach that point. Find the elbows first: the tool is a rod's length from each.",
        .pins = {{said, "your answer"}}};
  }
  if (attempt.scene.units.angle == kDegree && mode_with(attempt, modes, typed * 180 / kPi) >= 0) {
    const std::string slip = "These are radians. The boxes want degrees: multiply by 180/π.";
    return {.says = slip, .mistake = slip};
  }
  return {.says = "With those values the legs do not all end at the target. Solve each leg on its own."};
}

}  // namespace

Eigen::MatrixXd mode_answers(const Attempt& attempt) {
  Branches modes = all_modes(attempt);
  std::erase_if(modes, [&](const Branch& mode) { return !is_wanted_mode(attempt, mode); });
  Eigen::MatrixXd values(modes.size(), mode_numbers(attempt, attempt.scene.q).size());
  for (int i = 0; i < count(modes); ++i) values.row(i) = mode_numbers(attempt, modes[i].solution.q);
  return values;
}

Blanks mode_blanks(const Attempt& attempt) {
  const Check& check = attempt.check;
  if (check.kind != Check::Kind::JointValues && check.kind != Check::Kind::ToolPosition) return {};
  const Eigen::MatrixXd values = mode_answers(attempt);
  const bool has_motors = asks_for_motors(attempt);
  const bool slides = attempt.chain.variables[attempt.loops->mechanism().motors()[0]].is_prismatic;
  Blanks blanks;
  for (int i = 0; i < values.cols(); ++i)
    blanks.columns.push_back(has_motors ? (slides ? "d" : "θ") + subscript(i + 1) : std::string(1, "xyz"[i]));
  const auto all = static_cast<int>(values.rows()), rows = check.number == 0 ? all : std::min(check.number, all);
  for (int i = 0; i < rows; ++i)
    blanks.rows.push_back(rows > 1 ? fmt::format("{} mode {}", has_motors ? "Working" : "Assembly", i + 1) : "");
  blanks.units.assign(blanks.rows.size() * blanks.columns.size(), attempt.scene.units.of_joint(slides || !has_motors));
  return blanks;
}

Verdict judge_modes(const Attempt& attempt) {
  const Result<Eigen::MatrixXd> rows = typed_values(attempt.response, mode_blanks(attempt));
  if (!rows) return {Verdict::Kind::Wrong, rows.error().message};
  if (rows->rows() == 0)
    return {Verdict::Kind::Wrong, "There is no such mode, so the exercise cannot be done. Tell its author."};
  const Branches modes = all_modes(attempt);
  std::vector<int> taken;
  std::vector<std::optional<bool>> right_boxes;
  std::optional<Verdict> first_wrong;
  for (int row = 0; row < rows->rows(); ++row) {
    const int found = mode_with(attempt, modes, rows->row(row), taken);
    const bool is_right = found >= 0 && is_wanted_mode(attempt, modes[found]) && std::ranges::count(taken, found) == 0;
    right_boxes.insert(right_boxes.end(), rows->cols(), is_right);
    if (is_right) taken.push_back(found);
    if (!is_right && !first_wrong) first_wrong = diagnose_mode(attempt, modes, rows->row(row), found);
  }
  if (!first_wrong) return {Verdict::Kind::Right};
  Verdict verdict = *first_wrong;
  verdict.right_boxes = right_boxes;
  verdict.count_right(count(taken), static_cast<int>(rows->rows()), "modes");
  if (rows->rows() > 1) return verdict;

  // One mode alone counts by its numbers, for each leg is a problem of its own.
  std::vector<bool> best(rows->cols());
  for (const Branch& mode : modes) {
    const std::vector<bool> shared = numbers_shared(attempt, mode, rows->row(0));
    if (is_wanted_mode(attempt, mode) && std::ranges::count(shared, true) > std::ranges::count(best, true))
      best = shared;
  }
  verdict.right_boxes.assign(best.begin(), best.end());
  verdict.count_right(static_cast<int>(std::ranges::count(best, true)), count(best),
                      asks_for_motors(attempt) ? "motors" : "coordinates");
  return verdict;
}

SingularityType wanted_singularity(const Check& check) {
  return check.name == "type-1" ? SingularityType::TypeI : SingularityType::TypeII;
}

Verdict judge_loop_singularity(const Attempt& attempt) {
  const Mechanism& mechanism = attempt.loops->mechanism();
  const JointVector& q = attempt.scene.q;
  if (!mechanism.is_closed(mechanism.gap(q))) return {Verdict::Kind::Wrong, "The loop is not closed."};
  // A measure of type I falls as the square root of the distance to it, so a hand gets less near.
  constexpr double kNearTypeI = 0.15;
  const LoopDexterity dexterity = mechanism.dexterity(q);
  const bool is_type_1 = dexterity.type_1 < kNearTypeI, is_type_2 = dexterity.type_2 < Dexterity::kNearSingular;
  const bool wants_type_1 = wanted_singularity(attempt.check) == SingularityType::TypeI;
  if (wants_type_1 ? is_type_1 : is_type_2) return {Verdict::Kind::Right};
  if (is_type_1 || is_type_2)
    return {.says = wants_type_1 ? "That is a singularity of type II: the rods do not hold the tool. Look at one leg."
                                 : "That is a singularity of type I: a leg is stretched or folded. Look at the rods.",
            .mistake = "Found the other type of singularity"};
  return {Verdict::Kind::Wrong, wants_type_1 ? "Every motor can still push along its rod."
                                             : "The rods still brace the tool in every direction."};
}

std::optional<std::string> why_unfit_for_closed_chain(const Check& check, const Scene& scene) {
  using Kind = Check::Kind;
  const bool is_stewart = scene.body->mechanism->kind == MechanismSpec::Kind::Stewart;
  switch (check.kind) {
    case Kind::Choice:
    case Kind::OtherAssembly:
    case Kind::Count:
    case Kind::JointValues: return std::nullopt;
    case Kind::Singular:
      if (check.name == "type-1" || check.name == "type-2") return std::nullopt;
      return R"(a closed chain's singularity is named "type-1" or "type-2")";
    case Kind::Reach:
    case Kind::ToolPosition:
      if (is_stewart)
        return "a Stewart platform's pose is found from its legs only by search, which is too much to ask";
      if (check.name == "any") return "this check takes the present working mode, or one by its name";
      return std::nullopt;
    default: return "this check is about one serial chain, and the scene is of a closed chain";
  }
}

}  // namespace iklab
