#include "app/viewport/compose.h"

#include "app/viewport/annotations.h"
#include "app/viewport/arms.h"
#include "app/viewport/backdrop.h"
#include "app/viewport/body_stage.h"
#include "app/viewport/overlays.h"

namespace iklab {

Picture compose(const Stage& stage, const Handles& handles, const std::string& lit, const MeasureText& measure) {
  Picture picture{stage.camera, stage.palette.canvas, {}, {}, {}};
  LabelPlacer labels(stage.camera.rect, stage.view.scale, measure);
  draw_backdrop(stage, picture);
  if (stage.scene.body) {
    const BodyStage shown(stage);
    draw_footing(shown, labels, picture);
    shown.body.design ? draw_mechanism(shown, labels, picture) : draw_tree(shown, labels, picture);
    draw_sketch(stage, labels, picture.over);
    draw_handles(stage, handles, lit, labels, picture);
    annotate_aims(shown, labels, picture.over);
    return picture;
  }
  draw_workspace(stage, picture);
  draw_region(stage, picture.under);
  draw_obstacles(stage, picture);
  draw_path(stage, picture);
  const bool shows_arm = !stage.view.sketch.hides_arm;
  if (shows_arm) draw_guides(stage, picture);
  draw_arms(stage, picture);
  if (shows_arm) labels.avoid(stage.project(stage.arm.line()));
  draw_sketch(stage, labels, picture.over);
  draw_handles(stage, handles, lit, labels, picture);
  const Pixel tool = stage.camera.project(stage.arm.tool.p);
  if ((!stage.inverse() || stage.played) && shows_arm)
    picture.over.emplace_back(Disc{tool, stage.px(5), stage.palette.text, stage.palette.panel, stage.px(1.5F)});
  if (shows_arm) draw_annotations(stage, labels, picture);
  if (stage.view.invites_drag && stage.view.study.topic == Topic::None && stage.inverse() &&
      stage.view.tool == Tool::Explore)
    labels.add(picture.over, stage.camera.project(stage.target()), stage.px(stage.flat() ? 20 : 66), {1, -0.6F},
               "Drag me", stage.palette.text, TextStyle::Bold);
  label_backdrop(stage, labels, picture);
  return picture;
}

}  // namespace iklab
