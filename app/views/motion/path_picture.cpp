#include "app/robot/picture/shown_body.h"
#include "app/views/motion/motion.h"
#include "core/ik/serial/wording.h"
#include "core/scene/scene_motion.h"

namespace iklab {
namespace {

/// Gathers points into strokes, leaving out those that would fall on the last one's pixel.
class PenTracer {
 public:
  PenTracer(const FrameContext& context, Stroke pen, Marks& marks)
      : camera_(context.camera), pen_(std::move(pen)), marks_(marks) {}
  ~PenTracer() { lift(); }
  PenTracer(const PenTracer&) = delete;
  PenTracer& operator=(const PenTracer&) = delete;

  void step(const Vec3& from, const Vec3& to, bool is_drawn) {
    if (!is_drawn) return lift();
    if (pen_.points.empty()) pen_.points.push_back(camera_.project(from));
    last_ = camera_.project(to);
    if (glm::distance(last_, pen_.points.back()) > 1.5F) pen_.points.push_back(last_);
  }

 private:
  void lift() {
    if (pen_.points.empty()) return;
    if (glm::distance(last_, pen_.points.back()) > 0.3F) pen_.points.push_back(last_);
    marks_.push_back(pen_.points.size() > 1 ? Mark(pen_) : Disc{last_, 0.7F * pen_.width, pen_.colour});
    pen_.points.clear();
  }

  const Camera& camera_;
  Stroke pen_;
  Marks& marks_;
  Pixel last_{0};
};

/// What the path asks for: red from where the arm cannot go on.
void draw_sampled_path(const FrameContext& context, const MotionResult& result, Marks& marks) {
  const SampledPath& sampled_path = result.motion.sampled_path;
  const double end = result.motion.joint_path.failure ? result.motion.joint_path.failure->s : sampled_path.last();
  PenTracer ahead(context, {{}, faded(context.palette.muted, context.palette.dark ? 0.95F : 0.7F), context.px(1.3F)},
                  marks),
      lost(context, {{}, faded(context.palette.bad, 0.7F), context.px(1.3F)}, marks);
  for (int i = 1; i <= sampled_path.last(); ++i) {
    const PathSample& sample = sampled_path.samples[i];
    const bool is_drawn = sample.inks && !is_joint_move(sample.travel);
    const Vec3 &from = sampled_path.samples[i - 1].target.pose.p, &to = sample.target.pose.p;
    const Vec3 split = from + std::clamp(end - (i - 1), 0.0, 1.0) * (to - from);
    ahead.step(from, split, is_drawn && i - 1 < end);
    lost.step(split, to, is_drawn && i > end);
  }
}

void draw_ink(const FrameContext& context, const MotionState& state, const MotionResult& result, Marks& marks) {
  if (!result.motion.trajectory) return;
  const std::vector<Vec3>& tool = result.shown().tool;
  const double now = state.settings.time / Trajectory::kTick + 1e-6;
  PenTracer ink(context,
                {{}, result.real.q.empty() ? context.palette.text : context.palette.velocity, context.px(2.2F)}, marks),
      swing(context, {{}, faded(context.palette.muted, 0.7F), context.px(1.3F), false, context.px(4)}, marks);
  const std::vector<double>& s_values = result.motion.trajectory->s_values;
  for (int tick = 1; tick < count(tool); ++tick) {
    const PathSample& ahead = result.motion.sampled_path.ahead_of((s_values[tick - 1] + s_values[tick]) / 2);
    ink.step(tool[tick - 1], tool[tick], tick <= now && ahead.inks);
    swing.step(tool[tick - 1], tool[tick], tick > now && is_joint_move(ahead.travel));
  }
}

void draw_compared_moves(const FrameContext& context, const MotionResult& result, Marks& marks) {
  for (int i = 0; i < count(result.comparisons); ++i) {
    const SampledTrajectory& trajectory = result.comparisons[i].trajectory;
    PenTracer trace(context, {{}, move_colour(i, context.palette), context.px(2.6F)}, marks);
    for (int tick = 1; tick < count(trajectory.tool); ++tick)
      trace.step(trajectory.tool[tick - 1], trajectory.tool[tick], true);
  }
}

/// The planner's trees, as the places to which their configurations bring the tool.
void draw_trees(const FrameContext& context, const MotionState& state, const PlannedMove& planned, Marks& marks) {
  const int shown = std::min(static_cast<int>(state.settings.growth * count(planned.nodes)), 2000);
  for (int i = 0; i < shown; ++i) {
    const PlannedMove::Node& node = planned.nodes[i];
    if (node.parent < 0) continue;
    marks.emplace_back(Stroke{context.project({tool_pose(context.chain, planned.configurations[node.parent]).p,
                                               tool_pose(context.chain, planned.configurations[i]).p}),
                              faded(node.from_goal ? context.palette.warning : context.palette.accent, 0.3F),
                              context.px(1)});
  }
}

void draw_block(const FrameContext& context, const MotionState& state, const MotionResult* result, DrawList& picture) {
  const Vec3& start = *context.scene.path.block;
  const Pose block =
      context.is_playback() && result->motion.trajectory && result->comparisons.empty()
          ? block_pose(result->carrier, *result->motion.trajectory, start, state.settings.time / Trajectory::kTick)
          : Pose{heading_frame(context.chain), start};
  const double half = block_size(context.chain) / 2;
  const Colour colour = rgb(0xE0A030);
  if (!context.flat()) return picture.solids.push_back({Solid::Shape::Box, block, Vec3::Constant(half), colour});
  const Outline square = context.project({block * Vec3(half, half, 0), block * Vec3(-half, half, 0),
                                          block * Vec3(-half, -half, 0), block * Vec3(half, -half, 0)});
  picture.under.insert(picture.under.end(),
                       {Fill{square, colour}, Stroke{square, context.palette.text, context.px(1), true}});
}

void mark_failure(const FrameContext& context, const MotionState& state, const PathFailure& failure,
                  const std::string& branch, LabelPlacer& labels, Marks& marks) {
  const SampledPath& sampled_path = state.result->motion.sampled_path;
  const bool has_arm = failure.q.size() == context.chain.dof();
  const Pixel at = context.camera.project(has_arm ? state.result->carrier.end_at(failure.q).p
                                                  : sampled_path.target_at(failure.s).pose.p);
  const bool is_break = failure.why != StopCause::None;
  std::string cause = is_break && (has_arm || failure.q.size() == 0)
                          ? describe_failure(context.chain, context.collider, failure, context.scene.units)
                          : "";
  if (failure.why == StopCause::LostHold) cause = "type II singularity";
  if (failure.why == StopCause::NotFound) cause = "no posture found";
  if (is_break) marks.emplace_back(Disc{at, context.px(10), Colour(0), context.palette.bad, context.px(2.5F)});
  labels.add(marks, at, context.px(14), {1, -1}, branch + (is_break && !branch.empty() ? ": " : "") + cause,
             is_break ? context.palette.bad : context.palette.text, TextStyle::Bold);
}

}  // namespace

std::vector<std::vector<Vec3>> robot_lines(const FrameContext& context, const JointVector& q) {
  if (!context.scene.body) return {Skeleton(context.chain, q).line()};
  std::vector<std::vector<Vec3>> lines;
  if (const Mechanism* mechanism = context.derived.mechanism()) {
    for (const Mechanism::Leg& leg : mechanism->legs()) lines.push_back(ShownBody::line_of(leg.limb, q));
    return lines;
  }
  lines.push_back(ShownBody::line_of(context.derived.body_model()->joints_to(path_link(context.scene)), q));
  lines[0].erase(lines[0].begin(), lines[0].begin() + kBaseVariables - 1);
  return lines;
}

Colour move_colour(int move, const Palette& palette) { return move == 0 ? palette.velocity : palette.good; }

std::vector<Vec3> sheet_corners(const Path& path) {
  const auto [paper, sheet] = paper_of(path);
  const Vec2 low = sheet.min(), high = sheet.max();
  return {paper * Vec3(low.x(), low.y(), 0), paper * Vec3(high.x(), low.y(), 0), paper * Vec3(high.x(), high.y(), 0),
          paper * Vec3(low.x(), high.y(), 0)};
}

void draw_path(const FrameContext& context, const MotionState& state, DrawList& picture) {
  const Path& path = context.scene.path;
  const MotionResult* result = state.result.get();
  if (path.kind != Path::Kind::Waypoints && path.drawing() != Drawing()) {
    const Outline sheet = context.project(sheet_corners(path));
    picture.under.insert(picture.under.end(),
                         {Fill{sheet, context.palette.dark ? context.palette.field : rgb(0xFFFDF5)},
                          Stroke{sheet, faded(context.palette.muted, 0.5F), context.px(1), true}});
  }
  if (result != nullptr && result->motion.motion_limits.speed.size() == context.chain.dof()) {
    if (context.view.page == "plan" && !result->motion.joint_path.planned_moves.empty())
      draw_trees(context, state, result->motion.joint_path.planned_moves[0], picture.under);
    draw_sampled_path(context, *result, picture.under);
    result->comparisons.empty() ? draw_ink(context, state, *result, picture.under)
                                : draw_compared_moves(context, *result, picture.under);
  }
  if (path.kind == Path::Kind::Waypoints && path.block) draw_block(context, state, result, picture);
}

void annotate_path(const FrameContext& context, const MotionState& state, LabelPlacer& labels, Marks& marks) {
  const MotionSettings& settings = state.settings;
  const std::vector<Waypoint>& points = *context.scene.path.waypoints;
  for (int i = 0; i < count(points) && count(points) <= 12 && context.scene.path.kind == Path::Kind::Waypoints &&
                  context.shown.shows_waypoint_numbers;
       ++i)
    labels.add(marks, context.camera.project(points[i].target.pose.p), context.px(13), {1, -1}, std::to_string(i + 1),
               context.palette.accent, TextStyle::SmallBold);
  if (!context.allows(Control::Extras) && context.allows(Control::Base) && !context.scene.body)
    labels.add(marks, context.camera.project(context.arm.bones[0].axis.point), context.px(22), {0, 1},
               "the base: drag it", context.palette.text, TextStyle::Bold);
  const int followed = target_of_link(context.scene.targets, path_link(context.scene));
  if (context.is_playback() && context.has_target() && followed >= 0) {
    const Vec3& goal = context.scene.targets[followed].goal.pose.p;
    if ((goal - state.result->carrier.end_at(context.q).p).norm() > 0.05 * context.chain.size)
      labels.add(marks, context.camera.project(goal), context.px(16), {1, -1}, "target", context.palette.muted,
                 TextStyle::Small);
  }
  const MotionResult* result = state.result.get();
  if (result == nullptr || result->motion.motion_limits.speed.size() != context.chain.dof()) return;
  const auto thin_arm = [&](const JointVector& q, Colour colour) {
    if (q.size() != context.chain.dof()) return;
    for (const std::vector<Vec3>& line : robot_lines(context, q))
      draw_thin_arm(context, context.project(line), colour, 3, false, marks);
  };
  if (settings.hovered) thin_arm(settings.hovered->at.q, faded(context.palette.branch(settings.hovered->slot), 0.8F));
  if (!result->comparisons.empty()) {
    const SampledTrajectory& swung = result->comparisons[0].trajectory;
    if (swung.q.empty()) return;
    thin_arm(swung.at(settings.time), move_colour(0, context.palette));
    return labels.add(marks, context.camera.project(swung.tool[swung.tool.size() / 2]), context.px(8), {0, -1},
                      "joint move", move_colour(0, context.palette), TextStyle::Bold);
  }
  if (settings.preview && context.is_playback())
    return mark_failure(context, state, settings.preview->at, settings.preview->branch, labels, marks);
  if (result->motion.joint_path.failure)
    mark_failure(context, state, *result->motion.joint_path.failure, "", labels, marks);
}

void face_paper(const Path& path, Camera& camera) {
  const Pose paper = path.drawing().paper.pose();
  if (path.kind == Path::Kind::Waypoints) return;
  if (paper.z().z() > 0.7) {
    camera.aim(std::atan2(-paper.y().y(), -paper.y().x()) - to_radians(42), to_radians(34));
  } else if (path.link >= 0) {
    // A body writes on a board, which is seen over the shoulder on whose side it stands.
    const double side = std::copysign(1.0, paper.x().dot(paper.p));
    camera.aim(std::atan2(paper.z().y(), paper.z().x()) + side * to_radians(42), to_radians(14));
  }
}

}  // namespace iklab
