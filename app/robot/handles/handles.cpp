#include "app/robot/handles/handles.h"

namespace iklab {

Handles handles_of(const FrameContext& context, const Overlays& overlays) {
  Handles handles;
  const auto add_markers = [&] {
    for (Overlay* overlay : overlays) overlay->add_markers(context, handles);
  };
  const Presentation& shown = context.shown;
  if (shown.takes_pointer) {
    add_markers();
  } else if (context.view.tool == Tool::Reshape) {
    add_shape_handles(context, handles);
  } else if (context.view.tool == Tool::PickToolPoint) {
    handles.push_back(tool_point_picker(context));
  } else if (context.view.tool != Tool::Explore) {
    add_link_pickers(context, handles);
  } else {
    if (context.has_target()) add_target_handles(context, handles);
    add_markers();
    if (shown.hides_arm && !context.scene.body) return handles;  // a whole body is drawn all the same
    for (Overlay* overlay : overlays) overlay->add_handles(context, handles);
    if (shown.offers_limits && context.scene.limits_on && context.flat() && context.allows(Control::Extras))
      add_limit_handles(context, handles);
    if (shown.poses_links) {
      context.scene.body ? add_body_link_handles(context, handles) : add_link_handles(context, handles);
      add_ghost_handles(context, handles);
    }
    if (context.allows(Control::Obstacles)) add_obstacle_handles(context, handles);
    if (context.has_target() && !context.scene.body) add_pole_handle(context, handles);
  }
  return handles;
}

}  // namespace iklab
