#pragma once

#include "app/draw/camera.h"
#include "core/scene/scene.h"

namespace iklab {

/// Which ellipsoid is drawn at the tool.
struct EllipsoidKind {
  bool forces = false, angular = false;
  double seconds = 0;  ///< a velocity is drawn as the tool's travel in this time

  /// How long a unit of speed is drawn, in metres.
  [[nodiscard]] double drawn_speed(const Chain& chain) const { return angular ? 0.22 * chain.size : seconds; }
};

/// What the views and pages on show make of the robot's picture. The defaults are those of a plain scene.
struct Presentation {
  /// Where the configuration that is drawn solid comes from.
  enum class Source { Scene, Iterate, Playback };
  Source source = Source::Scene;
  JointVector q;  ///< unless it is the scene's

  /// In a gallery, the one tile that is being drawn.
  struct Tile {
    int branch;  ///< or −1 for an empty one
    const Camera* camera;
  };
  std::optional<Tile> tile;

  // For a playback.
  int slot = 0;                      ///< of the branch that it is on
  double closure = 0;                ///< of the gripper, from 0 to 1
  std::vector<FrameTarget> targets;  ///< of a whole body, at this moment

  bool has_path = false;  ///< the tool holds what the path has it hold, and the paper is an obstacle
  std::optional<int> missed_footprint;
  bool is_demonstration = false;  ///< a real arm must not follow it

  // What is drawn.
  bool hides_arm = false;
  bool has_target = true;
  bool is_diagram = false;  ///< a page draws at the tool or along the arm, where ghosts and handles would bury it
  bool shows_velocity = true, shows_angles = true, shows_reach_ring = true, shows_waypoint_numbers = true;
  bool explains_singularity = false;
  EllipsoidKind ellipsoid;   ///< the one that a page draws, if any does
  int explained_frame = -1;  ///< the link frame that a page draws itself, with the one before it

  // What the user can do.
  bool poses_links = true;
  bool offers_limits = false;   ///< a planar arm's limits can be dragged without reshaping it
  bool takes_pointer = false;   ///< there are no handles but an overlay's markers
  bool links_to_pages = false;  ///< the robot's panels may point to the pages that explain them
};

}  // namespace iklab
