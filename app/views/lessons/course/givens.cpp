#include "app/views/lessons/course/givens.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/views/lessons/course/checks/checks.h"
#include "app/views/lessons/course/loop_puzzle.h"
#include "app/views/lessons/course/printed.h"
#include "core/derivation/formula.h"
#include "core/ik/serial/wording.h"
#include "core/kinematics/jacobians.h"
#include "core/model/reshape.h"

namespace iklab {
namespace {

Pose as_printed(Pose pose, const Units& units) {
  pose.p = pose.p.unaryExpr([&](double x) { return Printed(x, units.length).value(); });
  pose.R = from_quaternion(
      to_quaternion(pose.R.unaryExpr([](double x) { return Printed(x, kPlain).value(); })).normalized());
  return pose;
}

/// The arm's table, in numbers or in the names that a formula about it must use.
class TableWriter {
 public:
  TableWriter(const Scene& scene, DhConvention convention, bool in_symbols)
      : chain_(scene.chain()), units_(scene.units), table_(dh_table_of(scene.arm(), convention)) {
    if (const Result<SymbolicKinematics> symbols = in_symbols ? SymbolicKinematics::of(scene, convention) : Error{}) {
      for (const Expr& length : symbols->chain().lengths) names_.push_back(length->symbol->name);
    }
  }

  [[nodiscard]] std::string pose_text(const Pose& pose, const std::string& index = {}) const {
    std::vector<std::vector<std::string>> rows(3);
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 3; ++column) rows[row].push_back(Printed(pose.R(row, column), kPlain).digits);
      // A modified table has no row for the last link, whose length so goes with the tool.
      const bool is_link = index == "t" && row == 0 && !is_standard();
      rows[row].push_back(length(pose.p[row], is_link ? link_name(count(table_.rows)) : "xyz"[row] + index));
    }
    rows.push_back({"0", "0", "0", "1"});
    return tex_matrix(rows);
  }

  [[nodiscard]] std::vector<GivenLine> lines() const {
    const bool has_beta = std::ranges::any_of(
        table_.rows, [&](const DhRow& row) { return Printed(row.beta, units_.angle).value() != 0; });
    const std::string link = is_standard() ? "_i" : "_{i-1}";
    std::string rows =
        fmt::format(R"(i & \theta_i & d_i & a{0} & \alpha{0}{1})", link, has_beta ? " & \\beta" + link : "");
    for (int i = 0; i < count(table_.rows); ++i) {
      const DhRow& row = table_.rows[i];
      const std::string theta = Printed(row.theta, units_.angle).tex(),
                        d = length(row.d, fmt::format("{}{}", row.is_prismatic ? 'h' : 'd', i + 1));
      rows += fmt::format(R"( \\ {}{} & {} & {} & {} & {}{})", i == 0 ? "\\hline " : "", i + 1,
                          row.is_prismatic ? theta : with_joint(i, theta), row.is_prismatic ? with_joint(i, d) : d,
                          length(row.a, link_name(is_standard() ? i + 1 : i)), Printed(row.alpha, units_.angle).tex(),
                          has_beta ? " & " + Printed(row.beta, units_.angle).tex() : "");
    }
    const std::string along = R"(R_z(\theta)\,T_z(d))",
                      across = has_beta ? R"(T_x(a)\,R_x(\alpha)\,R_y(\beta))" : R"(T_x(a)\,R_x(\alpha))";
    std::vector<GivenLine> lines = {
        {fmt::format("{} DH table{}. Each row is ${}\\,{}$.", is_standard() ? "Standard" : "Modified",
                     names_.empty() ? fmt::format(", in {}", units_.length.symbol) : "", is_standard() ? along : across,
                     is_standard() ? across : along),
         true},
        {R"($\begin{array}{c})" + rows + R"(\end{array}$)"}};
    const auto add_end = [&](const Pose& pose, const char* says, const char* index) {
      if (homogeneous_matrix(as_printed(pose, units_)).isIdentity(1e-9)) return;
      lines.insert(lines.end(), {{says, true}, {"$" + pose_text(pose, index) + "$"}});
    };
    add_end(table_.base, "Before the first row, from the base frame:", "0");
    add_end(table_.tool, "After the last row, to the tool:", "t");
    return lines;
  }

 private:
  [[nodiscard]] bool is_standard() const { return table_.convention == DhConvention::Standard; }
  [[nodiscard]] std::string link_name(int number) const {
    return fmt::format("{}{}", chain_.plane ? 'L' : 'a', number);
  }
  [[nodiscard]] std::string length(double value, const std::string& name) const {
    return std::ranges::count(names_, name) > 0 ? tex_name(name) : Printed(value, units_.length).digits;
  }

  /// A cell that a joint's value is added to.
  [[nodiscard]] std::string with_joint(int row, const std::string& at_zero) const {
    const ChainJoint& joint = chain_.joints[row];
    const double factor = table_.rows[row].reversed ? -joint.multiplier : joint.multiplier;
    std::string cell = fmt::format("{}{}_{{{}}}",
                                   factor == 1    ? ""
                                   : factor == -1 ? "-"
                                                  : format_short(factor, 6),
                                   chain_.variables[joint.variable].is_prismatic ? "d" : "\\theta", joint.variable + 1);
    const Printed offset(table_.rows[row].reversed ? -joint.offset : joint.offset, units_.of_joint(joint.is_prismatic));
    for (const std::string& term : {at_zero, offset.tex()}) {
      if (term != "0" && term != "0^\\circ") cell += (term[0] == '-' ? "" : "+") + term;
    }
    return cell;
  }

  Chain chain_;
  Units units_;
  DhTable table_;
  std::vector<std::string> names_;
};

std::string joints_line(const Scene& scene, const Chain& chain, bool limits) {
  std::vector<std::string> parts;
  for (int i = 0; i < chain.dof(); ++i) {
    const Unit& unit = scene.units.of_joint(chain.variables[i].is_prismatic);
    const std::optional<Interval>& range = chain.variables[i].limits;
    if (!limits) parts.push_back(joint_symbol(chain, i) + " = " + Printed(scene.q[i], unit).text());
    if (limits && range && scene.limits_on)
      parts.push_back(fmt::format("{} ≤ {} ≤ {}", Printed(range->min, unit).text(), joint_symbol(chain, i),
                                  Printed(range->max, unit).text()));
  }
  return fmt::format("{}", fmt::join(parts, ",  "));
}

std::string links_line(const Scene& scene, const Chain& chain, bool in_symbols) {
  std::vector<std::string> lengths(chain.joints.size());
  for (int i = 0; i < count(lengths); ++i)
    lengths[i] =
        "L" + subscript(i + 1) + (in_symbols ? "" : " = " + Printed(link_length(scene, i), scene.units.length).text());
  return fmt::format("{}{}", in_symbols ? "Link lengths " : "", fmt::join(lengths, ",  "));
}

std::vector<GivenLine> arm_lines(const Step& step, const Scene& scene, bool in_symbols) {
  if (!is_plain_planar(scene)) return TableWriter(scene, step.check.convention, in_symbols).lines();
  return {{"A planar arm with its base at (0, 0). θ₁ counts anticlockwise from the x axis, and each later angle from "
           "the link before.",
           true},
          {links_line(scene, scene.chain(), in_symbols)}};
}

std::vector<GivenLine> axes_lines(const Scene& scene, const Chain& chain) {
  const ChainKinematics home = kinematics_at(chain, chain.zeros());
  std::vector<GivenLine> lines = {{fmt::format("With every joint at zero, in {}:", scene.units.length.symbol), true}};
  for (int i = 0; i < count(home.axes); ++i) {
    const Axis& axis = home.axes[i];
    const Unit bare{"", Dimension::Length, scene.units.length.in_si, scene.units.length.decimals};
    lines.push_back({axis.is_prismatic
                         ? fmt::format("Joint {} slides along {}", i + 1, tuple_text(axis.direction, kPlain))
                         : fmt::format("Joint {} turns about {} at {}", i + 1, tuple_text(axis.direction, kPlain),
                                       tuple_text(axis.point, bare))});
  }
  lines.push_back({"The tool is at " + tuple_text(home.tool.p, scene.units.length)});
  return lines;
}

std::vector<GivenLine> pose_lines(const Scene& scene, const std::string& whose) {
  return {{fmt::format("The {} pose in the base frame, in {}:", whose, scene.units.length.symbol), true},
          {"$T = " + TableWriter(scene, DhConvention::Standard, false).pose_text(scene.target().goal.pose) + "$"}};
}

/// Whether the target's orientation is stated as a matrix, and not as one angle or one direction.
bool is_stated_whole(const Scene& scene) {
  const TaskKind task = scene.target().task;
  return task == TaskKind::Pose || (task == TaskKind::Heading && !is_plain_planar(scene));
}

/// In the base frame's own coordinates, to go with the arm's table.
std::vector<GivenLine> target_lines(const Scene& scene, const Chain& chain) {
  if (is_stated_whole(scene)) return pose_lines(scene, "target's");
  const Target& goal = scene.target().goal;
  const TaskKind task = scene.target().task;
  const std::string angle = Printed(goal.angle, scene.units.angle).text();
  std::vector<GivenLine> lines = {
      {"Target: " + tuple_text(goal.pose.p, scene.units.length, is_plain_planar(scene) ? 2 : 3)}};
  if (task == TaskKind::Heading) lines.push_back({"The last link is at " + angle + " from the x axis"});
  if (task == TaskKind::Pointing) lines.push_back({"The tool's z axis is along " + tuple_text(goal.pose.z(), kPlain)});
  if (task == TaskKind::Elevation)
    lines.insert(lines.end(),
                 {{"The last link points " + angle + " above the horizontal"},
                  {"That link is along " + tuple_text(chain.last_link, kPlain) + " in the tool's frame.", true}});
  return lines;
}

RobotWithChain arm_as_given(const Step& step, const Scene& scene) {
  const Chain chain = scene.chain();
  const Units& units = scene.units;
  DhTable table = dh_table_of(scene.arm(), step.check.convention);
  for (DhRow& row : table.rows) {
    for (double* length : {&row.a, &row.d}) *length = Printed(*length, units.length).value();
    for (double* angle : {&row.alpha, &row.theta, &row.beta}) *angle = Printed(*angle, units.angle).value();
  }
  table.base = as_printed(table.base, units);
  table.tool = as_printed(table.tool, units);
  RobotWithChain arm = robot_from_dh(table, "As given");
  for (int i = 0; i < count(chain.joints); ++i) {
    const ChainJoint& joint = chain.joints[i];
    const Unit& unit = units.of_joint(joint.is_prismatic);
    const std::optional<Interval>& limits = chain.variables[joint.variable].limits;
    if (const int leader = chain.joint_of(joint.variable); leader != i) {
      arm.robot.joints[i].mimic =
          Mimic{arm.robot.joints[leader].name, joint.multiplier, Printed(joint.offset, unit).value()};
    } else if (limits && step.gives(Given::Limits) && scene.limits_on) {
      set_joint_limits(arm.robot.joints[i],
                       Interval{Printed(limits->min, unit).value(), Printed(limits->max, unit).value()});
    }
  }
  return arm;
}

}  // namespace

std::string place_text(const Scene& scene, const Chain& chain, const Target& target, TaskKind task) {
  const Unit &length = scene.units.length, &angle = scene.units.angle;
  const Vec3 p = chain.plane ? chain.plane->inverse() * target.pose.p : target.pose.p;
  std::vector<std::string> parts(chain.plane ? 2 : 3);
  for (int i = 0; i < count(parts); ++i) parts[i] = format_short(p[i] / length.in_si, length.decimals);
  std::string text = fmt::format("({}) {}", fmt::join(parts, ", "), length.symbol);
  const Vec3 rpy = to_rpy(target.pose.R), z = target.pose.z();
  if (task == TaskKind::Heading || task == TaskKind::Elevation)
    text += fmt::format(", {} {}", name_of(task), format_quantity(target.angle, angle));
  if (task == TaskKind::Pointing)
    text +=
        fmt::format(", z along ({}, {}, {})", format_short(z.x(), 3), format_short(z.y(), 3), format_short(z.z(), 3));
  if (task == TaskKind::Pose)
    text += fmt::format(", roll {}, pitch {}, yaw {}", format_quantity(rpy[0], angle), format_quantity(rpy[1], angle),
                        format_quantity(rpy[2], angle));
  return with_minus(text);
}

std::vector<GivenLine> given_lines(const Step& step, const Puzzle& puzzle) {
  Scene scene = puzzle.start;
  if (puzzle.truth) scene.robot = std::make_shared<const Robot>(puzzle.truth->robot);  // as measured on the real arm
  const bool has_loops = scene.body && scene.body->mechanism;
  const Chain chain = has_loops ? scene.variables() : scene.chain();
  std::vector<GivenLine> lines;
  const auto add = [&](const std::vector<GivenLine>& more) { lines.insert(lines.end(), more.begin(), more.end()); };
  for (const Given given : step.given) {
    if (has_loops && given != Given::Points) {
      add(closed_chain_lines(given, puzzle));
      continue;
    }
    switch (given) {
      case Given::Links: lines.push_back({links_line(scene, chain, false)}); break;
      case Given::Joints:
      case Given::Limits: lines.push_back({joints_line(scene, chain, given == Given::Limits)}); break;
      case Given::Arm:
      case Given::ArmInSymbols: add(arm_lines(step, scene, given == Given::ArmInSymbols)); break;
      case Given::Axes: add(axes_lines(scene, chain)); break;
      case Given::Pose: add(pose_lines(scene, scene.mode == Mode::Forward ? "tool's" : "target's")); break;
      case Given::Target:
        add(step.gives(Given::Arm) ? target_lines(scene, chain)
                                   : std::vector<GivenLine>{{"Target: " + place_text(scene, chain, scene.target().goal,
                                                                                     scene.target().task)}});
        break;
      case Given::Points:
        for (int i = 0; i < std::min(count(puzzle.points), 6); ++i)
          lines.push_back({point_name(puzzle, i) + ": " +
                           place_text(scene, chain, puzzle.points[i].target, puzzle.points[i].task)});
    }
  }
  lines.push_back({vector_text(step.check, puzzle)});
  if (!puzzle.branch.empty() && step.check.name != "flipped")
    lines.push_back({(has_loops ? "Working mode: " : "Branch: ") + puzzle.branch});
  std::erase_if(lines, [](const GivenLine& line) { return line.text.empty(); });
  return lines;
}

Result<Puzzle> puzzle_as_given(const Step& step, const Puzzle& puzzle) {
  if (!step.gives(Given::Arm) && !step.gives(Given::ArmInSymbols))
    return Error{"It does not state the arm's dimensions."};
  const Scene& whole = puzzle.start;
  if (whole.body && whole.body->mechanism) return closed_chain_as_given(step, puzzle);
  const Units& units = whole.units;
  Puzzle known{.start = scene_for(arm_as_given(step, whole))};
  Scene& scene = known.start;
  const Chain chain = scene.chain();
  if (chain.dof() != whole.q.size()) return Error{"A DH table cannot state how this arm's joints are coupled."};
  scene.units = units;
  scene.limits_on = whole.limits_on;
  for (int i = 0; i < chain.dof() && step.gives(Given::Joints); ++i)
    scene.q[i] = Printed(whole.q[i], units.of_joint(chain.variables[i].is_prismatic)).value();
  scene.target().task = whole.target().task;
  target_the_tool(scene);
  const bool gives_whole = step.gives(Given::Pose) || (step.gives(Given::Target) && is_stated_whole(whole));
  if (gives_whole || step.gives(Given::Target)) {
    const Target& goal = whole.target().goal;
    scene.target().goal = target_at(chain, scene.target().task, as_printed(goal.pose, units));
    if (!gives_whole) scene.target().goal.angle = Printed(goal.angle, units.angle).value();
  }
  known.vector = puzzle.vector;  // its numbers are round
  return known;
}

}  // namespace iklab
