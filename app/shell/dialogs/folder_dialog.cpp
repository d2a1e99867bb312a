

#include "app/shell/application.h"
#include "app/widgets/controls.h"

namespace iklab {

void FolderDialog::show(std::filesystem::path folder, std::vector<std::filesystem::path> files) {
  open_ = true;
  folder_ = std::move(folder);
  files_ = std::move(files);
}

void FolderDialog::draw(Commands& commands) {
  if (!ui::begin_dialog("Which of these files?", open_, {620, 420})) return;
  ImGui::BeginChild("files");
  for (const std::filesystem::path& file : files_) {
    if (!ui::menu_item(file.lexically_relative(folder_).generic_string())) continue;
    commands.later([name = file.string()](Host& host) { host.open_file(name); });
    open_ = false;
  }
  ImGui::EndChild();
  ImGui::EndPopup();
}

}  // namespace iklab
