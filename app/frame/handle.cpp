#include "app/frame/handle.h"

namespace iklab {

Handle knob_at(const FrameContext& context, std::string name, std::string hint, const Vec3& at, Colour colour) {
  return {.name = std::move(name),
          .hint = std::move(hint),
          .freedom = Handle::Freedom::InPlane,
          .origin = at,
          .direction = context.facing(),
          .shape = Handle::Shape::Knob,
          .outline = {context.camera.project(at)},
          .reach = context.px(11),
          .colour = colour};
}

const Handle* pick(const Handles& handles, Pixel pointer) {
  // What is drawn as a handle beats what is only grabbable, and a point beats a line that runs through it.
  const auto rank = [](const Handle& handle) {
    if (handle.shape == Handle::Shape::Hidden) return handle.freedom == Handle::Freedom::Click ? 3 : 2;
    return handle.outline.size() == 1 ? 0 : 1;
  };
  const Handle* best = nullptr;
  float best_distance = 0;
  for (const Handle& handle : handles) {
    const float distance = distance_to(handle.outline, pointer);
    if (distance > handle.reach) continue;
    if (best != nullptr && std::pair(rank(handle), distance + 0.5F) >= std::pair(rank(*best), best_distance)) continue;
    best = &handle;
    best_distance = distance;
  }
  return best;
}

void draw_handles(const FrameContext& context, const Handles& handles, const std::string& lit, LabelPlacer& labels,
                  DrawList& picture) {
  Marks& marks = picture.over;
  const auto held = std::ranges::find(handles, lit, &Handle::name);
  const bool is_in_hand = held != handles.end() && (held->waits_for_pointer || held->shape == Handle::Shape::Bullseye);
  for (auto handle = handles.rbegin(); handle != handles.rend(); ++handle) {
    if (!context.view.shows_handles && handle->shape != Handle::Shape::Bullseye && handle->shape != Handle::Shape::Pin)
      continue;
    const bool is_near = context.has_pointer() &&
                         (is_in_hand || glm::distance(*context.view.pointer, context.camera.project(handle->origin)) <
                                            context.px(125 * context.gizmo_share()));
    const bool is_lit = handle->name == lit;
    // Through a drag, those that are not held would only cover the wrist.
    if (handle->waits_for_pointer && (!is_near || (context.view.is_dragging && !is_lit))) continue;
    const float bold = is_lit ? 1.6F : 1;
    const Outline& outline = handle->outline;
    if (handle->stem) marks.emplace_back(Stroke{{*handle->stem, outline[0]}, handle->colour, context.px(1.6F)});
    switch (handle->shape) {
      case Handle::Shape::Hidden: continue;
      case Handle::Shape::Bullseye: {
        const float radius = context.px(context.flat()       ? 15 * std::sqrt(context.gizmo_share())
                                        : is_near            ? 8
                                        : context.shown.tile ? 3
                                                             : 5);
        marks.emplace_back(Disc{outline[0], radius + (is_lit ? context.px(2) : 0),
                                faded(context.palette.panel, context.flat() ? 0.35F : 0.95F), handle->colour,
                                context.px(context.flat() || is_near ? 2 : 1.3F)});
        marks.emplace_back(Disc{outline[0], radius / 3, handle->colour});
        break;
      }
      case Handle::Shape::Pin: {
        const Pixel head = outline[0] + context.px(is_lit ? 16 : 14) * Pixel(0.4F, -1);
        marks.insert(marks.end(), {Stroke{{outline[0], head}, handle->colour, context.px(2)},
                                   Disc{head, context.px(5), handle->colour, context.palette.panel, context.px(1.5F)},
                                   Disc{outline[0], context.px(2.5F), handle->colour}});
        break;
      }
      case Handle::Shape::Knob:
        marks.emplace_back(
            Disc{outline[0], context.px(is_lit ? 8 : 6.5F), context.palette.panel, handle->colour, context.px(2.5F)});
        break;
      case Handle::Shape::Arrow:
        add_arrow(marks, outline[0], outline[1], handle->colour, context.px(is_lit ? 3.6F : 2.6F));
        break;
      case Handle::Shape::Ring:
        marks.emplace_back(Stroke{outline, faded(handle->colour, is_lit ? 1 : 0.75F), context.px(1.9F) * bold});
        break;
      case Handle::Shape::Patch:
        marks.emplace_back(Fill{outline, faded(handle->colour, is_lit ? 0.7F : 0.3F)});
        marks.emplace_back(Stroke{outline, faded(handle->colour, 0.8F), context.px(1), true});
        break;
    }
    if (handle->shape != Handle::Shape::Ring)
      labels.avoid(outline.size() == 1 ? capsule(outline[0], outline[0], context.px(8)) : outline);
  }
}

Grab::Grab(Handle handle, const Camera& camera, Pixel pointer) : handle_(std::move(handle)), start_pointer_(pointer) {
  // A ring that is seen nearly edge on has no plane to point into. It is rolled like a wheel instead.
  const bool edge_on = handle_.freedom == Handle::Freedom::AboutAxis &&
                       std::abs(camera.ray(pointer).direction.dot(handle_.direction)) < 0.2;
  if (!edge_on) start_ = last_ = point_under(camera, pointer);
}

std::optional<Vec3> Grab::point_under(const Camera& camera, Pixel pointer) const {
  const Ray ray = camera.ray(pointer);
  if (handle_.freedom != Handle::Freedom::AlongLine) return ray.on_plane(handle_.origin, handle_.direction);
  const Axis line{handle_.direction, handle_.origin, true}, sight{ray.direction, ray.origin, true};
  return skew(line, sight) > 0.03 ? std::optional(foot_of_common_normal(line, sight)) : std::nullopt;
}

DragDelta Grab::drag_to(const Camera& camera, Pixel pointer) {
  const bool turns = handle_.freedom == Handle::Freedom::AboutAxis;
  if (turns && !start_) {
    const Vec3 roll = camera.orientation().transpose() * handle_.direction.cross(camera.orientation().col(2));
    drag_.angle = glm::dot(pointer - start_pointer_, Pixel(roll.x(), -roll.y())) / 80;
  }
  const std::optional<Vec3> point = start_ ? point_under(camera, pointer) : std::nullopt;
  if (!point) return drag_;
  // Angles are added up step by step, so that a drag can go round more than once.
  if (turns) drag_.angle += angle_about(handle_.direction, *last_ - handle_.origin, *point - handle_.origin);
  drag_.shift = *point - *start_;
  drag_.from = *start_;
  last_ = point;
  return drag_;
}

}  // namespace iklab
