// iklab's own scenes. The reader and the writer of their JSON are in io/scene/.

#include "core/io/archive/file_tree.h"
#include "core/io/format.h"
#include "core/io/scene/scene_file.h"
#include "core/meshes/mesh_paths.h"

namespace iklab {
namespace {

Result<Opened> read_scene_file(std::string_view text, const std::string& file, const OpenOptions& /*options*/) {
  Result<Scene> scene = parse_scene(text, file);
  if (!scene) return scene.error();
  // On another machine the folder of the meshes is missing, so they are looked for beside the scene.

  if (has_meshes(*scene->robot) && !is_folder(scene->robot->mesh_folder)) {
    Robot robot = *scene->robot;
    robot.mesh_folder = mesh_folder_beside(file);
    scene->robot = std::make_shared<const Robot>(std::move(robot));
  }
  return Opened{std::move(*scene)};
}

}  // namespace

Format scene_format() {
  return {.name = "iklab",
          .extension = ".iklab",
          .group = "The chain",
          .title = "iklab scene",
          .about = "Everything: the robot, the target, the pose, servos and saved poses.",
          .holds = {.robot = true, .tree = true, .loops = true, .whole_scene = true},
          .write = [](const Scene& scene, const ExportSettings&) { return as_exported(scene_text(scene)); },
          .read = read_scene_file,
          .opens = {".iklab"},
          .sniff = [](std::string_view content) { return content.starts_with('{'); },
          .order = 10};
}

}  // namespace iklab
