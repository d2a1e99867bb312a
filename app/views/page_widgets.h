#pragma once

#include "app/draw/plot.h"
#include "app/robot/panels/panels.h"
#include "app/views/view.h"
#include "core/analysis/workspace.h"

namespace iklab {

// Pieces that the pages of several views use.

/// Two columns that fill the rest of the page. The second is `second_width` wide.
void columns(float second_width, const std::function<void()>& first, const std::function<void()>& second);

/// A square plot and its controls: side by side as in `columns`, or on a tall page one above the other, where the
/// controls get about `controls_height` points.
void plot_and_controls(float controls_width, float controls_height, const std::function<void()>& plot,
                       const std::function<void()>& controls);
/// Any number of equal panes, side by side.
void side_by_side(int panes, const std::function<void(int)>& pane);

struct ShownPlot {
  PlotFrame frame;
  ui::Area area;  ///< of the axes
  bool pressed = false;
  bool pulled = false;  ///< it was just pressed, or is held and the pointer has moved
  Pixel pointer{0};
};
/// Fills the rest of the column with a plot, and offers it as PNG and CSV. `name` is for the report and the files.
ShownPlot plot_view(const FrameContext& context, Commands& commands, const std::string& name, const Plot& plot,
                    const std::string& tip = {});
/// Moves the target to where the pointer is pulled, in a plot of this slice.
void drag_target_on(const FrameContext& context, Commands& commands, const ShownPlot& shown, const Slice& slice);
/// The branch whose dot is under the pointer, which is then lit. −1 for none.
int branch_under(const FrameContext& context, Commands& commands, const ShownPlot& shown,
                 const std::function<Vec2(const JointVector&)>& place);
/// Menus for the two joints that joint space is shown for.
void joint_pair_menus(const FrameContext& context, Commands& commands);

}  // namespace iklab
