#include "app/cli/arguments.h"
#include "app/gl/headless.h"
#include "app/widgets/snapshot.h"
#include "app/workbench/workbench.h"

namespace iklab {

Result<int> run_render(const RenderOptions& options) {
  if (extension_of(options.output) != ".png") return error_at(options.output, 0, "a picture is written as .png");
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

  const Result<std::shared_ptr<void>> context = open_headless_context();
  if (!context) return context.error();
  const Result<std::string> png = png_of(bench.scene(), bench.derived(), view, size->width, size->height);
  if (!png) return png.error();
  if (const Result<> written = write_file(options.output, *png); !written) return written.error();
  return kExitSolved;
}

}  // namespace iklab
