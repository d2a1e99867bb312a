// URDF, the robot description of ROS. The reader and the writer of its XML are in io/urdf/.

#include "core/io/urdf/urdf.h"

#include <fmt/format.h>

#include "core/io/archive/file_tree.h"
#include "core/io/exports/simulation.h"
#include "core/io/open.h"
#include "core/meshes/mesh_paths.h"

namespace iklab {
namespace {

Result<Opened> read_urdf_file(std::string_view text, const std::string& file, const OpenOptions& options) {
  Result<RobotFile> read = parse_urdf(text, file, options.arguments);
  return read ? open_tree(std::move(*read), options) : read.error();
}

Result<Exported> write_urdf_file(const Scene& scene, const ExportSettings& settings) {
  Robot robot = with_meshes_seen_from(*scene.robot, settings.folder);
  const bool has_estimates = estimate_missing_dynamics(robot, scene.chain().size);
  Exported exported{urdf_text(robot)};
  if (has_meshes(robot) && zip_around(robot.mesh_folder))
    exported.warnings.emplace_back(
        "the meshes are in a zip, where other programs will not find them; unpack it, and open the robot from there");
  if (has_estimates) {
    const std::string note =
        "The masses, inertias, efforts and speeds that the robot lacked are estimates, so that simulators can load and "
        "drive it.";
    const size_t second_line = exported.text.find('\n') + 1;  // the XML declaration must stay first
    exported.text.insert(second_line, "<!-- " + note + " -->\n");
    exported.notes.push_back(note);
  }
  return exported;
}

}  // namespace

Format urdf_format() {
  return {.name = "urdf",
          .extension = ".urdf",
          .group = "The chain",
          .title = "URDF",
          .about = "For ROS and most simulators, with the robot's names, shapes and inertias.",
          .holds = {.robot = true, .tree = true},
          .write = write_urdf_file,
          .read = read_urdf_file,
          .opens = {".urdf", ".xacro"},
          .sniff =
              [](std::string_view content) {
                return content.starts_with('<') && !xml_root_name(content).starts_with("mujoco");
              },
          .order = 20};
}

}  // namespace iklab
