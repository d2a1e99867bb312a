#include <fmt/ranges.h>

#include "app/robot/picture/shown_body.h"
#include "app/views/motion/motion.h"
#include "core/ik/serial/wording.h"
#include "core/io/drawing/path_files.h"

namespace iklab {

Scene scene_for_path(const FrameContext& context) {
  Scene scene = context.scene;
  const int chosen = context.derived.tree() != nullptr ? chosen_target_of(scene, context.view) : -1;
  if (chosen >= 0 && context.view.chosen_link >= 0 && scene.path.empty() && !scene.targets[chosen].is_gaze)
    scene.path.link = scene.targets[chosen].link;
  return scene;
}

std::vector<int> carrying_joints(const FrameContext& context) {
  std::vector<int> driven = context.derived.ik->independent_columns();
  if (context.derived.tree() == nullptr) return driven;
  std::vector<int> carrying = context.derived.body_model()->joints_to(path_link(context.scene)).columns;
  std::erase_if(carrying, [](int column) { return column < kBaseVariables; });
  return carrying.empty() ? driven : carrying;
}

std::string driven_symbol(const FrameContext& context, int column) {
  const std::vector<int> driven = context.derived.ik->independent_columns();
  const auto place = static_cast<int>(std::ranges::find(driven, column) - driven.begin());
  return (context.chain.variables[column].is_prismatic ? "d" : "θ") + subscript(place + 1);
}

bool motion_transport(const FrameContext& context, MotionState& state, float width) {
  if (!state.result) {
    ui::caption(!context.scene.path.empty() ? "Working…"
                : context.scene.body
                    ? "There is no path yet. On the left, record waypoints, type a word or import a drawing."
                    : "There is no path yet. On the left, record waypoints, type a word or "
                      "import a drawing, and see which branches can follow it.");
    return false;
  }
  if (playhead_controls(state.settings, state.duration(), width)) state.settings.return_to_path();
  return true;
}

void plot_over_time(const FrameContext& context, Commands& commands, MotionState& state, const std::string& name,
                    const Plot& plot) {
  const ShownPlot shown = plot_view(context, commands, name, plot, "Drag to scrub through the motion");
  if (shown.pulled) state.settings.show_at(plot.x.range.clamp(shown.frame.value(shown.pointer).x()));
}

void change_path(const FrameContext& context, Commands& commands, const Path& path) {
  if (path != context.scene.path) commands.edit(edit::SetPath{path});
}

void adopt_path(const FrameContext& context, Commands& commands, MotionState& state, const Result<Path>& path) {
  if (!path) return commands.show_error(path.error());
  change_path(context, commands, *path);
  commands.view.needs_framing = true;
  face_paper(*path, commands.view.camera);
  state.settings.sketches = false;
  state.settings.waypoint = 1;
  state.settings.show_at(0);
  // A real arm moves only when the user says so.
  state.settings.playing = !state.hardware->arm && !path->empty();
}

bool import_path_file(const FrameContext& context, Commands& commands, MotionState& state,
                      const std::filesystem::path& file) {
  const Result<ImportedPath> imported = import_path(scene_for_path(context), file);

  adopt_path(context, commands, state, imported ? Result<Path>(imported->path) : imported.error());
  if (imported && !imported->remarks.empty())
    commands.notice = {Notice::Kind::Warning, fmt::format("{}.", fmt::join(imported->remarks, ".\n"))};
  return static_cast<bool>(imported);
}

}  // namespace iklab
