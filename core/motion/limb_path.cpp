// One link of a whole body along a path, by continuation: each configuration is the least change to the one before that
// meets the path and the other targets. Those come first, so where there is a conflict it is the path that stops.

#include "core/ik/prioritized/prioritized_ik.h"
#include "core/model/limits.h"
#include "core/motion/stretch_follower.h"

namespace iklab {
namespace {

/// The problem with the followed target last, in the list and in priority, and every other where it can be held.
IkProblem holding_the_others(const Robot& robot, const BodyPathProblem& following) {
  const BodyModel model(robot);
  IkProblem problem = following.start;
  problem.mode = Mode::Inverse;
  problem.collider = nullptr;  // the curves are checked afterwards
  problem.body.softness = 0;   // a soft limb falls short of its target by design
  const FrameTarget followed{.link = following.link, .task = following.task, .priority = 2};
  std::erase_if(problem.targets, [&](const FrameTarget& target) { return target.link == following.link; });
  for (FrameTarget& target : problem.targets) {
    target.priority = 1;
    target.pole.reset();
    if (!measure_body_target(model, target, problem.q, Mode::Inverse).is_met)
      target.goal = goal_met_at(target, model.link_pose(target.link, problem.q), model.size());
  }
  problem.targets.push_back(followed);
  return problem;
}

class LimbFollower final : public StretchFollower {
 public:
  LimbFollower(const PrioritizedIk& solver, IkProblem held, const BodyPathProblem& problem)
      : StretchFollower(solver.variables(), problem), solver_(solver), held_(std::move(held)) {}

 private:
  [[nodiscard]] IkProblem problem_at(double s, const JointVector& from) const {
    IkProblem problem = held_;
    problem.q = from;
    problem.targets.back().goal = problem_.sampled_path.target_at(s);
    return problem;
  }

  /// Nothing draws the joints back to their rest, for that would move them however short the step.
  [[nodiscard]] std::optional<JointVector> descended(const IkProblem& problem) const {
    JointVector q = problem.q;
    TaskStack stack = solver_.task_stack_of(problem, q);
    stack.rest = q;
    q = solve_prioritized(solver_.model(), stack, q);
    const auto is_met = [&](const FrameTarget& target) {
      return measure_body_target(solver_.model(), target, q, Mode::Inverse).is_met;
    };
    if (!std::ranges::all_of(problem.targets, is_met)) return std::nullopt;
    return q;
  }

  [[nodiscard]] std::optional<JointVector> solve_near(double s, const JointVector& guess) const override {
    return descended(problem_at(s, guess));
  }

  /// Halves its step until the joints move little in it. Returns whether it got to the sample.
  bool continue_to(int sample, BranchCurve& curve) const {
    constexpr double kLongestStep = kMaxJointStep / 2;
    const double shortest = problem_.is_rough ? 0.2 : 2e-3;
    for (double step = 1; curve.s_values.back() < sample;) {
      if (step < shortest) return false;
      const double s = std::min<double>(curve.s_values.back() + step, sample);
      const std::optional<JointVector> q = solve_near(s, curve.q.back());
      if (!q || configuration_distance(variables_, curve.q.back(), *q) > kLongestStep) {
        step /= 2;
        continue;
      }
      curve.s_values.push_back(s);
      curve.q.push_back(*q);
    }
    return true;
  }

  [[nodiscard]] std::vector<BranchCurve> trace(int first, int last, const JointVector& near) const override {
    const SolveResult start = solver_.solve(problem_at(first, near), {});
    if (!start.meets_all()) return {};
    BranchCurve curve{.s_values = {static_cast<double>(first)},
                      .name = solver_.model().robot().links[problem_.link].name};
    curve.q.push_back(start.q);
    for (int sample = first + 1; sample <= last && curve.after == StopCause::None; ++sample) {
      if (problem_.cancelled() || !continue_to(sample, curve)) curve.after = why_stuck(sample, curve.q.back());
    }
    return {std::move(curve)};
  }

  /// It is a limit that stops the limb if it would go on without them.
  [[nodiscard]] StopCause why_stuck(int sample, const JointVector& q) const {
    IkProblem unlimited = problem_at(sample, q);
    unlimited.limits_on = false;
    const std::optional<JointVector> beyond = held_.limits_on ? descended(unlimited) : std::nullopt;
    return beyond && !violations(variables_, *beyond).empty() ? StopCause::Limit : StopCause::NotFound;
  }
  [[nodiscard]] StopCause why_none_starts(int /*sample*/, int /*slot*/) const override { return StopCause::NotFound; }

  [[nodiscard]] std::optional<JointVector> step_toward(const JointVector& from,
                                                       const JointVector& wanted) const override {
    IkProblem others = held_;
    others.targets.pop_back();
    others.q = wanted;
    std::optional<JointVector> q = descended(others);
    if (!q || configuration_distance(variables_, from, *q) > kMaxJointStep) return std::nullopt;
    return q;
  }
  [[nodiscard]] StopCause why_a_joint_move_stops() const override { return StopCause::NotFound; }

  const PrioritizedIk& solver_;
  IkProblem held_;
};

}  // namespace

PathSolution follow_with_body(const Robot& robot, const BodyPathProblem& problem) {
  IkProblem held = holding_the_others(robot, problem);
  const PrioritizedIk solver(robot, held.targets, held.body.floats);
  return LimbFollower(solver, std::move(held), problem).follow(0);
}

}  // namespace iklab
