#pragma once

#include "app/platform/system.h"
#include "app/robot/handles/handles.h"
#include "app/shell/editor_state.h"
#include "app/views/joint_space_maps.h"
#include "app/views/settings.h"
#include "tests/support/checks.h"

namespace iklab {

inline Executor& test_jobs() {
  static const std::unique_ptr<Executor> kJobs = system_executor();
  return *kJobs;
}

/// A scene with every view of it, and a hand to drag with.
struct Bench : EditorState {
  explicit Bench(const Scene& scene) : EditorState(scene, test_jobs()) {
    view.camera.rect = {{300, 50}, {1250, 870}};
    update();
    fit_camera();
  }

  void apply(const Edit& change) { EditorState::apply({change}); }
  [[nodiscard]] Handles handles() const { return handles_of(context(), overlays()); }
  void drag(const Handle& handle, Pixel by) {
    const Pixel start = spots_on(handle.outline)[0];
    Grab grab(handle, view.camera, start);
    for (const float share : {0.5F, 1.0F}) {
      const DragDelta delta = grab.drag_to(view.camera, start + share * by);
      if (handle.adjusts) handle.adjusts(delta);
      EditorState::apply(handle.edits ? handle.edits(delta, context()) : std::vector<Edit>());
    }
    editor.end_gesture();
  }
  void drag(const std::string& name, Pixel by) {
    const Handles all = handles();
    const auto found = std::ranges::find(all, name, &Handle::name);
    ASSERT_NE(found, all.end()) << name;
    drag(*found, by);
  }
  [[nodiscard]] DrawList picture() const {
    return EditorState::picture(view, [](const std::string& text, TextStyle) { return Pixel(7 * text.size(), 16); });
  }
  [[nodiscard]] std::string labels() const {
    std::string all;
    for (const Mark& mark : picture().over)
      all += std::holds_alternative<Label>(mark) ? std::get<Label>(mark).text + "\n" : "";
    return all;
  }

  /// Opens a page of the drawer, and waits for its maps.
  void open(std::string_view page) {
    ASSERT_TRUE(is_page(page)) << page;
    view.page = page;
    finish();
  }
  /// The maps of joint space, once they have been worked out.
  void map_joint_space(JointSpaceMaps& maps) const {
    do {
      maps.update(context(), test_jobs(), true);
    } while (maps.busy());
    maps.update(context(), test_jobs(), true);
  }
};

}  // namespace iklab
