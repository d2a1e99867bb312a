// Opening a robot, and saying what it is.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/ik/iterative/method.h"
#include "core/ik/serial/wording.h"
#include "core/io/open.h"
#include "core/io/scene/presets.h"
#include "core/library/prepared_robot.h"
#include "core/scene/scene_body.h"

namespace iklab {
namespace {

Opened opened_source(const Kinematics::Source& source) {
  OpenOptions options{.base = source.base, .tip = source.tip, .arguments = source.arguments};
  if (source.dh == "standard") {
    options.dh.convention = DhConvention::Standard;
  } else if (source.dh == "modified") {
    options.dh.convention = DhConvention::Modified;
  } else if (!source.dh.empty()) {
    throw std::invalid_argument(fmt::format(R"(a DH convention is "standard" or "modified", not "{}")", source.dh));
  }
  return or_throw<std::runtime_error>(source.text ? open_bytes(source.name, *source.text, options)
                                                  : open_robot(source.name, options));
}

std::shared_ptr<const PreparedRobot> prepared_from(Opened opened) {
  return std::make_shared<const PreparedRobot>(std::move(opened.scene), opened.notes, opened.warnings);
}

/// Numbers go through the readers of files, so that they get the same checks and the same words.
std::shared_ptr<const PreparedRobot> from_written(const std::string& name, const std::string& text) {
  try {
    Opened opened = opened_source({.name = name, .text = text});
    opened.notes.clear();  // they tell how the text was read, which the caller never saw
    return prepared_from(std::move(opened));
  } catch (const std::runtime_error& refusal) {
    throw std::invalid_argument(refusal.what());
  }
}

}  // namespace

Kinematics::Kinematics(const std::string& robot, const std::string& base, const std::string& tip) {
  Opened opened = opened_source({.name = robot, .base = base, .tip = tip});
  if (!opened.scene.robot->loops.empty())
    throw std::runtime_error(robot + ": this robot has closed loops, so it is no serial chain; use Kinematics::open");
  if (opened.scene.body) or_throw<std::runtime_error>(take_chain(opened.scene));
  prepared_ = prepared_from(std::move(opened));
}

Kinematics Kinematics::open(const Source& source) {
  Opened opened = opened_source(source);
  if (source.whole && !opened.scene.body) {
    or_throw<std::runtime_error>(take_whole_body(opened.scene));
    opened.notes.clear();
  }
  return Kinematics(prepared_from(std::move(opened)));
}

Kinematics Kinematics::from_dh(const std::vector<DhRow>& rows, bool modified) {
  const bool has_limits = std::ranges::any_of(rows, [](const DhRow& row) { return row.limits.has_value(); });
  std::string text = fmt::format("# {} DH\na (m),alpha (rad),d (m),theta (rad),type{}",
                                 modified ? "Modified" : "Standard", has_limits ? ",min,max" : "");
  for (const DhRow& row : rows) {
    const std::array<double, 2> limits = row.limits.value_or(std::array<double, 2>{});
    if (!std::ranges::all_of(std::array{row.a, row.alpha, row.d, row.theta, limits[0], limits[1]}, is_moderate))
      throw std::invalid_argument("a DH table's numbers must be finite, and within 1000 km");
    text += fmt::format("\n{},{},{},{},{}", row.a, row.alpha, row.d, row.theta, row.prismatic ? 'P' : 'R');
    if (row.limits) text += fmt::format(",{0} {2},{1} {2}", limits[0], limits[1], row.prismatic ? "m" : "rad");
    if (has_limits && !row.limits) text += ",,";
  }
  return Kinematics(from_written("DH table", text + "\n"));
}

Kinematics Kinematics::from_screws(const Matrix& home, const std::vector<std::array<double, 6>>& screws,
                                   bool in_body_frame) {
  (void)checked_pose(home);
  std::string text = "# in metres\nM = [";
  for (size_t i = 0; i < home.size(); ++i) text += fmt::format("{}{}", i == 0 ? "" : i % 4 == 0 ? "; " : ", ", home[i]);
  text += "]";
  for (size_t i = 0; i < screws.size(); ++i) {
    if (!std::ranges::all_of(screws[i], is_moderate))
      throw std::invalid_argument("a screw's numbers must be finite, and within 1000 km");
    text += fmt::format("\n{}{} = ({})", in_body_frame ? 'B' : 'S', i + 1, fmt::join(screws[i], ", "));
  }
  return Kinematics(from_written("screw list", text + "\n"));
}

Kinematics::Description Kinematics::describe() const {
  const PreparedRobot& robot = *prepared_;
  const Scene& scene = robot.scene;
  const int first = scene.body ? first_unpinned_target(scene.targets) : -1;
  Description about{.name = scene.robot->name,
                    .base = scene.robot->links[scene.base].name,
                    .tip = scene.robot->links[first < 0 ? scene.tip() : scene.targets[first].link].name,
                    .q = listed_joints(robot.joints.gather(scene.q)),
                    .task = static_cast<Task>(robot.own.kind),
                    .size = robot.chain().size,
                    .limits_on = scene.limits_on,
                    .notes = robot.notes,
                    .warnings = robot.warnings};
  for (const Variable& variable : robot.chain().variables) {
    about.joints.push_back({variable.name, variable.is_prismatic, variable.periodic});
    if (variable.limits) about.joints.back().limits = std::array{variable.limits->min, variable.limits->max};
  }
  for (const Link& link : scene.robot->links) about.links.push_back(link.name);
  if (robot.chain().plane) about.plane = matrix_by_rows(*robot.chain().plane);
  if (const Collider* collider = robot.collider()) {
    for (const std::string& missing : describe_missing_shapes(collider->shape())) about.warnings.push_back(missing);
  }
  if (scene.body) {
    about.kind = scene.robot->loops.empty() ? Kind::Body : Kind::ClosedChain;
    return about;
  }
  const SerialSolver& solver = robot.solver(robot.own, scene.solver_options()).serial;
  std::copy_n(robot.chain().last_link.data(), 3, about.last_link.begin());
  about.deviation = solver.deviation();
  about.structure = trimmed(fmt::format("{} Method: {}.", describe_structure(solver), describe_method(solver)));
  return about;
}

std::vector<std::string> Kinematics::joint_names() const {
  const std::vector<Variable>& variables = prepared_->chain().variables;
  std::vector<std::string> names(variables.size());
  std::ranges::transform(variables, names.begin(), &Variable::name);
  return names;
}

std::vector<std::string> Kinematics::preset_names() {
  std::vector<std::string> names(presets().size());
  std::ranges::transform(presets(), names.begin(), &Preset::name);
  return names;
}

std::vector<std::string> Kinematics::method_names() {
  std::vector<std::string> names(iterative_methods().size());
  std::ranges::transform(iterative_methods(), names.begin(), &IterativeMethod::id);
  return names;
}

}  // namespace iklab
