#include "app/shell/touch.h"

namespace iklab {
namespace {

input::Motion motion_to(Pixel place) { return {place.x, place.y}; }

}  // namespace

Pixel Fingers::centre() const { return (fingers_.begin()->second + fingers_.rbegin()->second) / 2.0F; }

float Fingers::spread() const {
  return std::max(1.0F, glm::distance(fingers_.begin()->second, fingers_.rbegin()->second));
}

void Fingers::move(int finger, Pixel to, float slop, const std::function<bool(Pixel)>& scrolls_at,
                   std::deque<input::Event>& events) {
  const Pixel from = fingers_[finger], travel = to - from, centre_before = centre();
  if (gesture_ == Gesture::Undecided) {
    if (glm::length(travel) <= slop) return;
    gesture_ = std::abs(travel.y) > std::abs(travel.x) && scrolls_at(from) ? Gesture::Scroll : Gesture::Drag;
    if (gesture_ == Gesture::Drag) events.emplace_back(input::Button{0, true});
  }
  const float spread_before = spread();
  fingers_[finger] = to;
  if (gesture_ == Gesture::Drag) events.emplace_back(motion_to(to));
  if (gesture_ == Gesture::Scroll) events.emplace_back(input::Glide{0, travel.y});
  if (gesture_ != Gesture::Pinch || fingers_.size() < 2) return;
  const Pixel pan = centre() - centre_before;
  events.emplace_back(motion_to(centre()));
  events.emplace_back(input::Glide{pan.x, pan.y, spread() / spread_before});
}

void Fingers::take(const input::Touch& touch, float slop, const std::function<bool(Pixel)>& scrolls_at,
                   std::deque<input::Event>& events) {
  using Phase = input::Touch::Phase;
  const Pixel place(touch.x, touch.y);
  if (touch.phase == Phase::Down && fingers_.size() < 2) {
    if (gesture_ == Gesture::Drag) events.emplace_back(input::Button{0, false});
    fingers_[touch.finger] = place;
    gesture_ = fingers_.size() == 1 ? Gesture::Undecided : Gesture::Pinch;
    events.emplace_back(motion_to(centre()));
  }
  if (touch.phase == Phase::Down || !fingers_.contains(touch.finger)) return;
  if (touch.phase == Phase::Moved) return move(touch.finger, place, slop, scrolls_at, events);

  const bool is_tap = gesture_ == Gesture::Undecided && touch.phase == Phase::Up;
  if (is_tap) events.emplace_back(input::Button{0, true});
  if (is_tap || gesture_ == Gesture::Drag) events.emplace_back(input::Button{0, false});
  fingers_.erase(touch.finger);
  if (!fingers_.empty()) return;
  gesture_ = Gesture::Undecided;
  events.emplace_back(input::kPointerAway);  // or whatever was touched last would stay lit
}

}  // namespace iklab
