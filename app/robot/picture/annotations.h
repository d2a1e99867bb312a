#pragma once

#include "app/draw/labels.h"
#include "app/frame/context.h"
#include "core/model/limits.h"

namespace iklab {

/// What goes beneath the arms: the ranges of the joints, and the velocity ellipse.
void draw_guides(const FrameContext& context, DrawList& picture);

/// What the velocity ellipse is, and which of its axes each σ is. These come late, and give way to other labels.
void label_guides(const FrameContext& context, LabelPlacer& labels, Marks& marks);
/// What goes on top of them: angles, broken limits, the gap to a target out of reach, frames, and names.
void draw_annotations(const FrameContext& context, LabelPlacer& labels, DrawList& picture);

/// Rings the joint, and draws the part of its travel that lies beyond the limit.
void mark_violation(const FrameContext& context, const Skeleton& arm, const Violation& violation, Marks& marks);
/// The names of the solid arm and of its ghosts, and after a switch of branch, the joints that have changed. In
/// branch_labels.cpp.
void name_branches(const FrameContext& context, LabelPlacer& labels, Marks& marks);

/// The radius at which joint `index`'s limit arc is drawn.
[[nodiscard]] double limit_arc_radius(const FrameContext& context, int index);

/// And those that lie just under the arms: the elbow's self-motion curve, and the target's plumb line.
void draw_target_guides(const FrameContext& context, DrawList& picture);

/// A pasted table's arm at the same joint values, and a ring where it first parts from this one.
void draw_pasted_arm(const FrameContext& context, LabelPlacer& labels, Marks& marks);

}  // namespace iklab
