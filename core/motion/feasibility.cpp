#include "core/motion/feasibility.h"

#include <numeric>

#include "core/model/limits.h"

namespace iklab {
namespace {

/// A margin must be below this to break a limit. It is the slack that core/model/limits.cpp allows for rounding error.
constexpr double kBrokenMargin = -1e-9;
/// Over a shorter step of the joints, in radians or arm sizes, the path bulges by a millionth at most.
constexpr double kStraightStep = 1e-3;
/// Bisection stops at this step of the joints, or of s. The first is a tenth of `kGraze`, and the second ends the
/// search where the joints jump.
constexpr double kFinestJointStep = 1e-5, kFinestPathStep = 1e-9;

/// How far inside its range the joint or coupled servo nearest to an end is, on the best turn. Negative outside.
double limit_margin(const Chain& chain, const JointVector& q) {
  double least = INFINITY;
  const auto measure_against = [&](const Interval& range, double value, int variable) {
    const bool wraps = chain.variables[variable].periodic;
    if (wraps && range.width() >= kTurn) return;
    const double off_centre = value - range.middle();
    least = std::min(
        least, (range.width() / 2 - std::abs(wraps ? wrap_angle(off_centre) : off_centre)) / chain.unit(variable));
  };
  for (int i = 0; i < chain.dof(); ++i) {
    if (chain.variables[i].limits) measure_against(*chain.variables[i].limits, q[i], i);
  }
  for (const ChainServo& servo : chain.servos)
    measure_against(servo.servo.drive_range(), servo.drive(q), servo.variable);
  return least;
}

/// The whole turns k that bring all of `lowest` to `highest`, plus 2πk, within the joint's limits.
Turns turns_holding(const Variable& variable, double lowest, double highest) {
  return {allowed_turns(variable, lowest).first, allowed_turns(variable, highest).last};
}

class FeasibilityChecker {
 public:
  FeasibilityChecker(const CurveConstraints& constraints, BranchCurve& curve)
      : constraints_(constraints), chain_(constraints.variables), curve_(curve) {}

  void check() {
    Sample before = sample(curve_.s_values[0], curve_.q[0]);
    note(before.s, before.why);
    FeasibleTurns turns_left(chain_);
    for (int i = 0; i < curve_.q.size(); ++i) {
      const Sample here = sample(curve_.s_values[i], curve_.q[i]);
      if (i > 0) look_between(before, here);
      const bool is_wound_up = constraints_.limits_on && here.why != StopCause::Limit && turns_left.add(here.q) >= 0;
      if (is_wound_up && state_ == StopCause::None) curve_.blocked.push_back({before.s, before.s, StopCause::Winding});
      if (is_wound_up || here.why != StopCause::None) turns_left = FeasibleTurns(chain_);
      before = here;
    }
    note(before.s, StopCause::None);
  }

 private:
  struct Sample {
    double s;
    JointVector q;
    double margin;
    StopCause why;
  };

  [[nodiscard]] Sample sample(double s, const JointVector& q) const {
    const double margin = constraints_.limits_on ? limit_margin(chain_, q) : INFINITY;
    if (margin < kBrokenMargin) return {s, q, margin, StopCause::Limit};
    const bool collides = constraints_.collider != nullptr && constraints_.collider->collides(q);
    return {s, q, margin, collides ? StopCause::Collision : StopCause::None};
  }

  void note(double s, StopCause why) {
    if (why == state_) return;
    if (state_ != StopCause::None) curve_.blocked.back().to = s;
    if (why != StopCause::None) curve_.blocked.push_back({s, s, why});
    state_ = why;
  }

  /// Halves the step until the margins at its two ends prove all of it feasible, or it is too short to matter.
  void look_between(const Sample& a, const Sample& b) {
    if (a.why == b.why && a.why != StopCause::None) return;
    const double step = configuration_distance(chain_, a.q, b.q);
    const bool may_touch = a.why == b.why && constraints_.collider != nullptr && !constraints_.is_rough &&
                           !constraints_.collider->is_clear_between(a.q, b.q);
    // The true joint path is curved, and bulges by about step².
    const bool may_bulge = step > kStraightStep && std::min(a.margin, b.margin) < 2 * square(step);
    if (a.why == b.why && !may_touch && !may_bulge) return;

    if (step > kFinestJointStep && b.s - a.s > kFinestPathStep) {
      const double s = (a.s + b.s) / 2;
      const JointVector guess = (a.q + b.q) / 2;
      const std::optional<JointVector> q = constraints_.solve_near(s, guess);
      const Sample middle = sample(s, q && configuration_distance(chain_, *q, guess) < step ? *q : guess);
      look_between(a, middle);
      look_between(middle, b);
      return;
    }
    if (a.why == b.why) note(a.s, StopCause::Collision);
    note(b.why == StopCause::None ? b.s : a.s, b.why);
  }

  const CurveConstraints& constraints_;
  const Chain& chain_;
  BranchCurve& curve_;
  StopCause state_ = StopCause::None;
};

}  // namespace

int FeasibleTurns::add(const JointVector& q) {
  if (lowest_.size() == 0) {
    lowest_ = q;
    highest_ = q;
  }
  for (int i = 0; i < q.size(); ++i) {
    const Variable& variable = chain_->variables[i];
    if ((q[i] >= lowest_[i] && q[i] <= highest_[i]) || !variable.periodic || !variable.limits) continue;
    const double low = std::min(lowest_[i], q[i]), high = std::max(highest_[i], q[i]);
    if (high - low + kTurn > variable.limits->width() && turns_holding(variable, low, high).count() == 0) return i;
  }
  lowest_ = lowest_.cwiseMin(q);
  highest_ = highest_.cwiseMax(q);
  return -1;
}

JointVector FeasibleTurns::shift(const JointVector& first, const JointVector& near) const {
  JointVector shifted = turns_near(*chain_, first, near, false);
  if (lowest_.size() == 0) return shifted - first;
  for (int i = 0; i < first.size(); ++i) {
    const Variable& variable = chain_->variables[i];
    const Turns turns = turns_holding(variable, lowest_[i], highest_[i]);
    if (variable.periodic && variable.limits && turns.count() > 0)
      shifted[i] = std::clamp(shifted[i], first[i] + kTurn * turns.first, first[i] + kTurn * turns.last);
  }
  return turns_near(*chain_, shifted, shifted, true) - first;  // a coupled servo has the last word
}

void mark_blocked(const CurveConstraints& constraints, BranchCurve& curve) {
  if (constraints.limits_on || constraints.collider != nullptr) FeasibilityChecker(constraints, curve).check();
}

void mark_blocked(const PathProblem& following, BranchCurve& curve) {
  const auto solve_near = [&](double s, const JointVector& guess) { return following.solve_near(s, guess); };
  mark_blocked(CurveConstraints{following.solver.chain(), following.limits_on, following.collider, following.is_rough,
                                solve_near},
               curve);
}

std::vector<std::vector<int>> rows_of(const std::vector<BranchCurve>& curves) {
  std::vector<int> order(curves.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return curves[a].slot < curves[b].slot; });
  std::vector<std::vector<int>> rows;
  for (const int i : order) {
    const auto has_room = [&](const std::vector<int>& row) {
      const BranchCurve& last = curves[row.back()];
      return last.name == curves[i].name && last.s_values.back() <= curves[i].s_values.front();
    };
    const auto row = std::find_if(rows.begin(), rows.end(), has_room);
    if (row == rows.end()) {
      rows.push_back({i});
    } else {
      row->push_back(i);
    }
  }
  return rows;
}

}  // namespace iklab
