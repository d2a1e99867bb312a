#include <fmt/format.h>

#include "app/cli/arguments.h"
#include "core/formats/scene_file.h"
#include "core/formats/urdf.h"

namespace iklab {

Result<int> run_export(const ExportOptions& options) {
  Result<Scene> scene = load_scene(options.robot);
  if (!scene) return scene.error();
  if (const Result<Task> task = apply_target(options.target, *scene); !task) return task.error();
  const std::string format = options.format.empty() ? extension_of(options.output) : "." + options.format;
  if (format != ".iklab" && format != ".urdf")
    return error_at(options.output, 0, "the formats are iklab and urdf; choose by extension or with --format");
  const std::string text = format == ".urdf" ? urdf_text(*scene->robot) : scene_text(*scene);
  if (options.output == "-") {
    fmt::print("{}", text);
  } else if (const Result<> written = write_file(options.output, text); !written) {
    return written.error();
  }
  return kExitSolved;
}

}  // namespace iklab
