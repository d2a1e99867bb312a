#include "app/cli/arguments.h"
#include "app/cli/posing.h"
#include "app/gl/objects.h"
#include "app/platform/system.h"
#include "app/robot/gallery/gallery.h"
#include "app/shell/film.h"
#include "core/editor/editor.h"

namespace iklab {
namespace {

Result<std::string> gif_of(std::unique_ptr<EditorState> state, const FigureStyle& style) {
  Film film(std::move(state), style);
  const Result<> shot = film.shoot(INFINITY);
  return shot ? Result<std::string>(film.finish()) : shot.error();
}

}  // namespace

Result<int> run_render(const RenderOptions& options) {
  if (const Result<> spared = spare_input(options.output, options.robot.robot); !spared) return spared.error();
  Result<Scene> scene = load_scene(options.robot, true);
  if (scene) scene = with_typed_targets(*scene, options.robot, options.target);
  return scene ? render_scene(*scene, options) : scene.error();
}

Result<int> render_scene(const Scene& scene, const RenderOptions& options) {
  const std::string extension = options.extension.empty() ? extension_of(options.output) : options.extension;
  if (extension != ".png" && extension != ".svg" && extension != ".pdf" && extension != ".gif")
    return error_at(options.output, 0, "a picture is written as .png, .svg or .pdf, and an animation as .gif");
  const Result<PixelSize> size =
      parse_size(options.size, {16, 16}, extension == ".gif" ? Film::kLargestSide : kLargestPicture);
  if (!size) return size.error();
  const std::unique_ptr<Executor> executor = system_executor();
  Executor& jobs = *executor;
  auto state = std::make_unique<EditorState>(scene, jobs);
  if (const Result<> posed = set_typed_joints(state->editor, options.q); !posed) return posed.error();
  ViewState& view = state->view;
  view.shows_handles = false;
  if (extension == ".gif" || options.path) view.page = "timeline";
  view.dark = options.dark;
  view.gallery.is_on = options.gallery;
  const std::array<std::string_view, 4> names = {"angled", "front", "side", "top"};
  view.camera.look_from(static_cast<StandardView>(std::find(names.begin(), names.end(), options.view) - names.begin()));
  state->finish();
  if (const std::optional<std::string> why_not = options.gallery ? why_no_gallery(state->context()) : std::nullopt)
    return Error{"there is no gallery to draw. " + (extension == ".gif" ? "An animation follows one arm." : *why_not)};
  state->fit_camera();
  MeshLoader loader(jobs);
  loader.load(scene.robot);
  loader.wait();
  view.meshes = loader.progress();
  for (const std::string& failure : loader.progress().failures) print_warning(failure);

  const Result<std::shared_ptr<void>> context =
      extension == ".png" || extension == ".gif" ? open_headless_context(load_opengl) : std::shared_ptr<void>();
  if (!context) return context.error();
  const Ground ground = options.background == "white"   ? Ground::White
                        : options.background == "clear" ? Ground::Clear
                                                        : Ground::Theme;
  const FigureStyle style{size->width, size->height, ground, static_cast<float>(options.label_size)};
  const Result<std::string> bytes =
      extension == ".gif" ? gif_of(std::move(state), style) : state->figure(extension.substr(1), style);
  if (!bytes) return error_at(options.output, 0, bytes.error().message);
  return write_output(options.output, *bytes);
}

}  // namespace iklab
