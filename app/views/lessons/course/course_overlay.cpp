// What a step puts into the picture, and what the learner drags there.

#include "app/views/lessons/course/course.h"
#include "core/ik/serial/wording.h"
#include "core/kinematics/jacobians.h"
#include "core/kinematics/skeleton.h"

namespace iklab {
namespace {

void add_points(const Step& step, const Attempt& attempt, const JointVector& real, LessonOverlay& overlay) {
  const Puzzle& puzzle = attempt.puzzle;
  const bool reaches = step.check.kind == Check::Kind::Reach;
  if (!reaches && step.check.kind != Check::Kind::Cover && !step.gives(Given::Points)) return;
  for (int i = 0; i < count(puzzle.points); ++i) {
    const Spot& point = puzzle.points[i];
    overlay.pins.push_back({point.target.pose.p, point_name(puzzle, i) + (point.avoid ? ": miss it" : ""),
                            reaches ? attempt.tolerance() : 0, point.avoid, reaches && !is_still_wanted(attempt, i),
                            reaches && attempt.meets(real, point.target, point.task)});
    if (reaches && point.task == TaskKind::Pose) overlay.frames.push_back({point.target.pose, "", true});
  }
  if (reaches && !overlay.frames.empty()) overlay.frames.push_back({tool_pose(attempt.chain, real)});
}

void add_frames(const Step& step, const Attempt& attempt, LessonOverlay& overlay) {
  const std::vector<Pose>& frames = attempt.puzzle.frames;
  for (const int frame : step.frames) {
    if (frame == Step::kBaseFrame) overlay.frames.push_back({{}, "base"});
    if (frame == Step::kToolFrame) overlay.frames.push_back({tool_pose(attempt.chain, attempt.scene.q), "tool"});
    if (frame >= 0 && frame < count(frames)) overlay.frames.push_back({frames[frame], std::to_string(frame)});
  }
  const int number = step.check.number;
  const bool is_placed = step.check.kind == Check::Kind::Frame;
  if (!is_placed && step.check.name != "dh-row") return;
  const Pose& before = frames[number - 1];
  overlay.frames.push_back({before, std::to_string(number - 1)});
  if (count(attempt.chain.joints) > number) overlay.axes = {number - 1, number};
  if (is_placed) {
    overlay.placed = placed_frame(attempt);
    return;
  }
  // The row's two lengths are measured, but it is for the learner to say which is which, and with what sign.
  const Pose& after = frames[number];
  overlay.frames.push_back({after, std::to_string(number)});
  const Vec3 corner = before.p + (after.p - before.p).dot(before.z()) * before.z();
  for (const auto& [from, to] : {std::pair(before.p, corner), std::pair(corner, after.p)}) {
    const Unit& unit = attempt.scene.units.length;
    if (const double length = (to - from).norm(); length > 1e-6 * attempt.chain.size)
      overlay.lines.push_back(
          {from, to, format_short(length / unit.in_si, unit.decimals) + " " + std::string(unit.symbol), false});
  }
}

void add_vector(const Attempt& attempt, bool is_passed, LessonOverlay& overlay) {
  const std::string& name = attempt.check.name;
  const Pose tool = tool_pose(attempt.chain, attempt.scene.q);
  Vec3 vector = Vec3::Zero();
  for (int i = 0; i < 3 && i < attempt.puzzle.vector.size(); ++i) vector[i] = attempt.puzzle.vector[i];
  if (name == "torques" || name == "rates" || attempt.check.kind == Check::Kind::NoTorque)
    overlay.lines.push_back({tool.p, tool.p + vector, name == "rates" ? "v" : "F"});
  if (name == "point") overlay.pins.push_back({tool * vector, "P"});
  if (!is_passed || (name != "wrist-centre" && name != "velocity")) return;
  const Result<Sought> sought = sought_in(attempt);
  if (!sought) return;
  vector.setZero();
  vector.head(sought->value.size()) = sought->value.transpose();
  if (name == "velocity") overlay.lines.push_back({tool.p, tool.p + vector, "v"});
  const Jacobian J = geometric_jacobian(attempt.chain, kinematics_at(attempt.chain, attempt.scene.q));
  for (int i = 0; name == "velocity" && attempt.chain.plane && i < J.cols(); ++i)
    overlay.lines.push_back({tool.p, tool.p + J.col(i).tail<3>(), "J" + subscript(i + 1)});
  if (name == "wrist-centre") overlay.pins.push_back({vector, "W"});
}

}  // namespace

LessonOverlay Course::overlay(const Scene& scene) const {
  const Attempt attempt{step().check, puzzle(), scene, response};
  const Chain& chain = attempt.chain;
  const Check::Kind kind = step().check.kind;
  LessonOverlay overlay{
      .hides_arm = step().hides_arm && (!is_passed() || step().keeps_hidden), .cup = step().cup, .axes = step().axes};
  const JointVector real = real_joints(puzzle(), chain, scene.q);
  add_points(step(), attempt, real, overlay);
  if (!scene.body) add_frames(step(), attempt, overlay);
  if (kind == Check::Kind::Numbers || kind == Check::Kind::NoTorque) add_vector(attempt, is_passed(), overlay);
  for (const JointVector& q : response.kept) {
    if (kind == Check::Kind::Reach) overlay.arms.push_back({attempt.drawn(q, "").line, "", OverlaidArm::Role::Kept});
  }
  if (!puzzle().mounting.empty())
    overlay.arms.push_back({Skeleton(chain, real).line(), "the real arm", OverlaidArm::Role::Real});
  if (const std::optional<RobotWithChain>& truth = puzzle().truth) {
    overlay.arms.push_back({Skeleton(make_chain(truth->robot, truth->base, truth->tip), scene.q).line(), "the real arm",
                            OverlaidArm::Role::Real});
  }
  if (verdict && !verdict->is_outdated) {
    overlay.arms.insert(overlay.arms.end(), verdict->arms.begin(), verdict->arms.end());
    overlay.pins.insert(overlay.pins.end(), verdict->pins.begin(), verdict->pins.end());
    overlay.frames.insert(overlay.frames.end(), verdict->frames.begin(), verdict->frames.end());
  }
  if (kind == Check::Kind::LostDirection || kind == Check::Kind::Direction) {
    const Vec3 askew = rotation_about(heading_frame(chain).col(2), puzzle().askew) * sought_direction(attempt);
    overlay.direction = response.direction.value_or(askew.isZero() ? Vec3::UnitX() : askew);
  }
  if (kind == Check::Kind::ToolPosition && chain.plane && !attempt.loops && !is_passed()) {
    const auto typed = [&](size_t i) {
      const Result<double> value =
          i < response.typed.size() ? parse_quantity(with_replaced(response.typed[i], {{",", "."}}), scene.units.length)
                                    : Error{};
      return value && std::abs(*value) < kLongestLength ? *value : (i == 0 ? 0.25 : -0.25) * chain.size;
    };
    overlay.guess = *chain.plane * Vec3(typed(0), typed(1), 0);
  }
  return overlay;
}

void Course::take_dragged(const LessonOverlay& overlay, const Scene& scene) {
  if (is_passed()) return;
  if (verdict) verdict->is_outdated = true;
  if (verdict) verdict->right_boxes.clear();
  if (overlay.direction) response.direction = overlay.direction;
  if (overlay.placed) response.placement = overlay.placed->placement;
  if (!overlay.guess) return;
  const Unit& unit = scene.units.length;
  const Vec3 p = scene.chain().plane->inverse() * *overlay.guess / unit.in_si;
  response.typed = {format_short(p.x(), unit.decimals - 1), format_short(p.y(), unit.decimals - 1)};
}

}  // namespace iklab
