#include "app/shell/shortcuts.h"

#include "app/widgets/context.h"

namespace iklab {
namespace {

/// Returns whether the key was one of a presentation's.
bool run_in_presentation(App& app, const Shortcut& shortcut) {
  switch (shortcut.key) {
    case GLFW_KEY_RIGHT:
    case GLFW_KEY_DOWN:
    case GLFW_KEY_PAGE_DOWN: step_slide(app, 1); return true;
    case GLFW_KEY_LEFT:
    case GLFW_KEY_UP:
    case GLFW_KEY_PAGE_UP: step_slide(app, -1); return true;
    case GLFW_KEY_H: app.view.sketch.hides_arm = !app.view.sketch.hides_arm; return true;
    case GLFW_KEY_ESCAPE:
    case GLFW_KEY_F5: return_to_own_desk(app); return true;
    default: return false;
  }
}

void run_with_control(App& app, const Shortcut& shortcut) {
  const int key = shortcut.key;
  if (app.is_borrowed() && (key == GLFW_KEY_S || key == GLFW_KEY_V || key == GLFW_KEY_N ||
                            (key == GLFW_KEY_E && !app.allows(Control::Export))))
    return;
  switch (shortcut.key) {
    case GLFW_KEY_Z: return step_history(app, shortcut.shift);
    case GLFW_KEY_Y: return step_history(app, true);
    case GLFW_KEY_O: return ask_open(app);
    case GLFW_KEY_S: return save_scene(app, shortcut.shift);
    case GLFW_KEY_E: return show_export_dialog(app);
    case GLFW_KEY_V: return paste(app);
    case GLFW_KEY_N: app.shows_new_arm = true; return;
    case GLFW_KEY_Q: return ask_quit(app);
    case GLFW_KEY_EQUAL: return zoom_interface(app, 1);
    case GLFW_KEY_MINUS: return zoom_interface(app, -1);
    case GLFW_KEY_0: return zoom_interface(app, 0);
    default: return;
  }
}

void run_shortcut(App& app, const Shortcut& shortcut) {
  if (app.grab) return;
  if (shortcut.control) return run_with_control(app, shortcut);
  if (app.is_presenting() && run_in_presentation(app, shortcut)) return;
  if (app.is_borrowed() && shortcut.key == GLFW_KEY_R) return;
  if (shortcut.sign == '?' || shortcut.key == GLFW_KEY_F1) app.shows_keys = true;
  if (shortcut.sign == '[' || shortcut.sign == ']') step_branch(app, shortcut.sign == ']' ? 1 : -1);
  const Scene& scene = app.scene();
  switch (shortcut.key) {
    case GLFW_KEY_LEFT: return nudge_target(app, -Vec3::UnitX(), shortcut.shift);
    case GLFW_KEY_RIGHT: return nudge_target(app, Vec3::UnitX(), shortcut.shift);
    case GLFW_KEY_UP: return nudge_target(app, Vec3::UnitY(), shortcut.shift);
    case GLFW_KEY_DOWN: return nudge_target(app, -Vec3::UnitY(), shortcut.shift);
    case GLFW_KEY_PAGE_UP: return nudge_target(app, -Vec3::UnitZ(), shortcut.shift);
    case GLFW_KEY_PAGE_DOWN: return nudge_target(app, Vec3::UnitZ(), shortcut.shift);
    case GLFW_KEY_SPACE:
      return app.view.findings.duration() > 0 ? play_or_pause(app) : step_branch(app, shortcut.shift ? -1 : 1);
    case GLFW_KEY_O: return switch_orientation(app);
    case GLFW_KEY_L: app.edits.emplace_back(edit::SwitchLimits{!scene.limits_on}); return;
    case GLFW_KEY_M:
      app.edits.emplace_back(edit::SetMode{scene.mode == Mode::Inverse ? Mode::Forward : Mode::Inverse});
      return;
    case GLFW_KEY_G: return open_glossary(app, ui::context().pointed_words);
    case GLFW_KEY_F5: return present(app, shortcut.shift && !slides_of(app).empty() ? std::optional(0) : std::nullopt);
    case GLFW_KEY_F: app.needs_framing = true; return;
    case GLFW_KEY_1: return app.view.camera.look_from(StandardView::Front);
    case GLFW_KEY_2: return app.view.camera.look_from(StandardView::Side);
    case GLFW_KEY_3: return app.view.camera.look_from(StandardView::Top);
    case GLFW_KEY_4: return app.view.camera.look_from(StandardView::Angled);
    case GLFW_KEY_R: app.view.tool = app.view.tool == Tool::Reshape ? Tool::Explore : Tool::Reshape; return;
    case GLFW_KEY_ESCAPE:
      app.bench.notice.reset();
      app.view.places_footprints = false;
      app.view.tool = Tool::Explore;
      return;
    default: return;
  }
}

}  // namespace

void run_shortcuts(App& app, const std::vector<Shortcut>& shortcuts) {
  const bool keys_are_ours = !ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) &&
                             ui::context().typing.field == 0;
  for (const Shortcut& shortcut : shortcuts) {
    // Whatever else has the keyboard.
    if (shortcut.key == GLFW_KEY_ESCAPE && app.wires.arm) {
      app.wires.arm->stop();
      app.view.study.motion.playing = false;
    }
    if (keys_are_ours) run_shortcut(app, shortcut);
    app.apply_edits();
  }
}

}  // namespace iklab
