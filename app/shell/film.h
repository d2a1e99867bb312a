#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/shell/editor_state.h"
#include "app/widgets/gif_writer.h"

namespace iklab {

/// What the user does in the view, from moment to moment.
class Recording {
 public:
  static constexpr int kMostMoments = 600;

  struct Moment {
    Scene scene;
    ViewState view;
    double time;  ///< in seconds
  };

  explicit Recording(const EditorState& state) : stage_(state.copy()) {}

  /// Call it in each frame. It keeps those in which something has changed, but no more than a film can show.
  void take(const EditorState& state, double time);
  [[nodiscard]] bool is_full() const { return count(moments_) >= kMostMoments; }
  [[nodiscard]] bool has_action() const { return moments_.size() > 1; }

 private:
  friend class Film;
  std::unique_ptr<EditorState> stage_;  ///< as things were at the start, so that the branches keep their colours
  std::vector<Moment> moments_;
};

/// A playback or a recording on its way to being an animated GIF. It has its own copy of all that it shows.
class Film {
 public:
  /// A longer playback is filmed faster than life.
  static constexpr double kLongest = 20;
  static constexpr int kLargestSide = 2048;
  static constexpr int kFramesPerSecond = 20;

  Film(std::unique_ptr<EditorState> state, const FigureStyle& style);
  Film(Recording recording, const FigureStyle& style);

  /// The style that a film really has: its labels stay readable though it is small, and it has no clear background.
  [[nodiscard]] static FigureStyle adapted(FigureStyle style);

  /// Draws more frames for about this many seconds, on the same terms as an `Offscreen`. It draws none while the
  /// playback is still being worked out.
  [[nodiscard]] Result<> shoot(double seconds);
  [[nodiscard]] double progress() const { return static_cast<double>(shot_) / frames_; }
  [[nodiscard]] std::string finish() { return gif_.finish(); }

 private:
  /// Sets the state to the next moment, and returns how long that lasts.
  double stage_moment();

  std::unique_ptr<EditorState> state_;
  std::vector<Recording::Moment> moments_;  ///< none for a playback
  FigureStyle style_;
  GifWriter gif_;
  int frames_ = 1, shot_ = 0;
};

}  // namespace iklab
