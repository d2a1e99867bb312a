#include "app/cli/window_command.h"

#include "app/cli/arguments.h"
#include "app/cli/output_guard.h"
#include "app/cli/posing.h"
#include "app/platform/system.h"
#include "app/shell/application.h"
#include "app/shell/window.h"
#include "core/io/archive/file_tree.h"
#include "core/io/scene/presets.h"

namespace iklab {

namespace {

/// Whether the window must first ask which robot of a folder is meant, or for an argument that its description needs.
bool needs_a_choice(const RobotOptions& options) {
  if (find_preset(options.robot) != nullptr || !options.open.arguments.empty()) return false;
  const Result<std::vector<std::filesystem::path>> files =
      is_folder(options.robot) ? robots_in(options.robot) : std::vector<std::filesystem::path>{options.robot};
  return files && (files->size() > 1 ||
                   std::ranges::any_of(xacro_arguments(files->front().string(), {}), &XacroArgument::is_needed));
}

}  // namespace

Result<int> run_window(const WindowOptions& options) {
  if (const Result<> spared = spare_input(options.report, options.robot.robot); !spared) return spared.error();
  WindowSetup setup{.name = options.robot.robot,
                    .file = scene_file_named(options.robot.robot),
                    .dark = options.dark,
                    .gallery = options.gallery,
                    .zoom = options.scale > 0 ? static_cast<float>(options.scale) : 1,
                    .report = options.report};
  if (!options.size.empty()) {
    const Result<PixelSize> size = parse_size(options.size, {kSmallestWindow[0], kSmallestWindow[1]}, kLargestPicture);
    if (!size) return size.error();
    setup.size = std::array{size->width, size->height};
  }
  if (options.streams) {
    const Result<StreamSettings> stream = parse_stream(options.stream);
    if (!stream) return stream.error();
    setup.stream = *stream;
  }

  if (is_link(setup.name)) std::swap(setup.opens_later, setup.name);
  if (view_for_file(setup.name) || needs_a_choice(options.robot)) setup.opens_later = setup.name;
  OpenOptions with_sliders = options.robot.open;
  with_sliders.dh.guesses_lengths = true;
  Result<Opened> opened = setup.name.empty() || !setup.opens_later.empty() ? open_robot(presets().front().name)
                                                                           : open_robot(setup.name, with_sliders);
  if (!opened) return opened.error();
  if (const Result<> moved = apply_tool_point(options.robot.tool_point, opened->scene); !moved) return moved.error();
  if (options.robot.limits || options.robot.ignore_limits) opened->scene.limits_on = options.robot.limits;
  if (options.robot.whole || !options.robot.aims.empty()) {
    Result<Scene> whole = opened->scene.body ? opened->scene : edited(opened->scene, edit::TakeWholeBody{});
    if (whole) whole = with_typed_targets(*whole, options.robot, {});
    if (!whole) return whole.error();
    opened = Opened{*whole, {}, opened->warnings};
  }
  setup.opened = *opened;
  if (const Result<> done = run_main_loop(setup); !done) return done.error();
  return kExitSolved;
}

}  // namespace iklab
