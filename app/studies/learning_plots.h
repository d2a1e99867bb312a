#pragma once

#include "app/viewport/plot.h"
#include "app/viewport/stage.h"

namespace iklab {

/// The loss, or a policy's reward, at each step of the training.
[[nodiscard]] Plot learning_curve(const Stage& stage);
/// The shares of a policy's trials that reached, and that collided.
[[nodiscard]] Plot trials_plot(const Stage& stage);
[[nodiscard]] Plot error_map_plot(const Stage& stage);
/// Some of the data, coloured by the sign of det J: as postures, or as the targets that those reach.
[[nodiscard]] Plot examples_plot(const Stage& stage, bool in_joint_space);

}  // namespace iklab
