// `describe`, `solve` and `fk` for a scene that is about a whole body.
#pragma once

#include "app/cli/options.h"

namespace iklab {

/// The scene with the typed targets met, or with the typed joint values.
[[nodiscard]] Result<Scene> posed_body(const Scene& scene, const RobotOptions& robot, const TargetOptions& target,
                                       const std::string& q);

[[nodiscard]] Result<int> describe_body(const Scene& scene, const RobotOptions& options);
[[nodiscard]] Result<int> solve_body(const Scene& scene, const SolveOptions& options);
[[nodiscard]] Result<int> fk_of_body(const Scene& scene, const FkOptions& options);

}  // namespace iklab
