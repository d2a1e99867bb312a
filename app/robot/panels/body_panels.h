// The panels for a whole body: a tree with several targets, or a closed chain.
#pragma once

#include "app/robot/panels/panels.h"
#include "app/widgets/fields.h"

namespace iklab {

void body_column(const FrameContext& context, Commands& commands);
/// A closed chain's target, or a tree's list of them.
void body_target_fields(const FrameContext& context, Commands& commands);
void body_results(const FrameContext& context, Commands& commands);
/// The branches of the chosen target's own limb.
void limb_branches_panel(const FrameContext& context, Commands& commands);
void take_limb_button(const FrameContext& context, Commands& commands);
/// The way in from a chain. A robot with several limbs has it near the top, and a plain arm at the bottom.
void whole_body_offer(const FrameContext& context, Commands& commands, bool near_top);

// Parts of those.

/// The targets, and the chosen link.
void body_targets_panel(const FrameContext& context, Commands& commands);
void rigging_panel(const FrameContext& context, Commands& commands);

void change_body(const FrameContext& context, Commands& commands, const Body& body);

}  // namespace iklab
