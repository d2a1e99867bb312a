#pragma once

#include "app/views/view.h"

namespace iklab {

/// A scene with its history, how it is looked at, and one of each view. The user has one, and a lesson or a slide has
/// another. It needs no window.
class EditorState {
 public:
  /// With `users_own`, its views share with those of that one what there is only one of.
  EditorState(const Scene& scene, Executor& jobs, Loading loading = Loading::Wait,
              const EditorState* users_own = nullptr);
  EditorState(const EditorState&) = delete;
  EditorState& operator=(const EditorState&) = delete;

  Editor editor;
  ViewState view;
  Views views;

  /// The state of the view or the page that has one of this type.
  template <class State>
  [[nodiscard]] State& state_of() const {
    for (Feature* feature : features_of(views)) {
      if (auto* stateful = dynamic_cast<Stateful<State>*>(feature)) return stateful->state();
    }
    throw std::logic_error("no view has such a state");
  }

  /// It lasts until the next edit or update.
  [[nodiscard]] FrameContext context() const { return context_for(view); }
  /// The pages and the views that are shown, in the order in which they draw.
  [[nodiscard]] Overlays overlays() const;
  [[nodiscard]] Page* open_page() const;

  /// Makes those of the edits that are permitted, and then updates. This is the one place where the window applies
  /// edits.
  void apply(const std::vector<Edit>& edits);
  /// Brings the views into step with the scene.
  void update();
  [[nodiscard]] bool busy() const;
  /// Updates until nothing is left to work out.
  void finish();

  /// Where the knobs are, while a page is open and the camera is close.
  [[nodiscard]] std::vector<Vec3> knobs() const;
  /// Points the camera at the robot, and then as the overlays need.
  void fit_camera();
  /// The picture in another view of the scene, such as one from `for_print`.
  [[nodiscard]] DrawList picture(const ViewState& seen, const MeasureText& measure) const;
  // The view without its handles. Pixels need a current OpenGL context, and must not be made during a frame.
  [[nodiscard]] Result<Bitmap> pixels(const FigureStyle& style) const;
  [[nodiscard]] Result<std::string> png(const FigureStyle& style) const;
  [[nodiscard]] std::string svg(const FigureStyle& style) const;
  [[nodiscard]] std::string pdf(const FigureStyle& style) const;
  /// The same by the name of the format.
  [[nodiscard]] Result<std::string> figure(std::string_view format, const FigureStyle& style) const;

  /// Whichever playback is on show.
  [[nodiscard]] Result<Reel> reel() const;
  /// The same scene, seen in the same way.
  [[nodiscard]] std::unique_ptr<EditorState> copy() const;

 private:
  [[nodiscard]] FrameContext context_for(const ViewState& seen) const;
  [[nodiscard]] Permissions permissions() const;
  /// Tells the pages which of them serve the scene's robot.
  void meet_robot();

  Executor& jobs_;
};

}  // namespace iklab
