#include "app/cli/arguments.h"
#include "app/gl/headless.h"
#include "app/viewport/svg.h"
#include "app/widgets/snapshot.h"
#include "app/workbench/workbench.h"

namespace iklab {

Result<int> run_render(const RenderOptions& options) {
  const std::string extension = options.extension.empty() ? extension_of(options.output) : options.extension;
  if (extension != ".png" && extension != ".svg")
    return error_at(options.output, 0, "a picture is written as .png or .svg");
  const Result<PixelSize> size = parse_size(options.size, {16, 16}, kLargestPicture);
  if (!size) return size.error();
  Result<Scene> scene = load_scene(options.robot);
  if (!scene) return scene.error();
  if (const Result<Task> task = apply_target(options.target, *scene); !task) return task.error();
  Workbench bench(*scene);
  if (!options.q.empty()) {
    const Result<JointVector> q = parse_joints("--q", options.q, bench.derived().chain());
    if (!q) return q.error();
    bench.apply(edit::SetJoints{*q});
  }
  ViewState view;
  view.dark = options.dark;
  const std::array<std::string_view, 4> names = {"angled", "front", "side", "top"};
  view.camera.look_from(static_cast<StandardView>(std::find(names.begin(), names.end(), options.view) - names.begin()));
  frame_scene(bench.scene(), bench.derived(), false, view.camera);

  MeshLoader loader;
  loader.load(bench.scene().robot);
  loader.wait();
  view.meshes = loader.progress().meshes;
  for (const std::string& failure : loader.progress().failures) print_warning(failure);

  const Result<std::shared_ptr<void>> context = extension == ".png" ? open_headless_context() : std::shared_ptr<void>();
  if (!context) return context.error();
  const Result<std::string> bytes =
      (extension == ".png" ? png_of : svg_of)(bench.scene(), bench.derived(), view, size->width, size->height);
  if (!bytes) return error_at(options.output, 0, bytes.error().message);
  return write_output(options.output, *bytes);
}

}  // namespace iklab
