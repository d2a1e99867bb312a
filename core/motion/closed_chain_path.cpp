// A closed chain along a path. Every working mode is known exactly at every point, so nothing need be predicted: steps
// are halved until nothing can have happened within them. A mode's curve ends at the edge of a leg's reach, which is a
// singularity of type I, and at one of type II, where the determinant of the rods' lines changes its sign.

#include "core/ik/prioritized/task_stack.h"
#include "core/model/limits.h"
#include "core/motion/stretch_follower.h"

namespace iklab {
namespace {

/// A working mode at one point of the path.
struct ModeOnPath {
  int slot;
  JointVector q;
  double hold;  ///< its measure of type II
  int side;     ///< of the type II singularity: ±1, or 0 if it is too near to be held
};

struct PathStation {
  double s;
  std::vector<ModeOnPath> modes;

  [[nodiscard]] const ModeOnPath* mode(int slot) const {
    const auto found = std::ranges::find(modes, slot, &ModeOnPath::slot);
    return found == modes.end() ? nullptr : &*found;
  }
};

class ClosedChainFollower final : public StretchFollower {
 public:
  ClosedChainFollower(const ParallelIk& solver, const BodyPathProblem& problem)
      : StretchFollower(solver.variables(), problem),
        solver_(solver),
        mechanism_(solver.mechanism()),
        names_(mechanism_.working_mode_names(" · ")),
        present_(mechanism_.tool_at(problem.start.q)) {}

  /// The slot of the mode that the problem names, or −1.
  [[nodiscard]] int named_slot() const {
    const auto named = std::ranges::find(names_, problem_.mode);
    return named == names_.end() ? -1 : static_cast<int>(named - names_.begin());
  }

 private:
  /// The curves so far, and for each slot the one that is still growing, or −1.
  struct Tracing {
    std::vector<BranchCurve> curves;
    std::vector<int> growing;
    JointVector near;
  };

  /// A four-bar's tool can only swing on its circle, so between two waypoints that are on it, that is what it does.
  [[nodiscard]] Vec3 swung_to(const Axis& hinge, double s) const {
    constexpr double kOnTheCircle = 1e-3;  // in sizes of the mechanism: the rounding of typed coordinates
    const SampledPath& path = problem_.sampled_path;
    if (path.is_drawing) return path.target_at(s).pose.p;
    const int leg = path.ahead_of(s).leg, first = path.sample_of[std::max(leg - 1, 0)], last = path.sample_of[leg];
    const Vec3 from = path.samples[first].target.pose.p - hinge.point,
               to = path.samples[last].target.pose.p - hinge.point;
    const double radius = mechanism_.legs()[0].limb.chain.tool.p.norm();
    const auto is_off = [&](const Vec3& p) { return std::abs(p.norm() - radius) > kOnTheCircle * variables_.size; };
    if (is_off(from) || is_off(to)) return path.target_at(s).pose.p;
    const double share = last > first ? (s - first) / (last - first) : 0;
    return hinge.point + rotation_about(hinge.direction, share * angle_about(hinge.direction, from, to)) *
                             (radius * from.normalized());
  }

  [[nodiscard]] ModeOnPath measured(int slot, const JointVector& q) const {
    const LoopDexterity dexterity = mechanism_.dexterity(q);
    const int side = dexterity.determinant < 0 ? -1 : 1;
    return {slot, q, dexterity.type_2, dexterity.type_2 < problem_.least_hold ? 0 : side};
  }

  [[nodiscard]] PathStation station_at(double s, const JointVector& near) const {
    Pose goal = problem_.sampled_path.target_at(s).pose;
    if (problem_.task != TaskKind::Pose) goal.R = present_.R;
    if (const std::optional<Axis> hinge = mechanism_.hinge()) goal.p = swung_to(*hinge, s);
    PathStation station{s};
    for (const Branch& mode : mechanism_.working_modes(goal, near, problem_.start.limits_on)) {
      if (mode.solution.family_dimension == 0) station.modes.push_back(measured(mode.slot, mode.solution.q));
    }
    return station;
  }

  /// Whether a mode may begin, end or swing between two stations. The rods turn no faster than the joints do, so a
  /// hold that is greater than the step cannot have passed through zero within it.
  [[nodiscard]] bool may_hide_an_event(const PathStation& a, const PathStation& b) const {
    return a.modes.size() != b.modes.size() || std::ranges::any_of(a.modes, [&](const ModeOnPath& before) {
             const ModeOnPath* after = b.mode(before.slot);
             if (after == nullptr || after->side != before.side) return true;
             const double step = configuration_distance(variables_, before.q, after->q);
             return before.side != 0 && step > std::min({kMaxJointStep, before.hold, after->hold});
           });
  }

  /// Why a curve that has `mode` at one station does not go on to the other.
  [[nodiscard]] StopCause why_parted(const ModeOnPath& mode, const PathStation& other) const {
    const ModeOnPath* there = other.mode(mode.slot);
    if (there == nullptr) return StopCause::Reach;
    if (configuration_distance(variables_, mode.q, there->q) > kMaxJointStep) return StopCause::Singularity;
    return there->side == mode.side ? StopCause::None : StopCause::LostHold;
  }

  /// `before` is null at the first sample.
  void add_station(const PathStation* before, const PathStation& here, Tracing& tracing) const {
    for (int slot = 0; slot < count(names_); ++slot) {
      int& growing = tracing.growing[slot];
      if (growing >= 0 && before != nullptr) {
        StopCause& after = tracing.curves[growing].after;
        after = why_parted(*before->mode(slot), here);
        if (after != StopCause::None) growing = -1;
      }
      const ModeOnPath* mode = here.mode(slot);
      if (mode == nullptr || mode->side == 0) continue;
      if (growing < 0) {
        growing = count(tracing.curves);
        const StopCause cause = before != nullptr ? why_parted(*mode, *before) : StopCause::None;
        tracing.curves.push_back({.before = cause, .name = names_[slot], .slot = slot});
      }
      BranchCurve& curve = tracing.curves[growing];
      curve.s_values.push_back(here.s);
      curve.q.push_back(curve.q.empty() ? mode->q : turns_near(variables_, mode->q, curve.q.back(), false));
    }
  }

  void go_between(const PathStation& a, const PathStation& b, Tracing& tracing) const {
    // In steps of s, each of which is a hundredth of the mechanism's size at most.
    const double shortest = problem_.is_rough ? 0.1 : 1e-6;
    if (b.s - a.s <= shortest || !may_hide_an_event(a, b)) {
      add_station(&a, b, tracing);
      return;
    }
    const PathStation middle = station_at((a.s + b.s) / 2, tracing.near);
    go_between(a, middle, tracing);
    go_between(middle, b, tracing);
  }

  [[nodiscard]] std::vector<BranchCurve> trace(int first, int last, const JointVector& near) const override {
    Tracing tracing{{}, std::vector<int>(names_.size(), -1), near};
    PathStation before = station_at(first, near);
    add_station(nullptr, before, tracing);
    for (int sample = first + 1; sample <= last && !problem_.cancelled(); ++sample) {
      PathStation here = station_at(sample, near);
      go_between(before, here, tracing);
      before = std::move(here);
    }
    return std::move(tracing.curves);
  }

  [[nodiscard]] StopCause why_none_starts(int sample, int slot) const override {
    return station_at(sample, problem_.start.q).mode(slot) != nullptr ? StopCause::LostHold : StopCause::Reach;
  }

  [[nodiscard]] std::optional<JointVector> solve_near(double s, const JointVector& guess) const override {
    const PathStation station = station_at(s, guess);
    const ModeOnPath* mode = station.mode(mechanism_.working_slot(guess));
    if (mode == nullptr) return std::nullopt;
    return turns_near(variables_, mode->q, guess, false);
  }

  [[nodiscard]] std::optional<JointVector> step_toward(const JointVector& from,
                                                       const JointVector& wanted) const override {
    JointVector q = from;
    for (const int motor : mechanism_.motors()) q[motor] = wanted[motor];
    q = with_loops_closed(solver_, q);
    if (!mechanism_.is_closed(mechanism_.gap(q)) || measured(0, q).side * measured(0, from).side <= 0)
      return std::nullopt;
    return q;
  }
  [[nodiscard]] StopCause why_a_joint_move_stops() const override { return StopCause::LostHold; }

  const ParallelIk& solver_;
  const Mechanism& mechanism_;
  std::vector<std::string> names_;
  Pose present_;
};

}  // namespace

JointVector with_loops_closed(const ParallelIk& solver, const JointVector& q) {
  TaskStack stack{.limits_on = false, .rest = q};
  for (const int motor : solver.mechanism().motors()) stack.held.set(motor);
  for (int i = 0; i < kBaseVariables; ++i) stack.held.set(i);
  for (const LoopJoin& loop : solver.model().robot().loops)
    stack.tasks.push_back({.kind = BodyTask::Kind::Closure, .link = loop.leg, .other = loop.anchor});
  return solve_prioritized(solver.model(), stack, q);
}

PathSolution follow_with_closed_chain(const ParallelIk& solver, const BodyPathProblem& problem) {
  const Mechanism& mechanism = solver.mechanism();
  const ClosedChainFollower follower(solver, problem);
  const int named = follower.named_slot();
  PathSolution found = follower.follow(named >= 0 ? named : mechanism.working_slot(problem.start.q));
  JointPath& joint_path = found.joint_path;
  // Sent the motor angles of the other assembly mode, the mechanism would stay in its own, with its tool elsewhere.
  if (named < 0 && !joint_path.failure && !joint_path.q.empty() &&
      mechanism.assembly_slot(joint_path.q[0]) != mechanism.assembly_slot(problem.start.q))
    joint_path = {.failure = PathFailure{0, StopCause::LostHold, joint_path.q[0]}};
  return found;
}

}  // namespace iklab
