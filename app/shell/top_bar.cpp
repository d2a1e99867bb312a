#include "app/shell/top_bar.h"

#include "app/shell/unserved_tab.h"
#include "app/widgets/controls.h"
#include "core/io/scene/presets.h"

namespace iklab {
namespace {

using ui::Emphasis;
using ui::px;

void robot_menu(const FrameContext& context, Commands& commands, const TopBar& bar, float width) {
  const std::string title = (context.editor.document().is_unsaved() ? "• " : "") + context.scene.robot->name;
  const bool clicked =
      ui::button(title + "##Robot", Emphasis::Menu, "Pick a robot to explore. A dot marks unsaved work.", true, width);
  std::vector<std::string>& recent_files = commands.view.panels.recent_files;
  if (clicked) recent_files = bar.recent_files();
  const auto open = [&](const std::string& name) { commands.later([name](Host& host) { host.open_file(name); }); };
  if (!ui::begin_menu("robots", clicked, 660)) return;
  ImGui::Columns(3, nullptr, false);
  std::string group;
  for (const Preset& preset : presets()) {
    if (group != preset.group && preset.group == "Bodies") ImGui::NextColumn();
    if (std::exchange(group, preset.group) != preset.group) ui::section(preset.group);
    if (ui::menu_item(preset.title, preset.about, {}, preset.title == context.scene.robot->name)) open(preset.name);
  }
  ImGui::NextColumn();
  ui::section("Your own");
  if (ui::menu_item("New arm…", "Start from an arm that is like yours", kInBrowser ? "" : "Ctrl+N"))
    bar.choose(MenuCommand::New);
  if (ui::menu_item("Open a file…", "A scene, a URDF robot or a DH table. You can also drop one on the window.",
                    "Ctrl+O"))
    bar.choose(MenuCommand::Open);
  if (kInBrowser && ui::menu_item("Open a folder…", "A URDF robot with its meshes. It stays on this computer."))
    bar.choose(MenuCommand::OpenFolder);
  if (ui::menu_item("Paste a DH table", "Or a screw list, a link, or a 4 × 4 matrix as the target", "Ctrl+V"))
    bar.choose(MenuCommand::Paste);
  if (!recent_files.empty()) ui::section("Recent");
  for (const std::string& file : recent_files) {
    ImGui::PushID(file.c_str());
    if (ui::menu_item(std::filesystem::path(file).filename().string(), file)) open(file);
    ImGui::PopID();
  }
  ImGui::Columns(1);
  ImGui::EndPopup();
}

void unit_choices(const FrameContext& context, Commands& commands) {
  ui::section("Units");
  const Units& units = context.scene.units;
  const std::array lengths = {kMetre, kCentimetre, kMillimetre, kInch};
  const int length = static_cast<int>(std::find(lengths.begin(), lengths.end(), units.length) - lengths.begin());
  if (const auto chosen = ui::segmented(
          {{"m", "Metres"}, {"cm", "Centimetres"}, {"mm", "Millimetres"}, {"in", "Inches"}}, length, ui::room()))
    commands.edit(edit::SetUnits{{lengths[*chosen], units.angle}});
  if (const auto chosen = ui::segmented({{"degrees", "360 to a turn"}, {"radians", "2π to a turn"}},
                                        units.angle == kDegree ? 0 : 1, ui::room()))
    commands.edit(edit::SetUnits{{units.length, *chosen == 0 ? kDegree : kRadian}});
}

constexpr const char* kLinkTip = "A link that opens this scene as it is now, or this lesson";

/// `with_files` and `with_link` are for a bar that has no room for their buttons.
void settings_menu(const FrameContext& context, Commands& commands, const TopBar& bar, bool with_files,
                   bool with_link) {
  if (!ui::begin_menu("settings", ui::button("More##Settings", Emphasis::Quiet, "Theme, size, units and keys"), 270))
    return;
  ui::section("Look");
  if (const auto theme = ui::segmented({{"Light", "Dark on white, as for print"}, {"Dark", "Light on dark"}},
                                       context.view.dark ? 1 : 0, ui::room()))
    commands.view.dark = *theme == 1;
  const float third = ui::share(3);
  if (ui::button("Smaller", Emphasis::Plain, "Ctrl and −", true, third)) bar.choose(MenuCommand::ZoomOut);
  ImGui::SameLine();
  if (ui::button(format_fixed(100.0 * bar.zoom, 0) + "%##Actual size", Emphasis::Quiet,
                 "Back to the usual size (Ctrl+0)", true, third))
    bar.choose(MenuCommand::ZoomReset);
  ImGui::SameLine();
  if (ui::button("Larger", Emphasis::Plain,
                 "Enlarge everything, as for a projector, as far as the window has room (Ctrl and +)",
                 bar.zoom < bar.largest_zoom, third))
    bar.choose(MenuCommand::ZoomIn);

  if (context.allows(Control::Extras)) unit_choices(context, commands);
  ui::gap(6);
  if (with_files && ui::menu_item("Redo", {}, "Ctrl+Y", false, bar.can_redo)) bar.choose(MenuCommand::Redo);
  if (with_files && ui::menu_item("Save", {}, "Ctrl+S")) bar.choose(MenuCommand::Save);
  if (!kInBrowser && context.allows(Control::Extras) &&
      ui::menu_item("Save as…", "Save the scene under another name", "Ctrl+Shift+S"))
    bar.choose(MenuCommand::SaveAs);
  if (with_link && ui::menu_item("Copy link", kLinkTip)) bar.choose(MenuCommand::CopyLink);
  if (ui::menu_item("Share or embed…", "Put this view into your lecture notes")) bar.choose(MenuCommand::Share);
  for (const std::unique_ptr<View>& view : bar.views) view->panel(Slot::MoreMenu, context, commands);
  if (ui::menu_item("Keys and mouse", {}, "?")) bar.choose(MenuCommand::Keys);
  if (!kInBrowser && ui::menu_item("Quit", {}, "Ctrl+Q")) bar.choose(MenuCommand::Quit);
  ImGui::EndPopup();
}

/// They end at the bar's right edge, and start no further left than `from`.
void file_buttons(const FrameContext& context, Commands& commands, const TopBar& bar, float from) {
  struct Button {
    const char *label, *tip;
    bool enabled;
    MenuCommand command;
  };
  std::vector<Button> buttons = {
      {"Undo", "Take back the last change (Ctrl+Z)", bar.can_undo, MenuCommand::Undo},
      {"Redo", "Make it again (Ctrl+Y)", bar.can_redo, MenuCommand::Redo},
      {"New", kInBrowser ? "Build an arm of your own" : "Build an arm of your own (Ctrl+N)", true, MenuCommand::New},
      {"Open", "Open a scene, a robot, an assignment or slides (Ctrl+O)", true, MenuCommand::Open},
      {"Save", "Save the robot, the target and the pose as a scene (Ctrl+S)", true, MenuCommand::Save},
      {"Copy link", kLinkTip, true, MenuCommand::CopyLink}};
  const bool has_files = context.allows(Control::Extras), exports = context.allows(Control::Export);
  const auto start = [&] {
    float width = (exports ? ui::button_width("Export…", Emphasis::Primary) + px(10) : 0) +
                  ui::button_width("More", Emphasis::Quiet);
    for (const std::unique_ptr<View>& view : bar.views) width += view->extent(Slot::Menu, context);
    for (const Button& button : buttons) width += ui::button_width(button.label, Emphasis::Quiet);
    return ImGui::GetWindowWidth() - px(17) - width;
  };
  if (!has_files) buttons.erase(buttons.begin() + 2, buttons.end() - 1);
  // The link goes into More first. Then New and Open go, since the robot menu has them too.
  const bool has_link = start() >= from;
  if (!has_link) buttons.pop_back();
  if (start() < from && has_files) buttons.erase(buttons.begin() + 2, buttons.begin() + 4);
  const bool is_narrow = start() < from;
  if (is_narrow) buttons.resize(1);
  ImGui::SameLine(start());
  for (const Button& button : buttons) {
    if (ui::button(button.label, Emphasis::Quiet, button.tip, button.enabled)) bar.choose(button.command);
    ImGui::SameLine(0, 0);
  }
  for (const std::unique_ptr<View>& view : bar.views) {
    if (view->extent(Slot::Menu, context) == 0) continue;
    view->panel(Slot::Menu, context, commands);
    ImGui::SameLine(0, 0);
  }
  settings_menu(context, commands, bar, is_narrow && has_files, !has_link);
  ImGui::SameLine(0, px(10));
  if (exports &&
      ui::button("Export…", Emphasis::Primary, "The chain, code for a board, configurations or a picture (Ctrl+E)"))
    bar.choose(MenuCommand::Export);
}

/// Returns where they end.
float view_tabs(const FrameContext& context, Commands& commands, int open_tab, float from) {
  const Palette& p = ui::palette();
  ImGui::SameLine(from);
  for (int i = 0; i < count(view_types()); ++i) {
    const ViewType& type = view_types()[i];
    const std::string title(type.title);
    const bool open = i == open_tab;
    // From a lesson, the tabs lead back to the user's own robot, which is not the one on screen.
    const std::string_view refusal = context.view.owner == Owner::User ? type.refusal(context.scene) : "";
    const ui::Area tab = ui::area(
        title, {ui::measure(title, TextStyle::Bold).x + px(ImGui::GetWindowWidth() < px(1100) ? 8 : 20), px(28)},
        std::string(refusal.empty() ? type.tip : refusal));
    ui::text_in(tab.rect, 0.5F, title, tab_colour(refusal.empty(), open || tab.hovered),
                open ? TextStyle::Bold : TextStyle::Body);
    if (open)
      ui::box({{tab.rect.min.x + px(7), tab.rect.max.y + px(7)}, tab.rect.max + Pixel(-px(7), px(10))}, p.accent);
    const Action show = [id = type.id](Host& host) { host.show_view(id); };
    if (!refusal.empty()) {
      explain_unserved_tab(context, commands, title, refusal, tab.clicked, show);
    } else if (tab.clicked && !open) {
      commands.later(show);
    }
    ImGui::SameLine(0, 0);
  }
  return ImGui::GetCursorPosX();
}

}  // namespace

void top_bar(const FrameContext& context, Commands& commands, const TopBar& bar) {
  const bool is_narrow = ImGui::GetWindowWidth() < px(1200);
  // In the smallest windows the robot's name gives way, so that the tabs keep clear of the buttons.
  const float lacking = std::clamp(px(990) - ImGui::GetWindowWidth(), 0.0F, px(30));
  ui::text_in(ui::area("iklab", {px(58), px(28)}).rect, 0, "iklab", ui::palette().text, TextStyle::Title);
  if (!view_types()[bar.tab].brings_scenes) {
    ImGui::SameLine(px(84));
    robot_menu(context, commands, bar, px(is_narrow ? 150 : 208) - lacking);
  }
  ImGui::SameLine(px(is_narrow ? 244 : 324) - lacking);
  bar.views[bar.tab]->panel(Slot::Bar, context, commands);
  const float tabs_from = is_narrow ? px(404) - lacking : std::max(px(514), ImGui::GetWindowWidth() / 2 - px(230));
  file_buttons(context, commands, bar, view_tabs(context, commands, bar.tab, tabs_from));
}

}  // namespace iklab
