#include "app/viewport/body_stage.h"
#include "app/viewport/brush.h"
#include "core/kinematics/singularity.h"
#include "core/solve/wording.h"

namespace iklab {
namespace {

class LoopPainter : Brush {
 public:
  LoopPainter(const BodyStage& shown, Picture& picture)
      : Brush(shown.stage, picture), shown_(shown), mechanism_(*shown.solver.mechanism()), r_(shown.radius) {}

  void ground() {
    std::vector<Vec3> feet;
    for (const Mechanism::Leg& leg : mechanism_.legs()) feet.push_back(leg.limb.chain.joints[0].origin.p);
    plate(feet, Vec3::Zero(), {stage_.palette.structure});
  }

  void posture(const JointVector& q, const Look& look) {
    const Pose tool = shown_.model.link_pose(mechanism_.tool(), q);
    std::vector<Vec3> anchors;
    for (const Mechanism::Leg& leg : mechanism_.legs()) {
      anchors.push_back(tool * leg.anchor);
      leg_of(leg, posture_at(leg.limb.chain, leg.limb.gather(q)), look);
    }
    if (!mechanism_.plane()) plate(anchors, tool.p, look);
  }

 private:
  void plate(const std::vector<Vec3>& corners, const Vec3& middle, const Look& look) {
    for (size_t i = 0; i < (corners.size() == 2 ? 1 : corners.size()); ++i) {
      rod(corners[i], corners[(i + 1) % corners.size()], 0.8 * r_, look);
      if (corners.size() > 2) rod(corners[i], middle, 0.5 * r_, look);
    }
  }

  /// What a motor moves is bold, and what only follows is pale.
  void leg_of(const Mechanism::Leg& leg, const Posture& posture, const Look& look) {
    const Palette& palette = stage_.palette;
    const bool is_ghost = look.layer > 0;
    const Look pale{is_ghost ? look.colour : mixed(look.colour, palette.panel, 0.45F), look.layer, look.refused};
    const Vec3 &pivot = posture.axes[leg.pivot].point, &end = posture.tool.p;
    const double thin = is_ghost ? 0.7 * r_ : r_;
    if (leg.motor >= 0 && posture.axes[leg.motor].slides) {
      rod(pivot, end, 0.7 * thin, pale);
      rod(pivot,
          pivot + std::min(0.8 * leg.limb.chain.variables[leg.motor].limits->min, 0.9 * (end - pivot).norm()) *
                      (end - pivot).normalized(),
          1.4 * thin, look);
    } else if (posture.axes.size() == 3) {
      const Vec3 half = 2.2 * r_ * posture.axes[0].direction;
      for (const double side : {-1.0, 1.0}) rod(pivot + side * half, end + side * half, 0.5 * thin, pale);
      for (const Vec3& p : {pivot, end}) rod(p - half, p + half, 0.7 * thin, pale);
    } else {
      rod(pivot, end, 0.85 * thin, pale);
    }
    if (leg.motor == 0) rod(posture.axes[0].point, pivot, 1.2 * thin, look);
    if (is_ghost) return;
    for (const Vec3& p : {pivot, end})
      stage_.flat() ? hub(translation(p), false, 0.8 * r_, look, palette.panel)
                    : solid(Solid::Shape::Sphere, translation(p), Vec3::Constant(1.3 * r_), {palette.metal});
    if (leg.motor == 0)
      hub({frame_with_z(posture.axes[0].direction), posture.axes[0].point}, false, 1.7 * r_, look, palette.warning);
  }

  const BodyStage& shown_;
  const Mechanism& mechanism_;
  double r_;
};

void both_ways(const Stage& stage, const Vec3& at, const Vec3& way, Colour colour, Marks& marks) {
  for (const double side : {-1.0, 1.0})
    add_arrow(marks, stage.camera.project(at), stage.camera.project(at + side * stage.metres(58, at) * way), colour,
              stage.px(3));
}

void draw_singularities(const BodyStage& shown, LabelPlacer& labels, Marks& marks) {
  const Stage& stage = shown.stage;
  const Mechanism& mechanism = *shown.solver.mechanism();
  const LoopDexterity& dexterity = shown.answer.dexterity;
  const Pose& tool = shown.poses[mechanism.tool()];
  if (dexterity.reach < Dexterity::kNearSingular) {
    const Vec3 end = shown.poses[mechanism.legs()[dexterity.weakest_leg].end].p;
    both_ways(stage, end, dexterity.lost, stage.palette.bad, marks);
    labels.add(marks, stage.camera.project(end), stage.px(60), {1, 1}, "the tool cannot go this way", stage.palette.bad,
               TextStyle::Bold);
  }
  if (dexterity.hold >= Dexterity::kNearSingular / 2) return;
  for (const Mechanism::Leg& leg : mechanism.legs()) {
    const Vec3 arm = tool.R * leg.anchor,
               velocity = dexterity.unheld.tail<3>() + dexterity.unheld.head<3>().cross(arm.normalized());
    if (mechanism.turns() || &leg == mechanism.legs().data())
      both_ways(stage, mechanism.turns() ? Vec3(tool.p + arm) : tool.p, velocity, stage.palette.velocity, marks);
  }
  labels.add(marks, stage.camera.project(tool.p), stage.px(60), {-1, -1}, "it moves with the motors locked",
             stage.palette.velocity, TextStyle::Bold);
}

}  // namespace

void draw_mechanism(const BodyStage& shown, LabelPlacer& labels, Picture& picture) {
  const Stage& stage = shown.stage;
  const Palette& palette = stage.palette;
  const Mechanism& mechanism = *shown.solver.mechanism();
  const BodyAnswer& answer = shown.answer;
  if (const std::optional<Axis> hinge = mechanism.hinge())
    picture.under.emplace_back(
        Stroke{arc(stage.camera, hinge->point, hinge->direction, shown.poses[mechanism.tool()].p - hinge->point, kTurn),
               faded(palette.muted, 0.5F), stage.px(1), true, stage.px(4)});
  LoopPainter painter(shown, picture);
  painter.ground();
  const auto is_refused = [&](int mode) {
    return mode >= 0 && stage.scene.limits_on && !answer.modes[mode].within_limits;
  };
  const int lit = stage.view.hovered_branch;
  for (int i = 0; i < count(answer.modes); ++i) {
    // The legs of working modes are shared among them, so those with every leg the other way show them all.
    const bool adds_a_leg = !stage.inverse() || answer.active < 0 ||
                            (answer.modes[i].slot ^ answer.modes[answer.active].slot) + 1 == count(answer.modes);
    if (shown.shows_mode(i) && (i == lit || (adds_a_leg && lit < 0) || (lit == answer.active && adds_a_leg)))
      painter.posture(answer.modes[i].q,
                      {faded(palette.branch(answer.modes[i].slot), i == lit ? 0.8F : 0.35F), i + 1, is_refused(i)});
  }
  painter.posture(shown.body.q, {answer.active >= 0 ? palette.branch(answer.modes[answer.active].slot) : palette.muted,
                                 0, is_refused(answer.active)});
  for (const Mechanism::Leg& leg : mechanism.legs()) {
    const std::vector<Vec3> line = shown.line_of(leg.limb, leg.limb.gather(shown.body.q));
    labels.avoid(stage.project(line));
    if (leg.motor == 0 && stage.flat())
      labels.add(picture.over, stage.camera.project(line[0]), stage.px(18), {0, 1}, "motor", palette.warning,
                 TextStyle::SmallBold);
  }
  for (const auto& [leg, anchor] : stage.scene.robot->loops) {
    const double gap = (shown.poses[leg].p - shown.poses[anchor].p).norm();
    if (gap < 1e-7 * shown.model.size()) continue;
    const Outline ends = stage.project({shown.poses[leg].p, shown.poses[anchor].p});
    picture.over.emplace_back(Stroke{ends, palette.bad, stage.px(2.5F), false, stage.px(4)});
    labels.add(picture.over, (ends[0] + ends[1]) / 2.0F, stage.px(14), {0, -1},
               "gap " + format_gap(gap, stage.scene.units.length), palette.bad, TextStyle::Bold);
  }
  if (answer.active >= 0 && stage.view.layers.singularities) draw_singularities(shown, labels, picture.over);
}

}  // namespace iklab
