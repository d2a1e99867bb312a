// A scene with its meshes, as one zip. It opens as any zip of a robot does.

#include <fmt/format.h>

#include "core/ik/serial/wording.h"
#include "core/io/archive/file_tree.h"
#include "core/io/archive/zip_file.h"
#include "core/io/format.h"
#include "core/io/scene/scene_file.h"
#include "core/io/tables/number_list.h"
#include "core/meshes/mesh_file.h"
#include "core/meshes/mesh_paths.h"

namespace iklab {
namespace {

/// Adds a mesh's file to `files`, with its materials and pictures. Only what reads as a mesh is taken, so a robot from
/// someone else cannot have a private file sent on with it.
Result<std::filesystem::path> gather_mesh(const std::string& address, const Robot& robot, FileSet& files) {
  const std::optional<std::filesystem::path> found = find_mesh(address, robot.mesh_folder);
  if (!found) return Error{address + ": not found"};
  const auto tidied = [](const std::filesystem::path& path) {
    return std::filesystem::absolute(path).lexically_normal();
  };
  FileSet read;
  const Result<std::vector<MeshSurface>> surfaces = read_mesh(*found, kMaxTriangles, &read);
  if (!surfaces) return surfaces.error();
  for (const MeshSurface& surface : *surfaces) {
    if (is_listed(extension_of(surface.texture), ".png .jpg .jpeg") && is_file(surface.texture))
      read.insert(surface.texture);
  }
  for (const std::filesystem::path& file : read) files.insert(tidied(file));
  return tidied(*found);
}

std::filesystem::path folder_holding(const FileSet& files) {
  std::filesystem::path folder = files.empty() ? "" : files.begin()->parent_path();
  for (const std::filesystem::path& file : files) {
    while (folder.has_relative_path() && *file.lexically_relative(folder).begin() == "..")
      folder = folder.parent_path();
  }
  return folder;
}

Result<Exported> write_bundle(const Scene& scene, const ExportSettings& /*settings*/) {
  Robot robot = *scene.robot;
  std::vector<Shape*> meshes;
  for (Link& link : robot.links) {
    for (std::vector<Shape>* shapes : {&link.visuals, &link.collisions}) {
      for (Shape& shape : *shapes) {
        if (shape.kind == Shape::Kind::Mesh) meshes.push_back(&shape);
      }
    }
  }
  FileSet files;
  std::map<std::string, Result<std::filesystem::path>> gathered;
  std::vector<std::string> missing;
  for (const Shape* shape : meshes) {
    if (gathered.contains(shape->mesh)) continue;
    const Result<std::filesystem::path>& path = gathered[shape->mesh] = gather_mesh(shape->mesh, robot, files);
    if (!path) missing.push_back(path.error().message);
  }

  // The files keep their places among each other, by which they name their materials and pictures.
  const std::filesystem::path top = folder_holding(files);
  const auto name_in_zip = [&](const std::filesystem::path& file) {
    return "meshes/" + file.lexically_relative(top).generic_string();
  };
  for (Shape* shape : meshes) {
    if (const Result<std::filesystem::path>& path = gathered[shape->mesh]) shape->mesh = name_in_zip(*path);
  }
  robot.mesh_folder.clear();
  Scene sent = scene;
  sent.robot = std::make_shared<const Robot>(std::move(robot));
  std::vector<NamedFile> contents = {{"scene.iklab", scene_text(sent)}};
  if (!contents[0].bytes) return contents[0].bytes.error();
  size_t total = contents[0].bytes->size();
  for (const std::filesystem::path& file : files) {
    const Result<std::string>& bytes =
        contents.emplace_back(NamedFile{name_in_zip(file), read_file(file, kLargestMeshFile)}).bytes;
    if (!bytes) return bytes.error();
    total += bytes->size();
    if (total > kLargestUnzipped)
      return Error{fmt::format("the meshes come to more than {} MB", kLargestUnzipped >> 20)};
  }
  Result<std::string> zip = zip_bytes(contents);
  if (!zip) return zip.error();
  Exported exported{.notes = {fmt::format("The zip has the scene and {} of meshes, and takes {:.1f} MB.",
                                          counted(count(files), "file"), static_cast<double>(zip->size()) / 1e6)},
                    .is_binary = true};
  exported.text = std::move(*zip);
  if (!missing.empty())
    exported.warnings.push_back(
        fmt::format("{} of the meshes cannot be read, and will be missing, such as {}", missing.size(), missing[0]));
  return exported;
}

}  // namespace

Format bundle_format() {
  return {.name = "bundle",
          .extension = ".zip",
          .group = "The chain",
          .title = "Scene with its meshes",
          .about = "One file to send to a class. It opens as it is, on the desktop and in a browser.",
          .holds = {.tree = true, .loops = true, .whole_scene = true},
          .write = write_bundle,
          .order = 11};
}

}  // namespace iklab
