#pragma once

#include <functional>

#include "core/collision/solid.h"

namespace iklab {

/// What a link collides with: its collision shapes, or else its visual ones. A set is used only if all of its meshes
/// can be read. If neither can, the link keeps the shapes that could, and a capsule must stand in for the rest.
struct LinkSolids {
  std::vector<CollisionSolid> solids;  ///< in the link's frame
  std::string missing;                 ///< why a mesh of the first choice could not be had; empty if all could
  bool is_whole = true;                ///< nothing need stand in
};

/// Whether to read the mesh files that are not in memory yet, which can take seconds.
enum class Loading { Wait, OnlyIfReady };

/// A robot's solids, for each of its links. A mesh file is read once, and shared for as long as any of these lasts.
struct RobotSolids {
  std::vector<LinkSolids> links;
  std::vector<std::shared_ptr<const void>> files;
};

/// Nothing if a mesh is not ready and `loading` does not wait, or if it is cancelled. Any thread may call it.
[[nodiscard]] std::optional<RobotSolids> robot_solids(const Robot& robot, Loading loading = Loading::Wait,
                                                      const std::function<bool()>& cancelled = {});

}  // namespace iklab
