#pragma once

// What the drawer is set to explain, and what has been worked out for it. Neither is part of the document.

#include "app/viewport/plot.h"
#include "core/explain/frames.h"
#include "core/explain/root_function.h"
#include "core/explain/working.h"
#include "core/maps/joint_space.h"
#include "core/maps/reach_study.h"
#include "core/maps/workspace.h"

namespace iklab {

/// The drawer's page.
enum class Topic { None, Working, Frames, Orientation, Differential, Singularity, Workspace, JointSpace, Reach };

struct StudySettings {
  Topic topic = Topic::None;
  // What the pointer is on, wherever it is.
  std::string lit_term;
  int lit_step = -1, lit_site = -1;

  int frame = 0;
  std::optional<DhConvention> convention = DhConvention::Standard;  ///< with none, the links' own frames

  bool forces = false, angular = false;
  Vec3 probe{0.2, 0.06, 0.1};  ///< the wanted velocity or force as it is drawn, in arm sizes

  bool by_manipulability = false, at_orientation = false;
  int slice_axis = 1;                  ///< the one that the slice is square to
  std::optional<double> slice_offset;  ///< with none, it goes through the target

  std::array<int, 2> joints{0, 1};
};

/// A map with its picture and the picture's legend.
template <class Map>
struct Shaded {
  Map map;
  std::shared_ptr<const Bitmap> bitmap;
  std::vector<Swatch> legend;
};

/// Only what is on show is filled in. What comes from the background may be a moment behind the scene.
struct Findings {
  std::optional<Working> working;
  std::optional<RootFunction> roots;
  std::vector<FrameStep> frames;
  Eigen::AlignedBox3d bounds;  ///< of the workspace, while there is a slice
  std::optional<Slice> slice;
  std::shared_ptr<const Shaded<WorkspaceMap>> workspace;
  std::shared_ptr<const Envelope> envelope;
  std::shared_ptr<const Shaded<JointSpaceMap>> joint_space;
  std::shared_ptr<const SelfMotionCurves> self_motion;
  std::shared_ptr<const ReachTable> reach;
};

}  // namespace iklab
