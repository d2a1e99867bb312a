#include "app/robot/panels/panels.h"
#include "app/shell/dialogs/dialogs.h"
#include "app/shell/film.h"

namespace iklab {
namespace {

using ui::px;

void remarks(const Exported& exported) {
  for (std::string warning : exported.warnings) {
    warning[0] = static_cast<char>(std::toupper(warning[0]));
    ui::paragraph(warning + (warning.ends_with('.') ? "" : "."), ui::palette().warning, TextStyle::Small);
  }
  for (const std::string& note : exported.notes) ui::paragraph(note, ui::palette().text, TextStyle::Small);
}

/// On a chequerboard, which shows where it is clear.
void show_fitted(const std::shared_ptr<const Bitmap>& bitmap, const Rect& room) {
  const Pixel size(bitmap->width, bitmap->height), fit = room.size() / size,
                                                   half = glm::floor(size * std::min(fit.x, fit.y) / 2.0F);
  const Rect place{glm::round(room.centre()) - half, glm::round(room.centre()) + half};
  const glm::ivec2 squares = glm::ceil(place.size() / px(16));
  Marks marks;
  for (int i = 0; i < squares.x * squares.y; ++i) {
    const glm::ivec2 square(i % squares.x, i / squares.x);
    const Pixel corner = place.min + px(16) * Pixel(square);
    if ((square.x + square.y) % 2 == 0)
      marks.emplace_back(Fill{corners_of({corner, glm::min(corner + px(16), place.max)}), ui::palette().border, false});
  }
  marks.emplace_back(Image{bitmap, {{place.min.x, place.max.y}, place.max, place.min, {place.max.x, place.min.y}}});
  marks.emplace_back(Stroke{corners_of(place), ui::palette().border, 1, true});
  ui::draw_marks(marks, room);
}

}  // namespace

void ExportDialog::show(const EditorState& state, const std::string& format) {
  if (!format.empty()) format_ = format;
  if (!state.context().allows(Control::Extras)) format_ = "python";
  open_ = true;
  is_stale_ = true;
}

Result<Exported> ExportDialog::exported(const EditorState& state, const std::filesystem::path& folder) const {
  if (!is_picture()) return export_scene(*export_format_named(format_), state.editor.scene(), {folder, prefix_});
  const Result<std::string> picture = state.figure(format_, style());
  return picture ? Result<Exported>(Exported{*picture}) : picture.error();
}

FigureStyle ExportDialog::style() const {
  const glm::ivec2 size = films() ? film_size_ : size_;
  return {size.x, size.y, ground_, label_size_};
}

void ExportDialog::draw_picture(const EditorState& state) {
  // A very large picture is drawn smaller, and has the same proportions.
  constexpr int kLargestDrawn = 2560, kLargestShown = 1000;
  FigureStyle drawn = films() ? Film::adapted(style()) : style();
  const double share = std::min(1.0, static_cast<double>(kLargestDrawn) / std::max(drawn.width, drawn.height));
  drawn.width = std::max(1, static_cast<int>(share * drawn.width));
  drawn.height = std::max(1, static_cast<int>(share * drawn.height));
  const Result<Bitmap> bitmap = state.pixels(drawn);
  if (!bitmap) preview_ = bitmap.error();
  if (bitmap) picture_ = std::make_shared<const Bitmap>(shrunk(*bitmap, kLargestShown));
}

void ExportDialog::tell_views(const EditorState& state) const {
  for (const std::unique_ptr<View>& view : state.views) view->exported(state.context(), format_);
}

std::string ExportDialog::extension() const {
  return is_picture() ? "." + format_ : std::string(export_format_named(format_)->extension);
}

void ExportDialog::refresh(const EditorState& state) {
  preview_ = is_picture() ? Exported() : exported(state, state.editor.scene().robot->mesh_folder);
  copied_ = false;
}

void ExportDialog::format_list() {
  const auto item = [&](std::string_view name, std::string_view title, std::string_view extension) {
    const bool clicked = ui::menu_item(std::string(title), {}, std::string(extension), format_ == name);
    if (format_ == name && ImGui::IsWindowAppearing()) ImGui::SetScrollHereY();
    if (!clicked) return;
    format_ = name;
    is_stale_ = true;
  };
  // In two columns, so that every format is in sight.
  ImGui::BeginChild("formats", {px(450), 0}, true);
  ImGui::Columns(2, nullptr, false);
  std::string_view group;
  int listed = 0;
  for (const Format& format : export_formats()) {
    if (std::exchange(group, format.group) != format.group) {
      if (ImGui::GetColumnIndex() == 0 && 2 * listed >= count(export_formats())) ImGui::NextColumn();
      ui::section(std::string(group));
    }
    ++listed;
    item(format.name, format.title, format.extension);
  }
  ui::section("Pictures");
  item("png", "PNG picture", ".png");
  item("svg", "SVG drawing", ".svg");
  item("pdf", "PDF drawing", ".pdf");
  item("gif", "GIF animation", ".gif");
  ImGui::Columns(1);
  ImGui::EndChild();
}

void ExportDialog::picture_fields() {
  glm::ivec2& size = films() ? film_size_ : size_;
  for (int i = 0; i < 2; ++i) {
    if (i > 0) ImGui::SameLine();
    const auto pixels = ui::number({i == 0 ? "Picture width" : "Picture height",
                                    i == 0 ? "width" : "height",
                                    {"px", Dimension::Number, 1, 0},
                                    5,
                                    px(130)},
                                   size[i]);
    if (!pixels) continue;
    size[i] = static_cast<int>(std::clamp<double>(*pixels, 16, films() ? Film::kLargestSide : kLargestPicture));
    is_stale_ = true;
  }
  ImGui::SameLine();
  if (const auto share =
          ui::number({"Label size",
                      "labels",
                      {"%", Dimension::Number, 0.01, 0},
                      0.01,
                      px(120),
                      "The size of the labels and the lines. Make them larger for a slide, or for a narrow column."},
                     label_size_)) {
    label_size_ = static_cast<float>(kLabelSizes.clamp(*share));
    is_stale_ = true;
  }
  ImGui::SameLine();
  std::vector<ui::Choice> grounds = {{"As on screen", "The theme's own background"},
                                     {"White", "For paper. It takes the light theme."},
                                     {"Clear", "No background, so that a slide's shows through"}};
  if (films()) grounds.pop_back();
  if (const auto chosen = ui::segmented(grounds, std::min(static_cast<int>(ground_), count(grounds) - 1),
                                        std::min(ui::room(), px(260)))) {
    ground_ = static_cast<Ground>(*chosen);
    is_stale_ = true;
  }
}

void ExportDialog::prefix_field() {
  const std::string before = prefix_;
  ui::text_in(
      ui::area("Prefix label", {px(124), px(27)}, "Give each arm its own, and their headers can be used together").rect,
      0, "Names start with", ui::palette().text);
  ImGui::SameLine();
  ui::text_input("Prefix", prefix_, px(160));
  if (prefix_ != before) is_stale_ = true;
}

void ExportDialog::preview() const {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ui::im(ui::palette().canvas));
  ImGui::BeginChild(("preview " + format_).c_str(), {0, -px(36)}, true, ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PopStyleColor();
  if (!preview_) {
    ui::paragraph("✕ " + preview_.error().message, ui::palette().bad);
  } else if (is_picture()) {
    if (picture_) show_fitted(picture_, ui::area("Preview", ui::pixel(ImGui::GetContentRegionAvail())).rect);
  } else if (preview_->is_binary) {
    ui::caption("A zip has no text to show here.");
  } else {
    ImGui::PushFont(ui::context().font(TextStyle::Code));
    ImGui::TextUnformatted(preview_->text.data(), preview_->text.data() + preview_->text.size());
    ImGui::PopFont();
  }
  ImGui::EndChild();
}

ExportDialog::Choice ExportDialog::draw(const EditorState& state, Commands& commands) {
  if (!ui::begin_dialog("Export", open_, {1220, 690})) {
    picture_.reset();
    return Choice::None;
  }
  // A picture takes too long to be drawn again all through a drag of its size.
  if (!(is_picture() && ImGui::IsAnyMouseDown()) && std::exchange(is_stale_, false)) {
    refresh(state);
    if (is_picture()) commands.later([this, &state](Host&) { draw_picture(state); });
  }
  const FrameContext context = state.context();
  format_list();
  ImGui::SameLine(0, px(14));
  ImGui::BeginChild("export");
  ui::caption(format_ == "gif" ? "Record a drag or a change of branch, or save the playback of the Motion or the "
                                 "Solvers view. A playback of over 20 s is speeded up."
              : is_picture()   ? "The view as it is on screen, with its ghosts and labels but no handles, at any size."
                               : std::string(export_format_named(format_)->about));
  if (is_picture()) picture_fields();
  if (!is_picture() && export_format_named(format_)->takes_prefix) prefix_field();
  if (!is_picture() && export_format_named(format_)->holds.servo_program && context.allows(Control::Extras) &&
      wiring_choice(context, commands)) {
    is_stale_ = true;
  }
  if (preview_) remarks(*preview_);
  preview();
  Choice choice = Choice::None;
  const bool can_save = preview_ && (!films() || state.reel());
  if (ui::button("Save to a file…", ui::Emphasis::Primary,
                 can_save || !films() ? "" : "There is no playback here. Record something instead.", can_save))
    choice = Choice::Save;
  ImGui::SameLine();
  if (films() && ui::button("Record a drag…", can_save ? ui::Emphasis::Plain : ui::Emphasis::Primary,
                            "All that you then do in the view is kept, until you save it"))
    choice = Choice::Record;
  if (choice != Choice::None) open_ = false;
  if ((!is_picture() || format_ == "svg") && !(preview_ && preview_->is_binary) &&
      ui::button(copied_ ? "✓ Copied##Copy" : "Copy", ui::Emphasis::Plain, "Put this text on the clipboard",
                 static_cast<bool>(preview_))) {
    ImGui::SetClipboardText((is_picture() ? state.svg(style()) : preview_->text).c_str());
    copied_ = true;
    tell_views(state);
  }
  ImGui::EndChild();
  ImGui::EndPopup();
  return choice;
}

}  // namespace iklab
