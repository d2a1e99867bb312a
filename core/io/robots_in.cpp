// A maker's package has many files that look like robots: macros, scenes, manifests and meshes. This finds those that a
// user would open.

#include <fmt/format.h>

#include <set>

#include "core/io/archive/file_tree.h"
#include "core/io/archive/zip_file.h"
#include "core/io/open.h"
#include "core/io/tables/number_list.h"
#include "core/io/xacro/xacro.h"

namespace iklab {
namespace {

using Paths = std::vector<std::filesystem::path>;

Result<Paths> files_below(const std::filesystem::path& folder) {
  Paths files;
  size_t seen = 0;
  for (Paths waiting = {folder}; !waiting.empty();) {
    const Result<Paths> entries = entries_of(waiting.back());
    waiting.pop_back();
    if (!entries) return entries.error();
    seen += entries->size();
    if (seen > kMostZipEntries)
      return error_at(folder.string(), 0,
                      fmt::format("this folder has more than {} files; open the robot's own", kMostZipEntries));
    for (const std::filesystem::path& entry : *entries) {
      std::error_code none;
      if (is_file(entry) || extension_of(entry) == ".zip") {
        files.push_back(entry);
      } else if (!std::filesystem::is_symlink(entry, none)) {
        waiting.push_back(entry);
      }
    }
  }
  std::ranges::sort(files);
  return files;
}

/// Whether a file of XML is a robot. A damaged one may be, and opening it says what is wrong.
bool is_xml_robot(const std::filesystem::path& file, std::set<std::filesystem::path>& included) {
  const Result<std::string> text = read_file_as_text(file);
  if (!text) return extension_of(file) != ".xml";
  const std::string_view root_name = xml_root_name(*text);
  if (root_name != "robot" && root_name != "mujoco") return extension_of(file) == ".urdf";
  XmlFiles files;
  try {
    const XmlElement& root = files.parse(*text, file.string());
    // MoveIt's SRDF has the same root as a URDF.
    if (root_name == "robot") return makes_a_robot(root) && extension_of(file.stem()) != ".srdf";
    for (const XmlElement* include : children_of(root, "include"))
      included.insert((file.parent_path() / attribute_or(*include, "file")).lexically_normal());
    return root.FirstChildElement("worldbody") != nullptr || root.FirstChildElement("include") != nullptr;
  } catch (const Error&) {
    return true;
  }
}

}  // namespace

Result<Paths> robots_in(const std::filesystem::path& folder, const std::vector<std::string>& other) {
  const Result<Paths> files = files_below(folder);
  if (!files) return files.error();
  // A package has meshes and scripts too, which are skeletons and tables only if it has nothing else.
  Paths robots, doubtful;
  std::set<std::filesystem::path> included;
  const std::vector<std::string> extensions = import_extensions();
  for (const std::filesystem::path& file : *files) {
    const std::string extension = extension_of(file);
    if (std::ranges::count(other, extension) > 0) {
      robots.push_back(file);
    } else if (is_listed(extension, ".urdf .xacro .xml .mjcf")) {
      if (is_xml_robot(file, included)) robots.push_back(file);
    } else if (extension != ".zip" && std::ranges::count(extensions, extension) > 0) {
      (is_listed(extension, ".gltf .glb") || import_format_for(extension, "")->is_fallback ? doubtful : robots)
          .push_back(file);
    }
  }
  // An MJCF scene and the robot that it includes are one choice.
  Paths outermost = robots;
  std::erase_if(outermost,
                [&](const std::filesystem::path& file) { return included.contains(file.lexically_normal()); });
  if (!outermost.empty()) return outermost;
  if (robots.empty() && doubtful.empty())
    return error_at(folder.string(), 0,
                    "there is no robot here. Meshes open together with their URDF, xacro or MJCF file");
  return robots.empty() ? doubtful : robots;
}

}  // namespace iklab
