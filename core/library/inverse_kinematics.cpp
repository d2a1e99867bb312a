// Every solution for one target of a serial chain.

#include <fmt/format.h>

#include "core/ik/iterative/run.h"
#include "core/ik/serial/wording.h"
#include "core/library/chain_request.h"
#include "core/library/constraints.h"
#include "core/library/target_reader.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

Kinematics::Posture library_posture(const Solution& found, std::string name) {
  return {listed_joints(found.q), std::move(name),        found.within_limits,
          found.singular,         found.family_dimension, found.exactness == Exactness::Exact};
}

Kinematics::Solution library_solution(const PreparedRobot& robot, const Solution& found, std::string name) {
  const double gap = found.contact.clearance;
  return {library_posture(found, std::move(name)), found.position_error, found.orientation_error,
          broken_constraints(robot, found.q, found.contact), std::isfinite(gap) ? std::optional(gap) : std::nullopt};
}

/// The solver keeps no record, since it must not allocate. A run has no randomness, so it is made again.
std::vector<std::vector<double>> recorded_iterates(const SerialSolver& solver, const ChainRequest& request) {
  const Problem problem{solver.chain(), solver.task(), request.query.target, solver.unlocked_joints()};
  MethodSettings settings = request.how.settings;
  settings.keep_limits = request.query.limits_on;
  std::vector<Iterate> iterates;
  (void)run_method(*request.how.method, problem, solver.with_rangeless_held(request.query.q), settings, &iterates);
  std::vector<std::vector<double>> listed(iterates.size());
  std::ranges::transform(iterates, listed.begin(), [](const Iterate& iterate) { return listed_joints(iterate.q); });
  return listed;
}

}  // namespace

Kinematics::Postures Kinematics::inverse(const Position& position, const std::optional<Quaternion>& orientation,
                                         const std::vector<double>& near) const {
  const PreparedRobot& robot = *prepared_;
  robot.require_chain("inverse, unlike solve,");
  Target target{{position.begin(), position.end()}};
  if (orientation) {
    // This takes a quaternion of any length. One that is a rounded unit keeps its digits, which say how it is rounded.
    constexpr double kRoundedUnit = 0.05;
    const double length = Eigen::Vector4d(orientation->data()).norm();
    if (!std::isnormal(length)) throw std::invalid_argument("a target needs a finite quaternion that is not zero");
    for (const double part : *orientation)
      target.numbers.push_back(std::abs(length - 1) < kRoundedUnit ? part : part / length);
    target.task = Task::Pose;
    target.form = "wxyz";
  }
  const TargetReader reader(robot.chain(), target);
  const SerialSolver& solver = robot.solver(reader.task(), {.wanted_free = robot.scene.wanted_free}).serial;
  IkQuery query{.target = or_throw(reader.read(target.numbers.data())),
                .q = near.empty() ? robot.scene.q : robot.checked_joints(near),
                .want_nearest = false};
  reader.read_rounding(target.numbers.data(), solver, query.rounding);
  const IkResult result = solver.solve(query);
  Postures postures{.complete = result.complete};
  for (const Branch& branch : identify(solver, result.solutions))
    postures.all.push_back(library_posture(branch.solution, branch.name()));
  return postures;
}

Kinematics::Answer Kinematics::solve(const Target& target) const { return solve(target, {}); }

Kinematics::Answer Kinematics::solve(const Target& target, const Options& options) const {
  const PreparedRobot& robot = *prepared_;
  if (!options.near.empty() || !options.locks.empty() || options.tolerance || !options.method.empty() ||
      options.steps || options.step_size || options.damping)
    robot.require_chain("a method, a lock, a tolerance or a configuration to be near");
  if (robot.whole) return solve_body({target});
  if (!target.link.empty()) throw std::invalid_argument("a chain's target is for its tool; only a body's names a link");

  const Chain& chain = robot.chain();
  const TargetReader reader(chain, target);
  ChainRequest request(robot, options);
  const SolverOptions& how = request.how;
  IkQuery& query = request.query;
  query.target = or_throw(reader.read(target.numbers.data()));
  // What a textbook method finds is named by the solver that would otherwise have been used.
  std::optional<SerialSolver> on_trial;
  SolverOptions usual = how;
  if (how.method != nullptr) {
    if (const auto unfit = how.method->why_unfit(chain, reader.task())) throw std::invalid_argument(*unfit);
    on_trial.emplace(chain, reader.task(), how);
    usual = {.locked = how.locked, .wanted_free = how.wanted_free, .limits_on = how.limits_on};
  }
  const SerialSolver& namer = robot.solver(reader.task(), usual).serial;
  const SerialSolver& solver = on_trial ? *on_trial : namer;
  reader.read_rounding(target.numbers.data(), solver, query.rounding);
  const IkResult result = solver.solve(query);

  static_assert(static_cast<int>(Status::NotFound) == static_cast<int>(iklab::Status::NotFound));
  Answer answer{static_cast<Status>(result.status),
                std::string(result.ran ? result.ran->method->id : name_of(result.method)), result.complete};
  for (Branch& branch : identify(namer, result.solutions)) {
    iklab::Solution& found = branch.solution;
    if (!options.near.empty()) found.q = turns_near(chain, found.q, query.q, found.within_limits);
    answer.solutions.push_back(library_solution(robot, found, branch.name()));
  }
  if (result.nearest) answer.nearest = library_solution(robot, *result.nearest, "nearest");
  for (int i = 0; i < chain.dof() && !how.search_only; ++i) {
    if (solver.free_joints()[i]) answer.free_joints.push_back(chain.variables[i].name);
  }
  answer.summary = trimmed(fmt::format("{}. {} {}", headline(solver, result, query.limits_on, {}),
                                       how_known(solver, result), why_inexact(result)));
  if (result.ran) answer.outcome = name_of(result.ran->stop_reason);
  if (on_trial) answer.iterates = recorded_iterates(solver, request);
  return answer;
}

}  // namespace iklab
