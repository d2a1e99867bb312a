#include "app/shell/viewport.h"

#include "app/robot/handles/handles.h"
#include "app/robot/picture/compose.h"
#include "app/widgets/controls.h"

namespace iklab {
namespace {

using ui::px;

void move_camera(Camera& camera, bool dragging, bool hovered) {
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
  const bool page_changed = std::exchange(fitted_page_, page) != page;
  if (std::exchange(view.needs_framing, false) || page_changed || plane.has_value() != view.camera.plane.has_value())
    state.fit_camera();
  view.camera.plane = plane;
  // Never during a drag, which would feed back into it.
  if (ImGui::IsAnyMouseDown() || !std::exchange(may_have_left_view_, false) || state.editor.scene().body) return;
  const FrameContext context = state.context();
  if (!view.camera.rect.contains(view.camera.project(context.target())) && !context.is_playback()) state.fit_camera();
}

void Viewport::view_buttons(const FrameContext& context, Commands& commands) {
  ViewState& view = commands.view;
  const Rect& rect = view.camera.rect;
  struct ViewButton {
    std::string label, tip;
    std::function<void()> act;
  };
  std::vector<ViewButton> buttons;
  const auto standard = [&](const char* label, const char* tip, StandardView from) {
    buttons.push_back({label, tip, [&view, from] { view.camera.look_from(from); }});
  };
  if (!context.view.camera.plane && rect.size().x > px(470)) {
    standard("Front", "Look along the x axis (1)", StandardView::Front);
    standard("Side", "Look along the y axis (2)", StandardView::Side);
    standard("Top", "Look down (3)", StandardView::Top);
    standard("Angled", "The usual view (4)", StandardView::Angled);
  }
  if (context.plane_of_scene && context.allows(Control::OwnScene))
    buttons.push_back({context.view.in_space ? "2D" : "3D", "See the planar arm squarely, or in space",
                       [&view] { view.in_space = !view.in_space; }});
  if (context.allows(Control::OwnScene) && !context.scene.body)
    buttons.push_back({"Reshape", "Drag the arm's own lengths, axes and limits (R)",
                       [&view] { view.tool = view.tool == Tool::Reshape ? Tool::Explore : Tool::Reshape; }});
  buttons.push_back({"Fit view", "Fit the arm and its target in the view (F)", [&view] { view.needs_framing = true; }});
  float x = rect.max.x - px(8);
  for (const ViewButton& button : buttons) x -= ui::button_width(button.label, ui::Emphasis::Quiet);
  buttons_ = {{x, rect.max.y - px(34)}, rect.max};
  ImGui::SetCursorScreenPos(ui::im(buttons_.min));
  for (const ViewButton& button : buttons) {
    if (ui::button(button.label, ui::Emphasis::Quiet, button.tip)) button.act();
    ImGui::SameLine(0, 0);
  }
}

void Viewport::take_input(const FrameContext& context, const Overlays& overlays, Commands& commands) {
  const Rect& rect = context.camera.rect;
  // The buttons are drawn later, over the picture, but must be offered the pointer first.
  const Pixel pointer = ui::pixel(ImGui::GetIO().MousePos);
  const bool over_buttons = buttons_.contains(pointer) && !ImGui::IsAnyItemActive();
  lit_handle_.clear();
  hovered_ghost_ = -1;
  if (over_buttons) return;
  ImGui::InvisibleButton(
      "canvas", ui::im(rect.size()),
      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
  const bool hovered = ImGui::IsItemHovered(), held = ImGui::IsItemActive();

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
  move_camera(commands.view.camera, held && !grab_, hovered && !grab_);
}

void Viewport::draw(const FrameContext& context, const Overlays& overlays, Commands& commands) {
  ui::context().paint(compose(context, overlays, handles_of(context, overlays), lit_handle_, ui::measure));
  ImGui::BeginGroup();
  buttons_ = {};
  if (context.view.owner != Owner::Slide) view_buttons(context, commands);
  ImGui::EndGroup();
}

}  // namespace iklab
