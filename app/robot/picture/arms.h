#pragma once

#include "app/frame/context.h"

namespace iklab {

/// The solid arm, the ghosts of the other branches, and the rest of the robot: flat shapes in the planar view,
/// lit solids in space.
void draw_arms(const FrameContext& context, DrawList& picture);

/// The line through the middle of the arm as it is drawn: of its housing, if it has one.
[[nodiscard]] Skeleton drawn_skeleton(const FrameContext& context, const JointVector& q);

/// Points that all of the arm at `q` lies within, as the camera sees it.
[[nodiscard]] std::vector<Vec3> arm_extent(const FrameContext& context, const JointVector& q);

/// The branches whose ghosts are drawn, allowed ones first. Of those that lie on top of each other it has only one.
[[nodiscard]] std::vector<int> drawn_ghosts(const FrameContext& context);

/// Half the thickness of the link after joint `index`, in metres. Links taper toward the tool.
[[nodiscard]] double link_radius(const FrameContext& context, int index);

/// An arm as a line, for one that is only there to compare with.
void draw_thin_arm(const FrameContext& context, const Outline& line, Colour colour, float points, bool dashed,
                   Marks& marks);

}  // namespace iklab
