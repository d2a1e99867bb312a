// Moving a robot of any kind to its targets, with the editor that the window uses.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/io/result_json.h"
#include "core/library/target_reader.h"
#include "core/model/limits.h"
#include "core/scene/scene_solver.h"

namespace iklab {
namespace {

FrameTargets body_targets_with(const PreparedRobot& robot, const std::vector<Kinematics::Target>& wanted) {
  FrameTargets targets = robot.scene.targets;
  for (const Kinematics::Target& each : wanted) {
    const TargetReader reader(robot.chain(), each);
    const Target goal = or_throw(reader.read(each.numbers.data()));
    if (each.link.empty()) {
      or_throw(move_first_target(*robot.scene.body, reader.task().kind, goal, targets));
      continue;
    }
    const int link = or_throw(link_named(*robot.scene.robot, each.link));
    if (target_of_link(targets, link) < 0) targets.push_back({link});
    FrameTarget& target = targets[target_of_link(targets, link)];
    FrameTargets alone = {target};
    alone[0].pinned = false;
    or_throw(move_first_target(*robot.scene.body, reader.task().kind, goal, alone));
    alone[0].pinned = target.pinned;
    target = alone[0];
  }
  return targets;
}

void aim_body(const PreparedRobot& robot, const std::vector<Kinematics::Target>& targets, Editor& editor) {
  editor.apply(edit::SetMode{Mode::Inverse});
  or_throw(apply_or_refuse(editor, edit::SetTargets{body_targets_with(robot, targets)}));
}

Kinematics::Solution solution_in_json(const Scene& scene, const nlohmann::json& json) {
  Kinematics::Solution solution;
  json["q"].get_to(solution.q);
  json["branch"].get_to(solution.branch);
  json["within_limits"].get_to(solution.within_limits);
  json["singular"].get_to(solution.singular);
  json["family_dimension"].get_to(solution.family_dimension);
  json["exact"].get_to(solution.exact);
  json["position_error"].get_to(solution.position_error);
  json["orientation_error"].get_to(solution.orientation_error);
  if (json.contains("clearance")) solution.clearance = json["clearance"].get<double>();
  for (const nlohmann::json& broken : json["violations"]) {
    Kinematics::Violation& violation = solution.violations.emplace_back();
    violation.is_collision = broken["kind"] == "collision";
    broken[violation.is_collision ? "link_name" : "joint"].get_to(violation.what);
    broken["by"].get_to(violation.by);
    if (!violation.is_collision) continue;
    violation.against = broken["obstacle"].is_null() ? broken["other_link_name"].get<std::string>()
                                                     : obstacle_name(scene.world, broken["obstacle"].get<int>() - 1);
  }
  return solution;
}

}  // namespace

Kinematics::Answer Kinematics::solve_body(const std::vector<Target>& targets) const {
  if (!prepared_->whole) throw std::invalid_argument("a chain has one target; open it as a whole body to have others");
  Editor editor(prepared_->scene);
  aim_body(*prepared_, targets, editor);
  const IkSolver& solver = *editor.derived().ik;
  const SolveResult& result = editor.derived().result;
  Answer answer{static_cast<Status>(result.status), std::string(result.method), result.complete};
  answer.summary = fmt::format("{}. {}", solver.headline(result, {}), solver.how_known(result));
  // What counts as a body's solution, and as its error, is decided where the commands' answer is written.
  const nlohmann::json json = nlohmann::json::parse(result_json(solver, problem_of(editor.scene()), result));
  for (const nlohmann::json& each : json["solutions"])
    answer.solutions.push_back(solution_in_json(editor.scene(), each));
  if (json.contains("nearest")) answer.nearest = solution_in_json(editor.scene(), json["nearest"]);
  return answer;
}

Kinematics Kinematics::aimed(const std::vector<Target>& targets, const std::vector<double>& q) const {
  const PreparedRobot& robot = *prepared_;
  Scene scene = robot.scene;
  if (!robot.whole) {
    if (targets.size() != 1 || !targets[0].link.empty())
      throw std::invalid_argument("a chain has one target, for its tool");
    const TargetReader reader(robot.chain(), targets[0]);
    if (!q.empty()) scene = or_throw(edited(scene, edit::TakeConfiguration{robot.checked_joints(q)}));
    scene.target().task = reader.task().kind;
    scene.target().goal = or_throw(reader.read(targets[0].numbers.data()));
    scene.mode = Mode::Inverse;
    return Kinematics(robot.with(Editor(scene).scene()));
  }
  Editor editor(scene);
  aim_body(robot, targets, editor);
  const Branches& modes = editor.derived().result.branches;
  if (!q.empty() && !modes.empty()) {
    const JointVector wanted = robot.checked_joints(q);
    const auto nearest = std::ranges::min_element(modes, {}, [&](const Branch& mode) {
      return configuration_distance(robot.chain(), robot.joints.gather(mode.solution.q), wanted);
    });
    or_throw(apply_or_refuse(editor, editor.take_branch(static_cast<int>(nearest - modes.begin()))));
  }
  return Kinematics(robot.with(editor.scene()));
}

}  // namespace iklab
