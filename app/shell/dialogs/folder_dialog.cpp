

#include "app/shell/application.h"
#include "app/widgets/controls.h"

namespace iklab {

void FolderDialog::show(std::filesystem::path folder, std::vector<std::filesystem::path> files) {
  open_ = true;
  folder_ = std::move(folder);
  files_ = std::move(files);
}

void FolderDialog::draw(Commands& commands) {
  if (!ui::begin_dialog("Which of these files?", open_, {760, 520})) return;
  ImGui::BeginChild("files");
  for (const std::filesystem::path& file : files_) {
    const std::filesystem::path within = file.lexically_relative(folder_);
    if (!ui::titled_row(within.generic_string(), ui::room(), within.filename().string(),
                        within.parent_path().generic_string(), false)
             .clicked)
      continue;
    commands.later([name = file.string()](Host& host) { host.open_file(name); });
    open_ = false;
  }
  ImGui::EndChild();
  ImGui::EndPopup();
}

}  // namespace iklab
