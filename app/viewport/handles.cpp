#include "app/viewport/handles.h"

#include "app/viewport/body_stage.h"
#include "app/viewport/overlays.h"

namespace iklab {

Handle knob_at(const Stage& stage, std::string name, std::string hint, const Vec3& at, Colour colour) {
  return {.name = std::move(name),
          .hint = std::move(hint),
          .freedom = Handle::Freedom::InPlane,
          .origin = at,
          .direction = stage.facing(),
          .shape = Handle::Shape::Knob,
          .outline = {stage.camera.project(at)},
          .reach = stage.px(11),
          .colour = colour};
}

Handles handles_of(const Stage& stage) {
  Handles handles;
  if (stage.scene.body) {
    add_body_handles(stage, handles);
  } else if (is_learned_topic(stage.view.study.topic) && stage.view.learning.paints) {
    handles.push_back(paintbrush(stage));
  } else if (stage.view.tool == Tool::Reshape) {
    add_shape_handles(stage, handles);
  } else if (stage.view.tool == Tool::PickToolPoint) {
    handles.push_back(tool_point_picker(stage));
  } else if (stage.view.tool != Tool::Explore) {
    add_link_pickers(stage, handles);
  } else {
    if (stage.has_target()) add_target_handles(stage, handles);
    add_sketch_handles(stage, handles);
    if (stage.view.sketch.hides_arm) return handles;
    const Topic topic = stage.view.study.topic;
    if (is_motion_topic(topic)) add_path_handles(stage, handles);
    if (is_motion_topic(topic) && stage.inverse() && !stage.has_target()) {
      if (!stage.view.sketch.locks_obstacles) add_obstacle_handles(stage, handles);
      return handles;
    }
    if (topic == Topic::Differential) add_probe_handle(stage, handles);
    if (topic == Topic::Reach) add_site_handles(stage, handles);
    if (stage.view.shows_workspace()) add_slice_handle(stage, handles);
    if (stage.scene.limits_on && !stage.view.sketch.locks_limits && stage.flat() &&
        (stage.view.shows_workspace() || topic == Topic::JointSpace))
      add_limit_handles(stage, handles);
    add_arm_handles(stage, handles);
    if (!stage.view.sketch.locks_obstacles) add_obstacle_handles(stage, handles);
    add_pole_handle(stage, handles);
  }
  return handles;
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

void draw_handles(const Stage& stage, const Handles& handles, const std::string& lit, LabelPlacer& labels,
                  Picture& picture) {
  Marks& marks = picture.over;
  for (auto handle = handles.rbegin(); handle != handles.rend(); ++handle) {
    if (!stage.view.shows_handles && handle->shape != Handle::Shape::Bullseye && handle->shape != Handle::Shape::Pin)
      continue;
    const bool is_lit = handle->name == lit;
    const float bold = is_lit ? 1.6F : 1;
    const Outline& outline = handle->outline;
    if (handle->stem) marks.emplace_back(Stroke{{*handle->stem, outline[0]}, handle->colour, stage.px(1.6F)});
    switch (handle->shape) {
      case Handle::Shape::Hidden: continue;
      case Handle::Shape::Bullseye: {
        const float radius = stage.px(stage.flat() ? 15 : 8);
        marks.emplace_back(Disc{outline[0], radius + (is_lit ? stage.px(2) : 0),
                                faded(stage.palette.panel, stage.flat() ? 0.35F : 0.95F), handle->colour, stage.px(2)});
        marks.emplace_back(Disc{outline[0], radius / 3, handle->colour});
        break;
      }
      case Handle::Shape::Pin: {
        const Pixel head = outline[0] + stage.px(is_lit ? 16 : 14) * Pixel(0.4F, -1);
        marks.insert(marks.end(), {Stroke{{outline[0], head}, handle->colour, stage.px(2)},
                                   Disc{head, stage.px(5), handle->colour, stage.palette.panel, stage.px(1.5F)},
                                   Disc{outline[0], stage.px(2.5F), handle->colour}});
        break;
      }
      case Handle::Shape::Knob:
        marks.emplace_back(
            Disc{outline[0], stage.px(is_lit ? 8 : 6.5F), stage.palette.panel, handle->colour, stage.px(2.5F)});
        break;
      case Handle::Shape::Arrow:
        add_arrow(marks, outline[0], outline[1], handle->colour, stage.px(is_lit ? 3.6F : 2.6F));
        break;
      case Handle::Shape::Ring:
        marks.emplace_back(Stroke{outline, faded(handle->colour, is_lit ? 1 : 0.75F), stage.px(1.9F) * bold});
        break;
      case Handle::Shape::Patch:
        marks.emplace_back(Fill{outline, faded(handle->colour, is_lit ? 0.7F : 0.3F)});
        marks.emplace_back(Stroke{outline, faded(handle->colour, 0.8F), stage.px(1), true});
        break;
    }
    if (handle->shape != Handle::Shape::Ring)
      labels.avoid(outline.size() == 1 ? capsule(outline[0], outline[0], stage.px(8)) : outline);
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

Pull Grab::pull_to(const Camera& camera, Pixel pointer) {
  const bool turns = handle_.freedom == Handle::Freedom::AboutAxis;
  if (turns && !start_) {
    const Vec3 roll = camera.orientation().transpose() * handle_.direction.cross(camera.orientation().col(2));
    pull_.angle = glm::dot(pointer - start_pointer_, Pixel(roll.x(), -roll.y())) / 80;
  }
  const std::optional<Vec3> point = start_ ? point_under(camera, pointer) : std::nullopt;
  if (!point) return pull_;
  // Angles are added up step by step, so that a drag can go round more than once.
  if (turns) pull_.angle += angle_about(handle_.direction, *last_ - handle_.origin, *point - handle_.origin);
  pull_.shift = *point - *start_;
  pull_.from = *start_;
  last_ = point;
  return pull_;
}

}  // namespace iklab
