#include "app/viewport/overlays.h"
#include "core/scene/scene_motion.h"
#include "core/solve/wording.h"

namespace iklab {
namespace {

/// Gathers points into strokes, leaving out those that would fall on the last one's pixel.
class PenTracer {
 public:
  PenTracer(const Stage& stage, Stroke pen, Marks& marks)
      : camera_(stage.camera), pen_(std::move(pen)), marks_(marks) {}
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
void draw_route(const Stage& stage, const Played& played, Marks& marks) {
  const Route& route = played.motion.route;
  const double end = played.motion.way.halt ? played.motion.way.halt->place : route.last();
  PenTracer ahead(stage, {{}, faded(stage.palette.muted, stage.palette.dark ? 0.95F : 0.7F), stage.px(1.3F)}, marks),
      lost(stage, {{}, faded(stage.palette.bad, 0.7F), stage.px(1.3F)}, marks);
  for (int i = 1; i <= route.last(); ++i) {
    const Station& station = route.stations[i];
    const bool is_drawn = station.inks && !is_joint_move(station.travel);
    const Vec3 &from = route.stations[i - 1].target.pose.p, &to = station.target.pose.p;
    const Vec3 split = from + std::clamp(end - (i - 1), 0.0, 1.0) * (to - from);
    ahead.step(from, split, is_drawn && i - 1 < end);
    lost.step(split, to, is_drawn && i > end);
  }
}

void draw_ink(const Stage& stage, const Played& played, Marks& marks) {
  if (!played.motion.trajectory) return;
  const std::vector<Vec3>& tool = played.shown().tool;
  const double now = stage.view.study.motion.time / Trajectory::kTick + 1e-6;
  PenTracer ink(stage, {{}, played.real.q.empty() ? stage.palette.text : stage.palette.velocity, stage.px(2.2F)},
                marks),
      swing(stage, {{}, faded(stage.palette.muted, 0.7F), stage.px(1.3F), false, stage.px(4)}, marks);
  const std::vector<double>& places = played.motion.trajectory->places;
  for (int tick = 1; tick < count(tool); ++tick) {
    const Station& ahead = played.motion.route.ahead_of((places[tick - 1] + places[tick]) / 2);
    ink.step(tool[tick - 1], tool[tick], tick <= now && ahead.inks);
    swing.step(tool[tick - 1], tool[tick], tick > now && is_joint_move(ahead.travel));
  }
}

void draw_rivals(const Stage& stage, const Played& played, Marks& marks) {
  for (int i = 0; i < count(played.rivals); ++i) {
    const Take& take = played.rivals[i].take;
    PenTracer trace(stage, {{}, rival_colour(i, stage.palette), stage.px(2.6F)}, marks);
    for (int tick = 1; tick < count(take.tool); ++tick) trace.step(take.tool[tick - 1], take.tool[tick], true);
  }
}

/// The planner's trees, as the places to which their postures bring the tool.
void draw_trees(const Stage& stage, const Detour& detour, Marks& marks) {
  const int shown = std::min(static_cast<int>(stage.view.study.motion.growth * count(detour.nodes)), 2000);
  for (int i = 0; i < shown; ++i) {
    const Detour::Node& node = detour.nodes[i];
    if (node.parent < 0) continue;
    marks.emplace_back(Stroke{stage.project({tool_pose(stage.chain, detour.postures[node.parent]).p,
                                             tool_pose(stage.chain, detour.postures[i]).p}),
                              faded(node.from_goal ? stage.palette.warning : stage.palette.accent, 0.3F), stage.px(1)});
  }
}

void draw_block(const Stage& stage, const Played* played, Picture& picture) {
  const Vec3& start = *stage.scene.path.block;
  const Pose block =
      stage.played && played->motion.trajectory && played->rivals.empty()
          ? block_pose(stage.chain, *played->motion.trajectory, start, stage.view.study.motion.time / Trajectory::kTick)
          : Pose{heading_frame(stage.chain), start};
  const double half = block_size(stage.chain) / 2;
  const Colour colour = rgb(0xE0A030);
  if (!stage.flat()) return picture.solids.push_back({Solid::Shape::Box, block, Vec3::Constant(half), colour});
  const Outline square = stage.project({block * Vec3(half, half, 0), block * Vec3(-half, half, 0),
                                        block * Vec3(-half, -half, 0), block * Vec3(half, -half, 0)});
  picture.under.insert(picture.under.end(),
                       {Fill{square, colour}, Stroke{square, stage.palette.text, stage.px(1), true}});
}

void mark_halt(const Stage& stage, const Halt& halt, const std::string& branch, LabelPlacer& labels, Marks& marks) {
  const Route& route = stage.view.findings.played->motion.route;
  const bool has_arm = halt.q.size() == stage.chain.dof();
  const Pixel at =
      stage.camera.project(has_arm ? tool_pose(stage.chain, halt.q).p : route.target_at(halt.place).pose.p);
  const bool is_break = halt.why != Hindrance::None;
  const std::string cause = is_break && (has_arm || halt.q.size() == 0)
                                ? describe_halt(stage.chain, stage.collider, halt, stage.scene.units)
                                : "";
  if (is_break) marks.emplace_back(Disc{at, stage.px(10), Colour(0), stage.palette.bad, stage.px(2.5F)});
  labels.add(marks, at, stage.px(14), {1, -1}, branch + (is_break && !branch.empty() ? ": " : "") + cause,
             is_break ? stage.palette.bad : stage.palette.text, TextStyle::Bold);
}

}  // namespace

Colour rival_colour(int rival, const Palette& palette) { return rival == 0 ? palette.velocity : palette.good; }

int played_slot(const Stage& stage) {
  const MotionSettings& settings = stage.view.study.motion;
  const Played& played = *stage.view.findings.played;
  const Strand* strand = played.strand_at(played.rivals.empty() ? played.place_at(settings.time) : 0);
  return settings.peek ? settings.peek->slot : strand != nullptr ? strand->slot : 0;
}

std::vector<Vec3> sheet_corners(const Path& path) {
  const auto [paper, sheet] = paper_of(path);
  const Vec2 low = sheet.min(), high = sheet.max();
  return {paper * Vec3(low.x(), low.y(), 0), paper * Vec3(high.x(), low.y(), 0), paper * Vec3(high.x(), high.y(), 0),
          paper * Vec3(low.x(), high.y(), 0)};
}

void draw_path(const Stage& stage, Picture& picture) {
  if (!is_motion_topic(stage.view.study.topic)) return;
  const Path& path = stage.scene.path;
  const Played* played = stage.view.findings.played.get();
  if (path.kind != Path::Kind::Waypoints && path.drawing() != Drawing()) {
    const Outline sheet = stage.project(sheet_corners(path));
    picture.under.insert(picture.under.end(), {Fill{sheet, stage.palette.dark ? stage.palette.field : rgb(0xFFFDF5)},
                                               Stroke{sheet, faded(stage.palette.muted, 0.5F), stage.px(1), true}});
  }
  if (played != nullptr && played->motion.pace.speed.size() == stage.chain.dof()) {
    if (stage.view.study.topic == Topic::Planning && !played->motion.way.detours.empty())
      draw_trees(stage, played->motion.way.detours[0], picture.under);
    draw_route(stage, *played, picture.under);
    played->rivals.empty() ? draw_ink(stage, *played, picture.under) : draw_rivals(stage, *played, picture.under);
  }
  if (path.kind == Path::Kind::Waypoints && path.block) draw_block(stage, played, picture);
}

void annotate_path(const Stage& stage, LabelPlacer& labels, Marks& marks) {
  const MotionSettings& settings = stage.view.study.motion;
  const std::vector<Waypoint>& points = *stage.scene.path.waypoints;
  for (int i = 0; i < count(points) && count(points) <= 12 && stage.scene.path.kind == Path::Kind::Waypoints &&
                  stage.view.sketch.pins.empty();
       ++i)
    labels.add(marks, stage.camera.project(points[i].target.pose.p), stage.px(13), {1, -1}, std::to_string(i + 1),
               stage.palette.accent, TextStyle::SmallBold);
  if (stage.view.sketch.locks_path && !stage.view.sketch.locks_base)
    labels.add(marks, stage.camera.project(stage.arm.bones[0].axis.point), stage.px(22), {0, 1}, "the base: drag it",
               stage.palette.text, TextStyle::Bold);
  if (stage.played && stage.has_target() && (stage.target() - stage.arm.tool.p).norm() > 0.05 * stage.chain.size)
    labels.add(marks, stage.camera.project(stage.target()), stage.px(16), {1, -1}, "target", stage.palette.muted,
               TextStyle::Small);
  const Played* played = stage.view.findings.played.get();
  if (played == nullptr || played->motion.pace.speed.size() != stage.chain.dof()) return;
  const auto thin_arm = [&](const JointVector& q, Colour colour) {
    if (q.size() == stage.chain.dof())
      draw_thin_arm(stage, stage.project(Skeleton(stage.chain, q).line()), colour, 3, false, marks);
  };
  if (settings.hovered) thin_arm(settings.hovered->at.q, faded(stage.palette.branch(settings.hovered->slot), 0.8F));
  if (!played->rivals.empty()) {
    const Take& swung = played->rivals[0].take;
    if (swung.q.empty()) return;
    thin_arm(swung.at(settings.time), rival_colour(0, stage.palette));
    return labels.add(marks, stage.camera.project(swung.tool[swung.tool.size() / 2]), stage.px(8), {0, -1},
                      "joint move", rival_colour(0, stage.palette), TextStyle::Bold);
  }
  if (settings.peek && stage.played) return mark_halt(stage, settings.peek->at, settings.peek->branch, labels, marks);
  if (played->motion.way.halt) mark_halt(stage, *played->motion.way.halt, "", labels, marks);
}

}  // namespace iklab
