#pragma once

#include <atomic>
#include <deque>
#include <variant>

#include "app/platform/platform.h"

namespace iklab {

// What the user does. Places are in the window's pixels, and keys, buttons and modifiers have GLFW's numbers.
namespace input {

struct Motion {
  double x, y;
  [[nodiscard]] bool is_away() const { return x < -1e5; }
};
inline constexpr Motion kPointerAway{-1e6, -1e6};

struct Button {
  int button;
  bool is_down;
  int mods = 0;
};
struct Wheel {
  double x, y;
};
struct Key {
  int key, scancode, action, mods;
  int in_layout;  ///< the key that has this one's letter on an American keyboard
};
struct Character {
  unsigned code;
};
/// A finger on the screen.
struct Touch {
  enum class Phase { Down, Moved, Up, Cancelled };
  int finger;
  Phase phase;
  double x, y;
};
/// What is under the pointer is moved and enlarged, by two fingers on a screen or on a trackpad.
struct Glide {
  double x = 0, y = 0;
  double zoom = 1;
};
using Event = std::variant<Motion, Button, Wheel, Key, Character, Touch, Glide>;

}  // namespace input

/// Where the program is shown: a window on a desktop, or a page in a browser. It has a current OpenGL context.
class Display : public Clipboard {
 public:
  struct Metrics {
    int width = 0, height = 0;
    float density = 1;        ///< framebuffer pixels per window pixel
    float content_scale = 1;  ///< framebuffer pixels per point
  };
  [[nodiscard]] virtual Metrics metrics() const = 0;

  /// For as long as the pointer lasts, the display serves the current context of Dear ImGui.
  [[nodiscard]] virtual std::shared_ptr<void> serve_widgets() = 0;
  /// Gives ImGui the size and the time, and takes from it the pointer's shape.
  virtual void begin_frame() = 0;
  /// Gives ImGui a key, a character or a turn of the wheel.
  virtual void feed(const input::Event& event) = 0;
  /// Shows what was drawn, and collects what has happened meanwhile.
  virtual void end_frame() = 0;
  virtual void set_title(const std::string& title) = 0;
  /// Sets `has_news`, and ends any wait. Any job may call it.
  virtual void wake() = 0;

  // What no frame has dealt with yet.
  std::deque<input::Event> events;
  std::vector<std::string> to_open;  ///< dropped files and folders, and links
  bool is_disturbed = true;          ///< it was resized, uncovered or the like
  bool is_asked_to_close = false;
  std::atomic<bool> has_news = false;  ///< a job has something new to show
};

/// The program, as the system's own loop sees it.
class FrameLoop {
 public:
  virtual ~FrameLoop() = default;
  /// Until `frame` has something to do, if nothing happens meanwhile; infinite if never.
  [[nodiscard]] virtual double seconds_until_due() const = 0;
  /// It never waits, and an idle window draws nothing.
  [[nodiscard]] virtual Result<> frame() = 0;
  [[nodiscard]] virtual bool has_ended() const = 0;

  // For a page, which can be closed or reloaded at any moment, and which tests look into.
  /// Keeps a copy of unsaved work at once. Returns what `Arrival::snapshot` is to be after a reload.
  [[nodiscard]] virtual std::string suspend() = 0;
  [[nodiscard]] virtual std::string report() const = 0;
};

}  // namespace iklab
