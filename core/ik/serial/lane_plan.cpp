// The part of `LaneSolver` that depends only on the arm.

#include "core/ik/serial/lane_solver.h"
#include "core/kinematics/mobility.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

const LaneKernels& kernels_for([[maybe_unused]] LaneWidth width) {
#ifdef IKLAB_HAS_WIDE_LANES
  if (width == LaneWidth::Widest && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return wide_lanes::kKernels;
#endif
  return narrow_lanes::kKernels;
}

PlainPose plain_pose(const Pose& pose, double unit) {
  PlainPose plain;
  Eigen::Map<Eigen::Matrix<double, 3, 4>>(plain.data()) << pose.R, pose.p / unit;
  return plain;
}

/// Whether the lanes can judge its limits: each angle is at most one turn from its range, and no servo ties two
/// together.
bool has_plain_joints(const Chain& chain) {
  const auto is_plain = [](const ChainJoint& joint) { return joint.multiplier == 1 && joint.offset == 0; };
  const auto is_near = [](const Variable& joint) {
    return joint.is_prismatic ||
           (joint.periodic && (!joint.limits || (joint.limits->min < kPi && joint.limits->max > -kPi)));
  };
  return count(chain.joints) == chain.dof() && std::ranges::all_of(chain.joints, is_plain) &&
         std::ranges::all_of(chain.variables, is_near) &&
         std::ranges::all_of(chain.servos, [](const ChainServo& servo) { return servo.coupled_to < 0; });
}

bool is_same_structure(const ClosedForm& a, const ClosedForm& b) {
  const PointPlan &first = a.decoupling.plan, &second = b.decoupling.plan;
  return a.family == b.family && a.backwards == b.backwards && first.pair.kind == second.pair.kind &&
         first.pair_is_last == second.pair_is_last;
}

}  // namespace

std::optional<LaneSolver> LaneSolver::prepare(const Chain& chain, TaskKind task, const ExactSolver& exact,
                                              const JointVector& typical, LaneWidth width) {
  const ScrewChain& arm = exact.arm();
  if (width == LaneWidth::None || task != TaskKind::Pose || arm.axes.size() != 6 || arm.has_prismatic_joint() ||
      chain.dof() > 7 || !exact.general() || !has_plain_joints(chain))
    return std::nullopt;
  LaneSolver solver;
  solver.kernels_ = &kernels_for(width);
  std::copy(arm.variables.begin(), arm.variables.end(), solver.variables_.begin());
  for (int i = 0; i < chain.dof(); ++i) {
    if (std::count(arm.variables.begin(), arm.variables.end(), i) == 0) solver.held_ = i;
  }
  solver.set_links(chain, exact, typical);
  const bool serves =
      exact.closed_form() ? solver.set_closed_form(chain, exact) : solver.set_elimination(chain, *exact.general());
  return serves ? std::optional(solver) : std::nullopt;
}

void LaneSolver::set_links(const Chain& chain, const ExactSolver& exact, const JointVector& typical) {
  // The base, each joint's frame with all six at zero, and the tool.
  std::array<Pose, 8> frames;
  std::copy_n(exact.general()->frames().begin(), 6, frames.begin() + 1);
  frames[7] = exact.arm().home;
  double total = 0;
  for (int i = 1; i < 6; ++i) total += (frames[i + 1].p - frames[i].p).norm();
  // The subproblems judge their gaps in arm sizes. A pencil wants the loop's links to add up to about four.
  unit_ = exact.closed_form() ? chain.size : std::max(0.4 * total, 0.01 * chain.size);
  for (int i = 0; i < 7; ++i) plan_.links[i] = plain_pose(frames[i].inverse() * frames[i + 1], unit_);
  if (held_ < 0) return;

  JointVector home = chain.zeros();
  home[held_] = typical[held_];
  const Axis axis = kinematics_at(chain, home).axes[held_];
  const Pose before{frame_with_z(axis.direction), axis.point};
  Pose after = before;
  after.move_on_z(axis.is_prismatic, home[held_]);
  plan_.held_link = held_;
  plan_.links[held_] = plain_pose(frames[held_].inverse() * before, unit_);
  plan_.after_held = plain_pose(after.inverse() * frames[held_ + 1], unit_);
}

void LaneSolver::set_ordering(const Chain& chain, const Ordering& ordering) {
  plan_.shift = ordering.shift;
  plan_.backwards = ordering.backwards;
  for (int place = 0; place < 6; ++place) {
    at_place_[place] = variables_[ordering.joint_at(place)];
    const Interval range = chain.variables[at_place_[place]].limits.value_or(Interval{-kTurn, kTurn});
    plan_.ranges[place] = {range.min - kLimitSlack, range.max + kLimitSlack, std::cos(range.middle()),
                           std::sin(range.middle()), range.width() < kTurn ? std::cos(range.width() / 2) : -2};
  }
}

bool LaneSolver::set_closed_form(const Chain& chain, const ExactSolver& exact) {
  const ClosedForm& form = *exact.closed_form();
  const std::optional<Anatomy> anatomy = form.family->anatomy != nullptr ? form.family->anatomy(form) : std::nullopt;
  if (!anatomy || anatomy->wrist_from != 3) return false;
  plan_.kind = anatomy->has_third_parallel_axis ? LanePlan::Kind::ThreeParallelAxes : LanePlan::Kind::SphericalWrist;
  plan_.pair_is_last = form.decoupling.plan.pair_is_last;
  plan_.pair_is_parallel = form.decoupling.plan.pair.kind == JointPair::Kind::ParallelRevolute;
  plan_.geometry_error = form.geometry_error();
  // The structure must be there whatever the held joint does, and the error in it changes as that joint moves.
  for (int sample = 1; sample <= 3 && held_ >= 0; ++sample) {
    const auto arm = screw_chain_of(chain, generic_joints(chain, sample), chain.every_joint().reset(held_));
    const std::optional<ClosedForm> there = ClosedForm::recognise(*arm, TaskKind::Pose);
    if (!there || !is_same_structure(form, *there)) return false;
    plan_.geometry_error = std::max(plan_.geometry_error, 2 * there->geometry_error());
  }
  set_ordering(chain, form.backwards ? Ordering{5, true} : Ordering{});
  return true;
}

bool LaneSolver::set_elimination(const Chain& chain, const GeneralSolver& general) {
  constexpr double kNudge = 1e-8;  // about the square root of rounding, which it and an eigenvector's error share
  constexpr int kOrderingsTried = 6;
  const Loop nudged = perturbed({}, kNudge);
  for (int i = 0; i < 6; ++i) plan_.nudges[i] = plain_pose(nudged.links[i], 1);
  std::vector<IkQuery> examples(kLanes);
  for (int i = 0; i < kLanes; ++i) {
    examples[i].q = generic_joints(chain, i);
    examples[i].target.pose = tool_pose(chain, examples[i].q);
  }
  // The first ordering that settles most of the examples will do.
  std::vector<IkResult> results(kLanes);
  for (int attempt = 0; attempt < 2 * kOrderingsTried; ++attempt) {
    set_ordering(chain, Ordering::number(general.ranks()[attempt / 2]));
    plan_.nudge = attempt % 2 * kNudge;
    if (std::popcount(solve(chain, examples, results)) <= 1) return true;
  }
  return false;
}

}  // namespace iklab
