#include "app/shell/viewport.h"

#include <algorithm>

#include "app/robot/gallery/gallery.h"
#include "app/robot/handles/handles.h"
#include "app/robot/picture/arms.h"
#include "app/shell/view_buttons.h"
#include "app/widgets/controls.h"

namespace iklab {
namespace {

using ui::px;

/// Returns whether it has moved.
bool move_camera(Camera& camera, bool dragging, bool hovered) {
  const Camera before = camera;
  const ImGuiIO& io = ImGui::GetIO();
  const Pixel travel = ui::pixel(io.MouseDelta);
  if (dragging && !ImGui::IsItemActivated())
    camera.plane || io.KeyShift || ImGui::IsMouseDown(ImGuiMouseButton_Middle) ? camera.pan(travel)
                                                                               : camera.orbit(travel);
  if (hovered && io.MouseWheel != 0) camera.zoom(std::pow(1.15, io.MouseWheel), ui::pixel(io.MousePos));
  if (hovered && io.MouseWheelH != 0) camera.pan({px(30) * io.MouseWheelH, 0});
  const input::Glide& glide = ui::context().glide;
  if (hovered && (glide.x != 0 || glide.y != 0)) camera.pan(Pixel(glide.x, glide.y));
  if (hovered && glide.zoom != 1) camera.zoom(glide.zoom, ui::pixel(io.MousePos));
  return camera.centre != before.centre || camera.half_span != before.half_span ||
         camera.orientation() != before.orientation();
}

/// Whether the target has gone out of sight, or the arm or a knob has, in a view that the user has not chosen.
bool has_left_view(const EditorState& state) {
  const FrameContext context = state.context();
  if (context.is_playback() || (context.scene.body && !shows_gallery(context))) return false;
  const Camera camera = camera_in_use(context);
  const Rect within{camera.rect.min + px(4), camera.rect.max - px(4)};
  if (!within.contains(
          camera.project(context.scene.body ? context.scene.targets.front().goal.pose.p : context.target())))
    return true;
  if (context.scene.body || !context.view.is_fitted || context.view.owner != Owner::User) return false;
  const auto is_in_sight = [&](const Vec3& p) { return camera.rect.contains(camera.project(p)); };
  return !std::ranges::all_of(drawn_skeleton(context, context.q).line(), is_in_sight) ||
         (!shows_gallery(context) && !std::ranges::all_of(state.knobs(), is_in_sight));
}

}  // namespace

void Viewport::reset(const std::string& page) {
  grab_.reset();
  fitted_page_ = page;
  may_have_left_view_ = false;
}

void Viewport::keep_in_view(EditorState& state, const std::string& page) {
  ViewState& view = state.view;
  const std::optional<Pose> plane = view.in_space ? std::nullopt : state.editor.derived().ik->plane();
  const ViewButtons buttons(state.context());
  view.buttons = buttons.places();
  view.camera.margin = buttons.margin();
  const bool page_changed = std::exchange(fitted_page_, page) != page;
  // A robot that was made large for one shape of view may be small or cut off in another.
  const bool is_resized = !ImGui::IsAnyMouseDown() &&
                          std::exchange(fitted_size_, view.camera.rect.size()) != view.camera.rect.size() &&
                          !page.empty() && view.owner == Owner::User && view.is_fitted;
  if (std::exchange(view.needs_framing, false) || page_changed || is_resized ||
      plane.has_value() != view.camera.plane.has_value())
    state.fit_camera();
  view.camera.plane = plane;

  // Never during a drag, which would feed back into it.
  if (ImGui::IsAnyMouseDown() || !std::exchange(may_have_left_view_, false)) return;
  if (has_left_view(state)) state.fit_camera();
}

bool Viewport::use_handles(const FrameContext& context, const Overlays& overlays, Commands& commands, bool hovered,
                           bool held) {
  const Pixel pointer = ui::pixel(ImGui::GetIO().MousePos);
  const Handles handles = hovered && !grab_ ? handles_of(context, overlays) : Handles();
  const Handle* lit = held && !ImGui::IsItemActivated() ? nullptr : pick(handles, pointer);
  if (ImGui::IsItemActivated() && ImGui::IsMouseDown(0) && lit != nullptr) {
    commands.dismisses_notice = true;
    if (lit->freedom == Handle::Freedom::Click) {
      // A click is also at a place on the ground, if the ray comes down to it.
      const std::optional<Vec3> ground = context.camera.ray(pointer).on_plane(Vec3::Zero(), Vec3::UnitZ());
      if (lit->edits && (ground || std::isfinite(lit->reach)))
        commands.edits =
            lit->edits({.from = ground.value_or(Vec3::Zero()), .ray = context.camera.ray(pointer)}, context);
      if (context.view.tool == Tool::PickToolPoint && commands.edits.empty())
        commands.notice = {Notice::Kind::News, "That is not on the hand, which is all that the last joint carries."};
    } else {
      grab_.emplace(*lit, context.camera, pointer);
    }
    if (lit->chooses) lit->chooses(commands.view);
  } else if (grab_ && glm::length(ui::pixel(ImGui::GetIO().MouseDelta)) > 0) {
    const Handle& handle = grab_->handle();
    const DragDelta drag = grab_->drag_to(context.camera, pointer);
    if (handle.adjusts) handle.adjusts(drag);
    if (handle.edits) commands.edits = handle.edits(drag, context);
  }
  if (!held) grab_.reset();
  if (grab_) lit = &grab_->handle();
  if (lit != nullptr) {
    lit_handle_ = lit->name;
    commands.hint = lit->hint;
    commands.view.hover.joint = lit->joint;
    hovered_ghost_ = lit->branch;
    commands.view.hover.item = lit->item;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
  for (const Overlay* overlay : overlays) {
    if (hovered && !held) commands.view.hover.term += overlay->term_under(context, pointer);
  }
  return lit != nullptr;
}

void Viewport::use_tile(const FrameContext& context, const Overlays& overlays, Commands& commands, bool hovered,
                        bool held) {
  const GalleryLayout layout = gallery_layout(context);
  const GalleryLayout::Tile* under = context.view.pointer ? layout.tile_at(*context.view.pointer) : nullptr;
  const GalleryLayout::Tile& tile = under != nullptr ? *under : layout.active_tile(context.result);
  const bool was_grabbed = grab_.has_value();
  const FrameContext own = tile_context(context, tile);
  const bool is_on_a_handle = use_handles(own, overlays_in(own, overlays), commands, hovered && under != nullptr, held);
  if (under != nullptr && tile.branch >= 0 && !is_on_a_handle) {
    hovered_ghost_ = tile.branch;
    const bool is_active = tile.branch == context.result.active;
    if (!is_active) commands.hint = "Click to switch to " + context.result.branches[tile.branch].name(" · ");
    const bool has_moved = ImGui::GetIO().MouseDragMaxDistanceSqr[0] > px(4) * px(4);
    if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(0) && !has_moved && !was_grabbed && !is_active)
      commands.edit(context.editor.take_branch(tile.branch));
  }
  // The tiles all have the view's camera, in their own rectangles.
  Camera moved = tile.camera;
  if (move_camera(moved, held && !grab_, hovered && !grab_)) commands.view.is_fitted = false;
  moved.rect = context.camera.rect;
  moved.margin = context.camera.margin;
  commands.view.camera = moved;
}

void Viewport::take_input(const FrameContext& context, const Overlays& overlays, Commands& commands) {
  // The buttons are drawn later, over the picture, but must be offered the pointer first.
  const Pixel pointer = ui::pixel(ImGui::GetIO().MousePos);
  const auto has_pointer = [&](const Rect& buttons) { return buttons.contains(pointer); };
  ViewState& view = commands.view;
  lit_handle_.clear();
  hovered_ghost_ = -1;
  view.pointer.reset();
  if (std::ranges::any_of(view.buttons, has_pointer) && !ImGui::IsAnyItemActive()) return;

  ImGui::InvisibleButton(
      "canvas", ui::im(context.camera.rect.size()),
      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
  const bool hovered = ImGui::IsItemHovered(), held = ImGui::IsItemActive();
  if (ImGui::IsItemActivated()) pressed_at_ = pointer;
  if (hovered || held) view.pointer = held ? pressed_at_ : pointer;
  if (shows_gallery(context)) return use_tile(context, overlays, commands, hovered, held);
  use_handles(context, overlays, commands, hovered, held);
  if (move_camera(view.camera, held && !grab_, hovered && !grab_)) view.is_fitted = false;
}

void Viewport::draw(const FrameContext& context, const Overlays& overlays, Commands& commands) {
  ui::context().paint(picture_of(context, overlays, lit_handle_, ui::measure));
  ImGui::BeginGroup();
  ViewButtons(context).draw(context, commands);
  ImGui::EndGroup();
}

}  // namespace iklab
