#include "app/robot/picture/compose.h"

#include "app/draw/shadow.h"
#include "app/robot/picture/annotations.h"
#include "app/robot/picture/arms.h"
#include "app/robot/picture/backdrop.h"
#include "app/robot/picture/parts.h"
#include "app/robot/picture/shown_body.h"

namespace iklab {

namespace {

void draw_surroundings(const FrameContext& context, LabelPlacer& labels, DrawList& picture) {
  if (context.scene.body) draw_footing(ShownBody(context), labels, picture);
  draw_obstacles(context, picture);
}

/// The solid robot and its ghosts. A chain, a tree and a closed chain are built of the same rods and hubs.
void draw_robot(const FrameContext& context, LabelPlacer& labels, DrawList& picture) {
  if (context.derived.mechanism() != nullptr) {
    draw_mechanism(ShownBody(context), labels, picture);
  } else if (context.scene.body) {
    draw_tree(ShownBody(context), labels, picture);
  } else {
    draw_arms(context, picture);
    if (context.shown.hides_arm || context.shown.tile) return;
    const Skeleton arm = drawn_skeleton(context, context.q);
    labels.avoid(context.project(arm.line()));
    for (int i = 0; i < count(arm.bones) && !context.flat(); ++i) {
      const Vec3 &from = arm.bones[i].link[0], &to = arm.bones[i].link.back();
      const auto radius = static_cast<float>(1.2 * link_radius(context, i) / context.camera.metres_per_pixel(from));
      for (const Pixel aside : {Pixel(radius, 0), Pixel(-radius, 0), Pixel(0, radius), Pixel(0, -radius)})
        labels.avoid({context.camera.project(from) + aside, context.camera.project(to) + aside});
    }
  }
}

/// Where no target marks it.
void mark_tool(const FrameContext& context, Marks& marks) {
  if (context.inverse() && !context.is_playback()) return;
  marks.emplace_back(Disc{context.camera.project(context.arm.tool.p), context.px(5), context.palette.text,
                          context.palette.panel, context.px(1.5F)});
}

void invite_drag(const FrameContext& context, LabelPlacer& labels, Marks& marks) {
  const ViewState& view = context.view;
  const int target = chosen_target_of(context.scene, view);
  if (!view.invites_drag || !view.page.empty() || view.tool != Tool::Explore || !context.inverse() ||
      context.is_playback() || context.shown.tile || target < 0)
    return;
  labels.add(marks, context.camera.project(context.scene.targets[target].goal.pose.p), context.px(20), {1, -0.6F},
             "Drag me", context.palette.text, TextStyle::Bold);
}

}  // namespace

DrawList blank_picture(const FrameContext& context) {
  return {.camera = context.camera,
          .background = faded(context.palette.canvas, context.view.ground == Ground::Clear ? 0 : 1),
          .outline = context.palette.outline};
}

std::vector<Disc> joint_spots(const FrameContext& context) {
  std::vector<Disc> spots;
  if (context.shown.hides_arm) return spots;
  const auto add = [&](const Vec3& p, double radius) {
    const auto pixels = static_cast<float>(radius / context.camera.metres_per_pixel(p));
    spots.push_back({context.camera.project(p), std::clamp(pixels, context.px(4), context.px(24))});
  };
  if (context.scene.body) {
    const ShownBody shown(context);
    for (const Joint& joint : context.scene.robot->joints) {
      if (joint.moves()) add(shown.poses[joint.child].p, shown.radius);
    }
    return spots;
  }
  const Skeleton arm = drawn_skeleton(context, context.q);
  for (int i = 0; i < count(arm.bones); ++i) add(arm.bones[i].carriage, 1.2 * link_radius(context, i));
  if (!context.flat() || !context.inverse() || !context.view.layers.ghosts || context.shown.tile) return spots;
  for (const Branch& ghost : context.result.branches) {
    for (const Skeleton::Bone& bone : drawn_skeleton(context, ghost.solution.q).bones)
      add(bone.carriage, link_radius(context, 0));
  }
  return spots;
}

DrawList compose(const FrameContext& context, const Overlays& overlays, const Handles& handles, const std::string& lit,
                 const MeasureText& measure) {
  DrawList picture = blank_picture(context);
  LabelPlacer labels(context.camera.rect, context.view.scale, measure);
  for (const Rect& buttons : context.view.buttons) labels.reserve(buttons);
  for (const Disc& joint : joint_spots(context))
    labels.reserve({joint.centre - joint.radius, joint.centre + joint.radius});
  for (const Handle& handle : handles) {
    if (handle.shape == Handle::Shape::Bullseye)
      labels.reserve({handle.outline[0] - context.px(9), handle.outline[0] + context.px(9)});
  }
  const auto draw_overlays = [&](Pass pass) {
    for (const Overlay* overlay : overlays) overlay->draw(pass, context, labels, picture);
  };
  draw_backdrop(context, labels, picture);

  draw_overlays(Pass::Background);
  draw_surroundings(context, labels, picture);
  draw_overlays(Pass::Props);
  const bool shows_robot = !context.shown.hides_arm;
  if (shows_robot && !context.scene.body) {
    draw_guides(context, picture);
    draw_overlays(Pass::Guides);
    draw_target_guides(context, picture);
  } else if (shows_robot) {
    draw_overlays(Pass::Guides);
  }
  draw_robot(context, labels, picture);
  if (!context.flat())
    picture.under.insert(picture.under.begin(),
                         floor_shadow(picture, faded(rgb(0x000814), context.palette.dark ? 0.6F : 0.2F)));
  draw_overlays(Pass::Markers);
  draw_handles(context, handles, lit, labels, picture);
  if (context.scene.body) {
    annotate_targets(ShownBody(context), labels, picture.over);
    if (shows_robot) draw_overlays(Pass::Annotations);
    if (shows_robot) draw_contacts(context, labels, picture.over);
  } else if (shows_robot) {
    mark_tool(context, picture.over);
    if (context.view.pasted_arm) draw_pasted_arm(context, labels, picture.over);
    draw_overlays(Pass::Annotations);
    draw_annotations(context, labels, picture);
  }
  invite_drag(context, labels, picture.over);
  if (shows_robot && !context.scene.body) label_guides(context, labels, picture.over);
  label_backdrop(context, labels, picture);
  return picture;
}

}  // namespace iklab
