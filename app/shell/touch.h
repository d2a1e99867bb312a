#pragma once

#include <map>

#include "app/draw/camera.h"
#include "app/platform/display.h"

namespace iklab {

/// Makes a pointer of the fingers on a screen. One finger clicks, drags or scrolls, and two pinch and pan. The button
/// goes down only once it is clear which is meant, so that a pinch or a scroll changes nothing under it.
class Fingers {
 public:
  /// `slop` is how far a finger may slide in a tap. `scrolls_at` says whether what is there can be scrolled.
  void take(const input::Touch& touch, float slop, const std::function<bool(Pixel)>& scrolls_at,
            std::deque<input::Event>& events);

 private:
  enum class Gesture { Undecided, Drag, Scroll, Pinch };

  void move(int finger, Pixel to, float slop, const std::function<bool(Pixel)>& scrolls_at,
            std::deque<input::Event>& events);
  [[nodiscard]] Pixel centre() const;
  [[nodiscard]] float spread() const;

  std::map<int, Pixel> fingers_;  ///< two at the most
  Gesture gesture_ = Gesture::Undecided;
};

}  // namespace iklab
