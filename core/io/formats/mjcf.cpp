// MuJoCo's models. The reader and the writer of their XML are in io/mjcf/.

#include "core/io/mjcf/mjcf.h"

#include "core/io/text/xml_files.h"

namespace iklab {

Format mjcf_format() {
  return {.name = "mjcf",
          .extension = ".xml",
          .group = "The chain",
          .title = "MuJoCo MJCF",
          .about = "Bodies, joints, inertias and meshes, with a position actuator on each driven joint.",
          .holds = {.tree = true},
          .write = write_mjcf,
          .read = open_mjcf,
          .opens = {".xml", ".mjcf"},
          .sniff = [](std::string_view content) { return xml_root_name(content).starts_with("mujoco"); },
          .order = 40};
}

}  // namespace iklab
