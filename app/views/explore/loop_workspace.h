// A closed chain's workspace as pictures.
#pragma once

#include "app/draw/shaded.h"
#include "app/views/explore/loop_pages.h"

namespace iklab {

/// The two signs of det A get two tints, and the singularities are lines. With `is_negated` the signs are swapped.
[[nodiscard]] Shaded<LoopMap> shaded_loop_map(const LoopMap& map, bool is_negated, const Palette& palette);
[[nodiscard]] Plot loop_map_plot(const FrameContext& context, const std::shared_ptr<const Shaded<LoopMap>>& shaded);

/// A four-bar's tool has only a circle to go round. This is the rocker's angle against the crank's, in both modes.
[[nodiscard]] Plot four_bar_plot(const FrameContext& context);
/// The arcs that its tool can cover.
void draw_rocker_range(const FrameContext& context, Marks& marks);
/// Which of its links can turn right round, by Grashof's condition.
[[nodiscard]] std::string describe_four_bar(const MechanismSpec& spec);

}  // namespace iklab
