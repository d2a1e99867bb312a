#include <GLFW/glfw3.h>

#include <chrono>

#include "app/robot/picture/arms.h"
#include "app/views/motion/motion.h"
#include "app/views/settings.h"

namespace iklab {
namespace {

/// A whole body's targets while the link that follows the path is at `T_world_link`.
FrameTargets targets_on_path(const Scene& scene, const Pose& T_world_link) {
  FrameTargets targets = scene.targets;
  const int link = path_link(scene);
  std::erase_if(targets, [&](const FrameTarget& target) { return target.link == link; });
  targets.push_back(make_frame_target(link, TargetKind::Position, T_world_link));
  return targets;
}

std::vector<Vec3> robot_extent(const FrameContext& context, const JointVector& q) {
  if (!context.scene.body) return arm_extent(context, q);
  const std::vector<Pose> poses = context.derived.ik->link_poses(q);
  std::vector<Vec3> points(context.scene.robot->links.size());
  for (size_t link = 0; link < points.size(); ++link) points[link] = poses[link].p;
  return points;
}

class MotionView final : public View, public Stateful<MotionState> {
 public:
  explicit MotionView(const MotionView* users_own) {
    state_.hardware = users_own != nullptr ? users_own->state_.hardware : std::make_shared<HardwareLink>();
    add_pages(motion_pages(), state_);
  }

  void update(const FrameContext& context, Executor& jobs) override;
  [[nodiscard]] bool busy() const override { return job_.busy(); }

  void present(const FrameContext& context, Presentation& shown) const override;
  void draw(Pass pass, const FrameContext& context, LabelPlacer& labels, DrawList& picture) const override {
    if (pass == Pass::Props) draw_path(context, state_, picture);
    if (pass == Pass::Annotations) annotate_path(context, state_, labels, picture.over);
  }
  void add_handles(const FrameContext& context, Handles& handles) override {
    add_path_handles(context, state_, handles);
  }
  void fit_camera(const FrameContext& context, Camera& camera) const override;

  void panel(Slot slot, const FrameContext& context, Commands& commands) override {
    if (slot == Slot::Left) path_column(context, commands, state_);
    if (slot == Slot::Right) timing_column(context, commands, state_);
  }
  [[nodiscard]] bool is_empty(Slot slot, const FrameContext& context) const override {
    const std::string& page = context.view.page;
    return context.scene.path.empty() &&
           (slot == Slot::Right ||
            (slot == Slot::Page && (page == "timeline" || page == "timing" || page == "compare")));
  }
  void banners(const FrameContext& context, Commands& commands, Banners& banners) override;
  [[nodiscard]] std::string hint(const FrameContext& context) const override {
    if (context.scene.body) return "Drag the path, and the rows below follow · Space to play · F to fit the view";
    return "Drag the base or the path, and the rows below follow · click a row to see that branch there · Space to "
           "play · F to fit the view";
  }

  void begin_frame(const FrameContext& context, Commands& commands, double seconds) override;
  void end_frame(const FrameContext& context) override { state_.hardware->drive(context); }
  [[nodiscard]] bool is_animating() const override {
    return state_.settings.playing || state_.settings.grows || state_.hardware->is_easing;
  }
  [[nodiscard]] std::optional<Reel> reel() override {
    const double seconds = state_.duration();
    if (seconds == 0) return std::nullopt;
    return Reel{seconds, [this, seconds](double share) { state_.settings.show_at(share * seconds); }};
  }

  void start(Host& host, const std::optional<StreamSettings>& stream) override {
    state_.hardware->ports = &host.platform().serial;
    if (!stream) return;
    state_.hardware->feed.settings = *stream;
    state_.hardware->input = std::make_unique<InputLines>(host.platform().jobs);
  }
  void robot_opened() override { state_.settings = {}; }
  void before_edits(const Permissions& allowed, const std::vector<Edit>& edits) override {
    // Taking hold of the arm or its target takes it off the path. Moving the base only keeps the joints as they were.
    if (edits.size() != 1 || !is_one_of<edit::MoveTarget, edit::SetJoints, edit::TakeConfiguration>(edits[0]) ||
        !allowed.has(Control::Extras))
      return;
    state_.settings.on_path = false;
    state_.settings.playing = false;
  }
  /// A word that is being typed is one step of undo, and so is all that a script streams in.
  [[nodiscard]] bool continues_gesture(const FrameContext& context) const override {
    const InputLines* input = state_.hardware->input.get();
    return (open_page(context.view) != nullptr && ImGui::GetIO().WantTextInput) ||
           (input != nullptr && !input->has_ended() && !ImGui::IsMouseReleased(0));
  }
  bool key(Host& /*host*/, const Shortcut& shortcut) override {
    if (shortcut.key != GLFW_KEY_SPACE || state_.duration() == 0) return false;
    state_.settings.play_or_pause(state_.duration());
    state_.settings.return_to_path();
    return true;
  }
  void emergency_stop() override {
    if (!state_.hardware->arm) return;
    state_.hardware->arm->stop();
    state_.settings.playing = false;
  }
  void open_file(Host& host, const std::string& name) override {
    host.return_to_own_scene();
    host.run([&](const FrameContext& context, Commands& commands) {
      const bool is_shown = open_page(context.view) != nullptr;
      // The timeline comes first, or the path that is to play would be rewound at once.
      if (import_path_file(context, commands, state_, name) && !is_shown) {
        commands.view.page = pages().front()->info.id;
        commands.later([](Host& window) { window.show_view("motion"); });
      }
    });
  }

  void save(Json& settings) const override {
    const MotionSettings& own = state_.settings;
    settings["motion"] = {
        {"time", own.time}, {"waypoint", own.waypoint}, {"joint", own.joint + 1}, {"demand", own.shows_demand}};
  }
  void load(const JsonNode& settings) override;
  void report(const FrameContext& context, Json& report) const override {
    report["motion"] = nullptr;
    if (!state_.result) return;
    report["motion"] = {{"time", state_.settings.time},
                        {"duration", state_.duration()},
                        {"trouble", state_.result->error.value_or("")},
                        {"strips", state_.result->rows.size()},
                        {"tool", json_list(path_limb(context.scene).end_at(context.q).p)}};
  }
  [[nodiscard]] MotionState& state() override { return state_; }

 private:
  [[nodiscard]] bool plays_drawing(const FrameContext& context) const;

  bool had_drawing_ = false;
  MotionState state_;
  Path followed_path_;
  int path_revision_ = 0;
  Background<MotionResult> job_;
};

void MotionView::update(const FrameContext& context, Executor& jobs) {
  const Scene& scene = context.scene;
  MotionSettings& settings = state_.settings;
  // A drawing has no target to take hold of.
  if (scene.path.kind != Path::Kind::Waypoints && context.view.page != "live") settings.on_path = true;
  settings.waypoint = std::max(0, std::min(settings.waypoint, count(*scene.path.waypoints) - 1));
  if (std::ranges::count(context.derived.ik->independent_columns(), settings.joint) == 0) settings.joint = -1;
  if (open_page(context.view) == nullptr || scene.path.empty()) {
    state_.result = job_.drop();
    settings.show_at(0);
    return;
  }
  if (scene.path != followed_path_) ++path_revision_;
  followed_path_ = scene.path;
  // Each of these is slow, and is worked out only for the page that shows it.
  const Extra extra = context.view.page == "pid"       ? Extra::SimulatedServos
                      : context.view.page == "compare" ? Extra::ComparedMoves
                                                       : Extra::None;
  const int leg = extra == Extra::ComparedMoves ? settings.waypoint : 0;
  CacheKey inputs =
      chain_cache_key(scene, scene.path.task)
          .with(path_revision_, static_cast<int>(extra), leg, scene.units.length.in_si, scene.units.angle.in_si);
  // The joint path that starts nearest the arm is preferred, but a hair's breadth makes no difference to which that is.
  inputs.with(JointVector((scene.q / 0.02).array().round()));
  if (scene.body) {
    inputs.with(scene.body->floats, scene.body->balances);
    for (const FrameTarget& held : scene.targets)
      inputs.with(held.link, static_cast<int>(held.kind()), held.pinned, held.goal.pose);
  }
  const bool is_short =
      scene.path.kind == Path::Kind::Text || (state_.result && state_.result->motion.sampled_path.last() < 3000);
  const std::shared_ptr<const MotionResult> result =
      job_.ask(jobs, CacheKey().with(static_cast<double>(scene.q.size())), inputs,
               [scene, extra, leg, is_short](const Progress<MotionResult>& progress) {
                 // Through a drag, a short path's result is worth showing though the next is already asked for.
                 const auto patience = std::chrono::steady_clock::now() + std::chrono::milliseconds(is_short ? 250 : 0);
                 bool was_cut = false;
                 MotionResult made = play_scene(scene, extra, leg, [&] {
                   return was_cut = was_cut || (progress.cancelled() && std::chrono::steady_clock::now() >= patience);
                 });
                 if (progress.cancelled() && !was_cut) progress.show(made);
                 return made;
               });
  const std::shared_ptr<const MotionResult> before = std::exchange(state_.result, result);
  if (!result || result == before) return;
  settings.preview.reset();
  // A finished drawing stays finished while it is changed.
  const bool was_at_end = before && before->duration() > 0 && settings.time >= before->duration() && !settings.playing;
  settings.time = was_at_end ? result->duration() : std::min(settings.time, result->duration());
}

void MotionView::present(const FrameContext& context, Presentation& shown) const {
  const MotionSettings& settings = state_.settings;
  shown.shows_velocity = false;
  // There is a target only to record waypoints with, and to lead the real arm.
  shown.has_target = context.view.page == "live" ||
                     (context.scene.path.kind == Path::Kind::Waypoints && context.allows(Control::Extras) &&
                      !settings.playing && context.view.shows_handles);
  shown.poses_links = shown.has_target || !context.inverse();
  shown.has_path = state_.result != nullptr;
  if (!state_.result || !settings.on_path) return;

  const MotionResult& result = *state_.result;
  const std::optional<PathFailure>& failure = result.motion.joint_path.failure;
  const JointVector q = settings.preview            ? settings.preview->at.q
                        : !result.shown().q.empty() ? result.shown().at(settings.time)
                        : failure                   ? failure->q
                                                    : JointVector();
  if (q.size() != context.scene.q.size()) return;
  const BranchCurve* curve = result.curve_at(result.comparisons.empty() ? result.s_at(settings.time) : 0);
  shown.source = Presentation::Source::Playback;
  shown.q = q;
  shown.slot = settings.preview ? settings.preview->slot : curve != nullptr ? curve->slot : 0;
  if (context.scene.body) shown.targets = targets_on_path(context.scene, result.carrier.end_at(q));
  shown.closure = result.closure_at(settings.time);
  shown.is_demonstration = settings.preview || context.view.page == "pid";
}

bool MotionView::plays_drawing(const FrameContext& context) const {
  return context.scene.path.kind != Path::Kind::Waypoints && !state_.settings.sketches && context.is_playback() &&
         !state_.result->shown().q.empty();
}

void MotionView::fit_camera(const FrameContext& context, Camera& camera) const {
  const Scene& scene = context.scene;
  if (scene.path.empty() && !state_.settings.sketches) return;
  // A film that a command makes has had no user to turn the camera.
  if (!context.view.shows_handles) face_paper(scene.path, camera);
  // A drawing is done far from where the arm was left, so it is the arm at work that is framed, once that is known.
  std::vector<Vec3> points;
  const bool is_at_work = plays_drawing(context);
  for (int k = 0; k <= (is_at_work ? 8 : 0); ++k) {
    const std::vector<Vec3> arm =
        robot_extent(context, is_at_work ? state_.result->shown().at(k * state_.duration() / 8) : scene.q);
    points.insert(points.end(), arm.begin(), arm.end());
  }
  const SampledPath sampled_path = sample_path(context.chain, TaskKind::Position, scene.path);
  for (int i = 0; i <= sampled_path.last(); i += 1 + sampled_path.last() / 500)
    points.push_back(sampled_path.samples[i].target.pose.p);
  if (scene.path.kind != Path::Kind::Waypoints) {
    for (const Vec3& corner : sheet_corners(scene.path)) points.push_back(corner);
  }
  for (const Obstacle& obstacle : scene.world.obstacles) {
    if (obstacle.kind != Obstacle::Kind::Floor) points.push_back(obstacle.origin.xyz);
  }
  camera.frame(points);
  // A body's links reach beyond their origins.
  if (scene.body) camera.half_span *= is_at_work ? 1.12 : 1.2;
  if (!is_at_work) camera.half_span = std::max(1.15 * camera.half_span, 0.3 * context.chain.size);
}

void MotionView::banners(const FrameContext& context, Commands& /*commands*/, Banners& banners) {
  const HardwareLink& hardware = *state_.hardware;
  if (!hardware.arm) return;
  const Pacer::State link = hardware.arm->pacer().state();
  const bool is_still = link == Pacer::State::Stopped || link == Pacer::State::Lost;
  const Palette& p = context.palette;
  const Colour colour = link == Pacer::State::Lost ? p.bad : is_still || !hardware.refusal.empty() ? p.warning : p.good;
  if (banners.add("live", hardware.describe_arm(), colour, {is_still ? "Resume" : "Stop (Esc)##Stop the arm"}) != 0)
    return;
  is_still ? hardware.arm->resume() : hardware.arm->stop();
}

void MotionView::begin_frame(const FrameContext& context, Commands& commands, double seconds) {
  constexpr double kSecondsToGrow = 4;
  MotionSettings& settings = state_.settings;
  settings.hovered.reset();
  const bool has_drawing = plays_drawing(context);
  if (!std::exchange(had_drawing_, has_drawing) && has_drawing && context.view.is_fitted && !context.view.is_dragging)
    commands.view.needs_framing = true;
  // A real arm is waited for: running ahead of it would have it cut across the path.
  if (settings.playing && !busy() && !state_.hardware->is_catching_up()) settings.advance(seconds, state_.duration());
  if (settings.grows) settings.growth = std::min(1.0, settings.growth + seconds / kSecondsToGrow);
  settings.grows = settings.grows && settings.growth < 1;
  state_.hardware->read_targets(context, commands, seconds);
}

void MotionView::load(const JsonNode& settings) {
  MotionSettings& own = state_.settings;
  own = {};
  state_.result = job_.drop();
  if (!settings.has("motion")) return;
  const JsonNode node = settings["motion"];
  own.time = std::max(0.0, node["time"].number());
  own.waypoint = node["waypoint"].index(Path::kMaxPoints);
  own.joint = node["joint"].index(kMaxJoints) - 1;
  own.shows_demand = node.flag("demand", false);
}

}  // namespace

ViewType motion_view() {
  return {.id = "motion",
          .title = "Motion",
          .tip = "Follow paths, draw, time the moves, and drive a real arm",
          .make = [](const ViewSetup& setup) -> std::unique_ptr<View> {
            return std::make_unique<MotionView>(dynamic_cast<const MotionView*>(setup.users_own));
          },
          .keeps_page_open = true,
          .extensions = {".svg"},
          .order = 3};
}

}  // namespace iklab
