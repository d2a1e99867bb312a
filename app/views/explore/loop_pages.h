// What the pages for closed chains share.
#pragma once

#include "app/views/explore/explore.h"
#include "core/analysis/loop_map.h"

namespace iklab {

/// For a page that takes the place of a serial chain's, under the same tab.
[[nodiscard]] std::string_view unless_closed_chain(const Scene& scene);

/// The slot of the working mode that the robot is in. Out of reach it is in none, and `last` stays.
[[nodiscard]] int shown_working_slot(const FrameContext& context, int last);
/// A menu that takes another working mode, if there are several.
void working_mode_menu(const FrameContext& context, Commands& commands, int slot);

/// Whether the user's book has a platform's ω before its v. That also changes the sign of det A.
[[nodiscard]] bool has_angular_columns_first(const FrameContext& context);

/// The colours are those of the arrows that the picture has at each.
[[nodiscard]] Colour colour_of(SingularityType type, const Palette& palette);
/// A ring at each singularity of a sweep, wherever `place` puts it in the plot.
void add_singular_points(const std::vector<LoopSweep::Crossing>& singularities, const Palette& palette,
                         const std::function<Vec2(const LoopSweep::Point&)>& place, Plot& plot);

/// The angle of a four-bar's rocker with the tool at `p`, and the tool's pose for any angle.
[[nodiscard]] double rocker_angle(const Mechanism& mechanism, const Vec3& p);
[[nodiscard]] std::function<Pose(double)> round_the_rocker(const Mechanism& mechanism);

}  // namespace iklab
