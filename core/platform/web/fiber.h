#pragma once

#include <functional>
#include <memory>

namespace iklab {

/// Work with a stack of its own, which takes turns with the page on the page's one thread. Real threads need headers
/// that a plain host does not send, and that a page in an iframe cannot have.
class Fiber {
 public:
  /// It starts at its first turn.
  explicit Fiber(std::function<void()> work);
  /// Runs it to its end.
  ~Fiber();
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;

  /// Shares about this long among the fibers that are awake.
  static void take_turns(double seconds);
  /// Until any of them wants a turn; infinite if none ever will.
  [[nodiscard]] static double seconds_until_due();
  /// In a fiber, it gives up its turns for this long. Outside one, the fibers get the time.
  static void sleep(double seconds);

  struct State;

 private:
  std::unique_ptr<State> state_;
};

}  // namespace iklab
