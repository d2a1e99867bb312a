// What is particular to a question about a closed chain: how its numbers are drawn, and how they are stated.
#pragma once

#include "app/views/lessons/course/givens.h"

namespace iklab {

/// Varies the lengths and the motors as the setup asks. The loops stay closed, in the same working and assembly modes.
[[nodiscard]] Result<Scene> varied_closed_chain(Scene scene, const Setup& setup, Rng& rng, Rng& arm_rng);
/// Each motor moved by a whole number of degrees between `least` and `most`, either way, in the same assembly mode.
[[nodiscard]] Result<Scene> with_motors_nudged(const Scene& scene, double least, double most, Rng& rng);
/// The scene in Inverse, with the mechanism at this target in the working mode that it was in.
[[nodiscard]] Scene with_target_met(const Scene& scene, const Pose& goal);
/// The scene with its target at round coordinates, and the mechanism there.
[[nodiscard]] Scene with_round_target(const Scene& scene);

/// The lines that state one fact about it.
[[nodiscard]] std::vector<GivenLine> closed_chain_lines(Given given, const Puzzle& puzzle);
/// The puzzle with its lengths, its motors and its target as they are printed.
[[nodiscard]] Result<Puzzle> closed_chain_as_given(const Step& step, const Puzzle& puzzle);

}  // namespace iklab
