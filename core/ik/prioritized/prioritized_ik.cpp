#include "core/ik/prioritized/prioritized_ik.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/ik/prioritized/stretch.h"
#include "core/ik/serial/wording.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// An elbow is at least this share of its limb's size from both of the limb's ends.
constexpr double kLeastElbowDistance = 0.15;
/// The centre of mass keeps inside a support polygon that is smaller by this share, so that it is never on the edge.
constexpr double kBalanceMargin = 0.1;
/// A limb is on a branch if no joint differs by more radians than this. Near a singularity a descent's joints are
/// known only to about the square root of its error.
constexpr double kSameLimbBranch = 1e-4;
/// A gradient adds to the rank if this much of it is left once the earlier ones are taken out. That is far above
/// rounding, and far below any gradient away from a singularity.
constexpr double kIndependentGradient = 1e-8;

/// The link of the joint that is furthest from both ends of the limb, or −1 if all are near an end.
int elbow_link(const BodyModel& model, const Chain& chain) {
  const ChainKinematics straight = kinematics_at(chain, chain.zeros());
  int elbow = -1;
  double furthest = kLeastElbowDistance * chain.size;
  for (int i = 1; i < straight.axes.size(); ++i) {
    const Vec3& point = straight.axes[i].point;
    const double from_ends = std::min((point - straight.axes[0].point).norm(), (point - straight.tool.p).norm());
    if (from_ends < furthest) continue;
    elbow = model.robot().joints[chain.joints[i].robot_joint].child;
    furthest = from_ends;
  }
  return elbow;
}

std::optional<OwnLimb> own_limb_of(const BodyModel& model, const FrameTargets& targets, int index, bool floats) {
  const FrameTarget& target = targets[index];
  if (target.is_gaze) return std::nullopt;
  JointSet shared;
  for (int other = 0; other < count(targets); ++other) {
    if (other != index) shared |= variables_of(model, body_task_of(targets[other]));
  }
  // Walk up from the link until a joint also serves another target.
  const Limb& way = model.joints_to(target.link);
  int first = count(way.chain.joints);
  while (first > kBaseVariables && !shared[way.columns[way.chain.joints[first - 1].variable]]) --first;
  if (first == count(way.chain.joints)) return std::nullopt;

  const Joint& top = model.robot().joints[way.chain.joints[first].robot_joint];
  const Limb limb = model.limb(top.parent, target.link);
  // A stretch is set by a rule, and is no degree of freedom of the limb.
  SolverOptions options{.as_written = true};
  for (int i = 0; i < limb.chain.dof(); ++i) options.locked[i] = model.joint_of(limb.columns[i]).role == Role::Stretch;
  if (options.locked == limb.chain.every_joint()) return std::nullopt;
  return OwnLimb{.base = top.parent,
                 .limb = limb,
                 .solver = SerialSolver(limb.chain, {target.task}, options),
                 .shoulder = top.child,
                 .elbow = elbow_link(model, limb.chain),
                 .is_alone = first == kBaseVariables && !floats};
}

}  // namespace

PrioritizedIk::PrioritizedIk(const Robot& robot, const FrameTargets& targets, bool floats) : BodyIk(robot) {
  for (int i = 0; i < count(targets); ++i) limbs_.push_back(own_limb_of(*model_, targets, i, floats));
}

TaskStack PrioritizedIk::task_stack_of(const IkProblem& problem, JointVector& q) const {
  constexpr int kPoleLevel = FrameTarget::kLastPriority + 1;
  const Body& body = problem.body;
  TaskStack stack{.limits_on = problem.limits_on, .rest = body.rest};
  // Nothing draws a body back to the x and y where it stood, or to the way that it faced.
  for (const int i : {0, 1, kBaseYaw}) stack.rest[i] = q[i];
  for (int i = 0; i < q.size(); ++i)
    stack.held[i] = i < kBaseVariables ? !body.floats : model_->joint_of(i).role == Role::Stretch;
  for (int i = 0; i < count(problem.targets); ++i) {
    const FrameTarget& target = problem.targets[i];
    stack.tasks.push_back(body_task_of(target));
    stack.tasks.back().target.p = stretch_toward(*model_, target, body.softness, q);
    if (target.pole && limbs_[i] && limbs_[i]->elbow >= 0)
      stack.tasks.push_back({.kind = BodyTask::Kind::Pole,
                             .level = kPoleLevel,
                             .link = target.link,
                             .target = translation(*target.pole),
                             .other = limbs_[i]->shoulder,
                             .elbow = limbs_[i]->elbow});
  }
  if (body.balances && model_->has_mass()) stack.support = support_of(*model_, problem.targets).shrunk(kBalanceMargin);
  return stack;
}

SolveResult PrioritizedIk::solve(const IkProblem& problem, const BranchMemory& /*memory*/) const {
  if (problem.mode == Mode::Forward) return result_at(problem, problem.q);
  JointVector q = problem.q;
  TaskStack stack = task_stack_of(problem, q);
  stack.hurries = problem.hurries;
  SolveResult descended = result_at(problem, solve_prioritized(*model_, stack, q));

  // A descent can stall where an exact solution of the limb alone does not. If so, it goes on from that solution.
  const JointVector restart = with_exact_limbs(descended);
  if (restart == descended.q) return descended;
  return result_at(problem, solve_prioritized(*model_, stack, restart));
}

SolveResult PrioritizedIk::study(const IkProblem& problem, const BranchMemory& /*memory*/) const {
  return result_at(problem, problem.q);
}

/// The result's configuration, with the limb of each target that is not met on its nearest allowed branch.
JointVector PrioritizedIk::with_exact_limbs(const SolveResult& result) const {
  JointVector q = result.q;
  for (int i = 0; i < count(result.targets); ++i) {
    if (result.targets[i].is_met) continue;
    double least = INFINITY;
    for (const Branch& branch : result.targets[i].branches) {
      const Limb& limb = limbs_[i]->limb;
      const JointVector limb_q = limb.gather(branch.solution.q);
      const double distance = (limb_q - limb.gather(result.q)).norm();
      if (!is_allowed(branch.solution, result.limits_on) || distance >= least) continue;
      least = distance;
      q = limb.scatter(limb_q, q);
    }
  }
  return q;
}

SolveResult PrioritizedIk::result_at(const IkProblem& problem, const JointVector& q) const {
  SolveResult result;
  result.q = q;
  result.mode = problem.mode;
  result.limits_on = problem.limits_on;
  result.method = "priorities";
  result.complete = problem.mode == Mode::Forward;
  for (int i = 0; i < count(problem.targets); ++i) {
    const FrameTarget& target = problem.targets[i];
    result.targets.push_back(measure_body_target(*model_, target, q, problem.mode));
    if (problem.mode == Mode::Inverse && limbs_[i])
      list_limb_branches(*limbs_[i], target, q, problem.limits_on, result.targets.back());
    // A branch beyond its limits is refused whatever it hits, and measuring a whole body's meshes is slow.
    for (Branch& branch : result.targets.back().branches) {
      if (is_allowed(branch.solution, problem.limits_on))
        branch.solution.contact = contact_at(problem, branch.solution.q);
    }
  }
  result.contact = contact_at(problem, q);
  result.status = !result.meets_all()            ? Status::NotFound
                  : result.contact.clearance < 0 ? Status::Excluded
                                                 : Status::Solved;
  return result;
}

void PrioritizedIk::list_limb_branches(const OwnLimb& own, const FrameTarget& target, const JointVector& q,
                                       bool limits_on, TargetResult& result) const {
  const int most_redundant_joints = own.is_alone ? 1 : 0;
  if (!own.solver.exact() || own.solver.redundancy() > most_redundant_joints) return;
  const JointVector limb_q = own.limb.gather(q);
  const Pose T_base_goal = model_->link_pose(own.base, q).inverse() * target.goal.pose;
  IkResult answer = own.solver.solve({.target = {T_base_goal}, .q = limb_q, .limits_on = false, .want_nearest = false});
  // The limb's own solver knows nothing of the cones and twists of ball joints.
  for (Solution& solution : answer.solutions) {
    const JointVector whole = own.limb.scatter(solution.q, model_->confined(q));
    solution.within_limits = solution.within_limits && model_->is_confined(whole);
  }
  result.branches = identify(own.solver, answer.solutions);
  result.complete = answer.complete && own.solver.redundancy() == 0;
  for (int i = 0; i < count(result.branches); ++i) {
    Solution& solution = result.branches[i].solution;
    const JointVector branch_q = turns_near(own.limb.chain, solution.q, limb_q, limits_on);
    if (configuration_distance(own.limb.chain, branch_q, limb_q) < kSameLimbBranch) result.active = i;
    solution.q = own.limb.scatter(branch_q, q);
  }
}

// The joints that move, less the rank of the tasks' gradients, which Gram–Schmidt counts.
int PrioritizedIk::redundancy(const IkProblem& problem) const {
  JointVector q = problem.q;
  const TaskStack stack = task_stack_of(problem, q);
  Rows rows(static_cast<int>(q.size()), 6 * count(stack.tasks) + 1);
  for (const BodyTask& task : stack.tasks) measure_task(*model_, task, q, &rows);

  std::vector<JointVector> basis;
  for (int k = 0; k < rows.size; ++k) {
    JointVector gradient = rows.gradients.col(k);
    for (int i = 0; i < q.size(); ++i) {
      if (stack.held[i]) gradient[i] = 0;
    }
    for (const JointVector& known : basis) gradient -= known.dot(gradient) * known;
    if (gradient.norm() > kIndependentGradient) basis.emplace_back(gradient.normalized());
  }
  return static_cast<int>(q.size() - stack.held.count() - basis.size());
}

std::string PrioritizedIk::headline(const SolveResult& result, const Units& /*units*/) const {
  if (result.mode == Mode::Forward) return "Posed by its joints";
  if (result.targets.empty()) return "No targets yet";
  const auto met = std::ranges::count_if(result.targets, &TargetResult::is_met);
  if (met < count(result.targets)) return fmt::format("{} of {} met", met, counted(count(result.targets), "target"));
  if (result.status == Status::Excluded) return "Met, but in collision";
  if (met == 1) return "The target is met";
  if (met == 2) return "Both targets are met";
  return fmt::format("All {} targets are met", met);
}

std::string PrioritizedIk::how_known(const SolveResult& result) const {
  return result.mode == Mode::Forward
             ? "A tree has one pose for its joint values."
             : "Solved together, in order of priority: one configuration, found from the last.";
}

std::vector<int> PrioritizedIk::independent_columns() const {
  std::vector<int> columns(model_->whole().dof() - kBaseVariables);
  std::iota(columns.begin(), columns.end(), kBaseVariables);
  return columns;
}

}  // namespace iklab
