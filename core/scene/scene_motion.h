#pragma once

#include "core/motion/motion.h"
#include "core/motion/servo_bank.h"
#include "core/scene/scene.h"

namespace iklab {

/// What the tool must match along the scene's path: its position alone, if the arm cannot hold the orientation.
[[nodiscard]] TaskKind path_task(const Scene& scene, const Chain& chain);

/// The link that follows the scene's path.
[[nodiscard]] int path_link(const Scene& scene);
/// The joints that carry that link, which give its pose for any configuration of the scene.
[[nodiscard]] Limb path_limb(const Scene& scene);

/// Follows and times the scene's path, with its limits and obstacles.
[[nodiscard]] Motion motion_of(
    const Scene& scene, const std::function<bool()>& cancelled = [] { return false; });

/// Why the path cannot be played to its end, as a sentence; nothing if it can.
[[nodiscard]] std::optional<std::string> path_error(const Scene& scene, const Motion& motion,
                                                    std::string_view point = "waypoint");

/// What a user should know of a closed chain's motion although nothing stops it, as sentences.
[[nodiscard]] std::vector<std::string> closed_chain_cautions(const Scene& scene, const Motion& motion);

/// Whether the scene has a path, or a whole body's walk or tracked points.
[[nodiscard]] bool has_motion(const Scene& scene);
/// That motion from its start to its end, with a column for each entry of the scene's `q`; or why it cannot be played.
/// A path comes before a walk, and a walk before tracked points.
[[nodiscard]] Result<Trajectory> trajectory_of(const Scene& scene);
/// The columns that a table of it has: the driven joints, and a base that floats.
[[nodiscard]] std::vector<int> tabled_columns(const Scene& scene);

/// Where the robot really is at each tick, when simulated motors follow the trajectory.
[[nodiscard]] JointSeries simulated_motion(const Scene& scene, const Trajectory& trajectory,
                                           const std::function<bool()>& cancelled);

/// The path with one more waypoint, where the scene's target is; in place of the one at `index`, if there is one.
[[nodiscard]] Path with_target_recorded(const Scene& scene, int index);

/// The scene's servos, with the hand's if the path works a gripper or lifts a planar arm's pen.
[[nodiscard]] Result<ServoBank> servo_bank_of(const Scene& scene);

// Paths to start from. Each is fitted to the arm by trying sizes and places until one can be followed.

/// The path with its present drawing laid where the arm can draw it: at `wanted_scale` if it can, or with none as
/// large as it can.
[[nodiscard]] Path with_drawing_placed(const Scene& scene, Path path, std::optional<double> wanted_scale = {});

enum class Example { Line, Circle, PickAndPlace, PastSingularity, BranchLoop };

/// For a closed chain, the way past a singularity runs into one of type II. The last is a closed loop after which the
/// arm is on another branch, having met no singularity. Only a cuspidal arm has one.
[[nodiscard]] Result<Path> example_path(const Scene& scene, Example example);

/// The scene with a move, and a new obstacle in its way that the planner can get round.
[[nodiscard]] Result<Scene> with_detour_example(const Scene& scene);

}  // namespace iklab
