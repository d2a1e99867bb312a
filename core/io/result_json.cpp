#include "core/io/result_json.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/ik/parallel/parallel_ik.h"
#include "core/ik/prioritized/prioritized_ik.h"
#include "core/io/answer_json.h"
#include "core/io/text/json_writer.h"
#include "core/kinematics/jacobians.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// Adds the pose's "position" and "quaternion" to an object.
Json with_pose(Json json, const Pose& pose) {
  // Adding zero turns −0 into 0.
  for (const double value : pose.p) json["position"].push_back(value + 0.0);
  for (const double value : to_quaternion(pose.R)) json["quaternion"].push_back(value + 0.0);
  return json;
}

/// A whole body's solution has a chain's fields, and then every joint by name and the base's pose.
Json body_solution_json(const BodyIk& solver, const IkProblem& problem, Solution solution, const std::string& name) {
  const BodyModel& model = solver.model();
  const Chain& whole = model.whole();
  JointVector& q = solution.q;
  const bool has_turns_within_limits = choose_turns(whole, q);
  Json json = {{"q", Json::array()},
               {"branch", name},
               {"within_limits", has_turns_within_limits && model.is_confined(q)},
               {"singular", solution.singular},
               {"family_dimension", solution.family_dimension},
               {"exact", solution.exactness == Exactness::Exact},
               {"position_error", solution.position_error},
               {"orientation_error", solution.orientation_error},
               {"violations", Json::array()},
               {"joints", Json::object()},
               {"base", with_pose({}, model.link_pose(model.root(), q))},
               {"targets", Json::array()}};
  for (const int column : solver.independent_columns()) json["q"].push_back(q[column]);
  for (const Violation& violation : problem.limits_on ? violations(whole, q) : Violations())
    json["violations"].push_back(
        {{"kind", "limit"}, {"joint", whole.variables[violation.variable].name}, {"by", std::abs(violation.excess)}});
  const Contact& contact = solution.contact;
  if (contact.clearance < 0) {
    const auto link_name = [&](int part) {
      return model.robot().links[problem.collider->shape().parts()[part].link].name;
    };
    Json hit = {{"kind", "collision"},
                {"obstacle", contact.obstacle < 0 ? Json() : Json(contact.obstacle + 1)},
                {"by", -contact.clearance},
                {"link_name", link_name(contact.part)}};
    if (contact.obstacle < 0) hit["other_link_name"] = link_name(contact.other_part);
    json["violations"].push_back(std::move(hit));
  }
  if (std::isfinite(contact.clearance)) json["clearance"] = contact.clearance;
  for (int i = kBaseVariables; i < whole.dof(); ++i) {
    if (model.joint_of(i).role != Role::Virtual) json["joints"][whole.variables[i].name] = q[i];
  }
  return json;
}

bool meets_its_targets(const SolveResult& result) {
  return result.status == Status::Solved || result.status == Status::Excluded;
}

/// The result's own configuration, with each target's error: a tree's one solution, or else the nearest pose.
Json reached_json(const BodyIk& solver, const IkProblem& problem, const SolveResult& result) {
  const bool is_solved = meets_its_targets(result);
  Solution solution{
      .q = result.q, .exactness = is_solved ? Exactness::Exact : Exactness::Miss, .contact = result.contact};
  Json targets = Json::array();
  for (int i = 0; i < count(result.targets); ++i) {
    const TargetResult& target = result.targets[i];
    solution.position_error = std::max(solution.position_error, target.position_error);
    solution.orientation_error = std::max(solution.orientation_error, target.orientation_error);
    targets.push_back({{"link", solver.model().robot().links[problem.targets[i].link].name},
                       {"position_error", target.position_error},
                       {"orientation_error", target.orientation_error}});
  }
  if (const auto* tree = dynamic_cast<const PrioritizedIk*>(&solver))
    solution.family_dimension = tree->redundancy(problem);
  if (const auto* closed = dynamic_cast<const ParallelIk*>(&solver))
    solution.singular = closed->mechanism().dexterity(result.q).is_singular();
  Json json = body_solution_json(solver, problem, solution, is_solved ? "A" : "nearest");
  json["targets"] = std::move(targets);
  return json;
}

}  // namespace

std::string result_json(const IkSolver& solver, const IkProblem& problem, const SolveResult& result) {
  if (result.serial)
    return result_json(solver.variables(), *result.serial, result.branches, result.limits_on, problem.collider.get());
  const auto& body = dynamic_cast<const BodyIk&>(solver);
  Json json = {{"status", name_of(result.status)},
               {"method", result.method},
               {"complete", result.complete},
               {"solutions", Json::array()}};
  for (const Branch& branch : result.branches)
    json["solutions"].push_back(body_solution_json(body, problem, branch.solution, branch.name()));
  if (!result.branches.empty()) return json_line(json);
  if (meets_its_targets(result)) {
    json["solutions"].push_back(reached_json(body, problem, result));
  } else {
    json["nearest"] = reached_json(body, problem, result);
  }
  return json_line(json);
}

std::string forward_json(const IkSolver& solver, const IkProblem& problem, const SolveResult& result, const Pose& tool,
                         std::span<const double> singular_values) {
  Json json = with_pose({}, tool);
  const Eigen::Matrix4d T = homogeneous_matrix(tool);
  for (int row = 0; row < 4; ++row) json["matrix"].push_back({T(row, 0), T(row, 1), T(row, 2), T(row, 3)});
  json["singular_values"] = singular_values;
  const auto* body = dynamic_cast<const BodyIk*>(&solver);
  if (body == nullptr) return json_line(json);

  const BodyModel& model = body->model();
  const bool has_loops = !model.robot().loops.empty();
  json["complete"] = result.complete;
  json["gap"] = result.gap;
  Json poses = Json::array();
  if (has_loops) {
    for (const Branch& mode : result.branches) {
      poses.push_back(with_pose({{"name", mode.name()}}, model.link_pose(problem.targets[0].link, mode.solution.q)));
      poses.back()["family_dimension"] = mode.solution.family_dimension;
    }
  } else {
    for (int i = 0; i < count(result.targets); ++i)
      poses.push_back(
          with_pose({{"name", model.robot().links[problem.targets[i].link].name}}, result.targets[i].reached));
  }
  json[has_loops ? "modes" : "links"] = std::move(poses);
  return json_line(json);
}

std::string result_json(const Chain& chain, const IkResult& answer, const Branches& branches, bool limits_on,
                        const Collider* collider) {
  std::vector<AnswerWriter::Entry> entries;
  for (const Branch& branch : branches) entries.push_back({&branch.solution, code_of(branch.bends, branch.slot)});
  std::string text;
  AnswerWriter(chain, limits_on, collider).append(answer, entries, text);
  return text;
}

}  // namespace iklab
