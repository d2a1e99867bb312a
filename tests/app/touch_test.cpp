#include "app/shell/touch.h"

#include <gtest/gtest.h>

#include "core/math/rng.h"

namespace iklab {
namespace {

using Phase = input::Touch::Phase;

/// A screen whose left 100 pixels scroll, and what a pointer does on it.
struct TouchScreen {
  void touch(int finger, Phase phase, Pixel at) {
    std::deque<input::Event> events;
    fingers.take(
        {finger, phase, at.x, at.y}, 6, [](Pixel place) { return place.x < 100; }, events);
    for (const input::Event& event : events) {
      if (const auto* motion = std::get_if<input::Motion>(&event)) pointer = Pixel(motion->x, motion->y);
      if (const auto* by = std::get_if<input::Glide>(&event))
        glide = {glide.x + by->x, glide.y + by->y, glide.zoom * by->zoom};
      if (const auto* button = std::get_if<input::Button>(&event)) {
        EXPECT_NE(std::exchange(is_down, button->is_down), button->is_down);
        buttons.push_back(pointer);
      }
    }
  }

  Fingers fingers;
  Pixel pointer{0};
  bool is_down = false;
  std::vector<Pixel> buttons;  ///< where it went down and up
  input::Glide glide;
};

TEST(Touch, ATapClicksWhereItBeganAndADragStartsThere) {
  TouchScreen screen;
  for (const Pixel end : {Pixel(203, 52), Pixel(260, 90)}) {
    screen.touch(1, Phase::Down, {200, 50});
    screen.touch(1, Phase::Moved, end);
    screen.touch(1, Phase::Up, end);
  }
  EXPECT_EQ(screen.buttons, (std::vector<Pixel>{{200, 50}, {200, 50}, {200, 50}, {260, 90}}));
}

TEST(Touch, AScrollAndAPinchPressNothing) {
  TouchScreen screen;
  screen.touch(1, Phase::Down, {50, 200});
  screen.touch(1, Phase::Moved, {55, 120});
  screen.touch(1, Phase::Up, {55, 120});
  EXPECT_EQ(screen.glide.y, -80);
  screen.touch(2, Phase::Down, {200, 100});
  screen.touch(3, Phase::Down, {300, 100});
  screen.touch(2, Phase::Moved, {170, 100});
  screen.touch(3, Phase::Moved, {370, 100});
  screen.touch(2, Phase::Up, {170, 100});
  screen.touch(3, Phase::Moved, {500, 300});
  screen.touch(3, Phase::Up, {500, 300});
  EXPECT_NEAR(screen.glide.zoom, 2, 1e-6);
  EXPECT_EQ(screen.glide.x, 20);
  EXPECT_TRUE(screen.buttons.empty());
}

TEST(Touch, WhateverFourFingersDoTheButtonIsUpOnceTheyAre) {
  Rng rng(1);
  TouchScreen screen;
  for (int round = 0; round < 200; ++round) {
    std::array<bool, 4> touches{};
    for (int step = 0; step < 12; ++step) {
      const int finger = rng.below(4);
      const Phase phase = touches[finger] ? static_cast<Phase>(1 + rng.below(3)) : Phase::Down;
      touches[finger] = phase == Phase::Down || phase == Phase::Moved;
      screen.touch(finger, phase, Pixel{rng.below(300), rng.below(300)});
    }
    for (int finger = 0; finger < 4; ++finger) screen.touch(finger, Phase::Up, {0, 0});
    ASSERT_FALSE(screen.is_down);
  }
  EXPECT_GT(screen.buttons.size(), 20U);
}

}  // namespace
}  // namespace iklab
