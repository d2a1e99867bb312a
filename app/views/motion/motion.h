#pragma once

#include "app/frame/background.h"
#include "app/robot/picture/arms.h"
#include "app/views/motion/hardware.h"
#include "app/views/motion/motion_result.h"
#include "app/views/page_widgets.h"
#include "app/views/playhead.h"
#include "core/scene/scene_motion.h"

namespace iklab {

// The Motion view: follow a path, time it, and drive a real arm along it.

struct MotionSettings : Playhead {
  /// The solid arm is the playback's. Taking hold of the target gives it back to the scene.
  bool on_path = true;
  std::optional<BranchPreview> preview, hovered;
  int waypoint = 0;  ///< the chosen one
  int joint = -1;    ///< the one that is plotted and tuned; −1 for all
  bool sketches = false, shows_demand = false;
  double growth = 1;  ///< the share of the planner's nodes that is on show
  bool grows = false;

  void return_to_path() {
    on_path = true;
    preview.reset();
  }
  void show_at(double seconds) {
    go_to(seconds);
    return_to_path();
  }
  void play_from_start() {
    show_at(0);
    playing = true;
  }
};

struct MotionState {
  MotionSettings settings;
  std::shared_ptr<const MotionResult> result;  ///< null if there is no path, or until it has been followed
  std::shared_ptr<HardwareLink> hardware;      ///< there is one for the whole window

  [[nodiscard]] double duration() const { return result ? result->duration() : 0; }
};

using MotionPageType = PageType<MotionState>;
[[nodiscard]] const std::vector<MotionPageType>& motion_pages();

// In the viewport.

/// The paper, the path, the ink and the block, beneath the arm; and their names and breaks, above it.
void draw_path(const FrameContext& context, const MotionState& state, DrawList& picture);
void annotate_path(const FrameContext& context, const MotionState& state, LabelPlacer& labels, Marks& marks);
void add_path_handles(const FrameContext& context, MotionState& state, Handles& handles);
/// The corners of a sheet that holds the drawing with a margin, anticlockwise from its bottom left.
[[nodiscard]] std::vector<Vec3> sheet_corners(const Path& path);
/// Turns a camera in space so that the path's drawing reads the right way up.
void face_paper(const Path& path, Camera& camera);
/// A joint move's, and then a Cartesian one's.
[[nodiscard]] Colour move_colour(int move, const Palette& palette);

/// The robot at `q` as thin lines: an arm, each leg of a closed chain, or a body's limb that follows the path.
[[nodiscard]] std::vector<std::vector<Vec3>> robot_lines(const FrameContext& context, const JointVector& q);

// The side panels.

void path_column(const FrameContext& context, Commands& commands, MotionState& state);
void timing_column(const FrameContext& context, Commands& commands, MotionState& state);

// Pieces that several of those use.

/// The scene to make a path in. Until a whole body has one, it is for the target that the user has chosen.
[[nodiscard]] Scene scene_for_path(const FrameContext& context);
/// The driven joints that are plotted together: all of them, or those that carry a body's following link.
[[nodiscard]] std::vector<int> carrying_joints(const FrameContext& context);
/// "θ₂". A whole robot's joints are numbered among those that are driven, since their names would not fit a legend.
[[nodiscard]] std::string driven_symbol(const FrameContext& context, int column);
/// Play, loop and scrub. If there is nothing to play, it says so and returns false.
bool motion_transport(const FrameContext& context, MotionState& state, float width);
/// Makes `path` the scene's, in view and playing; or tells the user why there is none.
void adopt_path(const FrameContext& context, Commands& commands, MotionState& state, const Result<Path>& path);
void change_path(const FrameContext& context, Commands& commands, const Path& path);

/// Makes an SVG file or a table the scene's path, and says whether it could.
bool import_path_file(const FrameContext& context, Commands& commands, MotionState& state,
                      const std::filesystem::path& file);
/// A plot that can be dragged to scrub through the motion.
void plot_over_time(const FrameContext& context, Commands& commands, MotionState& state, const std::string& name,
                    const Plot& plot);

}  // namespace iklab
