#include "app/shell/input.h"

#include <GLFW/glfw3.h>

#include "app/widgets/compatibility.h"
#include "app/widgets/context.h"

namespace iklab {
namespace {

/// X11 gives the modifiers as they were before the key itself went down or up.
int mods_after(int key, int action, int mods) {
  const int own = key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT       ? GLFW_MOD_SHIFT
                  : key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL ? GLFW_MOD_CONTROL
                                                                                  : 0;
  return action == GLFW_RELEASE ? mods & ~own : mods | own;
}

}  // namespace

void Input::translate_touches() {
  const auto scrolls_at = [](Pixel place) { return ui::scrolling_window_at(ui::im(place)) != nullptr; };
  for (const input::Event& event : std::exchange(display_.events, {})) {
    if (const auto* touch = std::get_if<input::Touch>(&event)) {
      fingers_.take(*touch, ui::px(6), scrolls_at, display_.events);
    } else {
      display_.events.push_back(event);
    }
  }
}

void Input::glide(const input::Glide& by) const {
  if (ImGuiWindow* window = ui::scrolling_window_at(ui::im(Pixel(pointer_.x, pointer_.y)))) {
    // Several may come in one frame, and ImGui scrolls only in the next.
    const float from = window->ScrollTarget.y < FLT_MAX ? window->ScrollTarget.y : window->Scroll.y;
    ImGui::SetScrollY(window, from - static_cast<float>(by.y));
    return;
  }
  input::Glide& sum = ui::context().glide;
  sum = {sum.x + by.x, sum.y + by.y, sum.zoom * by.zoom};
}

void Input::deliver(const input::Event& event) {
  display_.feed(event);
  if (const auto* motion = std::get_if<input::Motion>(&event)) pointer_ = *motion;
  if (const auto* by = std::get_if<input::Glide>(&event)) glide(*by);
  if (const auto* button = std::get_if<input::Button>(&event); button != nullptr && button->button < 3) {
    buttons_[button->button] = button->is_down;
    mods_ = button->mods;
  }
  if (const auto* key = std::get_if<input::Key>(&event)) mods_ = mods_after(key->key, key->action, key->mods);
}

std::vector<Shortcut> Input::begin_frame() {
  constexpr int kCommand = GLFW_MOD_CONTROL | GLFW_MOD_SUPER;
  display_.is_disturbed = false;
  display_.begin_frame();
  ui::context().glide = {};
  translate_touches();

  std::vector<Shortcut> shortcuts;
  std::deque<input::Event>& events = display_.events;
  // A button, or a key that does not type, gets a frame to itself. So does the move that came before it. What came
  // before the pointer left happens where the pointer was.
  for (bool any = false; !events.empty(); any = true) {
    const input::Event event = events.front();
    const auto* key = std::get_if<input::Key>(&event);
    const auto* motion = std::get_if<input::Motion>(&event);
    const bool types = key != nullptr && key->key < GLFW_KEY_ESCAPE && (key->mods & kCommand) == 0;
    const bool stands_alone = std::holds_alternative<input::Button>(event) || (key != nullptr && !types);
    if (any && (stands_alone || (motion != nullptr && motion->is_away()))) break;
    events.pop_front();
    deliver(event);
    if (key != nullptr && key->action != GLFW_RELEASE && (key->mods & GLFW_MOD_ALT) == 0)
      shortcuts.push_back({key->in_layout, 0, (key->mods & kCommand) != 0, (key->mods & GLFW_MOD_SHIFT) != 0});
    if (const auto* character = std::get_if<input::Character>(&event); character != nullptr && character->code < 128)
      shortcuts.push_back({0, static_cast<char>(character->code)});
    if (stands_alone) break;
  }
  const ImVec2 place = pointer_.is_away() ? ImVec2(-FLT_MAX, -FLT_MAX) : ui::im(Pixel(pointer_.x, pointer_.y));
  ui::feed_pointer(place, buttons_, (mods_ & GLFW_MOD_CONTROL) != 0, (mods_ & GLFW_MOD_SHIFT) != 0);
  return shortcuts;
}

}  // namespace iklab
