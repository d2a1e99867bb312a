#include "core/model/limits.h"

namespace iklab {
namespace {

/// A range that ends this near to ±π counts as reaching it. It only needs to be well above `kLimitSlack`.
constexpr double kHalfTurnMargin = 1e-6;

/// How far a servo's variable would have to go back for the servo to be in its range.
double servo_excess(const ChainServo& servo, const JointVector& q) {
  const double drive = servo.drive(q), excess = drive - servo.servo.drive_range().clamp(drive);
  return std::abs(excess) > kLimitSlack ? excess : 0;
}

/// Whether every servo is in range, after a whole turn of its joint if that helps.
bool fit_servos(const Chain& chain, JointVector& q) {
  bool fits = true;
  for (const ChainServo& servo : chain.servos) {
    const double excess = servo_excess(servo, q);
    if (excess == 0) continue;
    JointVector turned = q;
    turned[servo.variable] -= std::copysign(kTurn, excess);
    const bool helps = chain.variables[servo.variable].periodic && servo_excess(servo, turned) == 0 &&
                       limit_excess(chain, servo.variable, turned[servo.variable]) == 0;
    if (helps) q = turned;
    fits = fits && helps;
  }
  return fits;
}

}  // namespace

double limit_excess(const Chain& chain, int variable, double value) {
  const std::optional<Interval>& limits = chain.variables[variable].limits;
  const double excess = limits ? value - limits->clamp(value) : 0;
  return std::abs(excess) > kLimitSlack * chain.unit(variable) ? excess : 0;
}

Violations violations(const Chain& chain, const JointVector& q) {
  Violations found;
  for (int i = 0; i < chain.dof(); ++i) {
    double excess = limit_excess(chain, i, q[i]);
    for (const ChainServo& servo : chain.servos) {
      if (excess == 0 && servo.variable == i) excess = servo_excess(servo, q);
    }
    if (excess != 0) found.push_back({i, excess});
  }
  return found;
}

double largest_excess(const Chain& chain, const JointVector& q) {
  double largest = 0;
  for (const Violation& violation : violations(chain, turns_near_limits(chain, q)))
    largest = std::max(largest, std::abs(violation.excess) / chain.unit(violation.variable));
  return largest;
}

JointSet rangeless_joints(const Chain& chain) {
  JointSet held;
  for (int i = 0; i < chain.dof(); ++i) {
    const std::optional<Interval>& limits = chain.variables[i].limits;
    held[i] = limits && std::abs(limits->width()) <= kLimitSlack * chain.unit(i);
  }
  return held == chain.every_joint() ? JointSet() : held;
}

Turns allowed_turns(const Variable& variable, double value) {
  if (!variable.periodic || !variable.limits) return {};
  const auto whole = [](double turns) { return static_cast<int>(std::clamp(turns, -1e8, 1e8)); };
  return {whole(std::ceil((variable.limits->min - kLimitSlack - value) / kTurn)),
          whole(std::floor((variable.limits->max + kLimitSlack - value) / kTurn))};
}

bool choose_turn(const Chain& chain, int i, double& value) {
  const Variable& variable = chain.variables[i];
  if (variable.periodic) value = wrap_angle(value);
  if (!variable.limits) return true;
  if (std::max(variable.limits->min - value, value - variable.limits->max) <= kLimitSlack * chain.unit(i)) return true;
  // Only a range that reaches a half turn can hold another turn of an angle that it does not hold already.
  if (!variable.periodic || std::max(-variable.limits->min, variable.limits->max) <= kPi - kHalfTurnMargin)
    return false;
  const Turns turns = allowed_turns(variable, value);
  if (turns.count() > 0) value += kTurn * std::clamp(0, turns.first, turns.last);
  return turns.count() > 0;
}

bool choose_turns(const Chain& chain, JointVector& q) {
  bool within = true;
  for (int i = 0; i < chain.dof(); ++i) within &= choose_turn(chain, i, q[i]);
  if (chain.servos.empty()) return within;
  const bool servos_fit = fit_servos(chain, q);
  return servos_fit && within;
}

JointVector turns_near(const Chain& chain, JointVector q, const JointVector& near, bool keep_limits) {
  for (int i = 0; i < chain.dof(); ++i) {
    const Variable& variable = chain.variables[i];
    if (!variable.periodic) continue;
    double turn = std::round((near[i] - q[i]) / kTurn);
    const Turns turns = allowed_turns(variable, q[i]);
    if (keep_limits && variable.limits && turns.count() > 0) turn = std::clamp<double>(turn, turns.first, turns.last);
    q[i] += kTurn * turn;
  }
  if (keep_limits) fit_servos(chain, q);
  return q;
}

double count_turns(const Chain& chain, const JointVector& q) {
  double total = 1;
  for (int i = 0; i < chain.dof(); ++i) {
    const Variable& variable = chain.variables[i];
    if (variable.periodic) {
      total *= allowed_turns(variable, q[i]).count();
    } else if (limit_excess(chain, i, q[i]) != 0) {
      return 0;
    }
  }
  return total;
}

JointVector configuration_difference(const Chain& chain, const JointVector& from, const JointVector& to) {
  JointVector difference = to - from;
  for (int i = 0; i < chain.dof(); ++i)
    difference[i] = chain.variables[i].periodic ? wrap_angle(difference[i]) : difference[i] / chain.unit(i);
  return difference;
}

double configuration_distance(const Chain& chain, const JointVector& a, const JointVector& b) {
  return configuration_difference(chain, a, b).cwiseAbs().maxCoeff();
}

Interval usual_range(const Chain& chain, int variable, bool keep_limits) {
  const Variable& v = chain.variables[variable];
  if (v.limits && (keep_limits || !v.periodic)) return *v.limits;
  return v.is_prismatic ? Interval{-chain.size, chain.size} : Interval{-kPi, kPi};
}

JointVector random_joints(const Chain& chain, Rng& rng, bool keep_limits) {
  JointVector q(chain.dof());
  for (int i = 0; i < chain.dof(); ++i) {
    const Interval range = usual_range(chain, i, keep_limits);
    q[i] = rng.uniform(range.min, range.max);
  }
  return q;
}

JointVector clamp_to_limits(const Chain& chain, JointVector q) {
  for (int i = 0; i < chain.dof(); ++i) {
    if (chain.variables[i].limits) q[i] = chain.variables[i].limits->clamp(q[i]);
  }
  return q;
}

JointVector turns_near_limits(const Chain& chain, JointVector q) {
  for (int i = 0; i < chain.dof(); ++i) {
    const Variable& variable = chain.variables[i];
    if (variable.periodic && limit_excess(chain, i, q[i]) != 0)
      q[i] -= kTurn * std::round((q[i] - variable.limits->middle()) / kTurn);
  }
  return q;
}

}  // namespace iklab
