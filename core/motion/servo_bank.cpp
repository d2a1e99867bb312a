#include "core/motion/servo_bank.h"

#include <fmt/format.h>

#include <set>

#include "core/math/units.h"
#include "core/model/limits.h"

namespace iklab {
namespace {

/// The middle of a joint's limits. A planar closed chain's motor has none, and works about the angle that points its
/// crank up, and outward if it stands to one side.
double working_middle(const Robot& robot, const Chain& chain, int variable) {
  if (chain.variables[variable].limits) return usual_range(chain, variable).middle();
  if (robot.loops.empty()) return 0;
  const double x = robot.joints[chain.variables[variable].robot_joint].origin.xyz.x();
  return x == 0 ? kPi / 2 : kPi / 2 - std::copysign(kPi / 4, x);
}

}  // namespace

std::vector<int> driven_columns(const Robot& robot, const Chain& chain) {
  std::vector<int> columns;
  for (int i = 0; i < chain.dof(); ++i) {
    const int joint = chain.variables[i].robot_joint;
    const Role role = joint < count(robot.joints) ? robot.joints[joint].role : Role::Virtual;
    if (!chain.is_whole_robot() || (role != Role::Passive && role != Role::Virtual)) columns.push_back(i);
  }
  return columns;
}

Servo fitting_servo(const Robot& robot, const Chain& chain, int variable) {
  Servo servo;
  servo.zero = to_radians(90 - std::round(to_degrees(working_middle(robot, chain, variable))));
  const std::vector<int> driven = driven_columns(robot, chain);
  const auto place = static_cast<int>(std::ranges::find(driven, variable) - driven.begin());
  servo.channel = place + (chain.wiring == Wiring::Pins ? 2 : 0);
  while (std::any_of(chain.servos.begin(), chain.servos.end(),
                     [&](const ChainServo& other) { return other.servo.channel == servo.channel; }))
    ++servo.channel;
  return servo;
}

Result<> check_servos(const Chain& chain) {
  std::set<int> channels;
  for (const ChainServo& fitted : chain.servos) {
    if (!channels.insert(fitted.servo.channel).second)
      return Error{fmt::format("two servos are on channel {}", fitted.servo.channel)};
    if (fitted.servo.pulse_us.width() == 0)
      return Error{fmt::format("the servo of \"{}\" has the same pulse at both ends of its travel",
                               chain.variables[fitted.variable].name)};
  }
  return {};
}

Result<ServoBank> servo_bank(const Robot& robot, Chain chain, const MotionLimits& motion_limits,
                             const std::optional<HandServo>& hand) {
  if (const Result<> checked = check_servos(chain); !checked) return checked.error();
  ServoBank bank{.chain = chain, .hand = hand};
  for (const int i : driven_columns(robot, chain)) {
    const Variable& joint = chain.variables[i];
    if (joint.is_prismatic)
      return Error{fmt::format("joint \"{}\" is prismatic, and a hobby servo only rotates", joint.name)};
    const auto own = std::find_if(chain.servos.begin(), chain.servos.end(),
                                  [&](const ChainServo& servo) { return servo.variable == i; });
    bank.guessed[i] = own == chain.servos.end();
    const ChainServo fitted = bank.guessed[i] ? ChainServo{fitting_servo(robot, chain, i), i} : *own;
    if (bank.guessed[i]) chain.servos.push_back(fitted);  // so that the next one gets another channel
    bank.servos.push_back(fitted);
    const Servo& servo = fitted.servo;
    const double at_start = servo.pulse_at(servo.range.min), at_end = servo.pulse_at(servo.range.max);
    const auto [low, high] = std::minmax(at_start, at_end);
    const double speed =
        motion_limits.speed[i] +
        (fitted.coupled_to >= 0 ? std::abs(servo.coupling) * motion_limits.speed[fitted.coupled_to] : 0);
    bank.outputs.push_back(
        {joint.name, servo.channel, {low, high}, speed * std::abs(servo.gain() * servo.us_per_radian())});
  }
  if (hand) {
    const auto [low, high] = std::minmax(hand->open_us, hand->closed_us);
    bank.outputs.push_back({"hand", hand->channel, {low, high}, std::max(4 * (high - low), 1.0)});
  }
  const auto shares_the_hands = [&](const ChainServo& fitted) { return hand && fitted.servo.channel == hand->channel; };
  if (std::any_of(chain.servos.begin(), chain.servos.end(), shares_the_hands))
    return Error{fmt::format("two servos are on channel {}: a joint's, and the gripper's or the pen's", hand->channel)};
  return bank;
}

Result<std::vector<double>> ServoBank::pulses(const JointVector& q, double closure) const {
  constexpr double kBelowResolution = 1e-3;  // radians: an eighth of a PCA9685's step
  std::vector<double> widths;
  for (const ChainServo& fitted : servos) {
    const Servo& servo = fitted.servo;
    const double angle = fitted.angle(q);
    if (!(std::abs(angle - servo.range.clamp(angle)) <= kBelowResolution))
      return Error{fmt::format("the servo of \"{}\" would have to go to {}, and it goes from {} to {}",
                               chain.variables[fitted.variable].name, format_quantity(angle, kDegree),
                               format_quantity(servo.range.min, kDegree), format_quantity(servo.range.max, kDegree))};
    widths.push_back(servo.pulse_at(servo.range.clamp(angle)));
  }
  for (int i = 0; i < chain.dof(); ++i) {
    if (!(std::abs(limit_excess(chain, i, q[i])) <= kBelowResolution))
      return Error{fmt::format("joint \"{}\" would have to go to {}, and its limits are {} to {}",
                               chain.variables[i].name, format_quantity(q[i], kDegree),
                               format_quantity(chain.variables[i].limits->min, kDegree),
                               format_quantity(chain.variables[i].limits->max, kDegree))};
  }
  if (hand) widths.push_back(std::lerp(hand->open_us, hand->closed_us, closure));
  return widths;
}

}  // namespace iklab
