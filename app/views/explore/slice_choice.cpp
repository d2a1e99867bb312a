#include "app/views/explore/explore.h"
#include "app/views/explore/workspace.h"

namespace iklab {

Slice SliceChoice::slice_through(const std::optional<Pose>& plane, const Vec3& target, double size) const {
  Slice cut{{Mat3::Identity(), bounds.center()}, std::max(0.52 * bounds.sizes().maxCoeff(), 0.1 * size)};
  if (plane) {
    cut.frame = {plane->R, plane->p + across(plane->z(), bounds.center() - plane->p)};
    if (plane->z().cwiseAbs().maxCoeff() < 0.999) cut.half_width = 0.5 * bounds.diagonal().norm();
    return cut;
  }
  const Vec3 along = Vec3::Unit(slice_axis == 0 ? 1 : 0), up = Vec3::Unit(slice_axis == 2 ? 1 : 2);
  cut.frame.R << along, up, along.cross(up);
  cut.frame.p[slice_axis] = slice_offset.value_or(target[slice_axis]);
  return cut;
}

void SliceChoice::save(Json& settings) const {
  settings.update({{"slice_axis", slice_axis}, {"slice_offset", slice_offset ? Json(*slice_offset) : Json()}});
}

void SliceChoice::load(const JsonNode& settings) {
  slice_axis = settings.has("slice_axis") ? settings["slice_axis"].index(2) : 1;
  slice_offset.reset();
  if (settings.has("slice_offset"))
    slice_offset = std::clamp(settings["slice_offset"].number(), -kLongestLength, kLongestLength);
}

void slice_controls(const FrameContext& context, SliceChoice& choice) {
  const Slice& slice = *choice.slice;
  if (const auto axis = ui::segmented({{"Front##Front slice", "A slice square to x"},
                                       {"Side##Side slice", "A slice square to y"},
                                       {"Level##Level slice", "A slice square to z"}},
                                      choice.slice_axis, ui::room())) {
    choice.slice_axis = *axis;
    choice.slice_offset.reset();
  }
  const std::string name(1, "xyz"[choice.slice_axis]);
  const double middle = choice.bounds.center()[choice.slice_axis];
  if (const auto offset =
          ui::slider(length_field(context, "Slice offset", name, 0, "Where the slice is"),
                     slice.frame.p[choice.slice_axis], {middle - slice.half_width, middle + slice.half_width}))
    choice.slice_offset = offset;
  if (ui::toggle("Follow the target", !choice.slice_offset, "Keep the slice through the target"))
    choice.slice_offset = choice.slice_offset ? std::nullopt : std::optional(slice.frame.p[choice.slice_axis]);
}

void add_slice_handle(const FrameContext& context, SliceChoice& choice, Handles& handles) {
  if (context.plane_of_scene || !choice.slice) return;
  const Slice& slice = *choice.slice;
  const int axis = choice.slice_axis;
  // Somewhere on the slice that is in view, and clear of the arm.
  const Vec3 aside =
      context.camera.centre + context.camera.half_span * (context.camera.orientation() * Vec3(-0.35, 0.3, 0));
  const Vec3 foot = slice.frame.p + across(slice.frame.z(), aside - slice.frame.p),
             tip = foot + context.metres(44, foot) * slice.frame.z();
  handles.push_back({.name = "Slice",
                     .hint = "Drag to move the slice through the workspace",
                     .freedom = Handle::Freedom::AlongLine,
                     .origin = tip,
                     .direction = slice.frame.z(),
                     .shape = Handle::Shape::Knob,
                     .outline = {context.camera.project(tip)},
                     .stem = context.camera.project(foot),
                     .reach = context.px(12),
                     .colour = context.palette.axis(axis),
                     .adjusts = [&choice, start = foot[axis], axis](const DragDelta& drag) {
                       choice.slice_offset = start + drag.shift[axis];
                     }});
}

void draw_slice(const FrameContext& context, const Slice& slice, const std::shared_ptr<const Bitmap>& bitmap,
                Marks& marks) {
  const int pieces = context.flat() ? 1 : 16;
  Image image{bitmap};
  for (int y = 0; y <= pieces; ++y) {
    for (int x = 0; x <= pieces; ++x)
      image.lattice.push_back(context.camera.project(slice.point(1.0 * x / pieces, 1.0 * y / pieces)));
  }
  marks.emplace_back(std::move(image));
  if (!context.plane_of_scene)
    marks.emplace_back(
        Stroke{context.project({slice.point(0, 0), slice.point(1, 0), slice.point(1, 1), slice.point(0, 1)}),
               faded(context.palette.muted, 0.6F), context.px(1), true});
}

}  // namespace iklab
