#include "app/views/explore/walk.h"

#include <fmt/format.h>

#include "app/robot/handles/handles.h"
#include "app/robot/panels/body_panels.h"
#include "app/robot/picture/shown_body.h"
#include "core/ik/serial/wording.h"
#include "core/io/tables/capture_file.h"
#include "core/scene/scene_solver.h"
#include "core/scene/tracked_points.h"

namespace iklab {
namespace {

using ui::Emphasis;

void make_edit(Commands& commands, const Result<Edit>& change) {
  change ? commands.edit(*change) : commands.show_error(change.error());
}

std::vector<Edit> with_footprints(const Scene& scene, std::vector<Vec2> footprints) {
  Body body = *scene.body;
  body.footprints = std::move(footprints);
  return {edit::SetBody{body}};
}

void walk_controls(const FrameContext& context, Commands& commands, WalkState& state, int feet) {
  Body body = *context.scene.body;
  bool& places = state.places_footprints;
  if (ui::section("Walk", body.footprints.empty() ? "" : "Clear##Clear the footprints", "Take the footprints away"))
    body.footprints.clear();
  if (ui::button(places      ? "Done: walk##Footprints"
                 : feet == 2 ? "Place footprints##Footprints"
                             : "Choose where to go##Footprints",
                 places ? Emphasis::Primary : Emphasis::Plain, "Then click the ground", true, ui::room())) {
    places = !places;
    if (places)
      commands.view.camera.half_span =
          std::max(context.view.camera.half_span, 1.1 * context.derived.body_model()->size());
    if (!places && !body.footprints.empty()) state.playhead.play(0);
  }
  if (places)
    ui::caption(feet == 2 ? "Click the ground for each step, or far off for a whole walk. The feet take turns."
                          : "Click each place on the ground that it should walk to.");
  body.roughness = std::max(0.0, ui::number(length_field(context, "Bumps", "the ground's bumps", 0,
                                                         "Each foot is placed on the ground by IK"),
                                            body.roughness)
                                     .value_or(body.roughness));
  change_body(context, commands, body);
}

void capture_controls(const FrameContext& context, Commands& commands, WalkState& state) {
  if (ui::section("Head and hands", context.scene.body->capture->times.empty() ? "" : "Clear##Clear the capture",
                  "Forget the capture")) {
    Body body = *context.scene.body;
    body.capture = {};
    change_body(context, commands, body);
  }
  const float third = ui::share(3);
  if (ui::button("Track", Emphasis::Plain, "Three points pose the whole body, as in VR", true, third))
    make_edit(commands, track_three_points(context.scene));
  ImGui::SameLine();
  if (ui::button("Example", Emphasis::Plain, "Play a few seconds of such points", true, third)) {
    make_edit(commands, load_example_capture(context.scene));
    state.playhead.play(0);
  }
  ImGui::SameLine();
  if (!ui::button("Import…", Emphasis::Plain, "A table with time, head_x, head_y, head_z, left_x and so on", true,
                  third))
    return;
  commands.ask_to_read("Import tracked points", "Import", {".csv", ".tsv", ".txt"},
                       [&state](const FrameContext& now, Commands& then, const std::filesystem::path& file) {
                         const Result<MotionCapture> capture = read_capture_file(now.scene, file);
                         if (!capture) return then.show_error(capture.error());
                         Body body = *now.scene.body;
                         body.capture = *capture;
                         body.footprints.clear();
                         then.edit(edit::SetBody{body});
                         state.playhead.play(0);
                       });
}

}  // namespace

void add_footprint_handles(const FrameContext& context, const WalkState& state, Handles& handles) {
  const ShownBody shown(context);
  const std::vector<Vec2>& footprints = shown.body.footprints;
  for (int i = 0; i < count(footprints); ++i) {
    const Vec2& at = footprints[i];
    Handle& knob = handles.emplace_back(
        knob_at(context, "Footprint " + std::to_string(i + 1), "Drag to move this footprint",
                {at.x(), at.y(), ground_height(shown.model, shown.body, at)}, context.palette.accent));
    knob.direction = Vec3::UnitZ();
    knob.edits = [i, at](const DragDelta& drag, const FrameContext& now) {
      std::vector<Vec2> moved = now.scene.body->footprints;
      moved[i] = at + drag.shift.head<2>();
      return with_footprints(now.scene, moved);
    };
  }
  if (!state.places_footprints) return;
  handles.push_back(
      {.name = "Ground",
       .hint = "Click the ground to put a footprint there",
       .outline = {context.camera.rect.centre()},
       .reach = INFINITY,
       .edits = [](const DragDelta& drag, const FrameContext& now) {
         return with_footprints(
             now.scene, footprints_to(*now.derived.body_model(), problem_of(now.scene, nullptr), drag.from.head<2>()));
       }});
}

void walk_panel(const FrameContext& context, Commands& commands, WalkState& state) {
  const int feet = count(feet_among(*context.derived.body_model(), context.scene.targets));
  const bool can_walk = context.scene.body->floats && feet > 1;
  state.places_footprints = state.places_footprints && can_walk;
  if (can_walk || !context.scene.body->footprints.empty()) walk_controls(context, commands, state, feet);
  if (tracked_link(context.scene, "head") && tracked_link(context.scene, "left") &&
      tracked_link(context.scene, "right"))
    capture_controls(context, commands, state);
}

void walk_verdict(const FrameContext& context, WalkState& state) {
  const BodyTrajectory* trajectory = state.trajectory.get();
  if (trajectory == nullptr) return;
  const bool walks = !context.scene.body->footprints.empty();
  ui::section(walks ? "The walk" : "The capture");
  if (walks && trajectory->q.empty())
    return ui::paragraph("To walk, it needs a floating base and two pinned feet.", ui::palette().bad);
  if (trajectory->missed_footprint)
    return ui::paragraph(
        fmt::format("✕ It cannot {} {} and keep its balance. Drag that nearer.",
                    context.scene.body->roughness > 0 ? "cross the ground to footprint" : "reach footprint",
                    *trajectory->missed_footprint + 1),
        ui::palette().bad);
  if (!trajectory->collision.empty()) return ui::paragraph("✕ " + trajectory->collision, ui::palette().bad);
  ui::caption(walks ? "Before each foot lifts, the weight moves over the others."
              : trajectory->worst_error < 1e-6
                  ? "Every tracked point is met, with the feet planted."
                  : "With the feet planted, a tracked point is missed by up to " +
                        format_gap(trajectory->worst_error, context.scene.units.length) + ".");
}

void WalkState::update(const FrameContext& context, Executor& jobs) {
  const Scene& scene = context.scene;
  if (!scene.body) places_footprints = false;
  if (!scene.body || (scene.body->footprints.empty() && scene.body->capture->times.empty())) {
    trajectory = job_.drop();
    playhead.go_to(0);
    return;
  }
  if (planned_ && (planned_->body != scene.body || planned_->targets != scene.targets ||
                   planned_->world != scene.world || !std::ranges::equal(planned_->q, scene.q))) {
    ++revision_;
    playhead.time = 0;
  }
  planned_ = scene;
  trajectory = job_.ask(jobs, CacheKey(scene.robot), CacheKey().with(revision_, scene.limits_on),
                        [scene](const Progress<BodyTrajectory>& progress) {
                          return plan_body_trajectory(*scene.robot, problem_of(scene), progress.cancelled);
                        });
}

void WalkState::present(const FrameContext& context, Presentation& shown) const {
  shown.takes_pointer = places_footprints;
  if (!trajectory) return;
  shown.missed_footprint = trajectory->missed_footprint;
  if (playhead.time <= 0 || trajectory->q.empty() || trajectory->q[0].size() != context.scene.q.size()) return;
  shown.source = Presentation::Source::Playback;
  shown.q = trajectory->q.between(playhead.time / BodyTrajectory::kFrame);
  shown.targets = trajectory->targets[trajectory->frame_at(playhead.time)];
  shown.takes_pointer = true;
}

}  // namespace iklab
