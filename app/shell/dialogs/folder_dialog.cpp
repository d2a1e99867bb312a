#include <fmt/format.h>

#include "app/shell/application.h"
#include "app/widgets/controls.h"

namespace iklab {

Result<std::vector<std::filesystem::path>> robots_in(const std::filesystem::path& folder) {
  constexpr int kMostEntries = 20000;
  const std::vector<std::string> extensions = import_extensions();
  std::vector<std::filesystem::path> robots, tables;
  std::error_code error;
  int entries = 0;
  for (std::filesystem::recursive_directory_iterator
           entry(folder, std::filesystem::directory_options::skip_permission_denied, error),
       end;
       entry != end; entry.increment(error)) {
    if (++entries > kMostEntries)
      return error_at(folder.string(), 0,
                      fmt::format("this folder has more than {} files; open the robot's own", kMostEntries));
    const std::filesystem::path& file = entry->path();
    if (file.filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(error) &&
               (std::ranges::count(extensions, extension_of(file)) > 0 || view_for_file(file.string()))) {
      const Format* format = import_format_for(extension_of(file), "");
      (format != nullptr && format->is_fallback ? tables : robots).push_back(file);
    }
  }
  // A package has text files and scripts too, which are tables only if it has nothing else.
  if (robots.empty()) robots = tables;
  if (robots.empty())
    return error_at(folder.string(), 0, "there is no robot here. Meshes open together with their .urdf file");
  std::ranges::sort(robots);
  return robots;
}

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
