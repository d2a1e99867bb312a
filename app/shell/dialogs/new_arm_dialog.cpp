#include "app/draw/thumbnail.h"
#include "app/shell/dialogs/dialogs.h"
#include "app/widgets/controls.h"
#include "core/io/scene/presets.h"

namespace iklab {

NewArmChoice new_arm_dialog(bool& open, Commands& commands) {
  using ui::px;
  if (!ui::begin_dialog("New arm", open, {860, 560})) return NewArmChoice::None;
  NewArmChoice choice = NewArmChoice::None;
  static const std::vector<Scene> kStarts = [] {
    std::vector<Scene> scenes;
    // The arms come first among the presets.
    for (size_t i = 0; !presets()[i].is_body; ++i) scenes.push_back(presets()[i].scene());
    return scenes;
  }();
  ui::caption("Start from the arm that is most like yours, and then change its lengths, joints and limits.");
  const Palette& p = ui::palette();
  constexpr int kColumns = 6;
  const Pixel size(ui::share(kColumns), std::floor((ImGui::GetContentRegionAvail().y - px(54)) / 3));
  for (int i = 0; i < count(kStarts); ++i) {
    if (i % kColumns > 0) ImGui::SameLine();
    const Preset& preset = presets()[i];
    const ui::Area tile = ui::area("New " + preset.title, size, preset.about);
    ui::box(tile.rect, tile.hovered ? p.field : p.canvas, tile.hovered ? p.accent : p.border);
    const Rect picture{tile.rect.min + px(6), tile.rect.max - Pixel(px(6), px(28))};
    ui::draw_marks(thumbnail(kStarts[i].chain(), kStarts[i].q, picture, p), tile.rect);
    ui::text_in({{tile.rect.min.x, picture.max.y}, tile.rect.max}, 0.5F, preset.title, p.text, TextStyle::SmallBold);
    if (!tile.clicked) continue;
    open = false;
    commands.later([name = preset.name](Host& host) { host.open_file(name); });
  }
  ui::gap(6);
  if (ui::button("Type or paste a DH table…", ui::Emphasis::Plain,
                 "From homework, a spreadsheet or a data sheet. M with a list of screw axes will do too.")) {
    open = false;
    choice = NewArmChoice::Table;
  }
  ImGui::SameLine();
  if (ui::button("Open a URDF or a scene…", ui::Emphasis::Plain,
                 "xacro, MJCF and zips open too. You can also drop a file or a folder on the window.")) {
    open = false;
    choice = NewArmChoice::File;
  }
  ImGui::EndPopup();
  return choice;
}

}  // namespace iklab
