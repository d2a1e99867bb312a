#pragma once

#include "core/io/exports/exports.h"
#include "core/scene/scene_motion.h"

namespace iklab {

/// One row for each tick, in seconds, metres and radians. It is defined in formats/trajectory.cpp.
[[nodiscard]] std::string trajectory_csv(const Scene& scene, const Trajectory& trajectory);

/// The `write` of a format that holds a trajectory. It follows the scene's whole motion, and gives the trajectory to
/// the format's `write_timed`.
template <Result<Exported> (*WriteTimed)(const Scene&, const Trajectory&)>
Result<Exported> write_scene_path(const Scene& scene, const ExportSettings& /*settings*/) {
  const Result<Trajectory> trajectory = trajectory_of(scene);
  if (!trajectory) return trajectory.error();
  Result<Exported> exported = WriteTimed(scene, *trajectory);
  const bool also_walks = scene.body && !(scene.body->footprints.empty() && scene.body->capture->times.empty());
  if (exported && also_walks && !scene.path.empty())
    exported->notes.emplace_back("This is the path. Clear it to write the walk or the tracked points instead.");
  return exported;
}

}  // namespace iklab
