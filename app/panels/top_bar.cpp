#include "app/panels/panels.h"
#include "core/formats/presets.h"

namespace iklab {
namespace {

using ui::Emphasis;
using ui::px;

void robot_menu(App& app) {
  const std::string title = (app.bench.has_unsaved_work() ? "• " : "") + app.scene().robot->name;
  const bool clicked = ui::button(title + "##Robot", Emphasis::Menu,
                                  "Pick a robot to explore. A dot marks unsaved work.", true, px(208));
  if (clicked) app.recent_files = app.keeper.recent_files();
  if (!ui::begin_menu("robots", clicked, 500)) return;
  ImGui::Columns(2, nullptr, false);
  std::string group;
  for (const Preset& preset : presets()) {
    if (std::exchange(group, preset.group) != preset.group) ui::section(preset.group);
    if (ui::menu_item(preset.title, preset.about, {}, preset.title == app.scene().robot->name))
      open_in_window(app, preset.name);
  }
  ImGui::NextColumn();
  ui::section("Your own");
  if (ui::menu_item("New arm…", "Start from an arm that is like yours", "Ctrl+N")) app.shows_new_arm = true;
  if (ui::menu_item("Open a file…", "A scene, a URDF robot or a DH table. You can also drop one on the window.",
                    "Ctrl+O"))
    ask_open(app);
  if (ui::menu_item("Paste a DH table", "Or a 4 × 4 matrix, as the target", "Ctrl+V"))
    app.between_frames = [&app] { paste(app); };
  if (!app.recent_files.empty()) ui::section("Recent");
  for (const std::string& file : app.recent_files) {
    ImGui::PushID(file.c_str());
    if (ui::menu_item(std::filesystem::path(file).filename().string(), file)) open_in_window(app, file);
    ImGui::PopID();
  }
  ImGui::Columns(1);
  ImGui::EndPopup();
}

void settings_menu(App& app) {
  if (!ui::begin_menu("settings", ui::button("More##Settings", Emphasis::Quiet, "Theme, size, units and keys"), 270))
    return;
  ui::section("Look");
  if (const auto theme = ui::segmented({{"Light", "Dark on white, as for print"}, {"Dark", "Light on dark"}},
                                       app.view.dark ? 1 : 0, ui::room()))
    app.view.dark = *theme == 1;
  const float third = ui::share(3);
  if (ui::button("Smaller", Emphasis::Plain, "Ctrl and −", true, third)) zoom_interface(app, -1);
  ImGui::SameLine();
  if (ui::button(format_fixed(100.0 * app.zoom, 0) + "%##Actual size", Emphasis::Quiet,
                 "Back to the usual size (Ctrl+0)", true, third))
    zoom_interface(app, 0);
  ImGui::SameLine();
  if (ui::button("Larger", Emphasis::Plain,
                 "Enlarge everything, as for a projector, as far as the window has room (Ctrl and +)",
                 app.zoom < app.largest_zoom, third))
    zoom_interface(app, 1);

  ui::section("Units");
  const Units& units = app.scene().units;
  const std::array lengths = {kMetre, kCentimetre, kMillimetre, kInch};
  const int length = static_cast<int>(std::find(lengths.begin(), lengths.end(), units.length) - lengths.begin());
  if (const auto chosen = ui::segmented(
          {{"m", "Metres"}, {"cm", "Centimetres"}, {"mm", "Millimetres"}, {"in", "Inches"}}, length, ui::room()))
    app.edits.emplace_back(edit::SetUnits{{lengths[*chosen], units.angle}});
  if (const auto chosen = ui::segmented({{"degrees", "360 to a turn"}, {"radians", "2π to a turn"}},
                                        units.angle == kDegree ? 0 : 1, ui::room()))
    app.edits.emplace_back(edit::SetUnits{{units.length, *chosen == 0 ? kDegree : kRadian}});
  ui::gap(6);
  if (ui::menu_item("Save as…", "Save the scene under another name", "Ctrl+Shift+S")) save_scene(app, true);
  if (ui::menu_item("Keys and mouse", {}, "?")) app.shows_keys = true;
  if (ui::menu_item("Quit", {}, "Ctrl+Q")) ask_quit(app);
  ImGui::EndPopup();
}

void file_buttons(App& app) {
  float width = ui::button_width("Export…", Emphasis::Primary) + px(10);
  for (const char* label : {"Undo", "Redo", "New", "Open", "Save", "More"})
    width += ui::button_width(label, Emphasis::Quiet);
  ImGui::SameLine(ImGui::GetWindowWidth() - px(17) - width);
  if (ui::button("Undo", Emphasis::Quiet, "Take back the last change (Ctrl+Z)", app.bench.history().can_undo()))
    step_history(app, false);
  ImGui::SameLine(0, 0);
  if (ui::button("Redo", Emphasis::Quiet, "Make it again (Ctrl+Y)", app.bench.history().can_redo()))
    step_history(app, true);
  ImGui::SameLine(0, 0);
  if (ui::button("New", Emphasis::Quiet, "Build an arm of your own (Ctrl+N)")) app.shows_new_arm = true;
  ImGui::SameLine(0, 0);
  if (ui::button("Open", Emphasis::Quiet, "Open a scene or a robot (Ctrl+O)")) ask_open(app);
  ImGui::SameLine(0, 0);
  if (ui::button("Save", Emphasis::Quiet, "Save the robot, the target and the pose as a scene (Ctrl+S)"))
    save_scene(app, false);
  ImGui::SameLine(0, 0);
  settings_menu(app);
  ImGui::SameLine(0, px(10));
  if (ui::button("Export…", Emphasis::Primary, "The chain, code for a board, configurations or a picture (Ctrl+E)"))
    show_export_dialog(app);
}

}  // namespace

void top_bar(App& app) {
  const Pixel corner = ui::pixel(ImGui::GetCursorScreenPos());
  ui::text_in({corner, corner + Pixel(px(60), px(28))}, 0, "iklab", ui::palette().text, TextStyle::Title);
  ImGui::SetCursorPosX(px(84));
  robot_menu(app);
  ImGui::SameLine(px(324));
  const auto mode = ui::segmented(
      {{"Forward", "Forward kinematics: you set the joints, and there is exactly one place for the tool. (M)"},
       {"Inverse",
        "Inverse kinematics: you place the tool, and there may be no way to reach it, one, several or infinitely many. "
        "(M)"}},
      app.scene().mode == Mode::Forward ? 0 : 1, px(170));
  if (mode) app.edits.emplace_back(edit::SetMode{*mode == 0 ? Mode::Forward : Mode::Inverse});
  file_buttons(app);
}

}  // namespace iklab
