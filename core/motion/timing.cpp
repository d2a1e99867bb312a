#include "core/motion/timing.h"

#include "core/math/angles.h"
#include "core/motion/section.h"

namespace iklab {
namespace {

constexpr double kTick = Trajectory::kTick;
constexpr int kSmoothingTicks = 12;
/// Added to a divisor that may be zero, such as the slope of a joint that stands still. Its bound is then merely huge.
constexpr double kTinyDivisor = 1e-15;
/// A speed or an acceleration may exceed its limit by this fraction, which is the rounding error of its differences.
constexpr double kRateRoundoff = 1e-9;

/// How u grows with time. A joint's speed is q′ u̇, and its acceleration is q″ u̇² + q′ ü. So each point has a highest
/// u̇², and what its curvature leaves of the acceleration bounds ü. Speed up as hard as that allows, going forward;
/// do the same going backward; and take the lower. On a straight joint move that is a trapezoid.
class Schedule {
 public:
  Schedule(const Section& section, const SampledPath& sampled_path, const MotionLimits& motion_limits)
      : motion_limits_(motion_limits) {
    const int steps = std::max(3 * (section.size() - 1), 96);
    for (int k = 0; k <= steps; ++k) u_.push_back(section.knot(static_cast<double>(k) * (section.size() - 1) / steps));
    for (int k = 0; k <= steps; ++k) {
      const Section::Point point = section.at(u_[k]);
      slopes_.push_back(point.slope.cwiseAbs());
      curvatures_.push_back(point.curvature.cwiseAbs());
      const double before = u_[std::max(k - 1, 0)], after = u_[std::min(k + 1, steps)];
      const double tool_rate = (value_among(sampled_path.along, section.s_at(after)) -
                                value_among(sampled_path.along, section.s_at(before))) /
                               (after - before);
      double max_rate_squared = is_joint_move(sampled_path.ahead_of(section.s_at(after)).travel)
                                    ? 1e30
                                    : square(motion_limits.tool_speed / (tool_rate + kTinyDivisor));
      for (int j = 0; j < motion_limits.speed.size(); ++j)
        max_rate_squared =
            std::min({max_rate_squared, square(motion_limits.speed[j] / (slopes_.at(k, j) + kTinyDivisor)),
                      0.85 * motion_limits.acceleration[j] / (curvatures_.at(k, j) + kTinyDivisor)});
      rate_squared_.push_back(max_rate_squared);
    }
    sweep();
    if (motion_limits.profile == Profile::Smooth) widen_slow_parts();
  }

  [[nodiscard]] double duration() const { return times_.back(); }
  [[nodiscard]] double u_at(double time) const {
    const int k = std::min(static_cast<int>(index_among(times_, time)), count(u_) - 2);
    const double t = time - times_[k], gain = (rate_squared_[k + 1] - rate_squared_[k]) / (2 * (u_[k + 1] - u_[k]));
    return std::min(u_[k] + t * (std::sqrt(rate_squared_[k]) + gain * t / 2), u_[k + 1]);
  }

 private:
  void speed_up(int from, int to) {
    double gain = INFINITY;
    for (const int k : {from, to}) {
      for (int j = 0; j < motion_limits_.speed.size(); ++j)
        gain = std::min(gain, std::max(motion_limits_.acceleration[j] - curvatures_.at(k, j) * rate_squared_[from],
                                       0.1 * motion_limits_.acceleration[j]) /
                                  (slopes_.at(k, j) + kTinyDivisor));
    }
    rate_squared_[to] = std::min(rate_squared_[to], rate_squared_[from] + 2 * gain * std::abs(u_[to] - u_[from]));
  }

  void sweep() {
    rate_squared_.front() = 0;
    rate_squared_.back() = 0;
    for (int k = 1; k < count(u_); ++k) speed_up(k - 1, k);
    for (int k = count(u_) - 1; k > 0; --k) speed_up(k, k - 1);
    times_.assign(1, 0);
    for (int k = 1; k < count(u_); ++k)
      times_.push_back(times_.back() +
                       2 * (u_[k] - u_[k - 1]) / (std::sqrt(rate_squared_[k - 1]) + std::sqrt(rate_squared_[k])));
  }

  /// Smoothing averages the speed over a moment, so a slow point must be slow for that long.
  void widen_slow_parts() {
    const std::vector<double> before = rate_squared_;
    for (int k = 1; k + 1 < count(u_); ++k) {
      if (before[k] > before[k - 1] || before[k] >= before[k + 1]) continue;
      const double reach = std::sqrt(before[k]) * kSmoothingTicks * kTick / 2;
      for (const int direction : {-1, 1}) {
        for (int i = k; i >= 0 && i < count(u_) && std::abs(u_[i] - u_[k]) <= reach; i += direction)
          rate_squared_[i] = std::min(rate_squared_[i], before[k]);
      }
    }
    sweep();
  }

  const MotionLimits& motion_limits_;
  std::vector<double> u_, rate_squared_, times_;
  JointSeries slopes_, curvatures_;
};

/// u at each tick, for a schedule that is stretched to `ticks`. A running mean turns each jump of the acceleration
/// into a ramp, which makes the S-curve.
std::vector<double> ticks_of(const Schedule& schedule, int ticks, Profile profile) {
  const int window = profile == Profile::Smooth ? kSmoothingTicks : 1;
  std::vector<double> sharp(ticks + 1), u(ticks + window);
  for (int k = 0; k <= ticks; ++k) sharp[k] = schedule.u_at(schedule.duration() * k / ticks);
  for (int k = 0; k < count(u); ++k) {
    for (int back = 0; back < window; ++back) u[k] += sharp[std::clamp(k - back, 0, ticks)] / window;
  }
  return u;
}

/// By how much time must be stretched for these ticks, from rest to rest, to keep every limit.
double excess_of(const JointSeries& q, const MotionLimits& motion_limits) {
  double excess = 0;
  for (int k = 0; k < q.size(); ++k) {
    const int before = std::abs(k - 1), after = k + 1 < q.size() ? k + 1 : k - 1;
    for (int j = 0; j < motion_limits.speed.size(); ++j)
      excess = std::max({excess, std::abs(q.at(after, j) - q.at(k, j)) / kTick / motion_limits.speed[j],
                         std::sqrt(std::abs(q.at(after, j) - 2 * q.at(k, j) + q.at(before, j)) / square(kTick) /
                                   motion_limits.acceleration[j])});
  }
  return excess;
}

/// Returns false if the trajectory would get too long.
bool append_section(Section& section, const SampledPath& sampled_path, const MotionLimits& motion_limits,
                    Trajectory& trajectory) {
  if (section.size() < 2) return true;
  section.finish();
  const Schedule schedule(section, sampled_path, motion_limits);
  // The schedule holds at its own points. The ticks are what is sent, so they are measured too.
  for (double ticks = std::max(2.0, std::ceil(schedule.duration() / kTick));;) {
    if (!(trajectory.duration() + ticks * kTick < Trajectory::kLongest)) return false;
    std::vector<double> u = ticks_of(schedule, static_cast<int>(ticks), motion_limits.profile);
    u.back() = section.length();
    JointSeries q;
    for (const double each : u) q.push_back(section.at(each).q);
    if (const double excess = excess_of(q, motion_limits); excess > 1 + kRateRoundoff) {
      ticks = std::ceil(ticks * excess);
      continue;
    }
    for (int k = 1; k < q.size(); ++k) {
      trajectory.q.push_back(q[k]);
      trajectory.s_values.push_back(section.s_at(u[k]));
    }
    return true;
  }
}

void wait_to_grip(const SampledPath& sampled_path, double s, Trajectory& trajectory) {
  const Grip grip = sampled_path.ahead_of(s).grip;
  if (grip == Grip::Keep || s != std::floor(s)) return;
  trajectory.grasps.push_back({trajectory.q.size() - 1, grip == Grip::Close});
  for (int tick = 0; tick < Trajectory::kGripTicks; ++tick) {
    trajectory.q.push_back(trajectory.q.back());
    trajectory.s_values.push_back(s);
  }
}

bool must_stop_at(const SampledPath& sampled_path, double s) {
  const int at = static_cast<int>(s);
  if (s != at || at == sampled_path.last()) return s == at;
  const PathSample &here = sampled_path.samples[at], &next = sampled_path.samples[at + 1];
  return here.grip != Grip::Keep || here.inks != next.inks || is_joint_move(here.travel) || is_joint_move(next.travel);
}

}  // namespace

double usual_speed(bool is_prismatic, double size) { return is_prismatic ? 0.5 * size : to_radians(120); }

MotionLimits motion_limits_of(const Path& path, const Robot& robot, const Chain& chain) {
  MotionLimits motion_limits{path.profile, path.tool_speed > 0 ? path.tool_speed : 0.25 * chain.size, chain.zeros(),
                             chain.zeros()};
  for (int i = 0; i < chain.dof(); ++i) {
    // The joints of a whole body's base come after the robot's own.
    const int index = chain.variables[i].robot_joint;
    const Joint* joint = index < count(robot.joints) ? &robot.joints[index] : nullptr;
    if (joint != nullptr && (joint->role == Role::Passive || joint->role == Role::Virtual)) {
      constexpr double kUnlimited = 1e9;  // it has no motor, and goes as the loop takes it
      motion_limits.speed[i] = kUnlimited;
      motion_limits.acceleration[i] = kUnlimited;
      continue;
    }
    const double rated = joint != nullptr ? joint->max_speed : 0;
    const JointMotionLimits own = path.joint(i);
    // A rated speed is a ceiling. Many files give 10 rad/s, which is too fast to start a real arm at.
    constexpr double kMinRatedSpeed = 1e-6;  // a lower one, such as 0, means that the file gives none
    const double usual =
        std::min(rated > kMinRatedSpeed ? rated : INFINITY, usual_speed(chain.variables[i].is_prismatic, chain.size));
    motion_limits.speed[i] = own.speed > 0 ? own.speed : usual;
    motion_limits.acceleration[i] = own.acceleration > 0 ? own.acceleration : 4 * usual;
  }
  return motion_limits;
}

double Trajectory::speed(int tick, int joint) const {
  return tick == 0 || tick + 1 == q.size() ? 0 : (q.at(tick + 1, joint) - q.at(tick - 1, joint)) / (2 * kTick);
}

double Trajectory::acceleration(int tick, int joint) const {
  return (q.at(std::min(tick + 1, q.size() - 1), joint) - 2 * q.at(tick, joint) + q.at(std::max(tick - 1, 0), joint)) /
         square(kTick);
}

double Trajectory::closure(double tick) const {
  const auto next =
      std::partition_point(grasps.begin(), grasps.end(), [&](const Grasp& grasp) { return grasp.tick <= tick; });
  if (next == grasps.begin()) return 0;
  const bool was_closed = next - 1 != grasps.begin() && next[-2].closes;
  return std::lerp(was_closed ? 1.0 : 0.0, next[-1].closes ? 1.0 : 0.0,
                   std::min(1.0, (tick - next[-1].tick) / (0.75 * kGripTicks)));
}

Result<Trajectory> time_joint_path(const Chain& chain, const SampledPath& sampled_path, const JointPath& joint_path,
                                   const MotionLimits& motion_limits, const std::function<bool()>& cancelled) {
  // Samples nearer than this would only add their rounding to the curvature.
  constexpr double kLeastSpacing = 5e-4, kCorner = to_radians(25);
  constexpr double kNoMove = 1e-12;  // two knots that differ only by rounding error would give no direction
  const auto move_between = [&](int from, int to) {
    JointVector move = joint_path.q[to] - joint_path.q[from];
    for (int j = 0; j < chain.dof(); ++j) move[j] /= chain.unit(j);
    return move;
  };
  const auto is_stop = [&](int i) {
    return i + 1 == joint_path.q.size() || must_stop_at(sampled_path, joint_path.s_values[i]);
  };
  std::vector<int> kept = {0};
  for (int i = 1; i < joint_path.q.size(); ++i) {
    const bool is_close = move_between(kept.back(), i).norm() < kLeastSpacing;
    if (is_close && is_stop(i) && kept.size() > 1 && !is_stop(kept.back())) kept.pop_back();
    if (!is_close || is_stop(i)) kept.push_back(i);
  }

  Trajectory trajectory;
  trajectory.q.push_back(joint_path.q[0]);
  trajectory.s_values.push_back(joint_path.s_values[0]);
  wait_to_grip(sampled_path, joint_path.s_values[0], trajectory);
  Section section(chain);
  section.add(0, joint_path.s_values[0], joint_path.q[0]);
  for (int k = 1; k < count(kept) && !cancelled(); ++k) {
    const int i = kept[k];
    const JointVector arriving = move_between(kept[k - 1], i);
    if (arriving.norm() > kNoMove) section.add(arriving.norm(), joint_path.s_values[i], joint_path.q[i]);
    if (!is_stop(i) && arriving.normalized().dot(move_between(i, kept[k + 1]).normalized()) > std::cos(kCorner))
      continue;
    if (!append_section(section, sampled_path, motion_limits, trajectory))
      return Error{"at these speeds the move would take more than an hour"};
    wait_to_grip(sampled_path, joint_path.s_values[i], trajectory);
    section = Section(chain);
    section.add(0, joint_path.s_values[i], joint_path.q[i]);
  }
  return trajectory;
}

}  // namespace iklab
