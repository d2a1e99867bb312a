#include "app/shell/report.h"

#include "app/robot/gallery/gallery.h"
#include "app/robot/handles/handles.h"
#include "app/robot/picture/shown_body.h"
#include "app/views/settings.h"
#include "app/widgets/context.h"
#include "core/io/result_json.h"

namespace iklab {
namespace {

Json body_report(const FrameContext& context) {
  const SolveResult& result = context.result;
  const ShownBody shown(context);
  Json links = Json::object();
  for (const FrameTarget& target : context.scene.targets)
    links[context.scene.robot->links[target.link].name] = json_list(shown.poses[target.link].p);
  return {{"links", links},
          {"all_met", result.meets_all()},
          {"modes", result.branches.size()},
          {"mode", result.active >= 0 ? result.branches[result.active].name() : ""},
          {"gap", result.gap}};
}

Json whole_pixels(std::initializer_list<float> values) {
  Json list = Json::array();
  for (const float value : values) list.push_back(std::llrint(std::clamp(value, -1e9F, 1e9F)));
  return list;
}

Json place_json(const Rect& rect) { return whole_pixels({rect.min.x, rect.min.y, rect.size().x, rect.size().y}); }

/// Each branch's tile, by the branch's name.
Json gallery_report(const FrameContext& context) {
  Json tiles = Json::object();
  for (const GalleryLayout::Tile& tile :
       shows_gallery(context) ? gallery_layout(context).tiles : std::vector<GalleryLayout::Tile>()) {
    if (tile.branch >= 0) tiles.emplace(context.result.branches[tile.branch].name(), place_json(tile.rect));
  }
  return tiles;
}

}  // namespace

std::map<std::string, Rect> handle_spots(const EditorState& state) {
  std::map<std::string, Rect> spots;
  const FrameContext whole = state.context();
  const std::optional<GalleryLayout> gallery =
      shows_gallery(whole) ? std::optional(gallery_layout(whole)) : std::nullopt;
  const FrameContext context = gallery ? tile_context(whole, gallery->active_tile(whole.result)) : whole;
  const Handles handles = handles_of(context, gallery ? overlays_in(context, state.overlays()) : state.overlays());
  const auto is_under_a_button = [&](Pixel spot) {
    return std::ranges::any_of(state.view.buttons, [&](const Rect& buttons) { return buttons.contains(spot); });
  };
  for (const Handle& handle : handles) {
    for (const Pixel spot : spots_on(handle.outline)) {
      if (!context.camera.rect.contains(spot) || is_under_a_button(spot) || pick(handles, spot) != &handle) continue;
      spots.emplace(handle.name, Rect{spot - 2.0F, spot + 2.0F});
      break;
    }
  }
  return spots;
}

Json report_json(const EditorState& state, const FrameFacts& facts, std::map<std::string, Rect> controls) {
  const FrameContext context = state.context();
  const Scene& scene = context.scene;
  const SolveResult& result = context.result;
  const FrameTarget& target = scene.targets.empty() ? scene.target() : scene.targets.front();
  const Pixel pixel = camera_in_use(context).project(target.goal.pose.p);
  Json report = {{"frame", facts.frame},
                 {"frame_ms", facts.frame_ms},
                 {"work_ms", facts.work_ms},
                 {"settled", facts.settled},
                 {"last_input", facts.last_input},
                 {"robot", scene.robot->name},
                 {"mode", context.inverse() ? "inverse" : "forward"},
                 {"task", name_of(target.task)},
                 {"limits_on", scene.limits_on},
                 {"target", json_list(target.goal.pose.p)},
                 {"target_pixel", whole_pixels({pixel.x, pixel.y})},
                 {"view", place_json(context.camera.rect)},
                 {"gallery", gallery_report(context)},
                 {"tool", json_list(scene.body ? context.derived.ik->link_poses(scene.q)[target.link].p
                                               : tool_pose(context.chain, scene.q).p)},
                 {"q", json_list(scene.q)},
                 {"branch", result.active >= 0 ? result.branches[result.active].name() : "nearest"},
                 {"meshes", context.view.meshes.meshes.size()},
                 {"pending", context.collisions.is_pending},
                 {"notice", state.editor.notice ? state.editor.notice->text : ""},
                 {"lit", context.view.hover.term},
                 {"hidden", context.shown.hides_arm},
                 {"body", scene.body ? body_report(context) : Json()},
                 {"answer", nullptr},
                 {"readouts", ui::context().readouts}};
  if (result.serial)
    report["answer"] =
        Json::parse(result_json(context.chain, *result.serial, result.partial ? Branches() : result.branches,
                                scene.limits_on, context.collisions.collider.get()));
  for (const Feature* feature : features_of(state.views)) feature->report(context, report);
  controls.merge(handle_spots(state));
  Json& widgets = report["widgets"];
  for (const auto& [label, rect] : controls) widgets[label] = place_json(rect);
  return report;
}

}  // namespace iklab
