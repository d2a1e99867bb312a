#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "app/robot/panels/panels.h"
#include "app/robot/picture/shown_body.h"
#include "app/shell/application.h"
#include "app/shell/view_buttons.h"

namespace iklab {
namespace {

void step_branch(const FrameContext& context, Commands& commands, int step) {
  const int branches = count(context.result.branches);
  // In Forward an arm has one pose, but a closed chain has its assembly modes.
  if (branches > 1 && (context.inverse() || context.scene.body))
    commands.edit(context.editor.take_branch((context.result.active + step + branches) % branches));
}

/// Along whichever axis is nearest to that way on the screen, by a round amount, so that the numbers stay round.
void nudge_target(const FrameContext& context, Commands& commands, const Vec3& on_screen, bool finely) {
  const int index = chosen_target_of(context.scene, context.view);
  if (!context.inverse() || index < 0) return;
  const Mat3 frame = context.plane_of_scene.value_or(Pose()).R;
  const Vec3 wanted = frame.transpose() * context.camera.orientation() * on_screen;
  Eigen::Index axis = 0;
  wanted.cwiseAbs().maxCoeff(&axis);
  if (context.plane_of_scene && axis == 2) return;
  const double step = std::pow(10, std::round(std::log10(context.chain.size / 100))) * (finely ? 0.1 : 1);
  Target target = context.scene.targets[index].goal;
  target.pose.p += std::copysign(step, wanted[axis]) * frame.col(axis);
  commands.edit(edit::MoveTarget{target, index});
}

/// The keys that are about the robot and its picture, in any view.
void robot_key(const FrameContext& context, Commands& commands, const Shortcut& shortcut) {
  ViewState& view = commands.view;
  const auto nudge = [&](const Vec3& on_screen) { nudge_target(context, commands, on_screen, shortcut.shift); };
  if (shortcut.sign == '[' || shortcut.sign == ']') step_branch(context, commands, shortcut.sign == ']' ? 1 : -1);
  switch (shortcut.key) {
    case GLFW_KEY_LEFT: nudge(-Vec3::UnitX()); break;
    case GLFW_KEY_RIGHT: nudge(Vec3::UnitX()); break;
    case GLFW_KEY_UP: nudge(Vec3::UnitY()); break;
    case GLFW_KEY_DOWN: nudge(-Vec3::UnitY()); break;
    case GLFW_KEY_PAGE_UP: nudge(-Vec3::UnitZ()); break;
    case GLFW_KEY_PAGE_DOWN: nudge(Vec3::UnitZ()); break;
    case GLFW_KEY_SPACE: step_branch(context, commands, shortcut.shift ? -1 : 1); break;
    case GLFW_KEY_O: switch_orientation(context, commands); break;
    case GLFW_KEY_L: commands.edit(edit::SwitchLimits{!context.scene.limits_on}); break;
    case GLFW_KEY_M: commands.edit(edit::SetMode{context.inverse() ? Mode::Forward : Mode::Inverse}); break;
    case GLFW_KEY_F: view.needs_framing = true; break;
    case GLFW_KEY_V: switch_gallery(commands); break;
    case GLFW_KEY_1: look_from(view, StandardView::Front); break;
    case GLFW_KEY_2: look_from(view, StandardView::Side); break;
    case GLFW_KEY_3: look_from(view, StandardView::Top); break;
    case GLFW_KEY_4: look_from(view, StandardView::Angled); break;
    case GLFW_KEY_R:
      if (context.allows(Control::OwnScene)) view.tool = view.tool == Tool::Reshape ? Tool::Explore : Tool::Reshape;
      break;
    case GLFW_KEY_ESCAPE: view.tool = Tool::Explore; break;
    default: break;
  }
}

/// A switch may be scrolled out of sight, or its key struck by mistake. This says what it is now, if it has changed.
std::string describe_switch(int key, const Scene& before, const Scene& now) {
  if (key == GLFW_KEY_L && now.limits_on != before.limits_on)
    return now.limits_on ? "Joint limits are on" : "Joint limits are off";
  if (key == GLFW_KEY_O && now.target().task != before.target().task)
    return now.target().task != TaskKind::Position ? "Tool orientation is on" : "Tool orientation is off";
  if (key == GLFW_KEY_M && now.mode != before.mode)
    return now.mode == Mode::Forward ? "Forward kinematics: you set the joints"
                                     : "Inverse kinematics: you place the tool";
  return "";
}

std::optional<MenuCommand> command_with_control(const Shortcut& shortcut, const Permissions& allowed,
                                                bool is_embedded) {
  const auto if_allowed = [&](Control control, MenuCommand command) {
    return allowed.has(control) ? std::optional(command) : std::nullopt;
  };
  switch (shortcut.key) {
    case GLFW_KEY_Z: return shortcut.shift ? MenuCommand::Redo : MenuCommand::Undo;
    case GLFW_KEY_Y: return MenuCommand::Redo;
    case GLFW_KEY_O: return is_embedded ? std::nullopt : std::optional(MenuCommand::Open);
    case GLFW_KEY_S: return if_allowed(Control::OwnScene, shortcut.shift ? MenuCommand::SaveAs : MenuCommand::Save);
    case GLFW_KEY_E: return if_allowed(Control::Export, MenuCommand::Export);
    case GLFW_KEY_V: return if_allowed(Control::OwnScene, MenuCommand::Paste);
    case GLFW_KEY_N: return if_allowed(Control::OwnScene, MenuCommand::New);
    case GLFW_KEY_Q: return MenuCommand::Quit;
    case GLFW_KEY_EQUAL: return MenuCommand::ZoomIn;
    case GLFW_KEY_MINUS: return MenuCommand::ZoomOut;
    case GLFW_KEY_0: return MenuCommand::ZoomReset;
    default: return std::nullopt;
  }
}

}  // namespace

void Application::run_with_control(const Shortcut& shortcut) {
  Work* focus = works_.in_focus();
  if (shortcut.key == GLFW_KEY_S && focus != nullptr) {
    save(*focus, shortcut.shift);
  } else if (const std::optional<MenuCommand> command =
                 command_with_control(shortcut, state().context().allowed, own_->view.embedded.has_value())) {
    perform(*command);
  }
}

void Application::run_plain_key(const Shortcut& shortcut) {
  // From the last, since the lessons come last, and a presentation takes keys that mean something else elsewhere.
  const Views& views = state().views;
  for (auto view = views.rbegin(); view != views.rend(); ++view) {
    if ((*view)->key(*this, shortcut)) return;
  }
  if (shortcut.sign == '?' || shortcut.key == GLFW_KEY_F1) perform(MenuCommand::Keys);
  if (shortcut.key == GLFW_KEY_ESCAPE) state().editor.notice.reset();
  const Scene before = scene();
  run([&](const FrameContext& context, Commands& commands) { robot_key(context, commands, shortcut); });
  if (const std::string now = describe_switch(shortcut.key, before, scene()); !now.empty())
    tell({Notice::Kind::News, fmt::format("{}. Press {} to switch back.", now, static_cast<char>(shortcut.key))});
}

void Application::run_shortcut(const Shortcut& shortcut) {
  if (shortcut.key == GLFW_KEY_ESCAPE) {
    for (const std::unique_ptr<View>& view : state().views) view->emergency_stop();
  }
  const ui::Context& widgets = ui::context();
  const bool types = ImGui::GetIO().WantTextInput || widgets.typing.field != 0 || widgets.focusing.frames_left > 0;
  // A text box has no use for Ctrl+S, and its text is already in the work. A number counts only once it is entered.
  const bool saves = shortcut.control && shortcut.key == GLFW_KEY_S && widgets.typing.field == 0;
  if ((types && !saves) || viewport_.is_dragging()) return;

  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) || works_.question) {
    // The only keys that go through a dialog are those that undo and save its own work.
    const Work* focus = works_.in_focus();
    const bool is_its_own =
        focus != nullptr && focus->has_dialog() && !works_.question && platform_.picker.pending() == nullptr;
    const bool undoes = shortcut.control && (shortcut.key == GLFW_KEY_Z || shortcut.key == GLFW_KEY_Y);
    if (is_its_own && (undoes || saves)) run_with_control(shortcut);
  } else {
    shortcut.control ? run_with_control(shortcut) : run_plain_key(shortcut);
  }
  apply({});
}

}  // namespace iklab
