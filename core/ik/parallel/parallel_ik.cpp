#include "core/ik/parallel/parallel_ik.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/ik/prioritized/task_stack.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

int count_allowed_modes(const SolveResult& result) {
  const auto is_allowed_mode = [&](const Branch& mode) { return is_allowed(mode.solution, result.limits_on); };
  return static_cast<int>(std::ranges::count_if(result.branches, is_allowed_mode));
}

}  // namespace

SolveResult ParallelIk::solve(const IkProblem& problem, const BranchMemory& memory) const {
  Branches modes = isolated_modes(problem);
  const JointVector nearest = modes.empty() ? nearest_configuration(problem) : problem.q;
  // Assembly modes that are found by search are numbered afresh each time, so only nearness tells which is which.
  const bool has_lasting_slots = problem.mode == Mode::Inverse || !mechanism_.turns();
  return result_of(problem, std::move(modes), has_lasting_slots ? memory.slot() : std::nullopt, nearest);
}

SolveResult ParallelIk::study(const IkProblem& problem, const BranchMemory& /*memory*/) const {
  return result_of(problem, isolated_modes(problem), std::nullopt, problem.q);
}

Branches ParallelIk::isolated_modes(const IkProblem& problem) const {
  if (problem.mode == Mode::Forward) return mechanism_.assembly_modes(problem.q);
  return mechanism_.working_modes(problem.targets[0].goal.pose, problem.q, problem.limits_on);
}

/// Closing the loops comes first. In Inverse the tool then comes as near its target as it can, and in Forward the
/// motors are held.
JointVector ParallelIk::nearest_configuration(const IkProblem& problem) const {
  constexpr int kClosureLevel = -1;
  TaskStack stack{.limits_on = false, .rest = problem.q};
  for (int i = 0; i < kBaseVariables; ++i) stack.held.set(i);
  for (const auto& [leg, anchor] : model_->robot().loops)
    stack.tasks.push_back({.kind = BodyTask::Kind::Closure, .level = kClosureLevel, .link = leg, .other = anchor});
  if (problem.mode == Mode::Inverse) {
    stack.tasks.push_back(body_task_of(problem.targets[0]));
  } else {
    for (const int motor : mechanism_.motors()) stack.held.set(motor);
  }
  return solve_prioritized(*model_, stack, problem.q);
}

SolveResult ParallelIk::result_of(const IkProblem& problem, Branches modes, std::optional<int> slot,
                                  const JointVector& q_without_modes) const {
  if (modes.empty() && problem.mode == Mode::Forward) {
    if (const std::optional<Branch> family = mechanism_.assembly_family(q_without_modes)) modes = {*family};
  }
  SolveResult result;
  result.q = modes.empty() ? q_without_modes : problem.q;
  result.mode = problem.mode;
  result.limits_on = problem.limits_on;
  result.complete = problem.mode == Mode::Inverse || !mechanism_.turns();
  result.method = name_of(result.complete ? Method::ClosedForm : Method::Search);
  result.branches = std::move(modes);
  for (Branch& mode : result.branches) mode.solution.contact = contact_at(problem, mode.solution.q);
  follow_mode(model_->whole(), slot, result);

  result.targets = {measure_body_target(*model_, problem.targets[0], result.q, problem.mode)};
  result.contact = contact_at(problem, result.q);
  result.gap = mechanism_.gap(result.q);
  result.loops_close = mechanism_.is_closed(result.gap);
  if (result.branches.empty()) {
    result.status = result.complete ? Status::Unreachable : Status::NotFound;
  } else {
    result.status = count_allowed_modes(result) > 0 ? Status::Solved : Status::Excluded;
  }
  return result;
}

std::string ParallelIk::headline(const SolveResult& result, const Units& units) const {
  const bool is_forward = result.mode == Mode::Forward;
  if (result.branches.empty()) {
    if (result.loops_close) return "Out of reach by " + format_gap(result.targets[0].position_error, units.length);
    return fmt::format("{}: a gap of {}", result.complete ? "It cannot close" : "No assembly found",
                       format_gap(result.gap, units.length));
  }
  const int allowed = count_allowed_modes(result);
  if (result.branches[0].solution.family_dimension > 0) {
    if (is_forward) return "Infinitely many: it can move with its motors locked";
    return allowed > 0 ? "Infinitely many: a motor can turn with the tool still" : "Infinitely many, none allowed";
  }
  const std::string modes = counted(count(result.branches), is_forward ? "assembly mode" : "working mode");
  return allowed < count(result.branches) ? fmt::format("{}, {} allowed", modes, allowed) : modes;
}

std::string ParallelIk::how_known(const SolveResult& result) const {
  if (result.mode == Mode::Inverse) return "Each leg is solved exactly: these are all there are.";
  if (mechanism_.turns()) return "Found by search: there may be more, up to 40.";
  return fmt::format("Where the legs' {} meet: these are all there are.", plane() ? "circles" : "spheres");
}

}  // namespace iklab
