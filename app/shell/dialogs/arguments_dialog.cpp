#include "app/draw/thumbnail.h"
#include "app/shell/dialogs/dialogs.h"
#include "app/widgets/fields.h"
#include "core/ik/serial/wording.h"

namespace iklab {

bool ArgumentsDialog::show(const std::string& file) {
  *this = {};
  file_ = file;

  read_again();
  open_ = !arguments_.empty();
  // What must be chosen comes first, and then what can be chosen from a list.
  std::stable_sort(arguments_.begin(), arguments_.end(), [](const XacroArgument& a, const XacroArgument& b) {
    return std::pair(a.is_needed, !a.choices.empty()) > std::pair(b.is_needed, !b.choices.empty());
  });
  return open_;
}

void ArgumentsDialog::read_again() {
  // Each keeps its row, though a choice may bring further arguments with it.
  for (XacroArgument& argument : xacro_arguments(file_, options_.arguments)) {
    const auto known = std::ranges::find(arguments_, argument.name, &XacroArgument::name);
    if (known == arguments_.end()) {
      arguments_.push_back(std::move(argument));
    } else if (!argument.choices.empty()) {
      argument.is_needed = argument.is_needed || known->is_needed;
      *known = std::move(argument);
    }
  }
  opened_ = arguments_.empty() ? Error{} : open_robot(file_, options_);
}

bool ArgumentsDialog::row(const XacroArgument& argument) {
  using ui::px;
  XacroValues& values = options_.arguments;
  const std::string label = "Argument " + argument.name;
  const bool is_missing = argument.is_needed && !values.contains(argument.name);
  const std::string value = values.contains(argument.name) ? values[argument.name] : is_missing ? "" : argument.usual;
  ui::text_in(
      ui::area(label + " name", {px(190), px(27)}, argument.about.empty() ? argument.name : argument.about).rect, 0,
      argument.name, is_missing ? ui::palette().warning : ui::palette().text);
  ImGui::SameLine();
  std::optional<std::string> chosen;
  if (argument.choices.empty()) {
    chosen = ui::text_field(label, value, ui::room());
  } else if (ui::begin_menu(label,
                            ui::button((is_missing ? "Choose…" : value) + "##" + label, ui::Emphasis::Menu,
                                       argument.about, true, ui::room()),
                            240)) {
    for (const std::string& choice : argument.choices) {
      if (ui::menu_item(choice, {}, {}, choice == value)) chosen = choice;
    }
    ImGui::EndPopup();
  }
  if (!chosen || *chosen == value) return false;
  values[argument.name] = *chosen;
  // A default may be made of other arguments, and only the description can work it out.
  if (!argument.is_needed &&
      (*chosen == argument.usual || (chosen->empty() && argument.usual.find('$') != std::string::npos)))
    values.erase(argument.name);
  return true;
}

void ArgumentsDialog::preview() const {
  const Palette& p = ui::palette();
  const auto missing = std::ranges::find_if(arguments_, [&](const XacroArgument& argument) {
    return argument.is_needed && !options_.arguments.contains(argument.name);
  });
  if (!opened_ && missing != arguments_.end())
    return ui::paragraph("Choose " + missing->name + " to see the robot.", p.text);
  if (!opened_) return ui::paragraph("✕ " + opened_.error().message, p.bad, TextStyle::Small);
  const Scene& scene = opened_->scene;
  ui::paragraph("✓ " + counted(scene.chain().dof(), "joint") + ", and " + opened_->notes.front(), p.text,
                TextStyle::Small);
  const Rect picture = ui::area("Description's arm", ui::pixel(ImGui::GetContentRegionAvail())).rect;
  ui::draw_marks(thumbnail(scene.chain(), scene.q, picture, p), picture);
}

bool ArgumentsDialog::draw() {
  using ui::px;
  if (!ui::begin_dialog("Arguments of the description", open_, {900, 520})) return false;
  ui::caption(std::filesystem::path(file_).filename().string() +
              " makes its robot from these. Those that you leave alone keep their defaults.");
  ImGui::BeginChild("arguments", {ui::room() - px(320), -px(36)});
  bool changed = false;
  for (const XacroArgument& argument : arguments_) changed = row(argument) || changed;
  ImGui::EndChild();
  if (changed) read_again();
  ImGui::SameLine(0, px(16));
  ImGui::BeginChild("described", {0, -px(36)});
  preview();
  ImGui::EndChild();
  const bool opens = ui::button("Open this robot", ui::Emphasis::Primary, "It replaces the robot on screen",
                                static_cast<bool>(opened_));
  if (opens) open_ = false;
  ImGui::EndPopup();
  return opens;
}

}  // namespace iklab
