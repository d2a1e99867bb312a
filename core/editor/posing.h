#pragma once

// What the commands and the library share in posing a robot of any kind.

#include "core/editor/editor.h"

namespace iklab {

/// The joints that are typed and printed, as the variables of a chain, and where each is in a configuration.
[[nodiscard]] Limb independent_joints(const IkSolver& solver);

/// Applies the edit, or gives the reason why not.
[[nodiscard]] Result<> apply_or_refuse(Editor& editor, const Edit& change);

/// Gives a whole body's first target that is not pinned a goal, as `--target` and a row of `--targets` do.
[[nodiscard]] Result<> move_first_target(const Body& body, TaskKind task, const Target& goal, FrameTargets& targets);

}  // namespace iklab
