#include "core/motion/body_trajectory.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/ik/prioritized/prioritized_ik.h"
#include "core/ik/serial/wording.h"

namespace iklab {
namespace {

/// From 0 to 1, starting and ending at rest.
double eased(double share) { return share * share * (3 - 2 * share); }

/// Where a foot's target is, seen from above.
Vec2 place_of(const FrameTarget& foot) { return foot.goal.pose.p.head<2>(); }

Vec2 middle_of(const FrameTargets& targets, const std::vector<int>& feet) {
  Vec2 sum = Vec2::Zero();
  for (const int foot : feet) sum += place_of(targets[foot]) / count(feet);
  return sum;
}

class StepPlanner {
 public:
  StepPlanner(const BodyModel& model, const IkProblem& problem)
      : model_(model),
        body_(problem.body),
        targets_(problem.targets),
        feet_(feet_among(model, targets_)),
        start_(middle_of(targets_, feet_)),
        height_(problem.q[kBaseHeight]),
        facing_(problem.q[kBaseYaw]) {}

  std::vector<Footstep> plan() {
    if (feet_.size() < 2 || !body_.floats || body_.footprints.empty()) return {};
    if (feet_.size() == 2) {
      stride();
    } else {
      crawl();
    }
    return steps_;
  }

 private:
  void step(int foot, const Vec2& to, int footprint) {
    const Pose& first = targets_[foot].goal.pose;
    const double rise = ground_height(model_, body_, to) - ground_height(model_, body_, first.p.head<2>());
    steps_.push_back({foot,
                      {rotation_about(Vec3::UnitZ(), turned_) * first.R, {to.x(), to.y(), first.p.z() + rise}},
                      turned_,
                      footprint});
  }

  /// Turns by up to `most` radians toward a way that leads ahead. Backward and sideways, it steps without turning.
  void turn_toward(const Vec2& way, double most, bool always) {
    const double off = wrap_angle(std::atan2(way.y(), way.x()) - facing_ - turned_);
    if (way.norm() > 0.05 * model_.size() && (always || std::abs(off) < 1.1)) turned_ += std::clamp(off, -most, most);
  }

  void stride() {
    std::array<Vec2, 2> at = {place_of(targets_[feet_[0]]), place_of(targets_[feet_[1]])};
    int foot = (at[0] - body_.footprints[0]).norm() <= (at[1] - body_.footprints[0]).norm() ? 0 : 1;
    for (int i = 0; i < count(body_.footprints); ++i) {
      turn_toward(body_.footprints[i] - at[foot], 0.35, false);
      at[foot] = body_.footprints[i];
      step(feet_[foot], at[foot], i);
      foot = 1 - foot;
    }
  }

  void crawl() {
    constexpr int kMaxSteps = 400;
    constexpr double kArrived = 1e-9;  // metres; the last step lands on the footprint but for rounding
    // Hind foot and then fore foot, one side and then the other: that leaves the widest triangles to stand on.
    const auto place = [&](int foot) {
      const Vec2 p = Eigen::Rotation2Dd(-facing_) * (place_of(targets_[foot]) - start_);
      return std::pair(p.y() < 0, p.x());
    };
    std::sort(feet_.begin(), feet_.end(), [&](int a, int b) { return place(a) < place(b); });
    const double stride = 0.4 * (height_ - targets_[feet_[0]].goal.pose.p.z());
    Vec2 at = start_;
    for (int i = 0; i < count(body_.footprints); ++i) {
      while ((body_.footprints[i] - at).norm() > kArrived && count(steps_) < kMaxSteps && stride > 0) {
        const Vec2 way = body_.footprints[i] - at;
        const double before = turned_;
        turn_toward(way, 0.25, way.norm() > 2 * stride);
        // The more it turns, the shorter its step.
        at += way * std::min(1.0, stride * (1 - 2.5 * std::abs(turned_ - before)) / way.norm());
        for (const int foot : feet_)
          step(foot, at + Eigen::Rotation2Dd(turned_) * (place_of(targets_[foot]) - start_), i);
      }
    }
  }

  const BodyModel& model_;
  const Body& body_;
  const FrameTargets& targets_;
  std::vector<int> feet_;
  Vec2 start_;
  double height_, facing_, turned_ = 0;
  std::vector<Footstep> steps_;
};

class Walker {
 public:
  Walker(const Robot& robot, IkProblem problem)
      : problem_(feet_only(std::move(problem))),
        solver_(robot, problem_.targets, problem_.body.floats),
        model_(solver_.model()) {
    trunk_ = model_.link_pose(model_.root(), problem_.q);
    tallness_ = trunk_.p.z() - feet_height();
    weight_ = weight_now();
  }

  BodyTrajectory walk(const std::function<bool()>& cancelled) {
    const int frames = problem_.targets.size() > 2 ? 7 : 15;
    for (const Footstep& step : plan_steps(model_, problem_)) {
      if (cancelled()) break;
      FrameTarget& foot = problem_.targets[step.target];
      // The weight goes over the middle of the feet that stay down.
      foot.pinned = false;
      const Vec2 over = support_of(model_, problem_.targets).middle();
      foot.pinned = true;
      shift_weight(over, frames);
      const Pose from = foot.goal.pose;
      const double turned = heading_;
      for (int i = 1; i <= frames + 2; ++i) {
        const double share = eased(i / (frames + 2.0));
        const Vec3 turn = rotation_vector(step.to.R * from.R.transpose());
        foot.goal.pose = {
            turn.norm() > 0 ? Mat3(rotation_about(turn.normalized(), share * turn.norm()) * from.R) : from.R,
            from.p + share * (step.to.p - from.p)};
        foot.goal.pose.p.z() += (0.07 * tallness_ + problem_.body.roughness / 2) * std::sin(kPi * share);
        heading_ = std::lerp(turned, step.heading, share / 2);
        if (!add_frame(i < frames + 2 ? step.target : -1)) return missed(step);
      }
    }
    shift_weight(support_of(model_, problem_.targets).middle(), frames);
    return done_;
  }

 private:
  static IkProblem feet_only(IkProblem problem) {
    std::erase_if(problem.targets, [](const FrameTarget& target) { return !target.pinned; });
    problem.body.balances = false;
    return problem;
  }
  [[nodiscard]] double feet_height() const {
    double sum = 0;
    for (const FrameTarget& foot : problem_.targets) sum += foot.goal.pose.p.z() / count(problem_.targets);
    return sum;
  }
  [[nodiscard]] Vec2 weight_now() const {
    return (model_.has_mass() ? model_.centre_of_mass(problem_.q) : Vec3(problem_.q.head<3>())).head<2>();
  }

  BodyTrajectory missed(const Footstep& step) {
    done_.missed_footprint = step.footprint;
    return done_;
  }

  void shift_weight(const Vec2& to, int frames) {
    const Vec2 from = weight_;
    for (int i = 1; i <= frames; ++i) {
      weight_ = from + eased(static_cast<double>(i) / frames) * (to - from);
      add_frame(-1);
    }
  }

  /// The planted feet come first, then the weight, then the swinging foot, and last the trunk's bearing and its height.
  /// Says whether the feet and the weight are where they should be.
  bool add_frame(int lifted) {
    constexpr int kWeightLevel = 1, kSwingLevel = 2, kBearingLevel = 3, kHeightLevel = 4;
    // In body sizes. A foot in the air may stray visibly, but one that lands must be on its place.
    constexpr double kSwingError = 0.02, kPlantedError = 1e-6;
    if (lifted >= 0) {
      problem_.targets[lifted].pinned = false;
      problem_.targets[lifted].priority = kSwingLevel;
    }
    TaskStack stack = solver_.task_stack_of(problem_, problem_.q);
    const Pose trunk{rotation_about(Vec3::UnitZ(), heading_) * trunk_.R,
                     {weight_.x(), weight_.y(), feet_height() + tallness_}};
    const int root = model_.root();
    stack.tasks.push_back({model_.has_mass() ? BodyTask::Kind::Centre : BodyTask::Kind::Match, kWeightLevel, root,
                           trunk, Vec6{0, 0, 0, 1, 1, 0}});
    stack.tasks.push_back({BodyTask::Kind::Match, kBearingLevel, root, trunk, Vec6{1, 1, 1, 0, 0, 0}});
    stack.tasks.push_back({BodyTask::Kind::Match, kHeightLevel, root, trunk, Vec6{0, 0, 0, 0, 0, 1}});
    problem_.q = solve_prioritized(model_, stack, problem_.q);
    double worst_error = 0;
    for (const BodyTask& task : stack.tasks) {
      if (task.level <= kSwingLevel)
        worst_error = std::max(worst_error, std::sqrt(measure_task(model_, task, problem_.q, nullptr)));
    }
    done_.q.push_back(problem_.q);
    done_.targets.push_back(problem_.targets);
    if (lifted >= 0) problem_.targets[lifted].pinned = true;
    return worst_error < (lifted >= 0 ? kSwingError : kPlantedError);
  }

  IkProblem problem_;
  PrioritizedIk solver_;
  const BodyModel& model_;
  Pose trunk_;
  Vec2 weight_;
  double tallness_ = 0, heading_ = 0;
  BodyTrajectory done_;
};

BodyTrajectory follow_capture(const Robot& robot, IkProblem problem, const std::function<bool()>& cancelled) {
  const MotionCapture& capture = *problem.body.capture;
  const int points = count(capture.links);
  FrameTargets& targets = problem.targets;
  std::erase_if(targets, [&](const FrameTarget& target) {
    return !target.pinned || std::ranges::count(capture.links, target.link) > 0;
  });
  const int first = count(targets);
  for (const int link : capture.links) targets.push_back({link});
  problem.mode = Mode::Inverse;
  const PrioritizedIk solver(robot, targets, problem.body.floats);

  constexpr double kTimeRounding = 1e-9;  // so that a frame that falls on the last time is not lost
  const double duration = capture.times.back() - capture.times[0];
  BodyTrajectory done;
  for (int frame = 0; frame * BodyTrajectory::kFrame <= duration + kTimeRounding && !cancelled(); ++frame) {
    const double index = index_among(capture.times, capture.times[0] + frame * BodyTrajectory::kFrame);
    const int before = static_cast<int>(index), after = std::min(before + 1, count(capture.times) - 1);
    for (int i = 0; i < points; ++i) {
      const Vec3& from = capture.points[before * points + i];
      targets[first + i].goal.pose.p = from + (index - before) * (capture.points[after * points + i] - from);
    }
    const SolveResult result = solver.solve(problem, {});
    for (const TargetResult& target : result.targets)
      done.worst_error = std::max(done.worst_error, target.position_error);
    problem.q = result.q;
    done.q.push_back(problem.q);
    done.targets.push_back(targets);
  }
  return done;
}

}  // namespace

double ground_height(const BodyModel& model, const Body& body, const Vec2& at) {
  const Vec2 p = at / model.size();
  // Three waves of unrelated lengths, so that no pattern shows. Their sum is within ±2.6.
  const double bumps = std::sin(5.1 * p.x() + 2.3 * p.y() + 1) + std::sin(2.9 * p.x() - 6.1 * p.y()) +
                       0.6 * std::sin(10.7 * p.x() + 4.3 * p.y() + 2);
  return body.roughness * (0.5 + bumps / 5.2) * eased(std::clamp((p.norm() - 0.45) / 0.4, 0.0, 1.0));
}

std::vector<Footstep> plan_steps(const BodyModel& model, const IkProblem& problem) {
  return StepPlanner(model, problem).plan();
}

std::vector<Vec2> footprints_to(const BodyModel& model, const IkProblem& problem, const Vec2& place) {
  IkProblem ahead = problem;
  std::vector<Vec2>& footprints = ahead.body.footprints;
  const FrameTargets& targets = problem.targets;
  const std::vector<int> feet = feet_among(model, targets);
  const Vec2 start = middle_of(targets, feet);
  const double stride = feet.size() == 2 ? 0.25 * (problem.q[kBaseHeight] - targets[feet[0]].goal.pose.p.z()) : 0;
  const auto has_added_none = [&] { return footprints.size() == problem.body.footprints.size(); };
  const auto from_place = [&](int foot) { return (place_of(targets[foot]) - place).norm(); };
  while (stride > 0 && count(footprints) < Body::kMaxFootprints) {
    // The foot that stays is the one that stepped last, or at first the one that is further from the place.
    const std::vector<Footstep> steps = plan_steps(model, ahead);
    const int further = from_place(feet[0]) <= from_place(feet[1]) ? feet[1] : feet[0];
    const Footstep stays = steps.empty() ? Footstep{further, targets[further].goal.pose, 0, 0} : steps.back();
    // From the foot that stays to the one that steps, as they first stood.
    const Vec2 apart = 2 * (Eigen::Rotation2Dd(stays.heading) * (start - place_of(targets[stays.target])));
    const Vec2 beside = Vec2(stays.to.p.head<2>()) + apart;
    // A click that is a long step away is still taken as that one step.
    const double longest_step = (has_added_none() ? 1.8 : 1) * stride + apart.norm() / 2;
    if ((place - beside).norm() < longest_step) break;
    // A foot never steps across the other.
    Vec2 step = stride * (place - beside).normalized();
    step -= std::min(step.dot(apart.normalized()), 0.0) * apart.normalized();
    footprints.emplace_back(beside + step);
  }
  if (has_added_none()) footprints.push_back(place);
  return footprints;
}

BodyTrajectory plan_body_trajectory(const Robot& robot, const IkProblem& problem,
                                    const std::function<bool()>& cancelled) {
  const Body& body = problem.body;
  IkProblem unhindered = problem;
  unhindered.collider = nullptr;
  BodyTrajectory done;
  if (body.footprints.empty()) {
    if (!body.capture->times.empty()) done = follow_capture(robot, unhindered, cancelled);
  } else if (body.floats && feet_among(BodyModel(robot), problem.targets).size() > 1) {
    done = Walker(robot, unhindered).walk(cancelled);
  }
  const Collider* collider = problem.collider.get();
  for (int frame = 0; collider != nullptr && frame < done.q.size() && done.collision.empty() && !cancelled(); ++frame) {
    if (collider->first_contact(done.q[std::max(frame - 1, 0)], done.q[frame]))
      done.collision = fmt::format("After {:.1f} s, {}.", frame * BodyTrajectory::kFrame,
                                   describe_contact(*collider, collider->closest(done.q[frame]), {}, false));
  }
  return done;
}

// A cubic Hermite curve whose slope at each frame is the harmonic mean of the two chords, or zero where they differ in
// sign. That keeps it monotone between frames, so it passes no joint limit that the frames keep.
Trajectory at_every_tick(const BodyTrajectory& frames) {
  const int last = frames.q.size() - 1;
  const auto slope_at = [&](int frame) {
    JointVector slope = JointVector::Zero(frames.q[0].size());
    for (int j = 0; j < slope.size() && frame > 0 && frame < last; ++j) {
      const double before = frames.q.at(frame, j) - frames.q.at(frame - 1, j),
                   after = frames.q.at(frame + 1, j) - frames.q.at(frame, j);
      if (before * after > 0) slope[j] = 2 * before * after / (before + after);
    }
    return slope;
  };
  constexpr double kTickRounding = 1e-9;  // so that a motion that ends on a tick is not given another
  const int ticks = static_cast<int>(std::ceil(frames.duration() / Trajectory::kTick - kTickRounding));
  Trajectory trajectory;
  for (int tick = 0; tick <= ticks; ++tick) {
    const double index = std::min<double>(tick * Trajectory::kTick / BodyTrajectory::kFrame, last);
    const int before = static_cast<int>(index), after = std::min(before + 1, last);
    const double t = index - before;
    const JointVector from = frames.q[before], to = frames.q[after];
    trajectory.q.push_back(from + t * t * (3 - 2 * t) * (to - from) +
                           t * (1 - t) * ((1 - t) * slope_at(before) - t * slope_at(after)));
    trajectory.s_values.push_back(index);
  }
  return trajectory;
}

}  // namespace iklab
