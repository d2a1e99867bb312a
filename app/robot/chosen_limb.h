// The one serial chain that stands for a whole body or a closed chain, where only a chain will do.
#pragma once

#include "app/frame/context.h"

namespace iklab {

/// The limb of a whole body that ends at the chosen link: the joints that serve its target alone, or else all those
/// from the first link. If the link has no such chain, it is the chain that the scene remembers.
[[nodiscard]] edit::ChooseChain chosen_limb_of(const FrameContext& context);
/// The edit that makes the scene about that limb alone.
[[nodiscard]] Edit take_chosen_limb(const FrameContext& context);
/// The task of the body's target for the limb's `tip`, if it has one that a chain can take.
[[nodiscard]] std::optional<TaskKind> task_of_limb(const Scene& body, int tip);

/// The first leg of a closed chain that has a motor, cut loose from the platform as an arm of its own.
[[nodiscard]] Scene loose_leg_of(const FrameContext& context);

}  // namespace iklab
