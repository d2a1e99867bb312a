#include "app/shell/view_buttons.h"

#include "app/robot/gallery/gallery.h"
#include "app/widgets/controls.h"

namespace iklab {
namespace {

using ui::px;

constexpr float kSwitchWidth = 150, kButtonHeight = 28;

}  // namespace

void switch_gallery(Commands& commands) {
  commands.view.gallery.is_on = !commands.view.gallery.is_on;
  commands.view.needs_framing = true;
  commands.dismisses_notice = true;  // it would lie over the gallery's headline
}

void look_from(ViewState& view, StandardView from) {
  view.camera.look_from(from);
  view.needs_framing = view.needs_framing || view.is_fitted;
}

ViewButtons::ViewButtons(const FrameContext& context) {
  const Rect& rect = context.camera.rect;
  const std::optional<std::string> why_not = why_no_gallery(context);
  if (context.view.owner == Owner::Slide) return;
  if ((!why_not || context.view.gallery.is_on) && rect.size().x > px(300)) {
    why_not_ = why_not.value_or("");
    const float words = why_not ? ui::measure(why_not_, TextStyle::Small).x + px(10) : 0;
    switch_place_ = {
        rect.min + px(8),
        rect.min + px(8) + Pixel(std::min(px(kSwitchWidth) + words, rect.size().x - px(16)), px(kButtonHeight))};
  }

  is_stacked_ = rect.size().y < px(440) && rect.size().y > px(230) && rect.size().x > 1.3F * rect.size().y;
  const auto standard = [&](const char* label, const char* tip, StandardView from) {
    buttons_.push_back({label, tip, [from](ViewState& view) { look_from(view, from); }});
  };
  if (!context.flat() && (is_stacked_ || rect.size().x > px(470))) {
    standard("Front", "Look along the x axis (1)", StandardView::Front);
    standard("Side", "Look along the y axis (2)", StandardView::Side);
    standard("Top", "Look down (3)", StandardView::Top);
    standard("Angled", "The usual view (4)", StandardView::Angled);
  }
  if (context.plane_of_scene && context.allows(Control::OwnScene))
    buttons_.push_back({context.view.in_space ? "2D" : "3D", "See the planar arm squarely, or in space",
                        [](ViewState& view) { view.in_space = !view.in_space; }});
  if (context.allows(Control::OwnScene) && !context.scene.body)
    buttons_.push_back({"Reshape", "Drag the arm's own lengths, axes and limits (R)", [](ViewState& view) {
                          view.tool = view.tool == Tool::Reshape ? Tool::Explore : Tool::Reshape;
                        }});
  buttons_.push_back(
      {"Fit view", "Fit the arm and its target in the view (F)", [](ViewState& view) { view.needs_framing = true; }});

  Pixel size(0, is_stacked_ ? 0 : px(kButtonHeight));
  for (const Button& button : buttons_) {
    const float width = ui::button_width(button.label, ui::Emphasis::Quiet);
    size = is_stacked_ ? Pixel(std::max(size.x, width), size.y + px(kButtonHeight)) : size + Pixel(width, 0);
  }
  camera_place_ = {rect.max - px(6) - size, rect.max - px(6)};
}

std::vector<Rect> ViewButtons::places() const {
  std::vector<Rect> all;
  for (const std::optional<Rect>& place : {switch_place_, camera_place_}) {
    if (place) all.push_back(*place);
  }
  return all;
}

Pixel ViewButtons::margin() const {
  return is_stacked_ ? Pixel(px(80), px(6)) : Pixel(px(14), px(camera_place_ ? 38 : 14));
}

void ViewButtons::draw(const FrameContext& context, Commands& commands) const {
  if (switch_place_) {
    ImGui::SetCursorScreenPos(ui::im(switch_place_->min));
    if (ui::segmented({{"Overlaid", "Every branch in one picture, with the others as ghosts (V)"},
                       {"Gallery", "A tile for each branch. Drag the target in any of them, and all follow. (V)"}},
                      context.view.gallery.is_on ? 1 : 0, px(kSwitchWidth)))
      switch_gallery(commands);
    ui::text_in(ui::inset(*switch_place_, kSwitchWidth + 8, 0), 0, why_not_, ui::palette().muted, TextStyle::Small);
  }
  if (!camera_place_) return;
  ui::box(*camera_place_, faded(context.palette.canvas, 0.85F));
  Pixel corner = camera_place_->min;
  for (const Button& button : buttons_) {
    const float width = is_stacked_ ? camera_place_->size().x : ui::button_width(button.label, ui::Emphasis::Quiet);
    ImGui::SetCursorScreenPos(ui::im(corner));
    if (ui::button(button.label, ui::Emphasis::Quiet, button.tip, true, width)) button.act(commands.view);
    corner += is_stacked_ ? Pixel(0, px(kButtonHeight)) : Pixel(width, 0);
  }
}

}  // namespace iklab
