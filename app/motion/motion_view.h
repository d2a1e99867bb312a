// The Motion view: its two columns, its pages in the drawer, and what it does at each frame.
#pragma once

#include "app/panels/app.h"

namespace iklab {

void path_column(App& app);
void pace_column(App& app);

void timeline_page(App& app);
[[nodiscard]] float timeline_height(const App& app);
void compare_page(App& app);
void timing_page(App& app);
void pid_page(App& app);
void planning_page(App& app);
void live_page(App& app);
void film_dialog(App& app);

void advance_motion(App& app);
void read_streamed_targets(App& app);
void drive_real_arm(App& app);
[[nodiscard]] std::string describe_real_arm(const App& app);

// Pieces that several of those use.

/// Play, loop and scrub. If there is nothing to play, it says so and returns false.
bool motion_transport(App& app, float width);
/// Makes `path` the scene's, in view and playing; or tells the user why there is none.
void adopt_path(App& app, const Result<Path>& path);
void change_path(App& app, const Path& path);

}  // namespace iklab
