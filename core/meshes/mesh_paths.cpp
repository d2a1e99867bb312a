#include "core/meshes/mesh_paths.h"

#include <cstdlib>
#include <sstream>

#include "core/io/archive/file_tree.h"

namespace iklab {
namespace {

namespace fs = std::filesystem;

constexpr char kListSeparator = fs::path::preferred_separator == '/' ? ':' : ';';

std::vector<fs::path> package_folders() {
  std::vector<fs::path> folders;
  for (const auto& [variable, below] : {std::pair{"ROS_PACKAGE_PATH", ""}, std::pair{"AMENT_PREFIX_PATH", "share"}}) {
    const char* value = std::getenv(variable);
    std::istringstream list(value != nullptr ? value : "");
    for (std::string folder; std::getline(list, folder, kListSeparator);) folders.push_back(fs::path(folder) / below);
  }
  return folders;
}

}  // namespace

bool has_meshes(const Robot& robot) {
  const auto is_mesh = [](const Shape& shape) { return shape.kind == Shape::Kind::Mesh; };
  return std::any_of(robot.links.begin(), robot.links.end(), [&](const Link& link) {
    return std::any_of(link.visuals.begin(), link.visuals.end(), is_mesh) ||
           std::any_of(link.collisions.begin(), link.collisions.end(), is_mesh);
  });
}

std::string mesh_folder_beside(const fs::path& file) { return real_path(file).parent_path().string(); }

std::optional<fs::path> find_mesh(const std::string& address, const fs::path& folder) {
  const size_t scheme_end = address.find("://");
  const std::string scheme = scheme_end == std::string::npos ? "file" : address.substr(0, scheme_end);
  if (scheme != "file" && scheme != "package" && scheme != "model") return std::nullopt;  // only local files are opened
  std::string written = local_path(scheme_end == std::string::npos ? address : address.substr(scheme_end + 3));

  std::vector<fs::path> starts = scheme == "file" ? std::vector<fs::path>() : package_folders();
  for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) starts.push_back(above);

  if (is_file(folder / written)) return folder / written;
  // A package is often unpacked under another name, so its first folders may have to be dropped.
  for (int dropped = 0; dropped < 4 && !written.empty(); ++dropped) {
    for (const fs::path& start : starts) {
      if (is_file(start / written)) return start / written;
    }
    written = written.find('/') == std::string::npos ? "" : written.substr(written.find('/') + 1);
  }
  return std::nullopt;
}

Robot with_meshes_seen_from(Robot robot, const fs::path& folder) {
  std::error_code error;
  for (Link& link : robot.links) {
    for (std::vector<Shape>* shapes : {&link.visuals, &link.collisions}) {
      for (Shape& shape : *shapes) {
        if (shape.mesh.empty() || shape.mesh.find("://") != std::string::npos || fs::path(shape.mesh).is_absolute())
          continue;
        if (const auto file = find_mesh(shape.mesh, robot.mesh_folder))
          shape.mesh = fs::proximate(*file, folder, error).generic_string();
      }
    }
  }
  return robot;
}

}  // namespace iklab
