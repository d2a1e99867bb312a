#include "core/ik/serial/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace iklab {
namespace {

/// A geometry error or a solution's error below this is the noise of arithmetic, and is not worth mentioning.
constexpr double kNotWorthMentioning = 1e-9;

}  // namespace

std::string subscript(int number) {
  constexpr std::array kDigits = {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
  return (number >= 10 ? subscript(number / 10) : "") + kDigits[number % 10];
}

std::string joint_symbol(const Chain& chain, int variable) {
  // A whole robot's joints have no order that a number could refer to.
  if (chain.is_whole_robot()) return chain.variables[variable].name;
  return (chain.variables[variable].is_prismatic ? "d" : "θ") + subscript(variable + 1);
}

std::string with_minus(std::string text) {
  for (size_t at = text.find('-'); at < text.size() - 1; at = text.find('-', at + 1)) {
    if (text[at + 1] >= '0' && text[at + 1] <= '9') text.replace(at, 1, "−");
  }
  return text;
}

std::string counted(int number, std::string_view noun, std::string_view plural) {
  if (number == 1) return fmt::format("1 {}", noun);
  return plural.empty() ? fmt::format("{} {}s", number, noun) : fmt::format("{} {}", number, plural);
}

std::string position_letters(const Chain& chain, Task task) {
  const bool has_two = task.in_plane && (heading_frame(chain).isIdentity() || plane_axes(chain)[2] != 2);
  return has_two ? axis_letter(chain, 0) + ", " + axis_letter(chain, 1) : "x, y, z";
}

std::string_view describe_task(TaskKind kind) {
  return std::array{"position", "position and heading", "position and elevation", "position and pointing",
                    "the whole pose"}[static_cast<int>(kind)];
}

std::string describe_structure(const SerialSolver& solver) {
  if (!solver.exact()) return "Its joints are coupled in a way that no exact method here covers.";
  const std::optional<ClosedForm>& form = solver.exact()->closed_form();
  if (!form) return "Its axes have no special structure that a closed form could use.";
  const bool is_rounded = form->geometry_error() > kNotWorthMentioning;
  std::string held;
  for (int i = 0; i < solver.chain().dof(); ++i) {
    if (solver.free_joints() == JointSet().set(i))
      held = fmt::format(" With {} held, it has a closed form.", joint_symbol(solver.chain(), i));
  }
  return form->family->describe(*form) + held + (is_rounded ? " The arm is special only up to rounding." : "");
}

std::string describe_method(const SerialSolver& solver) {
  if (solver.method() == Method::Search) return "search: damped least squares from many starts; it may miss solutions";
  if (solver.method() == Method::Algebraic)
    return "algebraic: every solution is a real eigenvalue of one 16 × 16 matrix";
  return solver.exact()->closed_form()->geometry_error() > kNotWorthMentioning
             ? "closed form of the ideal arm, then refined on the arm as written"
             : "closed form: the structure splits it into one-joint subproblems";
}

std::string format_gap(double value, const Unit& unit) {
  const double digits = value > 0 ? std::ceil(-std::log10(value / unit.in_si)) + 1 : 0;
  return format_quantity(value, unit, static_cast<int>(std::clamp(digits - unit.decimals, 0.0, 7.0)));
}

std::string headline(const SerialSolver& solver, const IkResult& result, bool limits_on, const Units& units) {
  if (result.status == Status::NotFound) return "No solution found";
  if (result.status == Status::Unreachable) {
    constexpr double kOrientationMet = 1e-6;  // radians: less than any unit here shows
    const bool by_position = result.nearest && result.nearest->orientation_error < kOrientationMet;
    return by_position ? "Out of reach by " + format_gap(result.nearest->position_error, units.length) : "Out of reach";
  }
  const Solutions& all = result.solutions;
  const auto families =
      static_cast<int>(std::count_if(all.begin(), all.end(), [](const Solution& s) { return s.family_dimension > 0; }));
  const auto allowed = static_cast<int>(
      std::count_if(all.begin(), all.end(), [&](const Solution& s) { return is_allowed(s, limits_on); }));
  std::string text = counted(all.size() - families, "solution");
  if (families > 0)
    text = families == all.size() ? "Infinitely many" : text + ", " + counted(families, "family", "families");
  if (solver.redundancy() > 0) return allowed > 0 ? "Infinitely many solutions" : "Infinitely many, none allowed";
  if (allowed == all.size()) return text;
  return allowed == 0 ? text + ", none allowed" : fmt::format("{}, {} allowed", text, allowed);
}

std::string how_known(const SerialSolver& solver, const IkResult& result) {
  const std::string_view method = result.method == Method::ClosedForm ? "Closed form" : "Algebraic, all roots";
  if (result.ran && result.status == Status::NotFound)
    return fmt::format("{} gave up after {}: {}. There may still be one.", result.ran->method->title,
                       counted(result.ran->steps, "step"), name_of(result.ran->stop_reason));
  if (result.ran && result.status != Status::Unreachable)
    return fmt::format("{} converged in {}: there may be more.", result.ran->method->title,
                       counted(result.ran->steps, "step"));
  if (result.status == Status::NotFound) return "The search gave up: there may still be one.";
  if (result.status == Status::Unreachable) {
    if (result.method >= Method::Search || solver.redundancy() > 0) return "The links cannot span the distance.";
    return fmt::format("{}: there is no solution.", method);
  }
  if (result.method == Method::Hybrid) return "From a network's guesses, by adaptive damping: there may be more.";
  if (result.method == Method::Search) return "Found by search: there may be more.";
  if (solver.redundancy() > 0)
    return fmt::format("They fill {}. {}: every branch for these values of the free joints.",
                       counted(solver.redundancy(), "dimension"), method);
  return result.complete ? fmt::format("{}: these are all there are.", method)
                         : fmt::format("{}, in doubt here: there may be more.",
                                       result.method == Method::ClosedForm ? "Closed form" : "Algebraic");
}

std::string why_inexact(const IkResult& result) {
  const auto any_is = [&](Exactness exactness) {
    return std::any_of(result.solutions.begin(), result.solutions.end(),
                       [&](const Solution& s) { return s.exactness == exactness; });
  };
  std::vector<std::string_view> reasons;
  if (any_is(Exactness::RoundedTarget))
    reasons.emplace_back(
        "the arm has too few joints to meet every such target, but it meets one that rounds to these digits");
  if (any_is(Exactness::RoundedArm))
    reasons.emplace_back("the arm's dimensions are rounded, and the ideal arm that they stand for reaches this target");
  if (any_is(Exactness::WithinTolerance)) reasons.emplace_back("the error is within the tolerance");
  return reasons.empty() ? "" : fmt::format("Not exact: {}.", fmt::join(reasons, "; and "));
}

std::string describe_errors(const Solution& solution, const Units& units) {
  std::string distance = format_gap(solution.position_error, units.length);
  std::string angle = format_gap(solution.orientation_error, units.angle);
  if (solution.orientation_error < kNotWorthMentioning) return distance;
  if (solution.position_error < kNotWorthMentioning) return angle;
  return distance + ", " + angle;
}

Violation worst_of(const Chain& chain, const Violations& broken) {
  const auto size = [&](const Violation& violation) {
    return std::abs(violation.excess) / chain.unit(violation.variable);
  };
  return *std::max_element(broken.begin(), broken.end(),
                           [&](const Violation& a, const Violation& b) { return size(a) < size(b); });
}

std::string describe_violation(const Chain& chain, const Violation& violation, const Units& units) {
  return fmt::format(
      "{} is {} too {}", joint_symbol(chain, violation.variable),
      format_gap(std::abs(violation.excess), units.of_joint(chain.variables[violation.variable].is_prismatic)),
      violation.excess > 0 ? "high" : "low");
}

std::string describe_contact(const Collider& collider, const Contact& contact, const Units& units, bool with_depth) {
  const RobotShape& shape = collider.shape();
  // A link that the robot gives a shape is known by its own name, and a bare one by its place in the chain.
  const auto name_of_part = [&](int index) -> std::optional<std::string> {
    const RobotShape::Part& part = shape.parts()[index];
    const std::string& name = shape.robot().links[part.link].name;
    if (!part.stands_in() || shape.spec().is_whole) return name;
    return shape.links()[part.link].is_whole ? std::nullopt : std::optional(name + "'s capsule");
  };
  const std::string link =
      name_of_part(contact.part).value_or(contact.joint < 0 ? "the base" : fmt::format("link {}", contact.joint + 1));
  const std::string what = contact.obstacle == Contact::kPaper ? "the paper"
                           : contact.obstacle == Contact::kRobot
                               ? name_of_part(contact.other_part).value_or("the arm itself")
                               : obstacle_name(collider.world(), contact.obstacle);
  const std::string gap = format_gap(std::abs(contact.clearance), units.length);
  if (contact.clearance >= 0 && with_depth) return fmt::format("{} is {} from {}", link, gap, what);
  // Between two meshes the depth is taken at a few points, and may be more elsewhere.
  const bool is_sampled =
      contact.other_part >= 0 && shape.parts()[contact.part].solid.mesh && shape.parts()[contact.other_part].solid.mesh;
  constexpr double kGrazing = 1e-5;  // in arm sizes: a sampled depth this small says only that they touch
  if (!with_depth || (is_sampled && contact.clearance > -kGrazing * shape.chain().size))
    return fmt::format("{} hits {}", link, what);
  return fmt::format("{} is {}{} into {}", link, is_sampled ? "at least " : "", gap, what);
}

std::string describe_stand_ins(const RobotShape& shape) {
  constexpr int kMaxNamed = 3;
  std::string names;
  int missing = 0;
  for (int link = 0; link < count(shape.links()); ++link) {
    if (shape.links()[link].is_whole) continue;
    ++missing;
    if (missing <= kMaxNamed) names += (names.empty() ? "" : ", ") + shape.robot().links[link].name;
  }
  if (missing > kMaxNamed) names += " and " + counted(missing - kMaxNamed, "more link");
  return missing == 0 ? "" : fmt::format("For want of a mesh, a capsule stands in for {}.", names);
}

std::vector<std::string> describe_missing_shapes(const RobotShape& shape) {
  std::vector<std::string> said;
  for (int link = 0; link < count(shape.links()); ++link) {
    const LinkSolids& solids = shape.links()[link];
    if (!solids.missing.empty())
      said.push_back(fmt::format(R"(link "{}" collides {} ({}))", shape.robot().links[link].name,
                                 solids.is_whole ? "with its visual shapes" : "as a capsule", solids.missing));
  }
  return said;
}

}  // namespace iklab
