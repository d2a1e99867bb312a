#pragma once

#include "core/motion/timing.h"

namespace iklab {

/// A servo for a joint that has none: the middle of its travel is the middle of the joint's, and its channel is the
/// joint's own if that is free. Pins are counted from 2, since an Arduino's first two carry its serial link.
[[nodiscard]] Servo fitting_servo(const Robot& robot, const Chain& chain, int variable);

/// The variables that motors drive: all but a closed chain's passive joints, and the virtual ones of a base or a
/// platform.
[[nodiscard]] std::vector<int> driven_columns(const Robot& robot, const Chain& chain);

/// Why no board could drive the chain's own servos, if none could.
[[nodiscard]] Result<> check_servos(const Chain& chain);
/// Whether a servo is on one of the two pins that an Arduino's serial link has.
[[nodiscard]] inline bool uses_serial_pins(const Chain& chain) {
  return chain.wiring == Wiring::Pins && std::any_of(chain.servos.begin(), chain.servos.end(),
                                                     [](const ChainServo& fitted) { return fitted.servo.channel < 2; });
}
inline constexpr std::string_view kSerialPinsWarning =
    "An Arduino's pins 0 and 1 carry its serial link, so a sketch cannot drive a servo there.";

/// What a board drives: a hobby servo for each driven joint, and last the hand's. A board knows only pulse widths.
struct ServoBank {
  struct Output {
    std::string name;
    int channel;
    Interval pulse_us;  ///< that it is permitted
    double max_rate;    ///< microseconds a second
  };
  Chain chain;
  std::vector<Output> outputs;
  std::vector<ChainServo> servos;
  std::optional<HandServo> hand;
  JointSet guessed;  ///< joints that have no servo in the scene, and were given the usual one

  /// `closure` is the hand's, from 0 to 1. A configuration with any servo out of its range or any joint past its limits
  /// is refused, never clipped, whatever the limits switch says.
  [[nodiscard]] Result<std::vector<double>> pulses(const JointVector& q, double closure) const;
};

[[nodiscard]] Result<ServoBank> servo_bank(const Robot& robot, Chain chain, const MotionLimits& motion_limits,
                                           const std::optional<HandServo>& hand);

}  // namespace iklab
