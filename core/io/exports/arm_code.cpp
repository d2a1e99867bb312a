#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/exports/board_programs.h"
#include "core/io/exports/code_inverse.h"
#include "core/io/exports/code_legs.h"
#include "core/io/text/escape.h"
#include "core/io/text/text_file.h"
#include "core/kinematics/mobility.h"
#include "core/model/limits.h"
#include "core/motion/servo_bank.h"

namespace iklab {
namespace {

constexpr double kNoLimit = 1e9;

std::vector<double> in_code_units(const Chain& chain, const JointVector& q, double unit) {
  std::vector<double> values(chain.dof());
  for (int i = 0; i < chain.dof(); ++i) values[i] = chain.variables[i].is_prismatic ? q[i] / unit : q[i];
  return values;
}

std::vector<double> frame_entries(const Pose& pose, double unit) {
  std::vector<double> entries;
  for (int r = 0; r < 3; ++r)
    entries.insert(entries.end(), {pose.R(r, 0), pose.R(r, 1), pose.R(r, 2), pose.p[r] / unit});
  return entries;
}

void declare_limits(const Chain& chain, double unit, CodeTemplate& code) {
  std::vector<std::vector<double>> limits;
  for (const Variable& variable : chain.variables) {
    const double scale = variable.is_prismatic ? 1 / unit : 1;
    limits.push_back({variable.limits ? scale * variable.limits->min : -kNoLimit,
                      variable.limits ? scale * variable.limits->max : kNoLimit, variable.periodic ? 1.0 : 0.0});
  }
  code.table("LIMITS", limits,
             "For each entry of q: its lowest and highest value, and whether a whole turn changes nothing.");
  code.constant("SIZE", chain.size / unit, "About the arm's length; tolerances are shares of it.");
}

void declare_chain(const Chain& chain, double unit, CodeTemplate& code) {
  std::vector<std::vector<double>> frames, drives;
  for (const ChainJoint& joint : chain.joints) {
    const double joint_unit = joint.is_prismatic ? unit : 1,
                 variable_unit = chain.variables[joint.variable].is_prismatic ? unit : 1;
    frames.push_back(frame_entries(joint.origin, unit));
    drives.push_back({joint.is_prismatic ? 1.0 : 0.0, static_cast<double>(joint.variable),
                      joint.multiplier * variable_unit / joint_unit, joint.offset / joint_unit});
  }
  frames.push_back(frame_entries(chain.tool, unit));
  code.table("FRAMES", frames,
             "Each joint's frame in the one before, and then the tool's, as the top three rows of a matrix. Joints "
             "move on z.",
             /*in_flash=*/true);
  code.table("DRIVES", drives, "For each joint: whether it slides, which entry of q drives it, times what, plus what.");
  declare_limits(chain, unit, code);
}

Result<> declare_servos(const Chain& chain, CodeTemplate& code) {
  std::vector<CodeTemplate::Record> rows;
  if (Result<> sound = check_servos(chain); !sound) return sound;
  JointSet unserved = chain.every_joint();
  for (const ChainServo& fitted : chain.servos) {
    const Servo& servo = fitted.servo;
    unserved.reset(fitted.variable);
    rows.push_back(
        {chain.variables[fitted.variable].name,
         {static_cast<double>(fitted.variable), static_cast<double>(servo.channel), to_degrees(servo.zero),
          servo.gain(), to_degrees(servo.range.min), to_degrees(servo.range.max),
          static_cast<double>(std::max(0, fitted.coupled_to)), fitted.coupled_to >= 0 ? servo.coupling : 0,
          to_degrees(servo.travel.min), servo.pulse_us.min, to_degrees(servo.travel.max), servo.pulse_us.max}});
  }
  if (rows.empty()) return {};
  code.flag("servos");
  code.flag("unserved", unserved.any());
  code.text("UNSERVED", code_text(joint_names(chain, unserved)));
  code.text("SERVO_COUNT", std::to_string(rows.size()));
  code.text("TABLE", "SERVOS");
  declare_wiring(chain.wiring, code);
  code.records("Servo", "SERVOS",
               {{"joint", "its entry of q", true},
                {"channel", "of the PCA9685, or a pin", true},
                {"zero_degrees", "its angle when the joint is at zero"},
                {"ratio", "its degrees for each of the joint's; negative if it turns the other way"},
                {"least_degrees", "its permitted range"},
                {"greatest_degrees", ""},
                {"coupled_joint", "another entry of q, which it adds to its own", true},
                {"coupling", "times this"},
                {"first_degrees", "its calibration: two angles, each with its pulse in microseconds"},
                {"first_us", ""},
                {"last_degrees", ""},
                {"last_us", ""}},
               rows);
  return {};
}

/// Renames all that starts with arm_ or ARM_. Users' text is always in quotes, and stays as it is.
Result<std::string> with_prefix(const std::string& header, const std::string& prefix) {
  const auto is_in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (prefix.empty() || prefix.size() > 24 || std::isalpha(static_cast<unsigned char>(prefix[0])) == 0 ||
      !std::all_of(prefix.begin(), prefix.end(), is_in_name))
    return Error{"a prefix is a letter and then up to 23 letters, digits or underscores, such as left"};
  const std::string small = prefix.ends_with('_') ? prefix : prefix + '_';
  std::string capitals = small, renamed;
  std::transform(small.begin(), small.end(), capitals.begin(), [](unsigned char c) { return std::toupper(c); });
  bool is_quoted = false;
  for (size_t at = 0; at < header.size(); ++at) {
    const std::string_view ahead = std::string_view(header).substr(at, 4);
    is_quoted = is_quoted != (header[at] == '"');
    if (!is_quoted && (ahead == "arm_" || ahead == "ARM_") && (at == 0 || !is_in_name(header[at - 1]))) {
      renamed += ahead == "arm_" ? small : capitals;
      at += 3;
    } else {
      renamed += header[at];
    }
  }
  return renamed;
}

/// The target's numbers for the configuration `q`, in the order of the generated function's arguments.
std::vector<std::pair<std::string, double>> target_arguments(const SerialSolver& solver, const JointVector& q,
                                                             double unit, bool with_roll) {
  const Chain& chain = solver.chain();
  const Pose tool = tool_pose(chain, q);
  const Vec3 p = (chain.plane ? chain.plane->inverse() * tool.p : tool.p) / unit, rpy = to_rpy(tool.R);
  std::vector<std::pair<std::string, double>> arguments = {{"x", p.x()}, {"y", p.y()}};
  if (!chain.plane) arguments.emplace_back("z", p.z());
  switch (solver.task().kind) {
    case TaskKind::Position: break;
    case TaskKind::Heading: arguments.emplace_back("heading", heading_of(chain, tool.R)); break;
    case TaskKind::Elevation: arguments.emplace_back("elevation", elevation_of(chain, tool.R)); break;
    case TaskKind::Pointing:
      arguments.insert(arguments.end(), {{"ax", tool.R(0, 2)}, {"ay", tool.R(1, 2)}, {"az", tool.R(2, 2)}});
      break;
    case TaskKind::Pose:
      arguments.insert(arguments.end(), {{"roll", rpy.x()}, {"pitch", rpy.y()}, {"yaw", rpy.z()}});
      break;
  }
  if (with_roll) arguments.emplace_back("roll", q[4]);
  return arguments;
}

void declare_arguments(const std::vector<std::string>& names, int dof, CodeTemplate& code) {
  std::vector<std::string> parameters, from_row;
  for (const std::string& name : names) {
    from_row.push_back(fmt::format("row[{}]", dof + 3 + count(parameters)));
    parameters.push_back(code.language() == Language::C ? "arm_real " + name : name + ": float");
  }
  code.text("ARGUMENTS", fmt::format("{}", fmt::join(names, ", ")));
  code.text("PARAMETERS", fmt::format("{}", fmt::join(parameters, ", ")));
  code.text("ROW_ARGUMENTS", fmt::format("{}", fmt::join(from_row, ", ")));
}

void declare_checks(const std::vector<std::vector<double>>& checks, CodeTemplate& code) {
  code.table("CHECKS", checks, "For the self-check: q, where iklab puts the tool, and the target that it meets.",
             /*in_flash=*/true);
}

void declare_interface(const SerialSolver& solver, const JointVector& home, double unit, bool with_roll,
                       CodeTemplate& code) {
  const Chain& chain = solver.chain();
  std::vector<std::string> names;
  for (const auto& [name, value] : target_arguments(solver, home, unit, with_roll)) names.push_back(name);
  declare_arguments(names, chain.dof(), code);

  Rng rng(1);
  std::vector<std::vector<double>> checks;
  for (int attempt = 0; checks.size() < 3; ++attempt) {
    const JointVector q = (random_joints(chain, rng, true) + clamp_to_limits(chain, home)) / 2;
    if (!violations(chain, q).empty() && attempt < 200) continue;
    std::vector<double>& row = checks.emplace_back(in_code_units(chain, q, unit));
    for (const double coordinate : tool_pose(chain, q).p) row.push_back(coordinate / unit);
    for (const auto& [name, value] : target_arguments(solver, q, unit, with_roll)) row.push_back(value);
  }
  declare_checks(checks, code);
}

void declare_search(const SerialSolver& solver, const JointVector& home, double unit, CodeTemplate& code) {
  const Chain& chain = solver.chain();
  code.list("HOME", in_code_units(chain, home, unit), "Where a search starts, unless it is told.");
  const bool has_prismatic_joint =
      std::any_of(chain.joints.begin(), chain.joints.end(), [](const ChainJoint& joint) { return joint.is_prismatic; });
  constexpr double kReachMargin = 1.0001;  // a board's single precision must not rule out a straight arm
  const double reach = (chain.joints[0].origin.p.norm() + kReachMargin * chain.size) / unit;
  code.constant("REACH", has_prismatic_joint ? kNoLimit : reach,
                "No point further than this from the base can be reached.");
  if (chain.plane) code.list("PLANE", frame_entries(*chain.plane, unit), "The arm's plane in the base's frame.");
  if (solver.task().kind == TaskKind::Elevation)
    code.list("LAST_LINK", {chain.last_link.x(), chain.last_link.y(), chain.last_link.z()},
              "The last link's direction in the tool's frame.");
}

/// What q lists, and the names of the branches.
struct CodeInterface {
  Chain chain;
  std::vector<std::string> branches;
};

Result<CodeInterface> declare_closed_chain(const Scene& scene, CodeTemplate& code) {
  const double unit = scene.units.length.in_si;
  const Result<LegsInCode> legs = declare_legs(scene, unit, code);
  if (!legs) return legs.error();
  declare_limits(legs->motors, unit, code);
  if (const Result<> servos = declare_servos(legs->motors, code); !servos) return servos.error();
  declare_arguments(legs->arguments, legs->motors.dof(), code);
  declare_checks(legs->checks, code);
  return CodeInterface{legs->motors, legs->modes};
}

Result<CodeInterface> declare_serial_chain(const Scene& scene, CodeTemplate& code) {
  const Chain chain = scene.chain();
  const SerialSolver solver(chain, task_for(chain, own_task(chain)));
  const double unit = scene.units.length.in_si;
  const std::optional<std::vector<std::string>> branches = declare_closed_form(scene, solver, unit, code);
  const bool by_branch = branches && ik_takes_a_branch(solver), with_roll = by_branch && chain.dof() == 5;
  code.flag("by_branch", by_branch);
  code.flag("roll", with_roll);
  code.flag("closed_form", branches.has_value());
  code.flag("planar", chain.plane.has_value());
  code.flag(std::string(name_of(solver.task().kind)));
  if (!by_branch) declare_search(solver, scene.q, unit, code);
  declare_chain(chain, unit, code);
  if (const Result<> servos = declare_servos(chain, code); !servos) return servos.error();
  declare_interface(solver, scene.q, unit, with_roll, code);
  return CodeInterface{chain, branches.value_or(std::vector<std::string>())};
}

}  // namespace

Result<std::string> arm_code(const Scene& scene, Language language, const std::string& prefix) {
  CodeTemplate code(language);
  const Result<CodeInterface> declared =
      scene.body ? declare_closed_chain(scene, code) : declare_serial_chain(scene, code);
  if (!declared) return declared.error();
  const Chain& chain = declared->chain;
  std::vector<std::string> joints, quoted, symbols;
  for (const Variable& variable : chain.variables) joints.push_back(code_text(variable.name));
  for (std::string name : declared->branches) {
    quoted.push_back(code_text(name));
    for (char& c : name) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : '_';
    symbols.push_back("ARM_" + name);
  }
  code.text("NAME", code_text(scene.robot->name));
  code.text("UNIT", std::string(scene.units.length.symbol));
  code.text("JOINT_NAMES", fmt::format("{}", fmt::join(joints, ", ")));
  code.text("JOINT_COUNT", std::to_string(chain.dof()));
  code.text("FRAME_COUNT", std::to_string(chain.joints.size()));
  code.text("BRANCHES", fmt::format("{}", fmt::join(language == Language::C ? symbols : quoted, ",\n    ")));
  if (language == Language::Python) return code.fill("arm.py.in");
  code.text("FINGERPRINT", "");
  code.text("FINGERPRINT", std::to_string(text_hash(code.fill("arm.h.in")) >> 33));  // for any preprocessor
  return with_prefix(code.fill("arm.h.in"), prefix);
}

}  // namespace iklab
