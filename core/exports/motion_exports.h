#pragma once

#include "core/exports/exports.h"
#include "core/scene/scene_motion.h"

namespace iklab {

/// One row for each tick, in seconds, metres and radians.
[[nodiscard]] std::string trajectory_csv(const Chain& chain, const Trajectory& trajectory);
/// With the fields of ROS 2's trajectory_msgs/JointTrajectory.
[[nodiscard]] std::string trajectory_json(const Scene& scene, const Trajectory& trajectory);
/// A whole program for a board, which plays the trajectory on the scene's servos.
[[nodiscard]] Result<std::string> player_program(const Scene& scene, const Trajectory& trajectory, Language language);
/// A whole program for a board, which lets iklab drive the servos over a serial port.
[[nodiscard]] Result<std::string> listener_program(const Scene& scene, Language language);

/// The trajectory of the scene's whole path, or why there is none.
[[nodiscard]] Result<Trajectory> whole_trajectory(const Scene& scene);

}  // namespace iklab
