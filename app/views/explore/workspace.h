#pragma once

#include "app/draw/shaded.h"
#include "app/frame/background.h"
#include "app/views/view.h"
#include "core/analysis/workspace.h"

namespace iklab {

// The workspace map and the envelope. They are layers of any view's picture, as well as a page.

/// Which slice of a workspace is mapped.
struct SliceChoice {
  int slice_axis = 1;                  ///< the one that the slice is square to
  std::optional<double> slice_offset;  ///< with none, it goes through the target
  std::optional<Slice> slice;          ///< while it is on show
  Eigen::AlignedBox3d bounds;          ///< of the workspace, while there is a slice

  /// A planar robot has only its `plane`. `size` is the robot's.
  [[nodiscard]] Slice slice_through(const std::optional<Pose>& plane, const Vec3& target, double size) const;
  void save(Json& settings) const;
  void load(const JsonNode& settings);
};

/// There must be a slice.
void slice_controls(const FrameContext& context, SliceChoice& choice);
void add_slice_handle(const FrameContext& context, SliceChoice& choice, Handles& handles);
void draw_slice(const FrameContext& context, const Slice& slice, const std::shared_ptr<const Bitmap>& bitmap,
                Marks& marks);

struct WorkspaceState : SliceChoice {
  bool by_manipulability = false, at_orientation = false;

  // What has been worked out. Each is empty while it is not on show.
  std::shared_ptr<const IkSolver> bounded;  ///< what the bounds are of
  std::shared_ptr<const Shaded<WorkspaceMap>> workspace;
  std::shared_ptr<const Envelope> envelope;
  Background<Shaded<WorkspaceMap>> map_job;
  Background<Envelope> envelope_job;

  void update(const FrameContext& context, Executor& jobs, bool wants_map, bool wants_envelope);
  [[nodiscard]] bool busy() const { return map_job.busy() || envelope_job.busy(); }
};

/// The map and the envelope, beneath the arm, and the map's legend above it.
void draw_workspace(const FrameContext& context, const WorkspaceState& state, DrawList& picture);
void draw_workspace_legend(const FrameContext& context, const WorkspaceState& state, LabelPlacer& labels, Marks& marks);
/// There must be a map.
[[nodiscard]] Plot workspace_plot(const FrameContext& context, const WorkspaceState& state);

}  // namespace iklab
