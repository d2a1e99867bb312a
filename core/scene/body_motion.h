// The part of scene_motion.h that is for a closed chain or a whole body.
#pragma once

#include "core/motion/body_path.h"
#include "core/scene/scene_motion.h"

namespace iklab {

/// The target of the link that follows the path. If the link has none, it is one where the link is.
[[nodiscard]] FrameTarget followed_target(const Scene& scene);

/// The problem of following `sampled_path` in this scene, and its solution.
[[nodiscard]] BodyPathProblem body_path_problem(const Scene& scene, TaskKind task, const SampledPath& sampled_path);
[[nodiscard]] PathSolution follow_body_path(const Scene& scene, const BodyPathProblem& problem);

[[nodiscard]] Motion body_motion(const Scene& scene, const std::function<bool()>& cancelled);
/// `error` says where and why the motion stops. This adds what else is known, or says it better.
[[nodiscard]] std::string with_body_advice(const Scene& scene, const Motion& motion, std::string error);

[[nodiscard]] Result<Trajectory> walk_or_capture(const Scene& scene);

}  // namespace iklab
